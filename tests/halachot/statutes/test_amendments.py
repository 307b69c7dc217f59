import io
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from citations.errors import InputError
from citations.statutes import parse_sections
from halachot.models import Alert, Amendment, Assessment, Construction, ConstructionsRead, Halacha, Suggestion
from halachot.services.audit.replay import verify
from halachot.services.card.family_decisions import decide_family
from halachot.services.card.undo import last_action, undo
from halachot.services.card.versions import version_of
from halachot.services.desk import scope
from halachot.services.drafts.check import check_draft
from halachot.services.drafts.copying import copied
from halachot.services.exports.rows import export
from halachot.services.intake.tables import import_rows
from halachot.services.rulings.editing import edit_details
from halachot.services.statutes import suggestions
from halachot.services.statutes.amendments import keep_amendment, record_amendment, withdraw_amendment
from halachot.services.statutes.answers import answer_amendment, correct_sections
from halachot.tables import Row
from tests import library as lib
from tests.halachot.families.restating import add_restatement

pytestmark = pytest.mark.django_db

SECTION = "סעיף 19(ב) לתוספת השלישית"
AFTER_THE_SOURCES, BEFORE_THE_SOURCES = date(2021, 1, 1), date(2017, 1, 1)


def add_construing(date="3.3.2015", status=""):
    paragraphs = f"ענייננו ב{SECTION} לחוק התכנון והבניה. הכלל הוא כי {lib.ROOF}.", f"ועוד נקבע כי {lib.OBJECTOR}."
    lib.add_ruling(lib.CASE, *paragraphs, date=date, parties=("צבעוני", "הוועדה המקומית גני רותם"))
    return lib.add_halacha(status=status)


def amend(citation=SECTION, day=AFTER_THE_SOURCES):
    [(amendment, _)] = record_amendment(parse_sections(citation), day, "test", "7")
    return amendment


def standing(halacha):
    halacha = lib.fresh(halacha)
    open_alerts = sorted(halacha.alerts.filter(acknowledged_at=None).values_list("kind", flat=True))
    return halacha.review_status, halacha.assessment.amended, open_alerts


@pytest.fixture
def pending():
    halacha = add_construing()
    lib.add_sources(2)
    return halacha


@pytest.fixture
def approved(pending):
    lib.rebuild()
    assert standing(pending) == ("approved", False, [])
    return pending


def test_an_earlier_halacha_is_not_approved_on_earlier_sources(pending):
    amend()
    lib.rebuild()
    assert standing(pending) == ("pending_review", True, [])
    assert set(pending.links.values_list("reason", flat=True)) == {"before_amendment"}


def test_later_sources_approve_it_and_the_caution_stays(pending):
    amend(day=BEFORE_THE_SOURCES)
    lib.rebuild()
    assert standing(pending) == ("approved", True, ["amended"])
    assert not any(faults for _, faults in verify())


def test_an_approved_halacha_gets_one_alert_at_once_and_its_caution_travels(approved):
    other = lib.add_halacha(lib.OBJECTOR)
    amend()
    assert standing(approved) == ("approved", True, ["amended"])
    assert [record["amended"] for record in export([approved.pk, other.pk])] == [True, False]
    assert copied(Halacha.objects.with_marks().get(pk=approved.pk)).warning
    assert [checked.code for checked in check_draft(lib.follows()).checked] == ["amended"]


@pytest.mark.parametrize(
    ("citation", "day", "is_amended"),
    [
        ("סעיף 19 לתוספת השלישית", AFTER_THE_SOURCES, True),
        ("סעיף 19(ב)(9) לתוספת השלישית", AFTER_THE_SOURCES, True),
        ("סעיף 19(ג) לתוספת השלישית", AFTER_THE_SOURCES, False),
        ("סעיף 19(ב) לחוק", AFTER_THE_SOURCES, False),
        (SECTION, date(2014, 1, 1), False),
    ],
)
def test_only_a_later_amendment_of_its_own_section_touches_it(approved, citation, day, is_amended):
    amend(citation, day)
    assert lib.fresh(approved).assessment.amended is is_amended


def test_a_halacha_with_no_text_or_date_is_cautioned_as_it_is_imported():
    amend("סעיף 197 לחוק")
    halacha = lib.add_halacha("תביעה לפי סעיף 197 לחוק מוגשת בכתב", case='בר"ם 9005/11', status="approved")
    assert lib.fresh(halacha).assessment.amended
    lib.rebuild()
    assert standing(halacha) == ("approved", True, ["amended"])


def test_the_command_reads_an_upgraded_library_and_a_second_run_changes_nothing(approved):
    Construction.objects.all().delete()
    ConstructionsRead.objects.all().delete()
    call_command("record_amendment", SECTION, "--date", "2021-01-01", stdout=io.StringIO())
    assert standing(approved) == ("approved", True, ["amended"])
    lib.rebuild()
    before, output = lib.contents(), io.StringIO()
    call_command("record_amendment", f"{SECTION} לחוק התכנון והבניה", "--date", "2021-01-01", stdout=output)
    lib.rebuild()
    assert "Already recorded" in output.getvalue()
    assert lib.contents() == before


@pytest.mark.parametrize(
    ("citation", "day"), [("סעיף 12 לחוזה", "2021-01-01"), ("החוק", "2021-01-01"), (SECTION, "1.1")]
)
def test_the_command_refuses_what_is_no_section_or_date(citation, day):
    with pytest.raises(CommandError):
        call_command("record_amendment", citation, "--date", day)
    assert not Amendment.objects.exists()


def test_still_good_stands_through_a_rebuild_and_can_be_undone(approved, chair):
    answer_amendment(approved.pk, amend().pk, "still_good", chair)
    lib.rebuild(full=True)
    assert standing(approved) == ("approved", False, [])
    undo(last_action(chair).event.pk, chair)
    assert standing(approved) == ("approved", True, ["amended"])


def test_undoing_still_good_takes_back_the_approval_that_it_freed(pending, chair):
    amendment = amend()
    lib.rebuild()
    answer_amendment(pending.pk, amendment.pk, "still_good", chair)
    assert standing(pending) == ("approved", False, [])
    undo(last_action(chair).event.pk, chair)
    assert standing(pending) == ("pending_review", True, [])


def test_superseded_rejects_it_and_one_undo_restores_it(approved, chair):
    answer_amendment(approved.pk, amend().pk, "superseded", chair)
    assert standing(approved) == ("rejected", True, [])
    undo(last_action(chair).event.pk, chair)
    assert standing(approved) == ("approved", True, ["amended"])
    assert not any(faults for _, faults in verify())


def test_staff_lift_a_caution_only_with_the_chair(approved, chair, staff):
    amendment = amend()
    assert withdraw_amendment(amendment.pk, staff, "טעות").withdrawal_asked_by
    keep_amendment(amendment.pk, chair)
    assert standing(approved) == ("approved", True, ["amended"])
    assert withdraw_amendment(amend("סעיף 5 לחוק").pk, staff).withdrawn_at
    withdraw_amendment(amendment.pk, chair)
    assert not lib.fresh(approved).assessment.amended
    assert Alert.objects.get().cause_gone_at
    with pytest.raises(InputError):
        withdraw_amendment(amendment.pk, chair)


def test_her_correction_of_a_section_survives_a_new_reading_and_can_be_undone(approved, chair):
    amend()
    correct_sections(approved.pk, parse_sections(SECTION), False, chair)
    ConstructionsRead.objects.all().delete()
    lib.rebuild(full=True)
    assert not lib.fresh(approved).assessment.amended
    undo(last_action(chair).event.pk, chair)
    assert lib.fresh(approved).assessment.amended


def test_a_source_that_calls_the_rule_the_former_law_is_no_source():
    halacha = add_construing()
    lib.add_sources(1)
    lib.add_ruling('עמ"נ 80007-01-19', f"{lib.follows()} זהו הכלל שהיה נהוג בפסיקה שקדמה לתיקון מספר 116.")
    lib.rebuild()
    assert standing(halacha) == ("pending_review", False, [])
    assert not halacha.links.filter(citation__citing__key__contains="80007", effect="counts").exists()


def test_a_suggestion_waits_until_it_is_recorded_or_dismissed(staff):
    lib.add_ruling('עמ"נ 80007-01-19', "לאחר תיקון 7 השתנה סעיף 197 לחוק.", "סעיף 200 לחוק בנוסחו דאז קבע אחרת.")
    lib.rebuild()
    assert sorted(one.section.number for one in suggestions.waiting()) == ["197", "200"]
    amend("סעיף 197 לחוק")
    suggestions.dismiss(suggestions.waiting().get().pk, staff)
    lib.add_ruling('עמ"נ 80008-01-19', "סעיף 200 לחוק בנוסחו הקודם קבע אחרת.")
    lib.rebuild()
    assert Suggestion.objects.count() == 3
    assert not suggestions.waiting().exists()


def test_the_pages_and_filters_find_it_by_its_section(approved, chair, client):
    lib.add_halacha(lib.OBJECTOR)
    own = lib.add_ruling("ערר (חיפה) 9001/22", lib.follows(), own=True, date="1.6.2022")
    lib.rebuild()
    amend()
    client.force_login(chair)
    asked = {"section": "סעיף 19 לתוספת השלישית", "tab": "all"}
    for name in ("statutes", "halachot_halacha_changelist", "search"):
        html = client.get(reverse(f"admin:{name}"), asked).text
        assert f"{approved.pk}/change/" in html
        assert lib.OBJECTOR[:30] not in html
    card = client.get(reverse("admin:halachot_halacha_change", args=[approved.pk])).text
    assert own.docket.split()[-1] in card.partition('amended">')[2].partition("</section>")[0]
    output = io.StringIO()
    call_command("export_halachot", "--section", "חוק התכנון והבניה", stdout=output)
    assert len(output.getvalue().splitlines()) == 1


def test_a_section_brings_its_halachot_into_her_scope(chair):
    halacha = add_construing()
    lib.rebuild()
    Assessment.objects.update(subject="licensing")
    scope.choose_sections(["סעיף 197 לחוק"], chair)
    assert lib.fresh(halacha).assessment.outside
    scope.choose_sections(["התוספת השלישית"], chair)
    assert not lib.fresh(halacha).assessment.outside


def test_she_ties_a_section_and_withdraws_its_amendment_through_the_forms(approved, chair, client):
    amendment = amend("סעיף 197 לחוק")
    client.force_login(chair)
    client.post(reverse("admin:tie_section", args=[approved.pk]), {"section": "סעיף 197 לחוק"})
    assert standing(approved) == ("approved", True, ["amended"])
    assert "197" in client.get(reverse("admin:halachot_halacha_history", args=[approved.pk])).text
    event = reverse("admin:halachot_reviewevent_change", args=[approved.events.latest("pk").pk])
    assert client.get(event).status_code == 200
    alert = client.get(reverse("admin:halachot_alert_change", args=[Alert.objects.get().pk]))
    assert 'value="still_good"' in alert.text
    client.post(reverse("admin:withdraw_amendment"), {"id": amendment.pk, "reason": "נרשם בטעות"})
    assert not lib.fresh(approved).assessment.amended
    assert "נרשם בטעות" in client.get(reverse("admin:statutes")).text


def test_staff_may_not_lift_a_caution_by_redating_the_ruling(pending, staff):
    amend(day=BEFORE_THE_SOURCES)
    assert edit_details(pending.ruling_id, {"date": "2018-01-01"}, staff).state == "waiting"


def test_a_familys_approval_leaves_out_a_member_whose_caution_the_card_lacks(chair):
    earlier, later = add_construing(), add_restatement(0, year=2022)
    amend()
    lib.rebuild()
    assert lib.fresh(earlier).assessment.family_id == lib.fresh(later).assessment.family_id is not None
    decision = decide_family(later.pk, "approve", chair, version_of(later.pk), {earlier.pk: version_of(earlier.pk)})
    assert decision.left_out == [earlier.pk]


def test_no_import_rewords_what_she_held_still_good(chair):
    halacha = add_construing()
    Halacha.objects.update(external_id="a")
    answer_amendment(halacha.pk, amend().pk, "still_good", chair)
    [receipt] = import_rows([Row(1, "a", lib.CASE, lib.OBJECTOR, lib.OBJECTOR, "")], "test")
    assert receipt.error and lib.fresh(halacha).rule_statement == lib.ROOF
