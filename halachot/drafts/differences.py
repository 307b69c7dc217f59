"""How a quotation differs from the ruling that lacks it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import Match, SequenceMatcher
from functools import cached_property
from textwrap import shorten
from typing import NamedTuple

from citations.errors import gettext_noop
from citations.text import hebrew
from halachot.drafts.fidelity import ELLIPSIS, MOST_PIECES, without_references, without_remarks
from halachot.matching.lexicon import Role, look_up

Block = tuple[int, int, int, int]  # the bounds of some words of the quotation, and of the ruling

_CHANGE = re.compile(r"\S*\[[^\[\]]*\]\S*")
_NEAR = 0.5  # the share of a quotation's words that a passage must hold to be shown beside it
_COMMON = 200  # uses of a pair of words, past which it shows no place
_SLACK = 150  # words on each side of a passage, for what a quotation may have skipped
_CONTEXT = 2  # words
_FEW_SKIPPED = 4  # words; a "not" among so few is what the quotation lost
_MOST_SENTENCES = 5
_LONGEST_SHOWN = 200  # characters

_REPLACED = gettext_noop("The draft has “%(draft)s” where the ruling has “%(ruling)s”.")
_ADDED = gettext_noop("The draft adds “%(draft)s”.")
_OMITTED = gettext_noop("The draft leaves out “%(ruling)s”.")


def brief(words: str) -> str:
    """As much of a rule or a quotation as a sentence can carry."""
    return shorten(words, _LONGEST_SHOWN, placeholder="…").removesuffix(".")


class ChangedWords(NamedTuple):
    """Words of the quotation, and those that stand in their place in the ruling."""

    draft: str
    ruling: str
    differs: bool


@dataclass(frozen=True, slots=True)
class Difference:
    stretches: tuple[ChangedWords, ...]
    share: float = 1.0  # of the quotation's words that the passage has

    def sentences(self, gettext: Callable[[str], str]) -> list[str]:
        changed = [stretch for stretch in self.stretches if stretch.differs][:_MOST_SENTENCES]
        return [
            gettext(_REPLACED if one.draft and one.ruling else _ADDED if one.draft else _OMITTED)
            % {"draft": brief(one.draft), "ruling": brief(one.ruling)}
            for one in changed
        ]


class Nearest:
    """Sets a quotation beside the passage of a ruling that is most like it."""

    def __init__(self, text: str) -> None:
        self._text = without_references(without_remarks(text))

    def difference(self, quotation: str, least: float = _NEAR) -> Difference | None:
        """None when no passage of the ruling is near the quotation."""
        pieces = ELLIPSIS.split(_CHANGE.sub("…", without_references(without_remarks(quotation))))
        stretches: list[ChangedWords] = []
        place = 0
        for piece in filter(hebrew.words, pieces[:MOST_PIECES]):
            compared, start, end = self._compare(piece, place)
            skipped = self._words[place if stretches else max(0, start - 1) : start]
            if len(skipped) <= _FEW_SKIPPED and any(_denies(word) for _, _, word in skipped):
                stretches.append(ChangedWords("", _cut(self._text, skipped), True))
            elif stretches:
                stretches.append(ChangedWords("…", "…", False))
            stretches += compared
            place = end
        shared = sum(len(hebrew.words(stretch.draft)) for stretch in stretches if not stretch.differs)
        share = shared / max(1, sum(len(hebrew.words(stretch.draft)) for stretch in stretches))
        if share < least:
            return None
        if not any(stretch.differs for stretch in stretches):
            return self._in_context(quotation, pieces, place)
        return Difference(tuple(stretches), share)

    @cached_property
    def _words(self) -> list[tuple[int, int, str]]:
        return hebrew.word_spans(self._text)

    @cached_property
    def _places(self) -> dict[tuple[str, ...], list[int]]:
        """Where each word, and each pair of words, stands."""
        places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        before = ""
        for at, (_, _, word) in enumerate(self._words):
            places[word,].append(at)
            places[before, word].append(at)
            before = word
        return dict(places)

    def _compare(self, piece: str, after: int) -> tuple[list[ChangedWords], int, int]:
        """The piece against its nearest passage, and the words at which that passage starts and ends."""
        ours = hebrew.word_spans(piece)
        said = [word for _, _, word in ours]
        if (start := self._nearest(said, after)) is None:
            return [ChangedWords(piece.strip(), "", True)], after, after
        first = max(0, start - _SLACK)
        theirs = self._words[first : start + len(said) + _SLACK]
        blocks = _aligned(said, [word for _, _, word in theirs], start - first)
        stretches = [_stretch(_cut(piece, ours[a:b]), _cut(self._text, theirs[c:d])) for a, b, c, d in blocks]
        if stretches[0].ruling.endswith(stretches[0].draft) and blocks[0][1] == 1:  # it starts after a prefix
            stretches[0] = stretches[0]._replace(differs=False)
        return stretches, first + blocks[0][2], first + blocks[-1][3]

    def _nearest(self, said: list[str], after: int) -> int | None:
        """The start that most of the words agree on; of equals, the first after the previous piece."""
        votes: Counter[int] = Counter()
        for at, word in enumerate(said):
            for key in ((word,), (said[at - 1] if at else "", word)):
                if len(places := self._places.get(key, ())) <= _COMMON:
                    votes.update(place - at for place in places)
        return max(votes, key=lambda start: (votes[start], start >= after, -abs(start - after)), default=None)

    def _in_context(self, quotation: str, pieces: list[str], end: int) -> Difference:
        """Every word is there, so the fault is in a gap or just before the start: the passage is shown whole."""
        start = self._nearest(hebrew.words(next(filter(hebrew.words, pieces))), 0) or 0
        start, end = max(0, min(start, end) - _CONTEXT), max(start, end)
        passage = self._words[start : min(end, start + 2 * len(hebrew.words(quotation)) + 20)]
        return Difference((ChangedWords(" ".join(quotation.split()), _cut(self._text, passage), True),))


def _aligned(ours: list[str], theirs: list[str], start: int) -> list[Block]:
    """Equal and unequal blocks of both. Of the ruling's words around the passage, only as many as the draft's."""
    # The passage itself is tried before its surroundings, which may repeat its words.
    matches = max((_matches(ours, theirs, start, slack) for slack in (_FEW_SKIPPED, _SLACK)), key=_count_matched)
    # A word or two that match far from the rest are chance.
    matches = [m for m in matches if m.size > 2 or abs(m.b - m.a - start) <= _CONTEXT]
    return list(_blocks(matches, len(ours), len(theirs))) if matches else [(0, len(ours), 0, 0)]


def _matches(ours: list[str], theirs: list[str], start: int, slack: int) -> list[Match]:
    first = max(0, start - slack)
    matcher = SequenceMatcher(None, ours, theirs[first : start + len(ours) + slack], autojunk=False)
    return [Match(match.a, first + match.b, match.size) for match in matcher.get_matching_blocks()[:-1]]


def _count_matched(matches: list[Match]) -> int:
    return sum(match.size for match in matches)


def _blocks(matches: list[Match], ours: int, theirs: int) -> Iterator[Block]:
    a, b = 0, max(0, matches[0].b - matches[0].a)
    for match in matches:
        if (a, b) != (match.a, match.b):
            yield a, match.a, b, match.b
        a, b = match.a + match.size, match.b + match.size
        yield match.a, a, match.b, b
    if a < ours:
        yield a, ours, b, min(theirs, b + ours - a)


def _stretch(draft: str, ruling: str) -> ChangedWords:
    """Where the spaces fall makes no difference."""
    return ChangedWords(draft, ruling, "".join(hebrew.words(draft)) != "".join(hebrew.words(ruling)))


def _denies(word: str) -> bool:
    return look_up(word).role in (Role.NEGATION, Role.WITHOUT)


def _cut(text: str, spans: list[tuple[int, int, str]]) -> str:
    return " ".join(text[spans[0][0] : spans[-1][1]].split()) if spans else ""
