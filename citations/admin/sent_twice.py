"""A form that is sent twice, as by a double click, is carried out once.

Django masks the CSRF token anew for each page that it draws, so the token and the fields together name one sending
of one form, and no template needs a field of its own. The server's process remembers each sending that ended in a
redirect with no error, which is how every view here says that it has acted.
"""

import threading
import time
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from django.contrib import messages
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

View = Callable[..., Any]
Message = tuple[int, str]  # its level and its words

DOUBLE_CLICK_SECONDS = 10  # a repeat this soon means that she never saw the first answer


class Done(NamedTuple):
    location: str
    told: list[Message]
    at: float


_done = LocMemCache("sent forms", {"TIMEOUT": 24 * 60 * 60, "OPTIONS": {"MAX_ENTRIES": 20_000}})
_turns: WeakValueDictionary[str, Any] = WeakValueDictionary()
_turns_guard = threading.Lock()


def once(view: View) -> View:
    """The admin site puts this round every view but those that check their own CSRF token."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST" or "csrfmiddlewaretoken" not in request.POST:
            return view(request, *args, **kwargs)
        sending = _fingerprint(request)
        with _turns_guard:
            turn = _turns.setdefault(sending, threading.Lock())
        with turn:
            if done := _done.get(sending):
                return _answer_again(request, done)
            response = view(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect):
                told = _waiting_messages(request)
                if all(level < messages.ERROR for level, _words in told):
                    _done.set(sending, Done(response.url, told, time.monotonic()))
            return response

    return guarded


def _fingerprint(request: HttpRequest) -> str:
    files = [(file.name, file.size) for _name, chosen in request.FILES.lists() for file in chosen]
    sent = request.user.pk, request.get_full_path(), list(request.POST.lists()), files
    return salted_hmac(__name__, ascii(sent), algorithm="sha256").hexdigest()


def _answer_again(request: HttpRequest, done: Done) -> HttpResponseRedirect:
    if time.monotonic() - done.at < DOUBLE_CLICK_SECONDS:
        waiting = _waiting_messages(request)
        for message in done.told:
            if message not in waiting:
                messages.add_message(request, *message)
    messages.info(request, _("The form was sent twice, and was carried out once."))
    return HttpResponseRedirect(done.location)


def _waiting_messages(request: HttpRequest) -> list[Message]:
    storage: Any = messages.get_messages(request)
    waiting = [(message.level, message.message) for message in storage]
    storage.used = False  # or reading them would use them up
    return waiting
