"""Whether two texts are one ruling.

Taking two decisions for one would lose a ruling, so a single changed word or number parts them. Only what formats
are known to differ in is forgiven: spacing, punctuation, vowel points, a doubled י or ו, numbering, the page's header,
the order in which a PDF draws the parts of a number, and where footnotes and the cells of a table land.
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
POINTS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]")  # vowel points and cantillation
DAY_MONTH_YEAR = re.compile(r"\d\d?[./]\d\d?[./](?:\d\d){1,2}")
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
    extra, missing = _without_variants(*_without_respacings(extra, missing))
    extra -= first.numbering - second.numbering
    missing -= second.numbering - first.numbering
    if _are_respaced(extra, missing):
        return True
    return (not missing and extra <= first.header) or (not extra and missing <= second.header)


def words_of(text: str) -> list[str]:
    return WORD.findall(_cleaned(text))


def _cleaned(text: str) -> str:
    text = POINTS.sub("", WIDTHLESS.sub("", unicodedata.normalize("NFKC", GAP.sub("", text))))
    lines = text.casefold().replace("\u2010", "-").splitlines()
    return "\n".join(line for line in lines if not PAGE_NUMBER.fullmatch(line.strip()))


@dataclass(frozen=True)
class _Reading:
    words: list[str]
    counts: Counter[str]
    numbering: Counter[str]
    header: Counter[str]
    in_short_lines: set[str]

    @classmethod
    def of(cls, text: str) -> "_Reading":
        text = _cleaned(text)
        lines = [words for line in text.splitlines() if (words := WORD.findall(line))]
        words = [word for line in lines for word in line]
        numbering = WORD.findall(" ".join(NUMBERING.findall(text)))
        return cls(
            words=words,
            counts=Counter(words),
            numbering=Counter(numbering * 2),  # a footnote's number stands at its mark too
            header=_header(lines),
            in_short_lines={_form(word) for line in lines if len(line) <= SHORT_LINE_WORDS for word in line},
        )

    def neighbours(self) -> set[tuple[str, str, str]]:
        words = ["", *(_form(word) for word in self.words if len(word) > 1 and word.isalpha()), ""]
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


def _are_respaced(extra: Counter[str], missing: Counter[str]) -> bool:
    """Whether what is left is the same letters, cut into another number of words: "מ כ ו ן" for "מכון"."""
    ours, theirs = "".join(extra.elements()), "".join(missing.elements())
    return ours.isalpha() and extra.total() != missing.total() and sorted(ours) == sorted(theirs)


def _without_variants(extra: Counter[str], missing: Counter[str]) -> tuple[Counter[str], Counter[str]]:
    """Cancels a word or number of one text against the other's way of writing it."""
    theirs = {_form(word): word for word in missing}
    for word in list(extra):
        other = theirs.get(_form(word))
        are_two_dates = other and DAY_MONTH_YEAR.fullmatch(word) and DAY_MONTH_YEAR.fullmatch(other)
        if other and not are_two_dates:
            count = min(extra[word], missing[other])
            extra[word] -= count
            missing[other] -= count
    return +extra, +missing


def _form(word: str) -> str:
    """What variants share: 2.7.2023 and 2023.2.7 have the same parts, and בנייה and בניה differ in a doubled letter."""
    if word.isalpha():
        return word.replace("יי", "י").replace("וו", "ו")
    return " ".join(sorted(re.split(r"[./-]", word)))


def _displaced(first: _Reading, second: _Reading) -> bool:
    """Whether another word stands between the same neighbours, as when two results change places."""
    ours, theirs = first.neighbours(), second.neighbours()
    movable = first.in_short_lines | second.in_short_lines
    gaps = {(before, after): word for before, word, after in ours - theirs if word not in movable}
    for before, word, after in theirs - ours:
        other = gaps.get((before, after))
        is_respaced = other and (word in other or other in word)
        if other and word not in movable and not is_respaced:
            return True
    return False
