"""Reads the workbench's pages and sends their forms, as a browser would."""

import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

QUEUE = "/admin/halachot/halacha/"
HOSTILE = '<img src=x onerror="alert(1)"><script>alert(2)</script>'


def card(halacha, query=""):
    return f"{QUEUE}{halacha.pk}/change/{query}"


def text(page):
    return " ".join(unescape(strip_tags(page.text)).split())


def field(page, name):
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


def press(client, page, action, **typed):
    """One of a card's buttons."""
    address = unescape(re.search(r'action="([^"]*)" id="decide"', page.text)[1])
    return client.post(address, {"action": action, "version": field(page, "version"), **typed}, follow=True)


def follow_key(client, page, key):
    return client.get(unescape(re.search(rf'href="([^"]*)" data-key="Key{key}"', page.text)[1]), follow=True)


def queries(client, address):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address).status_code == 200
    return len(captured)
