"""Every entry of proposing.toml runs its example."""

import pytest

from citations import vocabulary
from halachot.generality.signs import Signs
from halachot.proposing import propose
from tests.halachot.generality.test_vocabulary import examples
from tests.halachot.test_proposing import RULE, ruling

AS_WRITTEN = ("connective", "frame", "that", "reference")


@pytest.mark.parametrize(("group", "example", "reads"), examples("proposing", AS_WRITTEN))
def test_a_phrase_does_its_work_in_its_example(group, example, reads):
    example = example.replace("RULE", RULE)
    proposals = propose(ruling(example))
    assert group in AS_WRITTEN or Signs(example, "proposing").has(group)
    if reads == "nothing":
        assert proposals == []
    elif reads == "bare":
        assert [each.rule_statement for each in proposals] == [f"{RULE}."]
    elif reads == "whole":
        assert [each.rule_statement for each in proposals] == [example.removeprefix("כידוע, ")]
    else:
        assert [each.role for each in proposals] == [reads]


@pytest.mark.parametrize("group", ["particular", "arguing"])
def test_the_example_of_a_hint_is_proposed_without_it(group):
    assert propose(ruling(vocabulary.load("proposing")[group]["example"].format("המרפסת")))
