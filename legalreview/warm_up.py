"""Work that a web process does once, so that no request pays for it."""

import gc

from django.conf import settings
from django.urls import reverse
from django.utils import translation


def warm_up() -> None:
    """Loads the URL configuration and every view, and keeps all that is loaded out of later garbage collections."""
    with translation.override(settings.LANGUAGE_CODE):  # Django indexes the URLs for each language apart
        reverse("admin:index")
    gc.collect()
    gc.freeze()
