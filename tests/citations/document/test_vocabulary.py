"""Every phrase of the document's vocabulary runs its example."""

import pytest

from citations import vocabulary
from citations.document import Document
from citations.text.phrases import Phrasebook

CASE = 'עע"ם 9123/10'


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


@pytest.mark.parametrize("name", ["voices", "opinions"])
def test_each_phrase_has_a_gloss_and_matches_its_example(name):
    assert [entry for entry in entries(vocabulary.load(name)) if not (entry["gloss"] and matches(entry))] == []
