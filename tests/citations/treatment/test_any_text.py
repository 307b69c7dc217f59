import random
import re

import pytest

from citations import vocabulary
from citations.document import Document
from citations.parsing import scan
from citations.terms import NEGATIVE
from tests.citations.treatment.reading import mentions, spell

MARKS = ["§", "ב§", "¤", "(§)", "שם", ",", ".", ":", ";", "(", ")", '"', "\n", " – ", "1.", "השופט רון:", "\u200f"]


def test_any_jumble_of_legal_words_is_read_and_quoted_faithfully():
    words = sorted(set(re.findall("[א-ת]+", str([vocabulary.load(name) for name in ("verdicts", "grammar")]))))
    stock = re.findall("[א-ת]+", str(vocabulary.load("verdicts")["cancel"]))
    dice = random.Random(4)
    for _ in range(400):
        text = spell(" ".join(dice.choice(dice.choice((words, stock, MARKS))) for _ in range(dice.randrange(50))))
        assert Document(text).speaker_at(len(text) // 2).voice
        for found in scan(text):
            assert text[found.cue_start :].startswith(found.cue)
            assert found.voice == "court" or found.treatment == "mentioned"
            assert found.treatment in NEGATIVE or not found.doubtful


@pytest.mark.parametrize("piece", ["כפי שנקבע ב§ הפטור אישי ", "(ראו § ", "לטענת המבקש, § שגוי. ", '"§" '])
def test_hundreds_of_citations_with_no_break_are_all_read(piece):
    assert len(mentions(piece * 300)) == 300
