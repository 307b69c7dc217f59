"""A rebuild weighs the unread discussions only of the origins that may have changed, and misses no fall by it."""

import pytest

from halachot.models import Fall
from halachot.services.families import falls
from tests.halachot.cases.conftest import KEY
from tests.halachot.families.restating import add_restatement
from tests.halachot.families.test_doubts import ORIGINS, UNCERTAIN, add_doubt, add_origin
from tests.library import OBJECTOR, add_ruling, follows, overrules, rebuild

pytestmark = pytest.mark.django_db


@pytest.fixture
def weighed(monkeypatch):
    """The origins that each pass over the unread discussions was given."""
    passes, real = [], falls.struck_by_unread
    monkeypatch.setattr(falls, "struck_by_unread", lambda origins: passes.append(origins) or real(origins))
    return passes


def test_a_ruling_on_another_case_leaves_an_overruled_origin_alone(weighed):
    add_restatement(0)
    add_doubt()
    add_doubt(overrules(), 'עע"ם 7101/22')
    rebuild()
    weighed.clear()
    add_ruling('עמ"נ 82005-01-19', follows(OBJECTOR, 'בר"ם 7900/10'))
    rebuild()
    assert weighed
    assert all(origins is not None and KEY not in origins for origins in weighed)
    assert Fall.objects.get().effect == "negative"


@ORIGINS
def test_after_each_arrival_the_falls_are_those_of_weighing_every_origin(origin):
    add_origin(origin)
    arrivals = [
        lambda: add_restatement(1),
        add_doubt,
        lambda: add_restatement(0),
        lambda: add_doubt(UNCERTAIN, 'עע"ם 7101/22'),
        lambda: add_doubt(docket='עע"ם 7102/22'),
        lambda: add_restatement(2),
        lambda: add_doubt(overrules(), 'עע"ם 7103/22'),
    ]
    for arrive in arrivals:
        arrive()
        rebuild()
        assert not falls.have_changed()
    assert {fall.effect for fall in Fall.objects.all()} == {"negative"}
