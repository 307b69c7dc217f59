"""Case history that a person enters points at rulings, and is refused where it cannot be true."""

import pytest
from django.urls import reverse

from citations.errors import InputError
from citations.models import CaseHistory, CaseLaw
from halachot.services.rulings.editing import edit_details
from halachot.services.rulings.stages import add_stage, remove_stage
from tests.library import CASE, ROOF, add_halacha, add_precedent, add_ruling, follows, fresh, rebuild

pytestmark = pytest.mark.django_db

DISTRICT = 'עמ"נ 80001-01-14'
APPEAL = 'עע"ם 7600/16'
CORRECTIONS = [{"dockets": ['עמ"נ 80002-01-14']}, {"date": "2015-04-04"}, {"parties": "אלמונית נ' פלונית"}]


@pytest.fixture
def halacha():
    add_precedent(DISTRICT)
    for number, cite in enumerate([DISTRICT, DISTRICT, 'עמ"נ 80002-01-14', 'עמ"נ 80002-01-14']):
        add_ruling(f"ערר {9001 + number}/20", follows(ROOF, cite))
    return add_halacha(case=DISTRICT)


@pytest.mark.parametrize("values", CORRECTIONS)
@pytest.mark.parametrize("is_read", [False, True], ids=["entered", "read from the appeal"])
def test_a_correction_leaves_a_reversal_with_its_ruling(halacha, staff, chair, values, is_read):
    if is_read:
        head = f"ערעור על פסק דינו של בית המשפט המחוזי בחיפה ב{DISTRICT} מיום 3.3.2015"
        add_ruling(APPEAL, "הערעור מתקבל, ופסק דינו של בית המשפט המחוזי מבוטל.", head=head)
    else:
        add_stage(APPEAL, halacha.ruling, "reversed", staff)
    edit_details(halacha.ruling_id, values, chair)
    CaseLaw.objects.exclude(fingerprint="").update(reader_version="0.0")
    rebuild(full=True)
    after = fresh(halacha)
    assert (after.review_status, after.assessment.state, after.ruling.is_unsettled) == (
        "pending_review",
        "overruled",
        True,
    )


def test_the_ruling_whose_number_was_mistyped_is_not_reversed_when_it_arrives(halacha, staff):
    add_stage(APPEAL, halacha.ruling, "reversed", staff)
    edit_details(halacha.ruling_id, CORRECTIONS[0], staff)
    assert not CaseLaw.objects.get(pk=add_ruling(DISTRICT, "נימוקים.", date="3.3.2015").pk).is_unsettled


def test_a_reversal_entered_on_one_of_two_decisions_of_a_day_is_certain_of_that_one(halacha, staff):
    add_ruling(DISTRICT, "הבקשה לעיכוב ביצוע נדחית.", date="3.3.2015")
    add_stage(APPEAL, halacha.ruling, "reversed", staff)
    assert fresh(halacha).assessment.state == "overruled"


def test_saving_an_entry_twice_records_it_once(browse):
    url = reverse("admin:citations_caselaw_new_stage", args=[add_precedent(DISTRICT).pk])
    for case in APPEAL, "עעמ 7600-16":
        page = browse.post(url, {"direction": "later", "case": case, "outcome": "reversed"}, follow=True)
    assert (CaseHistory.objects.count(), "already recorded" in page.text) == (1, True)


@pytest.mark.parametrize(
    ("later", "why"),
    [
        ('עמ"נ 80001-01-12', "lower forum"),
        ('דנ"מ 7900/14 (1.1.2015)', "dated before"),
        ('דנ"מ 7900/16 (1.1.2204)', "No ruling can be dated"),
        ('דנ"מ 7900/16 (1.1.0024)', "No ruling can be dated"),
        ('דנ"מ 7900/16 (31.2.2017)', "No ruling can be dated"),
    ],
)
def test_an_impossible_later_stage_is_refused_and_leaves_nothing(staff, later, why):
    with pytest.raises(InputError, match=why):
        add_stage(later, add_precedent(), "reversed", staff)
    assert (CaseLaw.with_removed.count(), CaseHistory.objects.count()) == (1, 0)


def test_a_lower_forum_cannot_review_a_higher_one_that_is_not_stored(staff):
    with pytest.raises(InputError, match="lower forum"):
        add_stage(add_precedent(DISTRICT), CASE, "reversed", staff)


@pytest.mark.parametrize("day", ["2204-01-01", "0024-01-01"])
def test_an_impossible_date_is_refused(staff, day):
    with pytest.raises(InputError, match="No ruling can be dated"):
        edit_details(add_precedent().pk, {"date": day}, staff)


def test_removing_a_mistyped_later_stage_leaves_no_ruling_behind(chair):
    ruling = add_precedent(DISTRICT)
    add_stage(APPEAL, ruling, "reversed", chair)
    remove_stage(CaseHistory.objects.get(), chair)
    assert list(CaseLaw.objects.values_list("pk", "is_unsettled", "litigation")) == [(ruling.pk, False, ruling.key)]
    assert add_stage(APPEAL, ruling, "affirmed", chair).state == "applied"
