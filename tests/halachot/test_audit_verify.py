from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from halachot.models import Halacha, ReviewEvent
from halachot.services.audit import replay
from halachot.services.audit.events import event_for
from halachot.services.card.decisions import Rewording
from halachot.services.card.undo import undo
from tests import library as lib

pytestmark = pytest.mark.django_db


@pytest.fixture
def approved():
    lib.add_precedent()
    halacha = lib.add_halacha()
    lib.add_sources(2)
    lib.rebuild()
    return lib.fresh(halacha)


def complaint():
    out = StringIO()
    with pytest.raises(CommandError, match="1 of "):
        call_command("audit_verify", stdout=out)
    return out.getvalue()


def test_every_kind_of_honest_history_verifies(approved, chair, monkeypatch):
    monkeypatch.setattr(replay, "GROUP", 2)
    other = lib.add_halacha(lib.OBJECTOR)
    lib.add_halacha("כלל בדוי שיובא כשהוא מאושר", status="approved")
    undo(lib.decide(approved, "reject", chair).pk, chair)
    undo(lib.decide(approved, "approve", chair).pk, chair)
    undo(lib.decide(other, "approve", chair, draft=Rewording("נוסח אחר", lib.OBJECTOR)).pk, chair)
    assert lib.fresh(approved).automatic
    assert not any(faults for _, faults in replay.verify())
    lib.add_ruling('בר"ם 7900/21', lib.overrules())
    lib.rebuild()
    assert approved.events.filter(action="demote").exists()
    out = StringIO()
    call_command("audit_verify", stdout=out)
    assert out.getvalue() == "3 halachot agree with their events.\n"


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"review_status": "published", "automatic": False}, "it is published, but its events end in approved"),
        ({"rule_statement": "נוסח שאיש לא אישר"}, "its wording"),
        ({"supporting_quote": ""}, "its wording"),
        ({"automatic": False}, "approved automatically"),
    ],
)
def test_a_change_made_behind_the_services_is_named(approved, change, told):
    lib.add_halacha(lib.OBJECTOR)
    Halacha.objects.filter(pk=approved.pk).update(**change)
    [line] = complaint().splitlines()
    assert line.startswith(f"halacha {approved.pk}: ")
    assert told in line


def test_a_halacha_without_events_is_named():
    Halacha.objects.create(ruling=lib.add_precedent(), rule_statement=lib.ROOF)
    assert "it has no events" in complaint()


def test_a_gap_in_the_chain_is_named_even_after_a_proper_decision(approved, chair):
    Halacha.objects.filter(pk=approved.pk).update(review_status="published", automatic=False)
    event = lib.decide(approved, "reject", chair)
    assert f"event {event.pk} starts from published, but the one before left approved" in complaint()


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda kept: kept["links"].pop(), "rests on 1 of the 2 sources"),
        (lambda kept: kept["links"][0].update(ruling=kept["links"][1]["ruling"]), "rests on 1 of the 2 sources"),
        (lambda kept: kept["thresholds"].update(auto_approve=False), "switch off"),
        (lambda kept: kept["links"].append(kept["links"][0] | {"effect": "uncertain"}), "despite a negative"),
        (lambda kept: kept["reasons"].append({"code": "quote_not_found"}), "quote_not_found"),
        (dict.clear, "no readable snapshot"),
    ],
)
def test_an_automatic_approval_is_held_to_its_own_snapshot(approved, spoil, told):
    snapshot = approved.events.get(action="auto_approve").snapshot
    spoil(snapshot)
    forged = lib.add_halacha(lib.OBJECTOR)
    forged.review_status, forged.automatic, forged.reviewer = "approved", True, "corroborated"
    forged.reviewed_at = approved.reviewed_at
    forged.save()
    event_for(forged, ReviewEvent.Action.AUTO_APPROVE, "pending_review", automatic=True, snapshot=snapshot).save()
    assert told in complaint()


def test_a_threshold_raised_later_does_not_fault_an_earlier_approval(approved, settings):
    settings.HALACHA_CORROBORATION_MIN_CITES = 5
    assert list(replay.verify()) == [(approved.pk, [])]
