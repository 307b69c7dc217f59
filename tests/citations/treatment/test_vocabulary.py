"""Every entry of the reader's vocabulary runs its example."""

import pytest

from citations import vocabulary
from citations.document import Document
from citations.treatment.sentences import Sentence
from tests.citations.treatment.reading import mentions, outcome, outcomes, spell


def entries(name):
    return [
        pytest.param(kind, group, entry, id=f"{kind}: {entry['gloss']}")
        for kind, group in vocabulary.load(name).items()
        for entry in group["phrases"]
    ]


def kinds_in(example):
    document = Document(spell(example))
    sentences = [Sentence(document, index) for index in range(len(document.sentences))]
    return {kind for sentence in sentences for part in sentence.parts for term in part.terms for kind in term.kinds}


def first_form(phrase):
    return " ".join(word.split("|")[0].split("/")[0].lstrip("-") for word in phrase.split())


@pytest.mark.parametrize(("kind", "group", "entry"), entries("verdicts"))
def test_a_verdict_is_read_in_its_example(kind, group, entry):
    meant = group["denied"] if entry.get("is_denied") else group.get("means") or group["ended"]
    assert kind in kinds_in(entry["example"])
    assert outcome(mentions(entry["example"])[0]) == meant


@pytest.mark.parametrize(("kind", "group", "entry"), entries("grammar"))
def test_a_small_word_does_its_work_in_its_groups_example(kind, group, entry):
    example = entry.get("example") or group["example"].format(first_form(entry["phrase"]))
    assert kind in kinds_in(example)
    if group["reads"] == "doubtful":
        assert mentions(example)[0].doubtful
    else:
        assert ", ".join(outcomes(example)) == group["reads"]
