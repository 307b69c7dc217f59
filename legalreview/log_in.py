"""The limit on wrong passwords, which django-axes counts for each name at each address."""

from typing import Any

from axes.backends import AxesStandaloneBackend
from django.http import HttpRequest


class RateLimit(AxesStandaloneBackend):
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> None:
        """A script that checks a password has no request, and so no address to limit."""
        if request is not None:
            super().authenticate(request, **credentials)
