"""What raises an alert, and what it says once its cause has gone."""

import pytest

from halachot.models import Alert
from halachot.services.card import corrections
from halachot.services.card.acknowledging import acknowledge
from halachot.services.card.versions import version_of
from halachot.services.queue import bulk
from tests import library as lib


@pytest.fixture
def halacha(db):
    lib.add_precedent()
    return lib.add_halacha()


def open_alerts():
    return list(Alert.objects.filter(acknowledged_at=None).order_by("pk").values_list("kind", flat=True))


def overrule(docket='עע"ם 7600/20'):
    ruling = lib.add_ruling(docket, lib.overrules())
    lib.rebuild()
    return ruling


def test_every_demotion_raises_one_alert_that_the_home_page_shows(halacha, chair, browse):
    lib.decide(halacha, "approve", chair)
    ruling = overrule()
    lib.rebuild(full=True)
    assert (open_alerts(), Alert.objects.get().citation.citing) == (["demoted"], ruling)
    assert "Overruled, and returned to review" in browse.get("/admin/").text
    lib.decide(halacha, "approve", chair)
    overrule('עע"ם 7700/22')
    assert open_alerts() == ["demoted", "demoted"]


def test_she_is_told_of_an_overruling_of_what_she_deferred_unless_she_saw_it(halacha, chair):
    overrule()
    lib.decide(halacha, "defer", chair)
    lib.rebuild(full=True)
    assert open_alerts() == []
    ruling = overrule('עע"ם 7700/22')
    assert (open_alerts(), Alert.objects.get().citation.citing) == (["overruled"], ruling)


@pytest.mark.parametrize(
    ("approved", "rejection", "alerts"),
    [
        (True, "misstates", ["reliance"]),
        (False, "bad_law", ["reliance"]),
        (True, "duplicate", []),
        (False, "misstates", []),
    ],
)
def test_her_rejection_of_what_the_committee_relied_on_raises_an_alert(halacha, chair, approved, rejection, alerts):
    lib.add_ruling("ערר (חיפה) 9001/21", lib.follows(), own=True)
    lib.rebuild()
    if approved:
        lib.decide(halacha, "approve", chair)
    lib.decide(halacha, "reject", chair, rejection=rejection)
    assert open_alerts() == alerts
    lib.decide(halacha, "reopen", chair)
    assert not Alert.objects.filter(cause_gone_at=None).exists()


def test_an_alert_says_that_its_cause_has_gone_and_a_cause_that_returns_is_told_again(halacha, chair, browse):
    other = lib.add_halacha(lib.OBJECTOR)
    lib.decide(halacha, "approve", chair)
    lib.decide(halacha, "publish", chair)
    overrule()
    alert, link = Alert.objects.get(), halacha.links.get()
    pages = ["/admin/", "/admin/halachot/alert/", f"/admin/halachot/alert/{alert.pk}/change/"]
    assert not any("has gone" in browse.get(page).text for page in pages)
    corrections.assign(link.pk, other.pk, chair, version_of(halacha.pk))
    assert all("has gone" in browse.get(page).text for page in pages)
    acknowledge(alert.pk, chair, "הועבר")
    corrections.correct_treatment(link.pk, "overruled", chair, version_of(halacha.pk))
    lib.rebuild(full=True)
    assert open_alerts() == ["overruled"]


def test_a_negative_that_she_answered_has_not_gone(halacha, chair):
    lib.decide(halacha, "approve", chair)
    lib.add_ruling('עמ"נ 80009-01-19', lib.distinguishes())
    lib.rebuild()
    lib.decide(halacha, "approve", chair)
    assert Alert.objects.get().cause_gone_at is None


def test_acknowledging_a_negative_on_a_published_halacha_reviews_it(halacha, chair):
    lib.decide(halacha, "approve", chair)
    lib.decide(halacha, "publish", chair)
    lib.add_ruling('עמ"נ 80009-01-19', lib.distinguishes())
    lib.rebuild()
    assert bulk.select("reject", [halacha.pk]).with_negative == [halacha.pk]
    acknowledge(Alert.objects.get().pk, chair, "נבדק")
    lib.rebuild(full=True)
    assert list(bulk.select("reject", [halacha.pk]).versions) == [halacha.pk]


def test_an_acknowledgement_answers_no_overruling(halacha, chair, settings):
    lib.decide(halacha, "approve", chair)
    settings.HALACHA_CORROBORATION_AUTO_APPROVE = False
    overrule()
    acknowledge(Alert.objects.get().pk, chair, "נבדק")
    assert bulk.select("publish", [halacha.pk]).with_negative == [halacha.pk]
    settings.HALACHA_CORROBORATION_AUTO_APPROVE = True
    lib.rebuild()
    assert lib.fresh(halacha).review_status == "pending_review"
