import io
import logging
import re
import zipfile
from datetime import timedelta
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db.models import F
from django.test import Client
from django.urls import reverse

from citations.models import CaseLaw
from legalreview.accounts import add_user
from legalreview.content_policy import POLICY
from legalreview.logs import Formatter
from legalreview.site import Site
from tests import processes
from tests.library import add_text, ruling_text

pytestmark = pytest.mark.django_db
DRAFT = "טיוטה חסויה"  # a confidential draft


def log_in(name, password, address="192.0.2.1"):
    return Client(REMOTE_ADDR=address).post("/admin/login/", {"username": name, "password": password})


@pytest.fixture
def log():
    """What the configured handler would write to standard error."""
    [handler] = [handler for handler in logging.root.handlers if isinstance(handler.formatter, Formatter)]
    stream = io.StringIO()
    real = handler.setStream(stream)
    yield stream
    handler.stream = real


@pytest.mark.parametrize("path", ["/", "/admin/", "/admin/login/", "/nowhere/", "/static/legalreview/icon.svg"])
def test_every_response_carries_the_content_policy(client, auditor, path):
    client.force_login(auditor)
    assert client.get(path)["Content-Security-Policy"] == POLICY
    assert "unsafe" not in POLICY


def test_no_template_has_what_the_policy_forbids():
    inline = re.compile(r"<style|<[^>]*\s(style|on[a-z]+)=|<script(?![^>]*\b(src=|type=.application/json))|javascript:")
    templates = list((processes.ROOT / "templates").rglob("*.html"))
    assert templates
    assert [path.name for path in templates if inline.search(path.read_text(encoding="utf-8"))] == []


def test_five_wrong_passwords_lock_one_name_at_one_address_for_a_while(chair, staff):
    assert [log_in("chair", "wrong").status_code for _ in range(5)] == [200, 200, 200, 200, 429]
    refusal = log_in("chair", "chair")
    assert refusal.status_code == 429
    assert "נחסמה למשך 15 דקות" in refusal.text
    assert log_in(" ｃhair ", "chair").status_code == 429  # which the form reads as the same name
    assert log_in("staff", "staff").status_code == 302
    assert log_in("chair", "chair", "192.0.2.2").status_code == 302
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert log_in("chair", "chair").status_code == 302


def test_a_right_password_forgives_the_wrong_ones(chair):
    for _ in range(2):
        assert [log_in("chair", word).status_code for word in ("a", "b", "c", "d", "chair")] == [200] * 4 + [302]


def test_a_script_can_check_a_password(chair, client):
    assert not client.login(username="chair", password="wrong")
    assert client.login(username="chair", password="chair")


def test_a_new_library_has_no_user():
    assert not User.objects.exists()


@pytest.mark.parametrize("password", ["x7!k", "password1", "4829175603", "ruth.levi1"])
def test_a_weak_password_is_refused(password):
    with pytest.raises(ValidationError):
        add_user("ruth.levi", "chair", password)


def test_refusals_are_explained_in_hebrew(auditor):
    client = Client(enforce_csrf_checks=True)
    client.force_login(auditor)
    for response, status, words in [
        (client.get("/nowhere/"), 404, "הדף לא נמצא"),
        (client.get(reverse("admin:upload_rulings")), 403, "אין הרשאה"),
        (client.post("/admin/logout/"), 403, "פג תוקפו של הטופס"),
        (client.get("/admin/", HTTP_HOST="other.example"), 400, "הבקשה לא התקבלה"),
    ]:
        assert (response.status_code, words in response.text, 'dir="rtl"' in response.text) == (status, True, True)


def test_a_crash_is_logged_without_what_the_user_sent(chair, client, monkeypatch, log):
    def crash(site, request):
        try:
            return {}[request.POST["text"]]
        except KeyError as error:
            raise ValueError(request.GET["q"]) from error

    client.force_login(chair)
    client.raise_request_exception = False
    monkeypatch.setattr(Site, "has_permission", crash)
    response = client.post(f"/admin/?{urlencode({'q': DRAFT})}", {"text": DRAFT})
    assert (response.status_code, "אירעה תקלה" in response.text) == (500, True)
    assert all(word in log.getvalue() for word in ("ERROR", "/admin/", "in crash", "KeyError", "ValueError"))
    assert not re.search("[א-ת]|%D7", log.getvalue())


def test_the_log_holds_no_secret(settings, monkeypatch, log):
    settings.LLM_API_KEY = "sk-key-of-ours"
    with monkeypatch.context() as patch:
        patch.setitem(settings.DATABASES["default"], "PASSWORD", "hush-hush")
        error = OSError(f"refused sk-key-of-ours and {settings.SECRET_KEY}")
        logging.getLogger("any").error("Cannot reach postgres://u:%s@host", "hush-hush", exc_info=error)
    log_in("typed-my-password-here", "and-here")
    assert "postgres://u:***@host" in log.getvalue()
    assert "OSError: refused *** and ***" in log.getvalue()
    assert "192.0.2.1" in log.getvalue()
    assert "-here" not in log.getvalue()


def test_an_html_original_is_only_ever_a_download(auditor, client):
    lines = "".join(f"<p>{line}</p>" for line in ruling_text('עע"ם 1/20').splitlines())
    ruling = add_text(f"<html><body>{lines}<script>alert(1)</script></body></html>", name="ruling.html")
    client.force_login(auditor)
    page = client.get(reverse("admin:citations_caselaw_change", args=[ruling.pk])).text
    assert "alert(1)" not in page
    response = client.get(re.search(r'href="([^"]*/original[^"]*)"', page)[1])
    assert b"alert(1)" in response.getvalue()
    assert response["Content-Disposition"].startswith("attachment")
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")


def test_an_archive_writes_nothing_but_originals_under_their_hashes(tmp_path, settings, monkeypatch):
    settings.MEDIA_ROOT = tmp_path / "a/b/originals"
    path = tmp_path / "a/b/rulings.zip"
    path.parent.mkdir(parents=True)
    monkeypatch.chdir(path.parent)
    with zipfile.ZipFile(path, "w") as archive:
        for number, name in enumerate(["../up.txt", "..\\back.txt", f"{tmp_path}/absolute.txt"], 1):
            archive.writestr(zipfile.ZipInfo(name), ruling_text(f'עע"ם {number}/20'))
    call_command("import_rulings", path)
    written = {file for file in tmp_path.rglob("*") if file.is_file()} - {path}
    assert len(written) == CaseLaw.objects.count() == 3
    assert all(file.parent.parent == settings.MEDIA_ROOT and len(file.name) == 64 for file in written)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("proxy", "trusted"), [("", True), ("192.0.2.9", False)])
def test_the_server_listens_on_localhost_and_believes_only_its_proxy(proxy, trusted):
    site = {"LEGALREVIEW_URL": "https://halacha.example", "LEGALREVIEW_PROXY": proxy}
    server = processes.start("serve", "--port", 0, "--workers", 0, **site)
    try:
        port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])
        token, connection = "a" * 32, HTTPConnection("127.0.0.1", port)
        headers = {
            "Host": "halacha.example",
            "Origin": "https://halacha.example",
            "X-Forwarded-Proto": "https",
            "X-Forwarded-For": "192.0.2.66, 192.0.2.7",  # The client wrote the first, and the proxy the last.
            "Cookie": f"csrftoken={token}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        connection.request("POST", "/admin/login/", f"csrfmiddlewaretoken={token}&username=a&password=b", headers)
        response = connection.getresponse()
        connection.close()
    finally:
        server.terminate()
        processes.finish(server)
    if trusted:
        assert (response.status, AccessAttempt.objects.get().ip_address) == (200, "192.0.2.7")
        assert "max-age=31536000" in response.headers["Strict-Transport-Security"]
        assert "Secure" in response.headers["Set-Cookie"]
    else:
        assert (response.status, response.headers["Location"]) == (301, "https://halacha.example/admin/login/")
