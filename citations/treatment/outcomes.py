"""Decides each point, once the whole ruling has been heard. Only what was positively recognised is a source."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from citations import vocabulary
from citations.document import Document
from citations.terms import POSITIVE, Treatment, Unread
from citations.treatment.points import Discussion, Point
from citations.treatment.uses import ASIDE, ASSERTING, Use

_AT_LENGTH = 2  # further sentences about a case, which make it explained rather than followed
_SAME_BREATH = 3  # sentences
_ENLARGED_PANEL = 5  # judges
_DISOWNED = (Treatment.OVERRULED, Treatment.CRITICIZED)


def decide(document: Document, discussions: Sequence[Discussion]) -> None:
    is_reheard = _is_reheard(document)
    for discussion in discussions:
        discussion.points.sort(key=lambda point: point.first)
        contest = _contest(discussion, is_reheard)
        for point in discussion.points:
            point.treatment, point.unread = _outcome(point, contest)
            if point.unread and (guess := point.loose or point.tone):
                point.verdict, point.treatment, point.unread = guess, guess.treatment, None
        _excuse_introductions(discussion)
        _excuse_qualifications(document, discussion)
    _withhold_beside_negatives([point for discussion in discussions for point in discussion.points])


def _is_reheard(document: Document) -> bool:
    """Whether this is a further hearing, or sits in an enlarged panel."""
    is_further_hearing = any(mention.in_caption and mention.key.startswith("דנ") for mention in document.mentions)
    writers = {opinion.surname for opinion in document.opinions}
    return is_further_hearing or len(writers) >= _ENLARGED_PANEL or any(words in document.text for words in _enlarged())


def _enlarged() -> list[str]:
    return [entry["phrase"] for entry in vocabulary.load("grammar")["enlarged_panel"]["phrases"]]


def _contest(discussion: Discussion, is_reheard: bool) -> Unread | None:
    """Why even a plain report of the case's rule needs a verdict, if it does."""
    if is_reheard:
        return Unread.REHEARD
    is_contested = any(not point.is_forums or point.is_negative for point in discussion.points)
    return Unread.REPORTED if is_contested else None


def _outcome(point: Point, contest: Unread | None) -> tuple[Treatment, Unread | None]:
    if point.verdict and point.is_negative:
        return point.verdict.treatment, None
    if point.unexplained:
        return Treatment.MENTIONED, point.unexplained[0]
    if point.use in ASIDE and point.verdict is None:
        return Treatment.MENTIONED, None
    if point.verdict and point.verdict.treatment is Treatment.MENTIONED:
        return Treatment.MENTIONED, None
    if point.verdict or _is_relied_on(point, contest):
        return (Treatment.EXPLAINED if point.last - point.first >= _AT_LENGTH else Treatment.FOLLOWED), None
    if not point.is_forums:
        return Treatment.MENTIONED, Unread.RAISED
    return Treatment.MENTIONED, Unread.SPOKEN_OF if point.use is Use.SPEAKS else contest or Unread.REPORTED


def _is_relied_on(point: Point, contest: Unread | None) -> bool:
    """Whether the forum, with no word of adoption, is seen to take the rule as law."""
    if point.is_leant_on and contest is not Unread.REHEARD and not point.loose:
        return True
    if not point.is_forums:
        return False
    if point.use in ASSERTING:
        return True
    if point.use is not Use.REPORTS:
        return False
    if point.loose:
        return False
    if contest is Unread.REPORTED and point.is_applied and not point.is_interrupted:
        return True
    if contest or (point.is_interrupted and not point.is_applied and point.paragraphs <= 1):
        return point.is_concluded
    return point.is_applied or (point.strange_sentences <= 1 and not point.is_doubted)


def _excuse_introductions(discussion: Discussion) -> None:
    """ "The parties rely on X" states no rule, and is answered by whatever the forum goes on to say of X."""
    is_answered = False
    for point in reversed(discussion.points):
        only_introduces = not point.states_rule and not point.unexplained and not point.is_attacked
        if is_answered and only_introduces and (point.use is not Use.SPEAKS or point is discussion.points[0]):
            point.unread = None
        is_answered |= point.treatment is not Treatment.MENTIONED or (point.states_rule and point.unread is not None)


def _excuse_qualifications(document: Document, discussion: Discussion) -> None:
    """ "X allows it. But there is a limit. X also held ...": a "but" that leads to the case's next rule undoes none."""
    for point, following in pairwise(discussion.points):
        if not (point.is_only_qualified and point.unread and point.unexplained and point.use in ASSERTING):
            continue
        leads_to_it = point.last == document.sentence_at(point.unexplained[1][0]) == following.first - 1
        if leads_to_it and following.treatment in POSITIVE and document.goes_on(following.first):
            point.treatment, point.unread = Treatment.FOLLOWED, None


def _withhold_beside_negatives(points: list[Point]) -> None:
    """The cases cited for a rule that the forum goes on to disown may fall with it."""
    points.sort(key=lambda point: point.first)
    firsts = [point.first for point in points]
    for fallen in points:
        if fallen.verdict is None or fallen.treatment not in _DISOWNED:
            continue
        for point in points[bisect_left(firsts, fallen.first) : bisect_right(firsts, fallen.last)]:
            if point.key == fallen.verdict.overruled_by and not point.unexplained:
                point.unread = None  # all that is said of it is that it did the overruling
        for point in points[bisect_left(firsts, fallen.first - _SAME_BREATH) : bisect_right(firsts, fallen.stated)]:
            is_beside = point.first >= fallen.first or (point.use is Use.REPORTS and not point.is_applied)
            is_successor = point.key == fallen.verdict.overruled_by
            if is_beside and point.verdict is None and point.treatment is not Treatment.MENTIONED and not is_successor:
                point.treatment, point.unread = Treatment.MENTIONED, Unread.REPORTED
