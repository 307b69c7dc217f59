"""A negative on one member, and the fall of an origin."""

import pytest

from halachot.models import Alert, Fall, Halacha
from halachot.services.card import corrections
from halachot.services.card.acknowledging import acknowledge
from halachot.services.card.versions import version_of
from halachot.services.drafts.check import check_draft
from halachot.services.drafts.copying import copied
from halachot.services.exports.rows import export, warnings_of
from halachot.services.queue import bulk
from halachot.services.rebuilding.runs import rebuild as run_rebuild
from halachot.services.rulings.editing import edit_details, withdraw_ruling
from halachot.services.rulings.stages import add_stage
from tests.halachot.families.restating import add_restatement
from tests.library import (
    CASE,
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    decide,
    distinguishes,
    follows,
    fresh,
    overrules,
    rebuild,
)

pytestmark = pytest.mark.django_db
FIRST = "עמ\"נ 81000-01-17 אורנית נ' הוועדה המקומית תל שקמה"


def add_overruling(docket='עע"ם 7100/22', **options):
    return add_ruling(docket, overrules(**options), date="1.6.2022")


def alerted():
    return sorted(Alert.objects.filter(kind="origin_fell").values_list("halacha", flat=True))


def codes(rule=ROOF, cite=FIRST):
    [checked] = check_draft(follows(rule, cite)).citations
    return [finding.code for finding in checked.findings]


@pytest.mark.parametrize("origin", ["unstored", "stored", "stored with its halacha"])
def test_every_approved_restatement_is_alerted_once_and_keeps_its_status(origin):
    if origin != "unstored":
        add_precedent()
    if origin == "stored with its halacha":
        add_halacha()
    approved = [add_restatement(0, status="approved"), add_restatement(1, cite="", status="published")]
    add_restatement(2)
    other_rule = add_restatement(3, OBJECTOR, status="approved")
    rebuild()
    add_overruling()
    assert rebuild().alerts >= 2
    add_overruling('עע"ם 7101/22')
    rebuild(full=True)
    assert alerted() == [one.pk for one in approved]
    assert [fresh(one).review_status for one in approved] == ["approved", "published"]
    assert not other_rule.falls.exists()
    assert codes()[0] == "overruled"


def test_a_forum_without_the_power_fells_nothing():
    add_restatement(0, status="approved")
    add_overruling('עמ"נ 7100-01-22')
    rebuild()
    assert not Fall.objects.exists()


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_restatement_is_not_approved_by_the_rebuild_that_learns_of_the_fall(is_stored, chair):
    restatement = add_restatement(0)
    if is_stored:
        add_precedent()
        add_halacha()
    for number in (1, 2):
        add_ruling(f'עמ"נ 8200{number}-01-19', follows(cite=FIRST))
    add_overruling()
    assert run_rebuild(actor_name="test", dry_run=True).totals["approved"] == 0
    rebuild()
    assessment = fresh(restatement).assessment
    assert (assessment.tab, assessment.sources, assessment.reasons[0]["code"]) == ("pending", 2, "origin_fell")
    assert bulk.select("approve", [restatement.pk]).with_negative == [restatement.pk]
    decide(restatement, "approve", chair)
    rebuild(full=True)
    assert alerted() == []


def test_the_alert_says_when_the_overruling_has_gone(chair):
    add_restatement(0, status="approved")
    overruling = add_overruling()
    rebuild()
    withdraw_ruling(overruling.pk, "imported by mistake", chair)
    rebuild()
    alert = Alert.objects.get(kind="origin_fell")
    assert alert.cause_gone_at and not Fall.objects.exists()
    acknowledge(alert.pk, chair, "seen")


def test_the_draft_check_takes_a_restatement_for_its_familys_rule(chair):
    add_restatement(0)
    second = add_restatement(1)
    rebuild()
    assert codes() == ["unreviewed"]
    decide(second, "approve", chair)
    assert codes() == ["ok"]
    decide(second, "reject", chair, rejection="bad_law")
    assert codes() == ["rejected"]


def test_a_negative_on_one_member_shows_on_all():
    first = add_restatement(0, status="approved")
    add_restatement(1, status="approved")
    add_ruling('עע"ם 7100/22', distinguishes(cite=FIRST.replace("81000", "81001")), date="1.6.2022")
    rebuild()
    [record] = export([first.pk])
    assert record["family_caution"] == "negative" and len(warnings_of(record)) == 1
    assert copied(Halacha.objects.with_marks().get(pk=first.pk)).warning
    assert codes() == ["negative"]
    assert not first.alerts.exists()


@pytest.mark.parametrize("last", ["overruling", "restatement"])
def test_an_edit_between_rebuilds_approves_no_restatement_of_a_fallen_rule(staff, last):
    if last == "restatement":
        add_overruling()
        rebuild()
        restatement = add_restatement(0)
    else:
        restatement = add_restatement(0)
        rebuild()
        add_overruling()
    sources = [add_ruling(f'עמ"נ 8200{number}-01-19', follows(cite=FIRST)) for number in (1, 2)]
    edit_details(sources[0].pk, {"panel": "פלונית"}, staff)
    assert (fresh(restatement).review_status, fresh(restatement).assessment.sources) == ("pending_review", 2)


@pytest.mark.parametrize("made", ["a draft", "reversed"])
def test_staff_may_not_weaken_the_overruling_of_an_unstored_case(staff, made):
    restatement, overruling = add_restatement(0), add_overruling()
    rebuild()
    if made == "a draft":
        edit = edit_details(overruling.pk, {"is_draft": True}, staff)
    else:
        edit = add_stage('דנ"מ 9100/23', overruling, "reversed", staff)
    rebuild()
    assert edit.state == "waiting" and restatement.falls.exists()


def test_a_fall_outlives_her_word_that_the_overruling_is_not_about_another_rule(chair):
    add_precedent()
    other_rule, restatement = add_halacha(OBJECTOR), add_restatement(0)
    add_ruling('עע"ם 7100/22', f"אנו מבטלים את ההלכה שנקבעה ב{CITE}.", date="1.6.2022")
    rebuild()
    link = other_rule.links.get(treatment="overruled")
    corrections.dismiss(link.pk, chair, version_of(other_rule.pk))
    rebuild()
    assert restatement.falls.exists() and not other_rule.falls.exists()
    corrections.correct_treatment(link.pk, "mentioned", chair, version_of(other_rule.pk))
    assert not restatement.falls.exists()


@pytest.mark.parametrize(
    ("overruled", "effects"),
    [
        ("רע\"א 7001/84 צבעוני נ' עיריית כפר אלה", ["negative"]),
        ('רע"א 7001/84', ["uncertain"]),
        ("רע\"א 7001/84 ערמוני נ' בנק הדגן", []),
    ],
)
def test_an_overruling_under_another_proceeding_type_reaches_the_restatement(overruled, effects):
    restatement = add_restatement(0, cite="ר\"ע 7001/84 צבעוני נ' עיריית כפר אלה", status="approved")
    add_overruling(cite=overruled)
    rebuild()
    assert [fall.effect for fall in restatement.falls.all()] == effects


@pytest.mark.parametrize("has_halacha", [False, True])
def test_an_overruling_under_a_joined_docket_reaches_the_restatement(has_halacha):
    add_precedent(f'{CASE}\nבר"ם 7002/14')
    if has_halacha:
        add_halacha()
    restatement = add_restatement(0, cite='בר"ם 7002/14', status="approved")
    add_overruling()
    rebuild()
    assert restatement.falls.exists() and restatement.pk in alerted()
