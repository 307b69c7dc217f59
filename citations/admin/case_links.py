"""The way from any citation to its case's page."""

from urllib.parse import urlencode

from django.urls import reverse


def case_url(key: str) -> str:
    return f"{reverse('admin:halachot_case')}?{urlencode({'key': key})}"
