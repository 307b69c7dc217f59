from io import StringIO

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command

from citations.errors import InputError
from halachot.models import Note
from halachot.services.card.undo import last_action, undo
from halachot.services.card.versions import version_of
from halachot.services.desk import labels, notes, scope
from halachot.services.desk.recommendations import recommend
from tests import library as lib
from tests.halachot.desk.test_scope import listed
from tests.halachot.workbench.pages import HOSTILE, card, press, text

WORDING = "היטל השבחה על זכויות בגג משולם בהיתר"


def advise(halacha, staff, action, **said):
    return recommend(halacha.pk, action, staff, version_of(halacha.pk), **said)


def accept(desk, halacha, advice):
    return press(desk, desk.get(card(halacha)), "accept", recommendation=advice.pk)


def test_she_accepts_a_wording_under_both_names_and_can_undo_it(desk, halacha, staff, chair):
    advice = advise(halacha, staff, "approve", rule=WORDING)
    assert (lib.fresh(halacha).review_status, listed(desk, recommended="waiting")) == ("pending_review", [halacha])
    accept(desk, halacha, advice)
    event = last_action(chair).event
    assert (event.new_status, event.rule_statement, event.actor) == ("approved", WORDING, chair)
    assert staff.username in event.reason
    assert listed(desk, tab="all", recommended="waiting") == []
    undo(event.pk, chair)
    assert (lib.fresh(halacha).review_status, lib.fresh(halacha).rule_statement) == ("pending_review", lib.ROOF)


@pytest.mark.parametrize("since", ["a negative", "another recommendation"])
def test_a_stale_recommendation_is_refused(desk, halacha, staff, since):
    advice = advise(halacha, staff, "approve")
    if since == "a negative":
        lib.add_ruling('עמ"נ 80009-01-19', lib.distinguishes())
    else:
        advise(halacha, staff, "reject", rejection="not_a_rule")
    assert "out of date" in text(accept(desk, halacha, advice))
    assert lib.fresh(halacha).review_status == "pending_review"


@pytest.mark.parametrize("action", ["reject", "edit", "publish"])
def test_a_recommendation_that_she_could_not_accept_is_refused_at_once(halacha, staff, action):
    with pytest.raises(InputError):
        advise(halacha, staff, action, rule=lib.ROOF)


def test_notes_stay_text_on_a_card_and_on_a_case_that_is_not_stored(desk, halacha, staff):
    lib.add_ruling('עמ"נ 80009-01-19', lib.follows(cite='ע"א 7900/10'))
    for about, address in (
        ({"halacha": halacha.pk}, card(halacha)),
        ({"key": 'ע"א 7900/10'}, "/admin/case/?key=עא|7900-10"),
    ):
        desk.post("/admin/desk/note/", about | {"text": HOSTILE})
        page = desk.get(address)
        assert HOSTILE not in page.text
        assert page.text.count("alert(2)") == 1
    with pytest.raises(PermissionDenied):
        notes.remove_note(Note.objects.first(), staff)


def test_tags_are_set_in_bulk_filtered_on_whole_and_undone_together(desk, halacha, chair):
    other = lib.add_halacha(lib.OBJECTOR)
    labels.set_tag([other.pk], "גגות ישנים", chair)
    desk.post("/admin/desk/tag/?tab=pending", {"whole_list": "on", "new_tag": 'תמ"א'})
    assert (listed(desk, tag='תמ"א'), listed(desk, tag="גגות")) == ([halacha, other], [])
    undo(last_action(chair).event.pk, chair)
    assert [(one.tags, one.hold) for one in map(lib.fresh, (halacha, other))] == [([], ""), (["גגות ישנים"], "")]
    call_command("audit_verify", stdout=StringIO())


def test_her_subject_outlasts_a_rebuild_until_she_undoes_it(desk, halacha, chair):
    scope.choose(["licensing"], chair)
    desk.post(f"/admin/desk/halacha/{halacha.pk}/subject/", {"subject": "licensing"})
    lib.rebuild(full=True)
    assert listed(desk) == [halacha]
    event = last_action(chair).event
    assert desk.get(f"/admin/halachot/reviewevent/{event.pk}/change/").status_code == 200
    undo(event.pk, chair)
    assert listed(desk, tab="outside") == [halacha]


def test_only_a_reviewed_halacha_is_called_binding(desk, halacha, chair):
    assert "Binding" not in text(desk.get(card(halacha)))
    lib.decide(halacha, "approve", chair)
    assert "Binding" in text(desk.get(card(halacha)))
