"""A case's flag follows the policy, whether or not the case is stored."""

import pytest
from django.core.exceptions import PermissionDenied

from citations.errors import InputError
from citations.models import Citation
from citations.services.locking import library_lock
from citations.services.rulings.journal import Journal
from halachot.models import Link
from halachot.services.card import corrections
from halachot.services.card.versions import version_of
from halachot.services.cases.corrections import correct_citation
from halachot.services.drafts.check import check_draft
from halachot.services.rulings.merging import merge
from tests import library as lib
from tests.halachot.cases.conftest import flag, report

LATER = 'בר"ם 9001/20'
DISTRICT = 'עמ"נ 5000-01-20'


def codes(draft):
    return [finding.code for _, finding in check_draft(draft).findings]


@pytest.mark.parametrize(("sources", "kind"), [(1, "unknown"), (2, "followed")])
def test_a_case_is_followed_when_it_has_the_sources_that_a_halacha_needs(sources, kind):
    lib.add_sources(sources)
    lib.rebuild()
    assert flag()[0] == kind


def test_decisions_of_one_docket_are_one_source():
    lib.add_ruling(DISTRICT, lib.follows())
    lib.add_ruling(DISTRICT, "הבקשה לעיכוב ביצוע נדחית.", lib.follows(), date="9.9.2020")
    lib.rebuild()
    assert flag()[0] == "unknown"
    assert report().counts["followed"] == 2


def test_an_overruling_shows_before_any_rebuild_has_seen_it():
    lib.add_sources(3)
    lib.rebuild()
    lib.add_ruling(LATER, lib.overrules())
    assert flag() == ("overruled", f"A rule of this case was overruled in {LATER}.")
    assert codes(lib.follows()) == ["overruled", "unknown"]


def test_a_lower_court_can_only_criticize():
    lib.add_ruling(DISTRICT, lib.overrules())
    assert flag() == ("doubted", f"{DISTRICT} departs from it, but has no power to overrule it.")
    assert codes(lib.follows()) == ["negative", "unknown"]


def test_any_forum_may_report_an_overruling():
    lib.add_ruling(DISTRICT, lib.reports_overruling(LATER))
    assert flag() == ("overruled", f"A rule of this case was overruled in {LATER}, according to {DISTRICT}.")


def test_an_unread_discussion_is_doubt_and_never_an_overruling():
    lib.add_sources(2)
    lib.add_ruling(LATER, lib.argued())
    lib.rebuild()
    assert flag() == ("doubted", f"No negative is known, but its discussion in {LATER} has no recognised verdict.")
    assert report().counts == {"citing": 3, "followed": 2, "negative": 0, "unread": 1}


def test_an_overruling_of_other_parties_under_the_number_is_only_doubt():
    lib.add_sources(2)
    lib.add_ruling(LATER, lib.overrules(cite=f"{lib.CASE} ערמוני נ' עיריית כפר אלה"))
    lib.rebuild()
    assert flag() == ("doubted", f"The ruling, or one of its rules, may have been overruled: see {LATER}.")


def test_a_reversal_on_appeal_is_an_overruling():
    below = "ערעור על פסק דינו של בית המשפט לעניינים מינהליים בחיפה ב" + DISTRICT
    lib.add_ruling('עע"ם 9002/21', "הערעור מתקבל, ופסק דינו של בית המשפט קמא מבוטל.", head=below, date="1.6.2022")
    assert flag(DISTRICT) == ("overruled", 'The ruling was reversed in עע"מ 9002/21.')


def test_one_overruled_rule_among_several_is_said_to_be_so():
    lib.add_sources(2)
    lib.add_sources(1, lib.OBJECTOR, first=5)
    lib.add_ruling(LATER, lib.overrules(lib.OBJECTOR))
    assert [(rule.rulings, rule.is_overruled) for rule in report().rules] == [(2, False), (1, True)]
    assert "not so of all its rules" in report().qualification


def test_a_correction_on_a_card_counts(chair):
    lib.add_precedent()
    halacha = lib.add_halacha()
    lib.add_ruling(LATER, lib.overrules())
    lib.rebuild()
    assert flag()[0] == "overruled"
    corrections.correct_treatment(Link.objects.get().pk, "distinguished", chair, version_of(halacha.pk))
    assert flag() == ("doubted", f"It was distinguished in {LATER}.")


def test_the_chair_corrects_a_misread_overruling_of_an_unstored_case_and_can_take_that_back(chair):
    citation = lib.add_ruling(LATER, lib.overrules()).citations.get()
    correct_citation(citation.pk, "mentioned", chair, 0)
    lib.rebuild(full=True)
    assert flag()[0] == "unknown"
    assert codes(lib.follows()) == ["unknown"]
    correct_citation(citation.pk, "", chair, citation.corrections.get().pk)
    assert flag()[0] == "overruled"
    assert citation.corrections.count() == 2


def test_an_unread_discussion_that_she_finds_to_overrule_is_not_lost_among_many(chair):
    first = lib.add_ruling(LATER, lib.argued(), date="1.1.2019")
    for number in range(7):
        lib.add_ruling(f'עמ"נ 600{number}-01-20', lib.distinguishes())
    correct_citation(first.citations.get().pk, "overruled", chair, 0)
    assert flag()[0] == "overruled"


@pytest.mark.parametrize(
    ("said", "treatment", "state"),
    [(lib.overrules, "mentioned", "unsupported"), (lib.argued, "overruled", "uncertain")],
)
def test_her_correction_still_holds_when_the_case_and_its_halacha_arrive(chair, said, treatment, state):
    citation = lib.add_ruling(LATER, said()).citations.get()
    correct_citation(citation.pk, treatment, chair, 0)
    before = flag()
    lib.add_precedent()
    halacha = lib.add_halacha()
    lib.rebuild()
    assert lib.fresh(halacha).assessment.state == state
    assert flag() == before


def test_a_correction_from_a_stale_page_or_by_staff_is_refused(chair, staff):
    lib.add_ruling(LATER, lib.overrules())
    citation = Citation.objects.get()
    correct_citation(citation.pk, "criticized", chair, 0)
    with pytest.raises(InputError, match="has changed"):
        correct_citation(citation.pk, "mentioned", chair, 0)
    with pytest.raises(PermissionDenied):
        correct_citation(citation.pk, "mentioned", staff, citation.corrections.get().pk)
    assert flag() == ("doubted", f"It was criticized in {LATER}.")


def test_a_draft_that_gives_only_the_name_of_an_unstored_case_is_told_of_its_overruling():
    lib.add_ruling(LATER, lib.overrules(cite=f"{lib.CASE} עיריית חיפה נ' צבעוני"))
    lib.rebuild()
    assert report().name == "צבעוני"
    assert codes(f"על פי הלכת צבעוני, {lib.ROOF}.") == ["overruled", "unknown"]


def test_the_reversal_of_one_decision_in_a_docket_is_said_to_be_so():
    lib.add_ruling(DISTRICT, "הבקשה לצו ביניים נדחית.", date="2.2.2020")
    lib.add_ruling(DISTRICT, "העתירה מתקבלת, וההיתר יינתן.", date="1.6.2021")
    below = f"ערעור על החלטת בית המשפט לעניינים מינהליים בחיפה ב{DISTRICT} מיום 2.2.2020"
    lib.add_ruling('בר"ם 9002/20', "הערעור מתקבל, והחלטת בית המשפט קמא מבוטלת.", head=below, date="1.4.2020")
    assert flag(DISTRICT)[1].startswith("One of the decisions in this docket, and not all")


def test_her_correction_goes_with_a_merge_to_the_copy_that_is_kept(chair):
    copy = lib.add_ruling('בר"ם 9011/20', lib.overrules())
    kept = lib.add_ruling(LATER, lib.overrules(), "אין צו להוצאות.")
    correct_citation(copy.citations.get().pk, "distinguished", chair, 0)
    with library_lock():
        merge(copy, kept, chair, Journal())
    assert flag() == ("doubted", f"It was distinguished in {LATER}.")
