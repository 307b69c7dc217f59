import pytest

from citations.errors import InputError
from citations.models import CaseLaw
from halachot.models import Alert
from halachot.services.card import corrections
from halachot.services.card.versions import StaleCard, version_of
from tests.library import (
    CITE,
    OBJECTOR,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    argued,
    distinguishes,
    fresh,
    rebuild,
)


@pytest.fixture
def halacha(db):
    add_precedent()
    return add_halacha()


def rebuild_after_an_upgrade():
    CaseLaw.objects.exclude(fingerprint="").update(reader_version="0.0")
    rebuild(full=True)


def test_dismissing_the_only_negative_approves_at_once_and_lasts(halacha, chair):
    add_sources(2)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    rebuild()
    link = halacha.links.get(effect="negative")
    corrections.dismiss(link.pk, chair, version_of(halacha.pk), "אין זו הבחנה")
    assert list(halacha.events.order_by("pk").values_list("action", flat=True)) == ["import", "correct", "auto_approve"]
    rebuild_after_an_upgrade()
    assert halacha.links.get(pk=link.pk).reason == "dismissed"


def test_correcting_a_source_away_alerts_and_does_not_undo_the_approval(halacha, chair):
    add_sources(2)
    rebuild()
    corrections.correct_treatment(halacha.links.first().pk, "mentioned", chair, version_of(halacha.pk))
    assert (fresh(halacha).review_status, Alert.objects.get().kind) == ("approved", "basis_lost")


def test_her_word_on_the_voice_makes_a_link_count(halacha, chair):
    add_ruling('עמ"נ 80009-01-19', argued())
    rebuild()
    corrections.correct_treatment(halacha.links.get().pk, "followed", chair, version_of(halacha.pk))
    rebuild_after_an_upgrade()
    assert fresh(halacha).assessment.sources == 1


def test_assigning_a_negative_frees_the_other_halachot_present_and_future(halacha, chair):
    approved = add_halacha(OBJECTOR, status="approved")
    add_sources(2)
    add_ruling('עע"ם 7600/20', f"אנו מבטלים את ההלכה שנקבעה ב{CITE}.")
    rebuild()
    corrections.assign(halacha.links.get(effect="uncertain").pk, approved.pk, chair, version_of(halacha.pk))
    assert (fresh(halacha).review_status, fresh(approved).hold) == ("approved", "demoted")
    later = add_halacha("כלל שלישי בדבר ריבית פיגורים")
    rebuild(full=True)
    assert not later.links.exists()


def test_a_moved_link_stays_moved(halacha, chair):
    sibling = add_halacha(OBJECTOR)
    add_sources(1)
    rebuild()
    corrections.assign(halacha.links.get().pk, sibling.pk, chair, version_of(halacha.pk))
    rebuild_after_an_upgrade()
    assert [fresh(one).assessment.sources for one in (halacha, sibling)] == [0, 1]


def test_she_can_link_a_passage_that_names_no_docket(halacha, chair):
    words = "כך נהגנו תמיד בעניין זכויות על הגג, וכך ננהג גם כאן"
    citing = add_ruling('עמ"נ 80009-01-19', f"{words}.")
    with pytest.raises(InputError, match="not found"):
        corrections.link_passage(halacha.pk, citing, OBJECTOR, "followed", chair, version_of(halacha.pk))
    corrections.link_passage(halacha.pk, citing, words, "followed", chair, version_of(halacha.pk))
    rebuild_after_an_upgrade()
    assert fresh(halacha).assessment.sources == 1


def test_a_correction_on_a_stale_card_is_refused(halacha, chair):
    add_sources(1)
    rebuild()
    version = version_of(halacha.pk)
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    with pytest.raises(StaleCard):
        corrections.dismiss(halacha.links.get().pk, chair, version)
    assert not halacha.links.exclude(correction="").exists()
