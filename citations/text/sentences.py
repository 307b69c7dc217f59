"""Cuts a plain text into sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from citations.text.lines import LABEL
from citations.text.plain import Plain, Span

_STOP = re.compile(r"[.?!\n](?![0-9](?<!\n.))")
_TAIL = re.compile(r"""[.?!]*["']?(?=\s|$)(?!\s?[,;)\]])""")  # what still belongs to the sentence after its stop
_RUN_TOGETHER = re.compile(r"(?<=[א-ת)]{3})\.(?=[א-ת]{2})")  # older exports lose the space after a stop
# A stop after an initial, a dotted abbreviation (ע.פ.), "Prof.", "no." or a word of an English citation.
_ABBREVIATION = re.compile(
    r"(?:(?<![\w\"'])[א-תA-Za-z]|\.[א-ת]{1,2}|\b(?:פרופ|vs|Inc|Ltd|Co|Corp|No|Rev|Cir|ed|al|pp|Dr|Mr|St|Supp)|\.\.)$"
)
_LABEL = re.compile(rf"\s?(?:{LABEL})(?:\.\d\d?)* ?")


def split_sentences(text: str, unbroken: Sequence[Span], cuts: Iterable[int]) -> list[Span]:
    """Each sentence's span. A paragraph's number opens its first sentence.

    No sentence ends inside a span of `unbroken`, which are in order and apart; one ends at each of `cuts`.
    """
    ends = [0]
    spans = iter(unbroken)
    span_start = span_end = 0
    for at in sorted({*(stop.start() for stop in _STOP.finditer(text)), *cuts}):
        while span_end <= at:
            span_start, span_end = next(spans, (len(text) + 1, len(text) + 1))
        is_inside = span_start < at < span_end - 1
        if at >= ends[-1] and not is_inside and (end := _sentence_end(text, ends[-1], at)):
            ends.append(end)
    return list(trimmed(text, [*ends, len(text)]))


def sentences_of(passage: str) -> list[str]:
    """Those of a passage that stands alone, such as a halacha's quote."""
    plain = Plain(passage).text.replace("\n", " ")
    return [plain[start:end] for start, end in split_sentences(plain, (), ())]


def trimmed(text: str, cuts: Iterable[int]) -> Iterator[Span]:
    """The spans between cuts, without the blank on either side, and without the empty ones."""
    for start, end in pairwise(cuts):
        if start < end and text[start] in " \n":
            start += 1
        if start < end and text[end - 1] in " \n":
            end -= 1
        if start < end:
            yield start, end


def _sentence_end(text: str, start: int, at: int) -> int:
    """Where the sentence that began at `start` ends, if it does at this mark; else 0."""
    if not text.startswith((".", "?", "!"), at):
        return at
    tail = _TAIL.match(text, at + 1) or _RUN_TOGETHER.match(text, at)
    if tail is None:
        return 0
    if text[at] == "." and (_LABEL.fullmatch(text, start, at) or _ABBREVIATION.search(text, max(0, at - 5), at)):
        return 0
    return tail.end()
