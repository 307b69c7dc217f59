"""Every entry of generality.toml runs its example."""

import pytest

from citations import vocabulary
from halachot.generality import why_no_rule
from halachot.generality.signs import Signs


def first_form(phrase, as_written):
    if as_written:
        return phrase.split("|")[0]
    words = [word for word in phrase.split() if not word.startswith(".") and not word.endswith("?")]
    return " ".join(word.split("|")[0].split("/")[0].strip("-*").replace("_", " ") for word in words)


def examples(name, as_written=()):
    return [
        pytest.param(
            group,
            entry.get("example") or table["example"].format(first_form(entry["phrase"], group in as_written)),
            table["reads"],
            id=f"{group}: {entry['gloss']}",
        )
        for group, table in vocabulary.load(name).items()
        for entry in table["phrases"]
    ]


@pytest.mark.parametrize(("group", "example", "reads"), examples("generality"))
def test_a_phrase_is_found_in_its_example_and_does_its_work_there(group, example, reads):
    objection = why_no_rule(example)
    assert Signs(example).has(group)
    assert (objection.kind if objection else "rule") == reads
