"""Any forum may report that another overruled a rule. Whatever its words, such a report says who did it.

So where no verdict was recognised, an alert is due if a case or a body that could have done it is spoken of nearby.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from citations.treatment.attention import REACH_OF_SUBJECT, REACH_WITHOUT_VERDICT
from citations.treatment.lexicon import phrases_of
from citations.treatment.overrulings import may_overrule
from citations.treatment.points import FAR, Point
from citations.treatment.sentences import Sentences

_BESIDE = 4  # sentences, also before a case is named: "The section was amended. ... Thereby X fell"
_MOST_CASES = 40
_OF_STATUTE = ("legislature", "new_law")
_OF_CHANGE = ("high_court", "change", "cancelled", "outlived")


class News:
    """`points` are in the order of the text."""

    def __init__(self, sentences: Sentences, points: Sequence[Point]) -> None:
        self._sentences, self._points = sentences, points
        self._firsts = [point.first for point in points]
        self._known: dict[tuple[tuple[str, ...], int], bool] = {}

    def may_tell_of_overruling(self, point: Point, unjudged: Sequence[range]) -> bool:
        """The answer to a party may come far on, so there only a case or a statute is taken for a sign."""
        near, far = list(unjudged), [range(paragraph[0], paragraph[-1] + FAR) for paragraph in unjudged]
        if point.unread:
            reach = REACH_WITHOUT_VERDICT if point.awaits_verdict and not point.is_forums else REACH_OF_SUBJECT
            near.append(range(point.first, point.last + _BESIDE + 1))
            far.append(range(max(0, point.first - _BESIDE), point.last + reach + 1))
        if any(self._cites_successor(point, run) or self._has(_OF_STATUTE, run) for run in far):
            return True
        return any(self._tells_of_change(point, run) for run in near)

    def _cites_successor(self, point: Point, run: range) -> bool:
        """One that is only an authority in a later paragraph has a matter of its own."""
        document = self._sentences.document
        others = self._points[bisect_left(self._firsts, run[0]) : bisect_right(self._firsts, run[-1])]
        return any(
            may_overrule(other.key, point.key) and (other.is_taken_up or other.first - point.last <= _BESIDE)
            for other in others[:_MOST_CASES]
            if document.opinion_at(other.mentions[0].start) is document.opinion_at(point.mentions[0].start)
        )

    def _tells_of_change(self, point: Point, run: range) -> bool:
        """In the sentence that cites the case, "the Supreme Court" is mostly its author."""
        citing = self._sentences[point.first]
        after = [term for part in citing.parts for term in part.terms if term.start >= point.mentions[0].outer_end]
        if point.first in run and any(term.is_a(*_OF_CHANGE, "anymore") for term in after):
            return True
        return self._has(_OF_CHANGE, (index for index in run if index != point.first))

    def _has(self, groups: tuple[str, ...], run: Iterable[int]) -> bool:
        document = self._sentences.document
        for index in run:
            if index >= len(document.sentences):
                break
            if (groups, index) not in self._known:
                is_likely = phrases_of(groups).may_match(document.sentence_text(index))
                self._known[groups, index] = is_likely and self._sentences[index].has(*groups)
            if self._known[groups, index]:
                return True
        return False
