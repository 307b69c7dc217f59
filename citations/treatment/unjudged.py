"""The paragraphs that touch on a case, and in which no point has read anything of it.

"The respondent now leans on *the holding* that a solar roof is taxed. The legislature has since spoken." Only the
case's halachot can show whether such a paragraph is about one of them, so it is kept for the matcher.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from citations.document import Document
from citations.terms import Treatment
from citations.treatment.attention import REACH_WITHOUT_VERDICT
from citations.treatment.lexicon import phrases_of
from citations.treatment.overrulings import may_overrule
from citations.treatment.points import Point
from citations.treatment.uses import Use

_POINTING = ("rule", "there", "same", "colleagues")  # the groups whose words may point back to a case
_CASES_IN_MIND = 3
_POINTS_BACK = 12
_MOST_PARAGRAPHS = 4  # for one point


def unjudged_paragraphs(document: Document, points: Sequence[Point]) -> dict[Point, list[range]]:
    """The sentences of each, by the case's latest point. `points` are decided, and in the order of the text."""
    paragraphs = list(_paragraphs(document, points[0].first))
    starts, firsts = [paragraph[0] for paragraph in paragraphs], [point.first for point in points]
    judged = {
        (point.key, bisect_right(starts, index) - 1) for point in points for index in _judged_sentences(point, document)
    }
    found: dict[Point, list[range]] = defaultdict(list)
    for at, paragraph in enumerate(paragraphs):
        opinion = document.opinion_at(document.sentences[paragraph[0]][0])
        if opinion and opinion.dissents:
            continue
        count = bisect_right(firsts, paragraph[-1])
        recent = points[max(0, count - _POINTS_BACK) : count]
        cited = [point for point in recent if point.first in paragraph]
        for point in _latest_by_case(recent, paragraph):
            if (point.key, at) in judged or len(found[point]) == _MOST_PARAGRAPHS:
                continue
            is_its_own = point.first in paragraph or point.last in paragraph
            if is_its_own or _may_return_to(point, cited, document, paragraph):
                found[point].append(paragraph)
    return found


def _paragraphs(document: Document, first: int) -> Iterator[range]:
    first = document.first_in_line(first)
    for index in range(first + 1, len(document.sentences) + 1):
        if not document.goes_on(index):
            yield range(first, index)
            first = index


def _judged_sentences(point: Point, document: Document) -> Sequence[int]:
    """Those of an adoption, and of a case that was seen to be left aside.

    A negative or an unread discussion is tied to one rule, and its paragraphs may speak of others.
    """
    is_left_aside = point.use is Use.COMPARES or point.verdict is not None
    if point.is_negative or point.unread or (point.treatment is Treatment.MENTIONED and not is_left_aside):
        return ()
    verdict = [document.sentence_at(point.verdict.span[0])] if point.verdict else []
    return point.first, point.stated, *verdict


def _latest_by_case(points: Sequence[Point], paragraph: range) -> list[Point]:
    """Of each case that the paragraph cites, and of the last ones before it."""
    latest: dict[str, Point] = {}
    cited_before = 0
    for point in reversed(points):
        if not point.key or point.key in latest or paragraph[0] - point.last > REACH_WITHOUT_VERDICT:
            continue
        cited_before += point.first not in paragraph
        if cited_before <= _CASES_IN_MIND:
            latest[point.key] = point
    return list(latest.values())


def _may_return_to(point: Point, cited: Sequence[Point], document: Document, paragraph: range) -> bool:
    """Words that point back are of a case that the paragraph cites, unless that is one which may have overruled."""
    if any(not other.key for other in cited):  # a name that was not resolved
        return True
    if cited and not any(may_overrule(other.key, point.key) for other in cited):
        return False
    return any(phrases_of(_POINTING).may_match(document.sentence_text(index)) for index in paragraph)
