import json
import logging
import tempfile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from halachot.admin.drafts import confidential
from halachot.drafts.grounding import renumber
from tests.halachot.drafts.documents import docx, paragraph, run
from tests.library import OBJECTOR, ROOF, add_halacha, add_precedent, add_ruling, decide, follows, overrules, rebuild
from tests.model_server import Reply

CHECK, DRAFTING = reverse("admin:check_draft"), reverse("admin:drafting")
SECRET = "Confidential"
CITED = "בר\"ם 7001/14 צבעוני נ' הוועדה המקומית גני רותם, פסקה {} (3.3.2015)"


@pytest.fixture
def client(chair, client, settings):
    client.force_login(chair, "django.contrib.auth.backends.ModelBackend")
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    return client


@pytest.fixture
def pack(db):
    add_precedent()
    ids = [add_halacha(rule, status="published").pk for rule in (ROOF, OBJECTOR)]
    rebuild()
    return ids


def prose(response):
    return [(line.prose, [words for _, words in flags]) for line, flags in response.context["prose"]]


def test_a_large_upload_is_not_written_logged_cached_or_sent(client, pack, model_server, monkeypatch, caplog):
    draft = docx(paragraph(run(f"{SECRET} {follows()}")), picture=bytes(3_000_000))
    body = {"file": SimpleUploadedFile(f"{SECRET}.docx", draft)}
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(tempfile, "_mkstemp_inner", lambda *args: pytest.fail("a temporary file was made"))
    with CaptureQueriesContext(connection) as queries:
        response = client.post(CHECK, body)
    assert SECRET in response.text
    assert response.context["copy"]
    assert "no-store" in response["Cache-Control"]
    assert all(query["sql"].startswith("SELECT") and SECRET not in query["sql"] for query in queries)
    assert set(response.cookies) <= {"csrftoken"}
    assert SECRET not in caplog.text
    assert not model_server.requests


def test_the_draft_stays_text(client):
    response = client.post(CHECK, {"text": f"<script>x</script> {follows()}"})
    assert "&lt;script&gt;x" in response.text
    assert "".join(piece["text"] + piece.get("words", "") for piece in response.context["pieces"]).endswith(follows())


def test_bad_input_is_refused_with_its_cause_and_the_text_is_kept(client):
    both = client.post(CHECK, {"text": SECRET, "file": SimpleUploadedFile("a.txt", b"a")})
    assert "Either choose" in both.text
    assert SECRET in both.text
    assert "damaged" in client.post(CHECK, {"file": SimpleUploadedFile("a.docx", b"PK\x03\x04")}).text


def test_a_request_past_the_limit_is_refused(client, monkeypatch):
    assert client.post(CHECK, {"text": "א" * 2_000_000}).status_code == 413
    monkeypatch.setattr(confidential, "MOST_BYTES", 0)
    assert client.post(CHECK, {"file": SimpleUploadedFile("a.txt", bytes(2_000_000))}).status_code == 413


@pytest.mark.parametrize("address", [CHECK, DRAFTING])
def test_the_pages_need_a_role_and_a_csrf_token(chair, address):
    client = Client(enforce_csrf_checks=True)
    client.force_login(chair, "django.contrib.auth.backends.ModelBackend")
    assert (client.get(address).status_code, client.post(address, {"text": "a"}).status_code) == (200, 403)
    client.force_login(User.objects.create_user("guest", is_staff=True), "django.contrib.auth.backends.ModelBackend")
    assert client.get(address).status_code == 403


def test_lines_come_back_as_prose_and_only_those_that_hold_are_cited(client, pack):
    lines = f'{ROOF}. [E1]\nנפסק כי "{OBJECTOR}" [E2]\nהערר נדחה.\nנפסק כי "{ROOF}". [E2]'
    response = client.post(DRAFTING, {"pack": pack, "lines": lines, "verify": ""})
    assert response.context["verdict"] == "HYBRID"
    assert prose(response) == [
        (f"{ROOF} ({CITED.format(2)}).", []),
        (f'נפסק כי "{OBJECTOR}" ({CITED.format(3)}).', []),
        ("הערר נדחה.", ["Unsupported: The line points at no evidence. End it with a tag such as [E1]."]),
        (
            f'נפסק כי "{ROOF}".',
            [f"Unsupported: The evidence lacks the quotation: {ROOF} E2 seems not to say this."],
        ),
    ]


def test_the_wording_of_a_rule_is_not_the_rulings_to_quote(client):
    add_precedent()
    rule = "ההיטל על זכויות הגג נדחה עד להיתר"
    halacha = add_halacha(rule, ROOF, status="approved")
    response = client.post(DRAFTING, {"pack": halacha.pk, "lines": f'"{rule}" [E1]', "verify": ""})
    assert response.context["verdict"] == "UNGROUNDED"


def test_a_line_on_an_overruled_halacha_or_against_its_evidence_carries_a_warning(client, pack):
    add_ruling('בר"ם 7900/21', overrules())
    rebuild()
    lines = f"{ROOF} [E1]\n{OBJECTOR.replace('אינו ', '')} [E2]\nגדר חיה דינה כקיר [E2]\n{OBJECTOR} [E2]"
    response = client.post(DRAFTING, {"pack": pack, "lines": lines, "verify": ""})
    strays = ["Unsupported: E2 seems not to say this."]
    assert [flags for _, flags in prose(response)] == [["Caution: E1 was overruled."], strays, strays, []]
    assert (response.context["verdict"], response.context["tone"]) == ("HYBRID", "warn")
    assert '<span class="badge bad">Overruled</span>' in response.text


def test_a_halacha_that_is_no_longer_approved_leaves_the_pack_and_moves_no_claim(client, chair):
    add_precedent()
    roof, objector = add_halacha(status="approved"), add_halacha(OBJECTOR, status="approved")
    decide(roof, "reopen", chair, reason="לבדיקה")
    response = client.post(
        DRAFTING, {"pack": [roof.pk, objector.pk], "lines": f"{ROOF} [E1]\n{OBJECTOR} [E2]", "verify": ""}
    )
    assert "was left out" in response.text
    assert prose(response) == [
        (ROOF, ["Unsupported: There is no evidence E0."]),
        (f"{OBJECTOR} ({CITED.format(3)}).", []),
    ]
    assert client.get(DRAFTING, {"add": [roof.pk, "x", objector.pk]}).context["desk"].ids == [objector.pk]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (f"{ROOF.replace('הגג', 'המרתף')}. [E1]", "E1 seems not to say this."),
        (f'{ROOF}, כפי שנקבע בע"א 1234/19. [E1]', 'The evidence does not cite ע"א 1234/19.'),
        (f"{ROOF}. גדר חיה גבוהה דינה כקיר. [E1]", "The evidence has nothing like the words"),
    ],
    ids=["a changed term", "an invented docket", "another sentence before the pointer"],
)
def test_a_line_that_leaves_its_evidence_is_marked_and_gets_no_citation(client, pack, line, fault):
    [(words, [flag])] = prose(client.post(DRAFTING, {"pack": pack, "lines": line, "verify": ""}))
    assert ("7001/14" in words, fault in flag) == (False, True)


@pytest.mark.parametrize("form", ["{}. [E1] {}", "{} [E1]. {}", "{} [E1] {}"])
def test_a_sentence_after_the_pointer_is_marked_and_gets_no_citation(client, pack, form):
    lines = form.format(ROOF, "לפיכך העורר פטור מתשלום.")
    first, (words, [flag]) = prose(client.post(DRAFTING, {"pack": pack, "lines": lines, "verify": ""}))
    assert first == (f"{ROOF} ({CITED.format(2)}).", [])
    assert (words, "points at no evidence" in flag) == ("לפיכך העורר פטור מתשלום.", True)


def test_only_pointers_are_renumbered():
    assert renumber("E3 א [E3, E1] ב [E9]", [7, 8, 9], [7, 9]) == "E3 א [E2, E1] ב [E9]"


def test_the_model_gets_the_pack_and_the_topic_but_not_her_lines(client, pack, model_server):
    model_server.reply = f"{OBJECTOR} [E2]"
    response = client.post(DRAFTING, {"pack": pack, "lines": f"{SECRET} [E1]", "topic": "טענות חדשות", "ask": ""})
    [request] = model_server.requests
    sent = json.loads(request.data)
    assert (sent["topic"], len(sent["evidence"]), SECRET in str(request.body)) == ("טענות חדשות", 2, False)
    assert prose(response)[1] == (f"{OBJECTOR} ({CITED.format(3)}).", [])


def test_a_failing_model_loses_nothing_and_an_auditor_may_not_ask(client, auditor, pack, model_server):
    model_server.reply = Reply(status=503)
    response = client.post(DRAFTING, {"pack": pack, "lines": SECRET, "ask": ""})
    assert ("HTTP 503" in response.text, response.context["desk"].lines, response.context["desk"].ids) == (
        True,
        SECRET,
        pack,
    )
    client.force_login(auditor, "django.contrib.auth.backends.ModelBackend")
    assert client.post(DRAFTING, {"pack": pack, "ask": ""}).status_code == 403
    assert len(model_server.requests) == 1
