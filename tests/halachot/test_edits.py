import pytest
from django.core.exceptions import PermissionDenied

from citations.models import CaseHistory, CaseLaw
from citations.services.rulings.naming import ruling_or_placeholder
from halachot.models import Alert
from halachot.services.rulings import editing
from tests.library import CASE, add_halacha, add_precedent, add_ruling, add_sources, distinguishes, fresh, rebuild


@pytest.fixture
def halacha(db):
    add_precedent()
    return add_halacha()


def test_a_harmless_edit_applies_at_once_and_outlasts_a_new_reading(halacha, staff):
    edit = editing.edit_details(halacha.ruling_id, {"panel": "מותב אחר", "date": "2015-03-03"}, staff)
    CaseLaw.objects.update(reader_version="0.0")
    rebuild()
    assert (edit.state, edit.values, fresh(halacha).ruling.panel) == ("applied", {"panel": "מותב אחר"}, "מותב אחר")


def test_an_auditor_cannot_edit(halacha, auditor):
    with pytest.raises(PermissionDenied):
        editing.edit_details(halacha.ruling_id, {"panel": "מותב אחר"}, auditor)


def test_an_edit_that_takes_a_source_away_alerts(halacha, staff):
    source, _ = add_sources(2)
    rebuild()
    editing.edit_details(source.pk, {"is_draft": True}, staff)
    assert (fresh(halacha).assessment.sources, Alert.objects.get().kind) == (1, "basis_lost")


def test_a_staff_edit_that_would_remove_a_negative_waits_for_the_chair(halacha, staff, chair):
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    edit = editing.edit_details(halacha.ruling_id, {"dockets": ['בר"ם 7009/14']}, staff)
    assert (edit.state, list(edit.relieves.all())) == ("waiting", [halacha])
    assert (fresh(halacha).ruling.docket, fresh(halacha).assessment.state) == (CASE, "negative")
    with pytest.raises(PermissionDenied):
        editing.decide_edit(edit.pk, True, staff)
    editing.decide_edit(edit.pk, True, chair)
    assert (fresh(halacha).ruling.docket, fresh(halacha).assessment.state) == ('בר"ם 7009/14', "unsupported")


@pytest.mark.parametrize("change", [{"removed": True}, {"earlier": CASE, "outcome": "remanded"}])
def test_a_reversal_entered_by_staff_demotes_and_only_she_takes_it_back(halacha, staff, change):
    add_sources(2)
    rebuild()
    later = ruling_or_placeholder('דנ"מ 7700/16')
    editing.edit_history(later.pk, {"earlier": CASE, "outcome": "reversed"}, staff)
    assert fresh(halacha).hold == "demoted"
    assert editing.edit_history(later.pk, {"id": CaseHistory.objects.get().pk, **change}, staff).state == "waiting"
    assert fresh(halacha).assessment.is_overruled


def test_history_that_the_chair_removed_is_not_read_back_in(chair):
    add_sources(1)
    halacha = add_halacha(case='עמ"נ 80001-01-19')
    head = 'ערעור על פסק דינו של בית המשפט המחוזי בחיפה בעמ"נ 80001-01-19'
    later = add_ruling('עע"ם 7600/20', "הערעור מתקבל, ופסק דינו של בית המשפט המחוזי מבוטל.", head=head)
    editing.edit_history(later.pk, {"id": CaseHistory.objects.get().pk, "removed": True}, chair)
    CaseLaw.objects.update(reader_version="0.0")
    rebuild()
    assert (halacha.links.count(), fresh(halacha).ruling.is_unsettled) == (0, False)
    assert len(set(CaseLaw.objects.values_list("litigation"))) == 2
