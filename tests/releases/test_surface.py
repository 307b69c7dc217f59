"""A release's migrations, commands, flags, routes, settings and documented names stay as they were."""

import json
from copy import deepcopy

import pytest

from tests.processes import ROOT
from tests.releases.surface import breaches, surface


@pytest.fixture(scope="module")
def current():
    return surface(ROOT)


def test_nothing_of_a_release_has_changed_or_gone(release, current):
    assert breaches(json.loads((release / "surface.json").read_text("utf-8")), current) == []


@pytest.mark.parametrize(
    "name",
    [
        "migration halachot.0001_initial",
        "command corroboration_rebuild",
        "setting HALACHA_CORROBORATION_MIN_CITES",
        "name halachot.policy.aggregate",
        "MCP tool search_halachot",
    ],
)
def test_a_part_that_goes_loses_something_or_asks_for_more_is_a_breach(current, name):
    later = deepcopy(current)
    lost = later["parts"][name]["offers"].pop()
    later["parts"][name]["requires"].append("novelty")
    assert breaches(current, later) == [f"{name} no longer has {lost}", f"{name} now requires novelty"]
    del later["parts"][name]
    assert breaches(current, later) == [f"{name} is gone"]


def test_the_first_change_after_a_release_must_raise_the_version(current):
    released = current | {"version": "0.9.0"}
    assert breaches(released, released) == []
    assert "raise the version" in breaches(released, released | {"source": "changed"})[0]
    assert breaches(released, released | {"source": "changed", "version": "0.10.0"}) == []
