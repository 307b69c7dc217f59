"""A discussion with no recognised verdict is no negative and no source. It holds, and alerts."""

import pytest
from django.urls import reverse

from citations.analysis import File
from citations.models import CaseLaw, Citation
from citations.services.intake.importing import import_files
from halachot.models import Alert
from halachot.models.choices import STATES
from halachot.services.card import corrections
from halachot.services.card.versions import version_of
from halachot.services.exports.rows import export, warnings_of
from halachot.services.queue import bulk
from tests.library import (
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    argued,
    decide,
    follows,
    fresh,
    rebuild,
    ruling_text,
)

SUPREME, COMMITTEE = 'בר"ם 7600/21', "ערר (חיפה) 7601/21"
UNKNOWN_VERDICT = f"ב{CITE} נקבע כי {ROOF}. הלכה זו זרזופה."


@pytest.fixture
def halacha(db):
    add_precedent()
    add_sources(2)
    return add_halacha()


def standing(halacha):
    halacha = fresh(halacha)
    return halacha.review_status, halacha.assessment.state


def test_it_holds_the_rule_that_it_is_about_and_not_its_sibling(halacha):
    sibling = add_halacha(OBJECTOR)
    add_sources(2, OBJECTOR, first=3)
    add_ruling(COMMITTEE, UNKNOWN_VERDICT)
    rebuild()
    assert (standing(halacha), standing(sibling)) == (("pending_review", "unread"), ("approved", "corroborated"))
    assessment = fresh(halacha).assessment
    assert (assessment.sources, assessment.negatives) == (2, 0)
    assert assessment.reasons[0]["code"] == "unread_discussion"


ADOPTS_SIBLING = f"{OBJECTOR} (ראו {CITE}). העורר לא התנגד."
RETURNS_TO_IT = f"המשיבה נסמכת על הקביעה כי {ROOF}. הדבר זרזופה."


def test_a_paragraph_that_returns_to_the_case_holds_the_rule_that_it_states_and_shows_itself(halacha, browse, chair):
    sibling = add_halacha(OBJECTOR)
    add_sources(1, OBJECTOR, first=3)
    add_ruling(COMMITTEE, ADOPTS_SIBLING, "ביקרנו במקום. הבית רחוק. שמענו עדים. ראינו תמונות.", RETURNS_TO_IT)
    rebuild()
    assert (standing(halacha), standing(sibling)) == (("pending_review", "unread"), ("approved", "corroborated"))
    link = halacha.links.get(effect="unread")
    assert (link.reason, link.treatment, link.shared_words) == ("unread_touched", "mentioned", RETURNS_TO_IT)
    browse.force_login(chair)
    page = browse.get(reverse("admin:halachot_halacha_change", args=[halacha.pk])).content.decode()
    assert RETURNS_TO_IT in page
    assert "dismiss_everywhere" not in page  # which would also dismiss the sibling's source


@pytest.mark.parametrize(("sequel", "alerts"), [("", []), (" המחוקק זרזף.", ["unread"])])
def test_a_committees_paragraph_alerts_if_it_may_report_an_overruling(halacha, sequel, alerts):
    rebuild()
    add_ruling(COMMITTEE, ADOPTS_SIBLING, "ביקרנו במקום. הבית רחוק. שמענו עדים. ראינו תמונות.", RETURNS_TO_IT + sequel)
    rebuild()
    assert (fresh(halacha).review_status, [alert.kind for alert in halacha.alerts.all()]) == ("approved", alerts)


def test_one_that_names_no_rule_holds_them_all(halacha):
    sibling = add_halacha(OBJECTOR)
    add_ruling(COMMITTEE, f"ההלכה שנקבעה ב{CITE} זרזופה.")
    rebuild()
    assert standing(halacha) == standing(sibling) == ("pending_review", "unread")


@pytest.mark.parametrize("cited", ["הלכת צבעוני", CITE + " (9.9.2014)"])
def test_one_whose_target_is_unclear_holds_too(halacha, cited):
    add_ruling(COMMITTEE, f"{cited} זרזופה.")
    rebuild()
    assert standing(halacha) == ("pending_review", "unread")


@pytest.mark.parametrize(
    ("docket", "passage", "alerts"),
    [
        (SUPREME, UNKNOWN_VERDICT, ["unread"]),
        (COMMITTEE, UNKNOWN_VERDICT, []),
        (COMMITTEE, f"ב{CITE} נקבע כי {ROOF}. המחוקק זרזף הלכה זו.", ["unread"]),
    ],
)
def test_it_alerts_on_an_approval_if_its_forum_could_overrule_or_may_be_reporting_that_another_did(
    halacha, docket, passage, alerts
):
    rebuild()
    add_ruling(docket, passage)
    rebuild()
    assert standing(halacha) == ("approved", "unread")
    assert [alert.kind for alert in Alert.objects.all()] == alerts
    assert STATES["unread"] in warnings_of(next(export([halacha.pk])))


def test_the_forums_verdict_on_the_rule_answers_the_party_that_raised_it(halacha):
    add_ruling(COMMITTEE, argued(), "דיון והכרעה", follows())
    rebuild()
    assert standing(halacha) == ("approved", "corroborated")
    assert halacha.links.filter(reason="answered").exists()


def test_praise_elsewhere_does_not_answer_the_forums_own_unread_words(halacha):
    add_ruling(COMMITTEE, follows(), "אשר לאגרה, היא שולמה.", UNKNOWN_VERDICT)
    rebuild()
    assert standing(halacha) == ("pending_review", "unread")


def test_bulk_approval_leaves_it_out_and_her_own_approval_answers_it(halacha, chair):
    add_ruling(SUPREME, UNKNOWN_VERDICT)
    rebuild()
    assert bulk.select("approve", [halacha.pk]).with_negative == [halacha.pk]
    decide(halacha, "approve", chair)
    rebuild(full=True)
    assert not Alert.objects.exists()


@pytest.mark.parametrize(
    ("treatment", "status", "sources"),
    [("followed", "approved", 3), ("mentioned", "approved", 2), ("criticized", "pending_review", 2)],
)
def test_what_she_says_of_it_outlives_another_reading(halacha, chair, treatment, status, sources):
    add_ruling(COMMITTEE, UNKNOWN_VERDICT)
    rebuild()
    link = halacha.links.get(effect="unread")
    corrections.correct_treatment(link.pk, treatment, chair, version_of(halacha.pk))
    CaseLaw.objects.update(reader_version="0.0")
    rebuild()
    assert Citation.objects.get(pk=link.citation_id).unread == "spoken_of"
    assert (fresh(halacha).review_status, fresh(halacha).assessment.sources) == (status, sources)


def test_a_near_copy_that_adds_one_is_stored_apart(db):
    body = f"הכלל הוא כי {ROOF}.", f"ועוד נקבע כי {OBJECTOR}."
    add_ruling(SUPREME, *body)
    fuller = ruling_text(SUPREME, *body, f"ההלכה שנקבעה ב{CITE} זרזופה.")
    [receipt] = import_files([File("copy.txt", fuller.encode())], answer="same")
    assert receipt.result == "added" and receipt.warning


def test_a_rulings_text_labels_its_unread_discussion(browse):
    ruling = add_ruling(SUPREME, UNKNOWN_VERDICT)
    page = browse.get(reverse("admin:citations_caselaw_change", args=[ruling.pk]))
    assert 'anchor-unread" data-label="Unread discussion"' in page.text
