import pytest

from halachot.services.audit import spot_checks
from halachot.services.audit.spot_checks import SpotCheckTally, sample, tally
from halachot.services.card.undo import undo
from tests import library as lib

pytestmark = pytest.mark.django_db


@pytest.fixture
def approved():
    lib.add_precedent()
    halachot = [lib.add_halacha(), lib.add_halacha(lib.OBJECTOR)]
    lib.add_sources(2)
    lib.add_sources(2, lib.OBJECTOR, first=3)
    lib.rebuild()
    return halachot


def test_there_is_no_rate_before_she_has_checked_one(approved):
    assert tally() == SpotCheckTally(unchecked=2)
    assert tally().percent_reversed is None


@pytest.mark.parametrize("reversal", ["reject", "reopen"])
def test_the_rate_is_of_those_that_she_checked(approved, chair, reversal):
    lib.decide(approved[0], reversal, chair)
    assert tally().percent_reversed == 100
    lib.decide(approved[1], "approve", chair)
    assert tally() == SpotCheckTally(confirmed=1, reversed=1)
    assert tally().percent_reversed == 50
    assert sample("any") == []


def test_an_undone_reversal_does_not_count(approved, chair):
    undo(lib.decide(approved[0], "reject", chair).pk, chair)
    assert tally() == SpotCheckTally(unchecked=2)
    assert approved[0].pk in sample("any")


def test_a_rejection_after_an_overruling_is_no_verdict_on_the_approval(approved, chair):
    lib.add_ruling('בר"ם 7900/21', lib.overrules())
    lib.rebuild()
    lib.decide(approved[0], "reject", chair)
    assert tally() == SpotCheckTally(unchecked=1, demoted=1)


def test_the_sample_holds_still_for_a_seed_and_reaches_every_approval(approved, monkeypatch):
    monkeypatch.setattr(spot_checks, "SAMPLE_SIZE", 1)
    assert sample("today") == sample("today")
    assert {sample(str(day))[0] for day in range(20)} == {halacha.pk for halacha in approved}
