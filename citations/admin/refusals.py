"""Where a person sees a service's refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext

from citations.errors import InputError


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """At the top of the next page."""
    try:
        yield
    except InputError as error:
        messages.error(request, error.translated(gettext))


@contextmanager
def refusal_on_form(form: forms.Form, field: str | None = None) -> Iterator[None]:
    """On a valid form, which keeps what was typed."""
    try:
        yield
    except InputError as error:
        form.add_error(field, error.translated(gettext))


@contextmanager
def refusal_as_invalid() -> Iterator[None]:
    """Beside the field that is being cleaned."""
    try:
        yield
    except InputError as error:
        raise forms.ValidationError(error.translated(gettext)) from error
