"""Slips and odd orders of events that must never end in an approval, or lose a correction."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from citations.models import CaseHistory, CaseLaw, Docket
from halachot.models import Alert, Halacha
from halachot.services.card import corrections
from halachot.services.card.versions import version_of
from halachot.services.intake.tables import import_rows
from halachot.services.rulings import editing
from halachot.tables import Row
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
    follows,
    fresh,
    overrules,
    rebuild,
)

pytestmark = pytest.mark.django_db
PARTIES = ("צבעוני", "הוועדה המקומית גני רותם")
LOWER = 'עמ"נ 70001-01-14'
APPEAL = "בקשת רשות ערעור על פסק דינו של בית המשפט המחוזי בחיפה"


def rebuilt(halacha):
    rebuild()
    return fresh(halacha).review_status


def add_precedent_of_one_paragraph():
    """An overruling of either rule holds the other, while it is the only one stored."""
    add_ruling(CASE, f"הכלל הוא כי {ROOF}. ועוד נקבע כי {OBJECTOR}.", date="3.3.2015", parties=PARTIES)


def reimport(external_id, rule):
    import_rows([Row(1, external_id, CASE, rule, rule, "")], "test")


def exported():
    out = io.StringIO()
    call_command("export_halachot", "--format", "jsonl", stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.mark.parametrize(
    "frame",
    [
        "אין לקבל את הטענה כי {}.",
        "לטענת המבקש, {}. דין הטענה להידחות.",
        "בית המשפט המחוזי קבע כי {}. קביעה זו אינה יכולה לעמוד.",
    ],
)
def test_a_quote_that_its_own_ruling_rejects_waits(frame):
    add_ruling(CASE, frame.format(ROOF), date="3.3.2015", parties=PARTIES)
    halacha = add_halacha()
    add_sources(2)
    assert rebuilt(halacha) == "pending_review"


@pytest.mark.parametrize(
    ("first", "second", "caption"),
    [
        ("ערר 1001/20", "ערר 1001/20", {"court": "ועדת הערר לתכנון ולבנייה"}),
        ('עמ"נ 80001-01-19', 'עת"מ 80001-01-19', {}),
        ('בר"ם 8001/19', 'עע"ם 8001/19', {}),
        ('עמ"נ 80001-01-19', 'בר"ם 8001/20', {"head": f"{APPEAL} בתיק 80001-01-19 מיום 1.6.2020"}),
    ],
)
def test_one_case_under_two_keys_is_one_source(first, second, caption):
    add_precedent()
    halacha = add_halacha()
    add_ruling(first, follows())
    add_ruling(second, follows(), date="1.7.2021", **caption)
    assert rebuilt(halacha) == "pending_review"


@pytest.mark.parametrize("named", ["בתיק 70001-01-14", 'בעת"מ 70001-01-14'])
def test_a_reversal_that_gives_the_number_with_no_type_or_another_holds(named):
    add_precedent(LOWER)
    halacha = add_halacha(case=LOWER)
    for number in (1, 2):
        add_ruling(f'עמ"נ 8000{number}-01-19', follows(cite=LOWER))
    add_ruling(
        'בר"ם 7500/15', "הערעור מתקבל, ופסק דינו של בית המשפט המחוזי מבוטל.", head=f"{APPEAL} {named} מיום 3.3.2015"
    )
    assert rebuilt(halacha) == "pending_review"


@pytest.mark.parametrize(
    "negative",
    [
        overrules(cite=CITE.replace('בר"ם', 'עע"ם')),
        overrules(cite="עניין צבעוני"),
        f"יש לאבחן את הלכת צבעוני, שלפיה {ROOF}.",
    ],
    ids=["other type", "overruled by name", "distinguished by name"],
)
def test_a_negative_that_names_a_stored_rulings_party_holds(negative):
    add_precedent()
    halacha = add_halacha()
    add_sources(2)
    add_ruling('בר"ם 7500/20', negative)
    assert rebuilt(halacha) == "pending_review"


def test_her_dismissal_does_not_clear_a_rule_that_an_import_swaps_in(chair):
    add_precedent_of_one_paragraph()
    halacha = add_halacha(OBJECTOR, external_id="a")
    add_sources(2)
    add_ruling('בר"ם 7500/20', overrules())  # of ROOF; she rightly says it is not about OBJECTOR
    rebuild()
    corrections.dismiss(halacha.links.get(treatment="overruled").pk, chair, version_of(halacha.pk))
    reimport("a", ROOF)
    assert rebuilt(halacha) == "pending_review"


def test_her_confirmation_is_no_source_for_a_rule_that_an_import_swaps_in(chair):
    add_precedent()
    halacha = add_halacha(external_id="a")
    add_sources(1)
    rebuild()
    corrections.correct_treatment(halacha.links.get().pk, "followed", chair, version_of(halacha.pk))
    reimport("a", OBJECTOR)
    add_sources(1, OBJECTOR, first=5)
    assert rebuilt(halacha) == "pending_review"


def test_an_overruling_assigned_before_a_halacha_came_still_holds_it(chair):
    add_precedent_of_one_paragraph()
    other = add_halacha(OBJECTOR)
    add_sources(2)
    add_ruling('בר"ם 7500/20', overrules())
    rebuild()
    corrections.assign(other.links.get(treatment="overruled").pk, other.pk, chair, version_of(other.pk))
    assert rebuilt(add_halacha()) == "pending_review"


def test_an_overruling_that_held_no_sibling_holds_its_own_rule_when_that_comes():
    add_precedent()
    other = add_halacha(OBJECTOR)
    add_sources(2)
    add_ruling('בר"ם 7500/20', overrules())
    rebuild()
    assert not other.links.filter(treatment="overruled").exists()
    assert rebuilt(add_halacha()) == "pending_review"


def test_staff_cannot_remove_a_sources_reversal_that_she_entered(chair, staff):
    add_precedent()
    halacha = add_halacha()
    add_sources(2)
    later = add_ruling('בר"ם 7500/21', "דבר.", date="1.1.2022")
    editing.edit_history(later.pk, {"earlier": 'עמ"נ 80001-01-19', "outcome": "reversed"}, chair)
    editing.edit_history(later.pk, {"id": CaseHistory.objects.get().pk, "removed": True}, staff)
    assert rebuilt(halacha) == "pending_review"


def test_importing_again_with_own_keeps_her_correction(chair):
    ruling = add_ruling("ערר 1001/20", follows(), own=True)
    editing.edit_details(ruling.pk, {"is_own": False}, chair)
    add_ruling("ערר 1001/20", follows(), own=True)
    assert not CaseLaw.objects.get(pk=ruling.pk).is_own


def test_filling_a_placeholder_keeps_her_dockets(chair):
    editing.edit_details(add_halacha().ruling_id, {"dockets": [CASE, 'בר"ם 7002/14']}, chair)
    add_precedent()
    assert Docket.objects.filter(key="ברמ|7002-14").exists()


def test_a_reworded_export_row_is_no_new_approved_halacha(chair, tmp_path):
    add_precedent()
    halacha = add_halacha()
    rebuild()
    decide(halacha, "approve", chair)
    [row] = exported()
    (path := tmp_path / "a.jsonl").write_text(json.dumps(row | {"rule_statement": "היטל השבחה לא ישולם לעולם"}))
    with pytest.raises(CommandError):
        call_command("import_halachot", str(path))
    assert Halacha.objects.count() == 1


def test_a_dismissed_remand_does_not_hide_a_reversal(chair):
    add_precedent(LOWER)
    halacha = add_halacha(case=LOWER)
    later = add_ruling('בר"ם 7500/20', "דבר.")
    editing.edit_history(later.pk, {"earlier": LOWER, "outcome": "remanded"}, chair)
    corrections.dismiss(halacha.links.get().pk, chair, version_of(halacha.pk))
    decide(halacha, "approve", chair)
    editing.edit_history(later.pk, {"id": CaseHistory.objects.get().pk, "earlier": LOWER, "outcome": "reversed"}, chair)
    assert rebuilt(halacha) == "pending_review"


def test_a_placeholder_is_not_filled_by_other_parties():
    halacha = add_halacha(case="ערר 1001/20 צבעוני נ' הוועדה המקומית גני רותם", status="approved")
    add_ruling("ערר 1001/20", "דבר אחר לגמרי.", parties=("ברקוביץ", "הוועדה המקומית נוף ים"))
    assert fresh(halacha).ruling.is_placeholder


def test_a_row_with_a_mistyped_date_still_meets_its_overruling():
    add_precedent()
    halacha = add_halacha(quote="", case=f"{CITE} (4.3.2015)", status="approved")
    add_ruling('בר"ם 7500/20', overrules(cite=f"{CITE} (3.3.2015)"))
    assert rebuilt(halacha) == "approved"
    assert Alert.objects.get(halacha=halacha).kind == "possibly_overruled"


def test_a_duplicate_row_does_not_stop_a_demotion():
    add_precedent()
    halacha = add_halacha(external_id="a")
    add_sources(2)
    rebuild()
    add_halacha(external_id="b")
    add_ruling('בר"ם 7500/20', overrules())
    assert rebuilt(halacha) == "pending_review"


def test_a_quote_that_a_party_says_first_and_the_court_later_is_found_where_the_court_says_it():
    ruling = add_ruling(
        CASE, f"לטענת המבקש, {ROOF}.", "דיון והכרעה", f"אני קובע כי {ROOF}.", date="3.3.2015", parties=PARTIES
    )
    halacha = add_halacha()
    add_sources(2)
    assert (rebuilt(halacha), halacha.quote_start) == ("approved", ruling.text.rindex(ROOF))


def test_one_number_in_two_districts_is_two_sources():
    add_precedent()
    halacha = add_halacha()
    add_ruling("ערר 1001/20", follows())
    add_ruling("ערר 1001/20", follows(), "דבר.", court="ועדת הערר לתכנון ולבנייה – מחוז מרכז")
    assert rebuilt(halacha) == "approved"


@pytest.mark.parametrize("cite", [CITE.replace('בר"ם', 'עע"ם'), "עניין צבעוני"])
def test_a_negative_under_another_type_or_a_name_finds_a_ruling_that_comes_later(cite):
    add_ruling('בר"ם 7500/20', overrules(cite=cite))
    add_sources(2)
    add_precedent()
    assert rebuilt(add_halacha()) == "pending_review"


@pytest.mark.parametrize("cite", ["בג\"ץ 7001/14 ברקוביץ נ' עיריית נוף ים", "עניין ברקוביץ"])
def test_a_negative_about_other_parties_holds_nothing(cite):
    add_precedent()
    add_sources(2)
    add_ruling('בר"ם 7500/20', overrules(cite=cite))
    assert rebuilt(add_halacha()) == "approved"


def test_an_export_whose_numbers_meet_its_external_ids_loses_no_row_in_another_library():
    rows = [Row(1, "1", CASE, ROOF, is_number=True), Row(2, "1", CASE, OBJECTOR)]
    assert [receipt.result for receipt in import_rows(rows, "test")] == ["added", "added"]
    assert [receipt.result for receipt in import_rows(rows, "test")] == ["unchanged", "unchanged"]
