"""Tiny fictional libraries: what the later stages of a litigation do to a committee's halacha."""

from itertools import permutations

import pytest
from django.urls import reverse

from citations.models import CaseHistory, CaseLaw
from halachot.models import Alert
from halachot.services.rulings.stages import remove_stage
from tests.library import ROOF, add_halacha, add_ruling, contents, follows, fresh, overrules, rebuild

pytestmark = pytest.mark.django_db

CASE = "ערר (חיפה) 9301/0419"
PARTIES = ("נעם צבעוני", "הוועדה המקומית גני רותם")
ALLOWED, DISMISSED = "הערעור מתקבל.", "הערעור נדחה."


def committee():
    return add_ruling("ערר 9301/0419", f"הכלל הוא כי {ROOF}.", date="6.6.2019", parties=PARTIES)


def district(result, under_review="בערר 9301/19 מיום 6.6.2019", parties=PARTIES):
    head = f"ערעור על החלטת ועדת הערר מחוז חיפה {under_review}"
    return add_ruling('עמ"נ 93011-07-19', result, date="2.2.2020", parties=parties, head=head)


def supreme(result):
    head = 'בקשת רשות ערעור על פסק דינו של בית המשפט המחוזי בחיפה בעמ"נ 93011-07-19'
    return add_ruling('בר"ם 9302/20', result, date="5.5.2021", parties=PARTIES, head=head)


def state(halacha):
    rebuild()
    return fresh(halacha).review_status, Alert.objects.filter(halacha=halacha).exists()


def approved_halacha():
    return add_halacha(case=CASE, status="approved")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_reversal_at_the_third_stage_reaches_the_first_in_any_order_of_arrival(order):
    stages = [committee, lambda: district(DISMISSED), lambda: supreme(ALLOWED)]
    for place in order:
        stages[place]()
    assert state(approved_halacha())[0] == "pending_review"
    before = contents()
    rebuild()
    assert contents() == before


@pytest.mark.parametrize(
    ("second", "third", "status", "unsettled"),
    [
        (DISMISSED, "הערעור מתקבל בחלקו.", "approved", True),
        (DISMISSED, "הערעור מתקבל. התיק יוחזר לוועדת הערר.", "approved", True),
        ("כך ייעשה.", ALLOWED, "approved", True),
        (ALLOWED, "הבקשה נדחית.", "pending_review", True),
        (ALLOWED, ALLOWED, "approved", False),
    ],
)
def test_only_a_certain_reversal_that_stands_demotes_and_the_rest_alert(second, third, status, unsettled):
    first = committee()
    district(second)
    supreme(third)
    now, alerted = state(approved_halacha())
    assert now == status
    assert alerted or now == "pending_review"
    assert CaseLaw.objects.get(pk=first.pk).is_unsettled is unsettled


def test_a_decision_that_was_affirmed_twice_is_left_alone():
    committee()
    district(DISMISSED)
    supreme("הבקשה נדחית.")
    assert state(approved_halacha()) == ("approved", False)


def test_what_was_implied_goes_with_the_entry_that_implied_it(chair):
    first = committee()
    district(DISMISSED)
    remove_stage(CaseHistory.objects.get(citation__citing=supreme(ALLOWED), implied=False), chair)
    assert not CaseLaw.objects.get(pk=first.pk).is_unsettled
    assert state(approved_halacha()) == ("approved", False)


def test_an_implied_entry_that_the_chair_removed_stays_removed(chair):
    committee()
    district(DISMISSED)
    supreme(ALLOWED)
    remove_stage(CaseHistory.objects.get(implied=True), chair)
    CaseLaw.objects.update(reader_version="0.0")
    assert state(approved_halacha()) == ("approved", False)


@pytest.mark.parametrize("appeal_first", [False, True])
def test_an_appeal_that_gives_no_docket_alerts(appeal_first):
    stages = [committee, lambda: district(ALLOWED, "מיום 6.6.2019")]
    for stage in reversed(stages) if appeal_first else stages:
        stage()
    assert state(approved_halacha()) == ("approved", True)


@pytest.mark.parametrize(
    ("day", "parties"), [("7.6.2019", PARTIES), ("6.6.2019", ("נעם קשתות", "הוועדה המקומית גני רותם"))]
)
def test_a_slip_in_its_date_or_a_new_party_does_not_silence_it(day, parties):
    committee()
    district(ALLOWED, f"מיום {day}", parties)
    assert state(approved_halacha()) == ("approved", True)


def test_it_passes_over_a_decision_of_that_day_when_another_has_its_parties():
    others = ("נעם קשתות", "הוועדה המקומית גני רותם")
    committee()
    add_ruling("ערר 9302/0419", "הערר נדחה.", date="6.6.2019", parties=others)
    district(ALLOWED, "מיום 6.6.2019", others)
    assert state(approved_halacha()) == ("approved", False)


@pytest.mark.parametrize(
    ("cite", "status"),
    [
        ("ערר (ועדות ערר - תכנון ובנייה חיפה) 9301-04-19 צבעוני נ' הוועדה המקומית", "approved"),
        ("ערר גר/9301/19 צבעוני נ' הוועדה המקומית", "approved"),
        ("עררים (חיפה) 9299-9304/0419 צבעוני נ' הוועדה המקומית", "approved"),
        ("ערר (חיפה) 9301/0519 צבעוני נ' הוועדה המקומית", "pending_review"),
        ("ערר (ועדת ערר לענייני ארנונה חיפה) 9301/19", "pending_review"),
        ("ערר (חיפה) 9301/19 קשתות נ' הוועדה המקומית גני רותם", "pending_review"),
    ],
)
def test_only_citations_of_this_decision_are_its_sources(cite, status):
    committee()
    for number in 1, 2:
        add_ruling(f"ערר 940{number}/20", follows(cite=cite))
    assert state(add_halacha(case=CASE))[0] == status


def test_an_overruling_that_names_other_parties_still_alerts():
    committee()
    add_ruling('עמ"נ 94011-01-20', overrules(cite="ערר (חיפה) 9301/19 קשתות נ' הוועדה המקומית גני רותם"))
    assert state(approved_halacha()) == ("approved", True)


def test_the_page_says_which_entries_are_inferred(browse):
    first = committee()
    district(DISMISSED, "מיום 6.6.2019")
    supreme(ALLOWED)
    page = browse.get(reverse("admin:citations_caselaw_change", args=[first.pk])).content.decode()
    assert "A decision of 6.6.2019, named without its docket" in page
    assert "with the decision that affirmed it" in page
