import json

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from citations.errors import InputError
from citations.readers import gaps
from halachot.drafts import reading
from halachot.drafts.findings import Code
from halachot.models import Alert
from halachot.services.drafts.check import check_draft
from legalreview.demo import library as demo
from tests.library import (
    CASE,
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    decide,
    distinguishes,
    follows,
    overrules,
    rebuild,
    reports_overruling,
    ruling_text,
)

pytestmark = pytest.mark.django_db
LATER = 'בר"ם 7900/21'


def findings(text):
    return check_draft(text).to_dict(str)["findings"]


def codes(text):
    return [finding["code"] for finding in findings(text)]


@pytest.fixture
def roof(db):
    add_precedent()
    add_halacha(OBJECTOR, status="approved")
    halacha = add_halacha(status="approved")
    rebuild()
    return halacha


def test_a_citation_of_an_approved_halacha_is_ok(roof):
    [finding] = findings(follows())
    assert (finding["key"], finding["code"], finding["halacha_id"]) == ("ברמ|7001-14", "ok", roof.pk)
    assert follows()[finding["start"] : finding["end"]] == "7001/14"


@pytest.mark.parametrize(("status", "code"), [("", "unreviewed"), ("rejected", "rejected"), ("published", "ok")])
def test_the_code_follows_the_status(status, code):
    add_precedent()
    add_halacha(status=status)
    assert codes(follows()) == [code]


@pytest.mark.parametrize(
    "proposition",
    [
        "מתנגד רשאי להעלות בערר טענות חדשות שלא נכללו בכתב ההתנגדות",
        "גדר חיה גבוהה דינה כקיר לעניין קווי הבניין",
        ROOF.replace("הגג", "המרתף"),
    ],
    ids=["reversed", "unrelated", "a term swapped"],
)
def test_a_proposition_that_is_not_the_halacha_is_not_ok(roof, proposition):
    assert codes(follows(proposition)) == ["unreviewed"]


def test_an_overruling_is_named_and_leaves_the_sibling_ok(roof):
    add_ruling(LATER, overrules())
    rebuild()
    worst = findings(follows())[0]
    assert worst["code"] == "overruled"
    assert LATER in worst["message"]
    assert codes(follows(OBJECTOR)) == ["ok"]


def test_a_reported_overruling_names_the_court_that_made_it(roof):
    add_ruling('עמ"נ 80001-01-22', reports_overruling(LATER))
    rebuild()
    assert f"overruled in {LATER}, according to" in findings(follows())[0]["message"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"הערר נדחה (ראו: {CITE}).", ["negative", "unreviewed"]),
        (follows(f"{OBJECTOR}, וכי {ROOF}"), ["overruled", "negative", "unreviewed"]),
        (follows(f"{OBJECTOR}, וכך גם לגבי היטל על הגג"), ["negative"]),
        (follows(cite=f"{CITE} (4.3.2015)"), ["overruled", "wrong_date"]),
    ],
    ids=["no rule is named", "two rules", "a second rule in passing", "a slip in the date"],
)
def test_doubt_never_hides_an_overruling(roof, text, expected):
    add_ruling(LATER, overrules())
    rebuild()
    assert codes(text) == expected


def test_an_overruling_counts_before_the_rebuild(roof):
    add_ruling(LATER, overrules())
    assert codes(follows())[0] in ("negative", "overruled")


def test_a_negative_stands_although_the_chair_approved_over_it(chair):
    add_precedent()
    halacha = add_halacha()
    add_ruling(LATER, distinguishes())
    rebuild()
    decide(halacha, "approve", chair, reason="נבדק")
    [finding] = findings(follows())
    assert (finding["code"], "distinguished" in finding["message"]) == ("negative", True)


def test_an_uncertain_negative_is_not_ok(roof):
    add_ruling(LATER, f"יש לאבחן את {CITE}.")
    rebuild()
    assert codes(follows()) == ["negative"]


def test_an_open_alert_is_not_ok(settings):
    add_precedent()
    add_halacha()
    add_sources(2)
    rebuild()
    settings.HALACHA_CORROBORATION_MIN_CITES = 3
    rebuild()
    assert Alert.objects.get().kind == "basis_lost"
    [finding] = findings(follows())
    assert (finding["code"], "alert" in finding["message"]) == ("unreviewed", True)


def test_a_reversed_ruling_is_overruled_though_it_has_no_halachot():
    below = 'עמ"נ 80001-01-19'
    add_ruling(below, "הערעור נדחה.", date="1.1.2020")
    head = f"ערעור על פסק דינו של בית המשפט המחוזי ב{below} מיום 1.1.2020"
    add_ruling(LATER, "הערעור מתקבל, ופסק דינו של בית המשפט המחוזי מבוטל.", head=head)
    worst = findings(follows(cite=below))[0]
    assert (worst["code"], LATER in worst["message"]) == ("overruled", True)


def test_an_overruling_of_a_ruling_that_the_library_lacks_is_told():
    add_ruling(LATER, overrules())
    assert codes(follows()) == ["overruled", "unknown"]


def test_a_placeholder_cannot_confirm_a_quotation():
    add_halacha(status="approved")
    assert codes(follows()) == ["ok"]
    assert codes(follows(f'"{ROOF}"')) == ["unreviewed"]


def test_a_misquotation_shows_the_difference(roof):
    [finding] = findings(follows(f'"{ROOF.replace("הגג", "הגג העליון")}"'))
    assert (finding["code"], "adds “העליון”" in finding["message"]) == ("misquoted", True)


def test_a_quotation_is_sought_in_every_ruling_of_its_string(roof):
    add_ruling(LATER, f"אכן, {ROOF} ולא קודם לכן.")
    assert "misquoted" not in codes(follows(f'"{ROOF} ולא קודם לכן"', f"{CITE}; {LATER}"))


def test_dates_and_parties_tell_rulings_apart(roof):
    assert codes(follows(cite=f"{CITE} (4.3.2015)")) == ["wrong_date"]
    assert codes(follows(cite=f"{CASE} זמורה נ' חלמיש")) == ["unknown"]
    add_precedent(date="9.9.2016", head="בקשה לתיקון טעות")
    assert codes(follows()) == ["ambiguous"]
    assert codes(follows(cite=f"{CITE} (3.3.2015)")) == ["ok"]


def test_short_forms_count_and_an_unresolved_one_is_reported(roof):
    text = f"{follows()}\nבעניין צבעוני נקבע כי {OBJECTOR}.\nבעניין זמורה נקבע כי גדר חיה דינה כקיר."
    assert [(one["citation"], one["code"]) for one in findings(text)] == [
        ("עניין זמורה", "unknown"),
        (CITE, "ok"),
        ("עניין צבעוני", "ok"),
    ]


def test_the_drafts_own_docket_is_no_citation(roof):
    assert codes(ruling_text("ערר 8001/25", follows(), "ערר 8001/25 נדחה.")) == ["ok"]


def test_a_pasted_paragraph_is_not_lost_as_a_caption(roof):
    assert codes(f"לטענת המשיבה: {ROOF} (ראו: {CITE})") == ["ok"]


def test_the_queries_are_reads_and_do_not_grow_with_the_draft(roof):
    sources = add_sources(4)
    add_ruling(LATER, distinguishes())
    rebuild()
    short = follows() + follows(cite='ע"א 1/20')
    counts = []
    for text in (short, "\n".join([short, *(follows(cite=source.docket) for source in sources)] * 3)):
        with CaptureQueriesContext(connection) as queries:
            check_draft(text)
        assert all(query["sql"].startswith("SELECT") and "היטל" not in query["sql"] for query in queries)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_draft_past_the_limits_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "MOST_CITATIONS", 1)
    for text, cause in [(" \n", "empty"), ("א" * 1_000_001, "1,000,000 characters"), (follows() * 2, "1 citations")]:
        with pytest.raises(InputError, match=cause):
            check_draft(text)
    with pytest.raises(InputError, match="2,000 quotations"):
        check_draft(follows() + ' "א ב ג ד"' * 2001)


def test_the_command_prints_json_and_is_strict_only_when_asked(roof, tmp_path, capsys):
    path = tmp_path / "draft.txt"
    path.write_text(follows(), encoding="cp1255")
    call_command("check_draft", path, "--strict")
    assert capsys.readouterr().out.startswith(f"ok\t{CITE}")
    path.write_text(follows(cite='ע"א 1/20'), encoding="utf-8")
    call_command("check_draft", path, "--json")
    [finding] = json.loads(capsys.readouterr().out)["findings"]
    assert (finding["key"], finding["code"], finding["message"]) == (
        "עא|1-20",
        "unknown",
        "The ruling is not in the library.",
    )
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("check_draft", path, "--strict")
    with pytest.raises(CommandError, match="only to a DOCX"):
        call_command("check_draft", path, "--docx", tmp_path / "copy.docx")
    with pytest.raises(CommandError, match="the draft itself"):
        call_command("check_draft", path, "--docx", path)


def test_a_page_that_was_not_read_is_named_and_fails_a_strict_check(roof, tmp_path, capsys):
    path = tmp_path / "draft.txt"
    path.write_text(f"{follows()}\n{gaps.NOTE.format(2)}", encoding="utf-8")
    with pytest.raises(CommandError):
        call_command("check_draft", path, "--strict", "--json")
    assert json.loads(capsys.readouterr().out)["warning"].endswith("not checked: 2.")


def test_the_demos_draft_shows_every_code(chair):
    demo.load(chair)
    report = check_draft((demo.HERE / "draft.txt").read_text(encoding="utf-8"))
    assert {finding.code for checked in report.citations for finding in checked.findings} == set(Code)
