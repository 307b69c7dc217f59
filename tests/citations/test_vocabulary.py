"""Every phrase that a vocabulary file gives with an example must match that example."""

from pathlib import Path

import pytest

from citations import vocabulary
from citations.document import Document
from citations.text.phrases import Phrasebook

CASE = 'עע"ם 9123/10'
FILES = sorted(path.stem for path in Path(vocabulary.__file__).parent.glob("*.toml"))


def entries(listed):
    if isinstance(listed, dict) and "phrase" in listed:
        yield listed
    elif isinstance(listed, dict | list):
        for each in listed.values() if isinstance(listed, dict) else listed:
            yield from entries(each)


def matches(entry):
    book = Phrasebook({"entry": [entry["phrase"].replace("FORUM", "@local_forum")]})
    document = Document(entry["example"].replace("§", CASE))
    sentences = range(len(document.sentences))
    found = any(run.find(book) for sentence in sentences for run in document.runs(sentence))
    return found and book.may_match(document.plain_text(0, len(document.text)))


@pytest.mark.parametrize("name", [name for name in FILES if any(entries(vocabulary.load(name)))])
def test_each_phrase_has_a_gloss_and_matches_its_example(name):
    assert [entry for entry in entries(vocabulary.load(name)) if not (entry["gloss"] and matches(entry))] == []
