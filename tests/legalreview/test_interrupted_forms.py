import re
import tempfile

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

DRAFT = "טיוטה חסויה <b>"  # a confidential draft
OURS = {"Origin": "http://testserver", "Referer": "http://testserver/admin/drafts/"}


@pytest.fixture(autouse=True)
def english(settings, db):
    settings.LANGUAGE_CODE = "en"


def log_in(client, page, password):
    carried = re.search(r'name="interrupted" value="([^"]+)"', page.text)[1]
    return client.post("/admin/login/", {"username": "chair", "password": password, "interrupted": carried}), carried


def test_a_draft_outlives_a_log_in_and_a_wrong_password_and_is_stored_nowhere(client, chair):
    asked = client.post(reverse("admin:check_draft"), {"text": DRAFT}, headers=OURS)
    refused, carried = log_in(client, asked, "wrong")
    assert carried[:40] not in AccessAttempt.objects.get().post_data
    offer, _ = log_in(client, refused, "chair")
    assert 'name="text" value="טיוטה חסויה &lt;b&gt;"' in offer.text
    assert f'action="{reverse("admin:check_draft")}"' in offer.text
    assert all("no-store" in page["Cache-Control"] for page in (asked, refused, offer))
    assert all(name.startswith("_auth") for name in Session.objects.get().get_decoded())


def test_a_file_is_not_written_to_disk_and_she_is_told_to_choose_it_again(client, chair, monkeypatch):
    monkeypatch.setattr(tempfile, "NamedTemporaryFile", None)
    monkeypatch.setattr("django.core.files.uploadedfile.tempfile", None)
    file = SimpleUploadedFile("draft.txt", b"a" * 3_000_000)
    offer, _ = log_in(client, client.post(reverse("admin:check_draft"), {"file": file}, headers=OURS), "chair")
    assert "choose it again" in offer.text
    assert "Send it now" not in offer.text


@pytest.mark.parametrize(("origin", "offered"), [("http://testserver", True), ("http://other.example", False)])
def test_a_form_with_an_outdated_token_is_offered_again_only_if_it_came_from_our_page(chair, origin, offered):
    client = Client(enforce_csrf_checks=True)
    client.force_login(chair)
    page = client.post(reverse("admin:add_missing_ruling"), {"citation": DRAFT}, headers={"Origin": origin})
    assert (page.status_code, "Send it now" in page.text) == (403, offered)


def test_a_password_is_never_carried(client):
    response = client.post(reverse("admin:password_change"), {"new_password1": "a secret"}, headers=OURS)
    assert response.url.startswith("/admin/login/")


def test_the_language_switch_works_with_an_outdated_token():
    response = Client(enforce_csrf_checks=True).post("/language/", {"language": "en", "next": "/admin/"}, headers=OURS)
    assert (response.url, response.cookies["django_language"].value) == ("/admin/", "en")
