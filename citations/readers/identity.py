"""Whether two texts are one ruling.

Taking two decisions for one would lose a ruling, so a single changed word or number parts them. Only what formats
are known to differ in is forgiven: spacing, punctuation, numbering, the page's header, and where footnotes and the
cells of a table land.
"""

import hashlib
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from citations.readers.gaps import GAP
from citations.readers.paragraphs import DOCKET_NUMBER, PAGE_NUMBER, WIDTHLESS

WORD = re.compile(r"[^\W\d_]+|\d+(?:[./]\d+|-\d\d-\d\d\b)*")
# "12.", "(3)", "ב." or "4.1" before a paragraph, and the bare number before a footnote.
NUMBERING = re.compile(r"^[^\w\n]*(?:\d{1,3}(?:\.\d{1,2})*(?![\d/])|(?:[א-ת]|[טיכל][א-ט]|[a-z])(?=[.)]))", re.MULTILINE)
HEADER_LINES = 6
HEADER_WORDS = 15
SHORT_LINE_WORDS = 3


def fingerprint(text: str) -> str:
    """SHA-256 of the letters and digits, so that spacing and punctuation make no difference."""
    return hashlib.sha256(re.sub(r"[\W_]+", "", text).encode()).hexdigest()


def same_text(a: str, b: str) -> bool:
    """Whether these are one ruling, read from two files that may differ in format."""
    if fingerprint(a) == fingerprint(b):
        return True
    first, second = _Reading.of(a), _Reading.of(b)
    extra, missing = first.counts - second.counts, second.counts - first.counts
    if _displaced(first, second) or 2 * max(extra.total(), missing.total()) > min(len(first.words), len(second.words)):
        return False
    extra, missing = _without_respacings(extra, missing)
    extra -= first.numbering - second.numbering
    missing -= second.numbering - first.numbering
    return (not missing and extra <= first.header) or (not extra and missing <= second.header)


@dataclass(frozen=True)
class _Reading:
    words: list[str]
    counts: Counter[str]
    numbering: Counter[str]
    header: Counter[str]
    in_short_lines: set[str]

    @classmethod
    def of(cls, text: str) -> "_Reading":
        text = WIDTHLESS.sub("", unicodedata.normalize("NFKC", GAP.sub("", text))).casefold().replace("\u2010", "-")
        text = "\n".join(line for line in text.splitlines() if not PAGE_NUMBER.fullmatch(line.strip()))
        lines = [words for line in text.splitlines() if (words := WORD.findall(line))]
        words = [word for line in lines for word in line]
        numbering = WORD.findall(" ".join(NUMBERING.findall(text)))
        return cls(
            words=words,
            counts=Counter(words),
            numbering=Counter(numbering * 2),  # a footnote's number stands at its mark too
            header=_header(lines),
            in_short_lines={word for line in lines if len(line) <= SHORT_LINE_WORDS for word in line},
        )

    def neighbours(self) -> set[tuple[str, str, str]]:
        words = ["", *(word for word in self.words if len(word) > 1 and word.isalpha()), ""]
        return set(zip(words, words[1:], words[2:], strict=False))


def _header(lines: list[list[str]]) -> Counter[str]:
    """The words of a page's header: short opening lines, up to one with a docket that the caption then repeats."""
    for count, line in enumerate(takewhile(lambda line: len(line) <= HEADER_WORDS, lines[:HEADER_LINES]), 1):
        if docket := next(filter(DOCKET_NUMBER.match, line), None):
            repeated = any(docket in later for later in lines[count : count + 2 * HEADER_LINES])
            return Counter(word for line in lines[:count] for word in line) if repeated else Counter()
    return Counter()


def _without_respacings(extra: Counter[str], missing: Counter[str]) -> tuple[Counter[str], Counter[str]]:
    """Cancels a word of one text against the two that it is in the other."""
    for whole, parts in (extra, missing), (missing, extra):
        for word in [word for word in whole.elements() if word.isalpha() and len(word) < 40]:
            for cut in range(1, len(word)):
                halves = Counter([word[:cut], word[cut:]])
                if all(parts[half] >= count for half, count in halves.items()):
                    parts.subtract(halves)
                    whole[word] -= 1
                    break
    return +extra, +missing


def _displaced(first: _Reading, second: _Reading) -> bool:
    """Whether another word stands between the same neighbours, as when two results change places."""
    ours, theirs = first.neighbours(), second.neighbours()
    movable = first.in_short_lines | second.in_short_lines
    gaps = {(before, after) for before, word, after in ours - theirs if word not in movable}
    return any((before, after) in gaps and word not in movable for before, word, after in theirs - ours)
