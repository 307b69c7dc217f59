from datetime import date

import pytest

from citations.terms import Level
from halachot.models.reasons import HALACHA_REASONS, LINK_REASONS, explain
from halachot.policy import LinkEvidence, Ruling, Subject, Thresholds, aggregate, approval_action, assess

CITED = Ruling(1, "עמנ|80001-01-15", Level.DISTRICT, date(2015, 3, 3), "cited")


def source(number, **details):
    defaults = {"level": Level.DISTRICT, "date": date(2020, 1, number), "litigation": f"case {number}"}
    return Ruling(100 + number, f"עמנ|9000{number}-01-19", **defaults | details)


def supreme(number):
    return Ruling(100 + number, f"עעמ|700{number}-20", Level.SUPREME, date(2021, 1, number), f"case {number}")


def adoptions(count):
    return [LinkEvidence(source(number), "followed") for number in range(1, count + 1)]


def result(*evidence, thresholds=None, **subject):
    assessed = assess(Subject(CITED, **subject), evidence, thresholds or Thresholds())
    assert all(weight.reason in LINK_REASONS for weight in assessed.weights)
    assert all(reason["code"] in HALACHA_REASONS and explain(reason) for reason in assessed.reasons)
    return assessed


def kinds(assessed):
    return [alert.kind for alert in assessed.alerts]


def links(*pairs):
    return [{"source_id": source_id, "treatment": treatment} for source_id, treatment in pairs]


def test_aggregate_counts_distinct_positive_sources():
    totals = aggregate(links((1, "followed"), (1, "explained"), (2, "mentioned"), (None, "followed")))
    assert totals == {"positive_sources": 1, "has_negative": False, "corroborated": False}
    assert aggregate(links((1, "followed"), (2, "explained")))["corroborated"]
    assert aggregate(links((1, "followed")), min_cites=1)["corroborated"]


@pytest.mark.parametrize("negative", ["distinguished", "questioned", "criticized", "overruled"])
def test_any_negative_blocks_corroboration(negative):
    totals = aggregate(links((1, "followed"), (2, "followed"), (3, negative)))
    assert totals == {"positive_sources": 2, "has_negative": True, "corroborated": False}


def test_an_overruling_demotes_whatever_the_count():
    assert approval_action({"corroborated": True}, True) == "demote"
    assert approval_action({"corroborated": True}, False) == "approve"
    assert approval_action({"corroborated": False}, False) is None


@pytest.mark.parametrize(
    ("evidence", "reason"),
    [
        (LinkEvidence(source(2), "mentioned", voice="party"), "party"),
        (LinkEvidence(source(2), "mentioned", voice="below"), "below"),
        (LinkEvidence(source(2), "followed", voice="dissent"), "dissent"),
        (LinkEvidence(source(2), "mentioned", compare=True), "compare"),
        (LinkEvidence(source(2), "mentioned"), "no_stance"),
        (LinkEvidence(source(2), "followed", resolution="ambiguous"), "ambiguous"),
        (LinkEvidence(source(2), "followed", resolution="other_date"), "other_date"),
        (LinkEvidence(source(2), "followed", agrees=False), "says_otherwise"),
        (LinkEvidence(source(2), "followed", second_treatment="mentioned"), "second_reader_withheld"),
        (LinkEvidence(source(2), "mentioned", second_treatment="followed"), "no_stance"),
        (LinkEvidence(source(2), "followed", correction="dismissed"), "dismissed"),
        (LinkEvidence(source(2, is_draft=True), "followed"), "draft"),
        (LinkEvidence(source(2, is_unsettled=True), "followed"), "source_reversed"),
        (LinkEvidence(source(2, date=date(2014, 1, 1)), "followed"), "earlier"),
        (LinkEvidence(source(2, level=Level.UNKNOWN), "followed"), "unidentified"),
        (LinkEvidence(source(2, litigation="cited"), "followed"), "same_litigation"),
        (LinkEvidence(source(2, litigation="case 1"), "followed"), "same_source"),
    ],
)
def test_a_link_that_does_not_count_says_why(evidence, reason):
    assessed = result(*adoptions(1), evidence)
    assert (assessed.sources, assessed.action) == (1, None)
    assert [weight.reason for weight in assessed.weights if weight.evidence is evidence] == [reason]


def test_a_source_of_unknown_date_counts():
    assert result(*adoptions(1), LinkEvidence(source(2, date=None), "followed")).action == "approve"


def test_own_decisions_count_unless_set_not_to():
    evidence = [*adoptions(1), LinkEvidence(source(2, is_own=True), "followed")]
    assert result(*evidence).action == "approve"
    assert result(*evidence, thresholds=Thresholds(count_own=False)).sources == 1


@pytest.mark.parametrize(
    ("subject", "code"),
    [
        ({"has_text": False, "quote_found": False}, "no_text"),
        ({"quote_found": False}, "quote_not_found"),
        ({"wording_fault": "reverses"}, "rule_reverses"),
        ({"wording_fault": "differs"}, "rule_differs"),
        ({"awaits_second_reader": True}, "awaits_second_reader"),
        *[({"hold": hold}, hold) for hold in ("demoted", "reopened", "deferred", "edited", "undone")],
        ({"thresholds": Thresholds(auto_approve=False)}, "switch_off"),
    ],
)
def test_a_corroborated_halacha_that_waits_says_why(subject, code):
    assessed = result(*adoptions(2), **subject)
    assert (assessed.action, assessed.reasons[0]["code"]) == (None, code)


@pytest.mark.parametrize(
    ("evidence", "treatment", "effect"),
    [
        (LinkEvidence(supreme(3), "overruled"), "overruled", "negative"),
        (LinkEvidence(source(3), "overruled"), "criticized", "negative"),
        (LinkEvidence(source(3, level=Level.COMMITTEE), "overruled"), "criticized", "negative"),
        (LinkEvidence(source(3, level=Level.UNKNOWN), "overruled"), "overruled", "uncertain"),
        (LinkEvidence(source(3), "overruled", reported=True, overruled_by="statute"), "overruled", "negative"),
        (LinkEvidence(source(3), "overruled", reported=True, overruled_by="עעמ|7009-20"), "overruled", "negative"),
        (LinkEvidence(source(3), "overruled", reported=True, overruled_by="ערר(חיפה)|9-20"), "criticized", "negative"),
        (LinkEvidence(supreme(3), "overruled", doubtful=True), "overruled", "uncertain"),
        (LinkEvidence(supreme(3), "overruled", matched=False), "overruled", "uncertain"),
        (LinkEvidence(supreme(3), "overruled", resolution="other_date"), "overruled", "uncertain"),
        (LinkEvidence(supreme(3), "followed", second_treatment="overruled"), "overruled", "uncertain"),
        (LinkEvidence(supreme(3), "mentioned", outcome="reversed"), "overruled", "negative"),
        (LinkEvidence(supreme(3), "mentioned", outcome="partly_reversed"), "questioned", "uncertain"),
        (LinkEvidence(supreme(3), "mentioned", outcome="remanded"), "questioned", "uncertain"),
    ],
)
def test_only_a_certain_overruling_by_a_competent_forum_demotes(evidence, treatment, effect):
    assessed = result(evidence, status="approved")
    assert (assessed.weights[0].treatment, assessed.weights[0].effect) == (treatment, effect)
    assert (assessed.action == "demote") == ((treatment, effect) == ("overruled", "negative"))
    assert result(*adoptions(2), evidence).action is None


@pytest.mark.parametrize(("status", "alerts"), [("published", ["overruled"]), ("rejected", [])])
def test_published_and_rejected_never_move(status, alerts):
    assessed = result(*adoptions(2), LinkEvidence(supreme(3), "overruled"), status=status)
    assert (assessed.action, kinds(assessed)) == (None, alerts)
    assert result(*adoptions(2), status=status).action is None


def test_her_approval_answers_the_overruling_that_she_saw_and_no_other():
    overruling = LinkEvidence(supreme(3), "overruled")
    approved = {"status": "approved", "answered": result(overruling).shown}
    assert (result(overruling, **approved).action, kinds(result(overruling, **approved))) == (None, [])
    for by in supreme(3).key, "":
        again = result(overruling, LinkEvidence(source(4), "overruled", reported=True, overruled_by=by), **approved)
        assert (again.action, kinds(again)) == (None, ["reported_again"])
    assert result(overruling, LinkEvidence(supreme(5), "overruled"), **approved).action == "demote"


def test_the_overruling_itself_is_another_report_of_one_that_she_answered():
    report = LinkEvidence(source(4), "overruled", reported=True, overruled_by=supreme(3).key)
    assessed = result(report, LinkEvidence(supreme(3), "overruled"), status="approved", answered=result(report).shown)
    assert (assessed.action, kinds(assessed)) == (None, ["reported_again"])


def test_confirming_an_uncertain_overruling_after_approving_demotes():
    answered = result(LinkEvidence(supreme(3), "overruled", doubtful=True)).shown
    confirmed = LinkEvidence(supreme(3), "overruled", correction="confirmed", corrected_treatment="overruled")
    assert result(confirmed, status="approved", answered=answered).action == "demote"


def test_only_an_automatic_approval_can_lose_its_basis():
    assert kinds(result(*adoptions(1), status="approved", automatic=True)) == ["basis_lost"]
    assert kinds(result(*adoptions(1), status="approved")) == []
