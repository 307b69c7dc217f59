"""Whether two texts of one docket are copies of one decision, two decisions, or a question for a person.

Taking two decisions for one would lose a ruling, so copies must agree in every word and number of the body. They may
differ in the caption, the signatures, a publisher's additions, and what `readers.identity` forgives.
"""

import datetime
import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from citations.parsing.caption_bounds import ruling_body
from citations.readers.identity import same_text, words_of
from citations.resolution import Stored, resolve
from citations.terms import Resolution

# "Given today", "given on": the line before the signatures.
CLOSING = re.compile(r"ני?ת(?:ן|נה)\s+(?:[א-ת]+,?\s+){0,3}?(?:היום|ביום)")
# "[Published in Nevo]", which that publisher adds to the citations in a ruling's body.
PUBLISHERS_MARK = re.compile(r"(?<=[\[(])\s*(?:פורס(?:ם|מה|מו)\s+ב)?נבו(?=\s*[\]),])")
LONGEST_ENDING = 150  # words of signatures and notices
FORMULA_WORDS = 20  # "The motion is denied" is the whole body of many decisions
REASONED_WORDS = 150  # a body of this length is not repeated on another day
NEARLY = 0.8  # of the shorter body's pairs of words
CONTEXT_WORDS = 4
SHOWN_WORDS = 40
SHOWN_DIFFERENCES = 10


class Likeness(StrEnum):
    SAME = "same"
    UNCLEAR = "unclear"
    DIFFERENT = "different"


@dataclass
class RulingCopy:
    """A text with what is known of it. An unknown detail is empty."""

    text: str
    key: str
    venue: str = ""
    level: int = 0
    date: datetime.date | None = None
    kind: str = ""
    party_names: str = ""
    is_draft: bool = False

    @cached_property
    def body(self) -> str:
        body = PUBLISHERS_MARK.sub("", ruling_body(self.text))
        closings = list(CLOSING.finditer(body))
        if closings and len(body[closings[-1].start() :].split()) <= LONGEST_ENDING:
            return body[: closings[-1].start()]
        return body

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.body)

    @cached_property
    def word_pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(self.words))


@dataclass
class _AsCited:
    key: str
    venue: str
    parties: str
    cited_date: datetime.date | None = None


def compare(a: RulingCopy, b: RulingCopy) -> Likeness:
    """For two texts under one docket number."""
    if a.is_draft != b.is_draft:
        return Likeness.DIFFERENT
    length = min(len(a.words), len(b.words))
    if _conflict(a.date, b.date):
        # One of the dates may be misread.
        is_repeated = length >= REASONED_WORDS and _nearly(a, b) and same_text(a.body, b.body)
        return Likeness.UNCLEAR if is_repeated else Likeness.DIFFERENT
    if same_text(a.text, b.text):
        return Likeness.SAME
    if not _is_one_case(a, b):
        return Likeness.UNCLEAR if length >= REASONED_WORDS and _nearly(a, b) else Likeness.DIFFERENT
    if same_text(a.body, b.body):
        is_certain = length >= FORMULA_WORDS and not _conflict(a.kind, b.kind) and _is_dated_or_long(a, b)
        return Likeness.SAME if is_certain else Likeness.UNCLEAR
    return Likeness.UNCLEAR if length >= FORMULA_WORDS and _nearly(a, b) else Likeness.DIFFERENT


def differences(a: RulingCopy, b: RulingCopy) -> list[tuple[str, str]]:
    """The first places where the bodies differ, or else the whole texts, each as the two copies have it."""
    return _differing(a.words, b.words) or _differing(words_of(a.text), words_of(b.text))


def _differing(ours: list[str], theirs: list[str]) -> list[tuple[str, str]]:
    places: list[list[int]] = []  # each is a start and an end in our words, then in theirs
    for step in Levenshtein.opcodes(ours, theirs):
        if step.tag == "equal":
            continue
        if places and step.src_start - places[-1][1] <= CONTEXT_WORDS:
            places[-1][1], places[-1][3] = step.src_end, step.dest_end
        else:
            places.append([step.src_start, step.src_end, step.dest_start, step.dest_end])
    return [(_excerpt(ours, *place[:2]), _excerpt(theirs, *place[2:])) for place in places[:SHOWN_DIFFERENCES]]


def _excerpt(words: list[str], start: int, end: int) -> str:
    shown = words[max(0, start - CONTEXT_WORDS) : end + CONTEXT_WORDS]
    return " ".join(shown[:SHOWN_WORDS]) + ("…" if len(shown) > SHOWN_WORDS else "")


def _conflict(one: object, other: object) -> bool:
    return bool(one and other and one != other)


def _is_dated_or_long(a: RulingCopy, b: RulingCopy) -> bool:
    return bool(a.date and b.date) or len(a.words) >= REASONED_WORDS


def _is_one_case(a: RulingCopy, b: RulingCopy) -> bool:
    """Committees of two districts use the same numbers, so the district and the parties must not disagree."""
    stored = Stored(0, b.key, b.venue, b.level, None, b.party_names)
    return resolve(_AsCited(a.key, a.venue, a.party_names), [stored])[0] == Resolution.RESOLVED


def _nearly(a: RulingCopy, b: RulingCopy) -> bool:
    """Measured on the shorter body, so that a copy which lacks its last pages is still like the whole."""
    return len(a.word_pairs & b.word_pairs) >= NEARLY * min(len(a.word_pairs), len(b.word_pairs))
