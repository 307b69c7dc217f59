"""Keys as the first release stored them are corrected by the migration and the rebuild that follows it."""

from importlib import import_module

import pytest
from django.apps import apps

from citations.models import CaseHistory, CaseLaw, Citation, Docket, MissingRuling
from citations.parsing import number_of
from halachot.models import Halacha
from halachot.services.rulings.stages import remove_stage
from tests.library import ROOF, add_halacha, add_ruling, follows, fresh, rebuild

pytestmark = pytest.mark.django_db
migration = import_module("halachot.migrations.0011_respelled_keys")

PUBLISHERS = "ערר(תכנון ובנייה חיפה)|9301-04-19"
RIGHT = "ערר(חיפה)|9301-04-19"


def stored_as(ruling, key, **details):
    """The first release's base key was the key without its venue."""
    CaseLaw.objects.filter(pk=ruling.pk).update(key=key, **details)
    ruling.dockets.all().delete()
    Docket.objects.create(ruling=ruling, key=key, base_key=f"ערר|{number_of(key)}", number=number_of(key))


def upgrade():
    CaseLaw.objects.exclude(fingerprint="").update(reader_version="0.0")
    migration.respell_keys(apps, None)
    rebuild()


def keys_of(ruling):
    return CaseLaw.objects.get(pk=ruling.pk).key, sorted(ruling.dockets.values_list("key", flat=True))


def test_a_placeholder_under_the_publishers_venue_joins_its_ruling_and_gains_its_sources():
    halacha = add_halacha(case="ערר (ועדות ערר - תכנון ובנייה חיפה) 9301-04-19")
    stored_as(halacha.ruling, PUBLISHERS, venue="תכנון ובנייה חיפה")
    ruling = add_ruling("ערר 9301-04-19", f"הכלל הוא כי {ROOF}.", date="6.6.2019")
    for number in 1, 2:
        add_ruling(f"ערר 940{number}/20", follows(cite="ערר (ועדות ערר - תכנון ובנייה חיפה) 9301-04-19"))
    Citation.objects.update(key=PUBLISHERS, base_key="ערר|9301-04-19", venue="תכנון ובנייה חיפה")
    upgrade()
    assert (fresh(halacha).ruling, fresh(halacha).review_status) == (ruling, "approved")
    assert not CaseLaw.objects.filter(fingerprint="").exists()


def test_a_placeholder_is_read_again_from_the_row_that_made_it():
    halacha = add_halacha(case="ערר (חיפה) 9311-12/19")
    stored_as(halacha.ruling, "ערר(חיפה)|9311-12-19")
    upgrade()
    assert keys_of(halacha.ruling) == ("ערר(חיפה)|9311-19", ["ערר(חיפה)|9311-19"])


def test_a_caption_that_was_misread_gives_its_dockets():
    ruling = add_ruling("ערר 9311-12/19")
    stored_as(ruling, "ערר(חיפה)|9311-12-19")
    upgrade()
    assert keys_of(ruling) == ("ערר(חיפה)|9311-19", ["ערר(חיפה)|9311-19", "ערר(חיפה)|9312-19"])


@pytest.mark.parametrize(
    ("key", "corrected"), [("ערר|9311-19", ["dockets"]), ("ערר(מרכז)|9311-19", []), ("ערר(חיפה)|9999-19", [])]
)
def test_a_docket_that_a_person_corrected_or_gave_at_import_stays(key, corrected):
    ruling = add_ruling("ערר 9311/19")
    stored_as(ruling, key, corrected=corrected)
    upgrade()
    assert keys_of(ruling) == (key, [key])


def test_history_that_a_person_removed_is_not_read_in_again_under_its_new_key(chair):
    add_ruling('עמ"נ 93011-07-19', "הערעור מתקבל.", head="ערעור על החלטה בערר (חיפה) 9301-04-19")
    remove_stage(CaseHistory.objects.get(), chair)
    CaseHistory.objects.update(read_key="ערר|9301-04-19")
    upgrade()
    assert CaseHistory.objects.get().citation.retired


def test_two_spellings_in_the_missing_list_become_one_row_with_what_people_said():
    MissingRuling.objects.create(key=PUBLISHERS, added_by="staff")
    MissingRuling.objects.create(key=RIGHT, unobtainable_by="chair")
    upgrade()
    assert list(MissingRuling.objects.values_list("key", "added_by", "unobtainable_by")) == [(RIGHT, "staff", "chair")]


def test_what_the_chair_answered_is_spelled_anew():
    halacha = add_halacha()
    Halacha.objects.update(answered=["7:overruled", "by:statute", "by:ערר|9301-04-19"])
    upgrade()
    assert fresh(halacha).answered == ["7:overruled", "by:statute", "by:ערר|9301-19"]
