"""Work that a server or a worker does once, so that no request or job pays for it."""

import gc

from django.conf import settings
from django.urls import reverse
from django.utils import translation

from citations.parallel import collect_rarely


def warm_up() -> None:
    """Loads the URL configuration and every view, and keeps all that is loaded out of later garbage collections."""
    with translation.override(settings.LANGUAGE_CODE):  # Django indexes the URLs for each language apart
        reverse("admin:index")
    gc.collect()
    gc.freeze()
    collect_rarely()
