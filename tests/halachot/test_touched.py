"""A touched link is of a paragraph of its own. It shares a citation with other links, and nothing else."""

import pytest
from django.urls import reverse

from citations.admin.case_links import case_url
from citations.errors import InputError
from citations.models import Citation
from halachot.models import Alert, Link
from halachot.services.card import corrections
from halachot.services.card.versions import version_of
from halachot.services.cases.report import CaseReport
from halachot.services.evidence.linking import pin_negatives
from halachot.services.exports.rows import export
from tests.halachot.families.restating import add_restatement
from tests.halachot.second_reader.answers import about, says
from tests.library import (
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

SUPREME = 'בר"ם 7600/21'
ASIDE = "ביקרנו במקום. הבית רחוק. שמענו עדים. ראינו תמונות."
RETURNS_TO_IT = f"המשיבה נסמכת על הקביעה כי {ROOF}. הדבר זרזופה."


@pytest.fixture
def halacha():
    add_precedent()
    return add_halacha()


@pytest.fixture
def sibling(halacha):
    return add_halacha(OBJECTOR)


def touched_after(passage):
    add_ruling(SUPREME, f"{passage} העורר לא התנגד.", ASIDE, RETURNS_TO_IT)
    rebuild()
    return Link.objects.get(touched=True)


def effects(halacha):
    return list(halacha.links.values_list("effect", flat=True))


@pytest.mark.parametrize(("sequel", "status"), [([], "pending_review"), ([ASIDE, follows()], "approved")])
def test_only_an_adoption_that_comes_after_it_answers_it(halacha, sequel, status):
    add_sources(2)
    add_ruling(SUPREME, follows(), ASIDE, follows(), ASIDE, RETURNS_TO_IT, *sequel)
    rebuild()
    assert halacha.links.filter(touched=True).exists()
    assert fresh(halacha).review_status == status


@pytest.mark.parametrize(("passage", "effect"), [(follows(OBJECTOR), "counts"), (overrules(OBJECTOR), "negative")])
def test_assigning_it_leaves_what_its_citation_does_to_the_sibling(halacha, sibling, chair, passage, effect):
    link = touched_after(passage)
    corrections.assign(link.pk, halacha.pk, chair, version_of(halacha.pk), "followed")
    rebuild(full=True)
    assert effects(sibling) == [effect]


def test_moving_it_does_not_replace_the_siblings_overruling(halacha, sibling, chair):
    link = touched_after(overrules(OBJECTOR))
    with pytest.raises(InputError):
        corrections.assign(link.pk, sibling.pk, chair, version_of(halacha.pk))
    assert (effects(halacha), effects(sibling)) == (["unread"], ["negative"])


def test_dismissing_it_everywhere_leaves_the_siblings_overruling(halacha, sibling, chair):
    link = touched_after(overrules(OBJECTOR))
    corrections.dismiss_everywhere(link.pk, chair, version_of(halacha.pk))
    assert (effects(halacha), effects(sibling)) == (["none"], ["negative"])


def test_a_pin_does_not_hide_an_overruling_that_a_later_reading_finds(halacha, sibling):
    link = touched_after(follows(OBJECTOR))
    pin_negatives(halacha.ruling_id)
    read = {"treatment": "overruled", "proposition": ROOF, "passage": overrules(), "unjudged": ""}
    Citation.objects.filter(pk=link.citation_id).update(**read)
    rebuild(full=True)
    assert fresh(halacha).assessment.is_overruled


def test_wherever_it_is_told_of_its_own_paragraph_is_shown(halacha, sibling, browse, chair):
    decide(halacha, "approve", chair)
    link = touched_after(overrules(OBJECTOR))
    event = decide(halacha, "reopen", chair)
    browse.force_login(chair)
    for address in [
        reverse("admin:halachot_alert_change", args=[Alert.objects.get(halacha=halacha).pk]),
        reverse("admin:halachot_halacha_correct_link", args=[halacha.pk, link.pk]),
        reverse("admin:halachot_reviewevent_change", args=[event.pk]),
    ]:
        page = browse.get(address).text
        assert RETURNS_TO_IT in page and link.citation.cue not in page, address
    assert [one["cue"] for one in next(export([halacha.pk]))["links"]] == [""]


def test_the_cases_page_shows_the_paragraph_beside_the_adoption(halacha, sibling, browse):
    link = touched_after(follows(OBJECTOR))
    assert RETURNS_TO_IT in browse.get(case_url(link.citation.key)).text


def test_an_overruling_of_a_rule_that_has_no_halacha_stands_whatever_she_says_of_the_paragraph(halacha, chair):
    restatement = add_restatement(0, OBJECTOR, status="approved")
    link = touched_after(overrules(OBJECTOR))
    assert CaseReport(link.citation.key).flag.kind == "overruled"
    corrections.correct_treatment(link.pk, "mentioned", chair, version_of(halacha.pk))
    rebuild()
    assert [fall.effect for fall in restatement.falls.all()] == ["negative"]


def test_the_model_does_not_settle_a_paragraph_that_it_may_not_have_seen(halacha, sibling, model_server, settings):
    settings.LLM_MAY_CORROBORATE = True
    model_server.reply = about(RETURNS_TO_IT, says("followed", OBJECTOR, rule=2))
    add_sources(2)
    touched_after(follows(OBJECTOR))
    assert (fresh(halacha).review_status, Link.objects.get(touched=True).effect) == ("pending_review", "unread")
