"""The model compares a rule statement with its quote."""

import json

import pytest

from halachot.services.records.rewording import reword
from tests.halachot.second_reader.answers import ADOPTION, FAITHFUL, about, reasons, status
from tests.library import ROOF, add_halacha, add_precedent, add_sources, decide, fresh, rebuild
from tests.model_server import Reply

SUMMARY = "היטל השבחה על זכויות בנייה בגג ישולם רק בעת הוצאת היתר הבנייה"
UNFAITHFUL = json.dumps({"faithful": False, "quote": ADOPTION, "sure": True})


@pytest.fixture
def halacha(db):
    add_precedent()
    add_sources(2)
    return add_halacha(SUMMARY, ROOF)


def test_it_confirms_a_wording_only_while_it_may(halacha, trusted, settings):
    trusted.reply = about(SUMMARY, FAITHFUL)
    rebuild()
    assert (status(halacha), fresh(halacha).standing) == ("approved", "confirmed")
    assert halacha.events.get(action="auto_approve").snapshot["comparison"]["model"] == "test-model"
    settings.LLM_MAY_CORROBORATE = False
    assert fresh(halacha).standing == "unchecked"


def test_it_confirms_nothing_without_quoting_the_passage(halacha, trusted):
    trusted.reply = about(SUMMARY, json.dumps({"faithful": True, "quote": "בעת הוצאת היתר", "sure": True}))
    rebuild()
    assert fresh(halacha).standing == "unchecked"


def test_a_wording_that_it_faults_waits_until_a_person_confirms_it(halacha, model_server, chair):
    model_server.reply = about(SUMMARY, UNFAITHFUL)
    rebuild()
    assert (status(halacha), fresh(halacha).standing) == ("pending_review", "faulty")
    assert "rule_second_reader" in reasons(halacha)
    decide(halacha, "approve", chair)
    assert "rule_second_reader" not in reasons(halacha)


def test_a_wording_that_it_has_not_compared_waits(halacha, model_server):
    model_server.reply = about(SUMMARY, Reply("It seems so."))
    rebuild()
    assert (status(halacha), reasons(halacha)[0]) == ("pending_review", "awaits_second_reader")


def test_its_confirmation_goes_with_the_wording(halacha, trusted):
    trusted.reply = about(SUMMARY, FAITHFUL)
    rebuild()
    reworded = fresh(halacha)
    reword(reworded, SUMMARY.replace("בעת", "בשעת"), ROOF)
    assert not reworded.wording_confirmed


def test_it_does_not_lift_a_fault_that_can_be_seen(db, trusted):
    trusted.reply = about("summary", FAITHFUL)
    add_precedent()
    reversed_rule = add_halacha(ROOF.replace("ישולם רק", "לא ישולם"), ROOF)
    rebuild()
    assert fresh(reversed_rule).standing == "faulty"
