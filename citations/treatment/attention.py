"""The cases that a reader has in mind at a place in a ruling, which is what "this rule" may mean."""

from collections.abc import Sequence

from citations.treatment.points import FAR, NEAR, Point
from citations.treatment.uses import ASIDE, Use

# For how many sentences after the last that spoke of it a case stays in mind.
_REACH_OF_AUTHORITY = 6
REACH_OF_SUBJECT = 12
REACH_WITHOUT_VERDICT = 40


class Attention:
    def __init__(self) -> None:
        self._subject: list[Point] = []  # the cases that were last taken up
        self._authorities: list[Point] = []  # those cited in passing since
        self.last_cited: list[Point] = []  # which "that judgment" may mean, when the subject has long been left

    @property
    def is_empty(self) -> bool:
        return not (self._subject or self._authorities or self.last_cited)

    @property
    def points(self) -> list[Point]:
        return [*self._subject, *self._authorities]

    @property
    def latest(self) -> list[Point]:
        """A case that was taken up stays the subject past those cited in passing, until it has its verdict."""
        if not self._authorities or any(point.awaits_verdict and point.is_open for point in self._subject):
            return self._subject
        return self._authorities

    @property
    def awaiting_or_latest(self) -> list[Point]:
        """What "the rule" may mean, at worst."""
        return list(dict.fromkeys([*(point for point in self._subject if point.awaits_verdict), *self.latest]))

    def is_idle(self, sentence: int) -> bool:
        """Whether only words such as "this rule" could still change the outcome of any point."""
        return not any(_is_live(point, sentence - point.last) for point in self.points)

    def has_rival(self, point: Point) -> bool:
        """Whether another case has been cited since the subject was last spoken of."""
        return point in self._subject and any(other.first > point.last and other.is_open for other in self._authorities)

    def clear(self) -> None:
        self._subject, self._authorities, self.last_cited = [], [], []

    def forget_distant(self, sentence: int) -> None:
        self._authorities = [point for point in self._authorities if sentence - point.last <= _REACH_OF_AUTHORITY]
        self._subject = [point for point in self._subject if sentence - point.last <= _reach(point)]
        self.last_cited = [point for point in self.last_cited if sentence - point.last <= REACH_OF_SUBJECT]

    def turn_to(self, cited: Sequence[Point], referred: Sequence[Point]) -> None:
        """After a sentence. "In Y this rule was applied" cites Y, and leaves the rule's own case the subject."""
        self.last_cited = list(cited) or self.last_cited
        taken_up = [point for point in cited if point.use not in (Use.PASSING, *ASIDE)]
        taken_up = taken_up or [point for point in cited if not point.is_forums]
        still_subject = next((point for point in self._subject if point in referred), None)
        is_raised_anew = any(not point.is_forums and point not in self._subject for point in taken_up)
        if taken_up and (still_subject is None or is_raised_anew):
            self._subject, self._authorities = taken_up, []
        elif taken_up and still_subject and all(point.key == still_subject.key for point in taken_up):
            self._subject = taken_up
        if passing := [point for point in cited if point.use is Use.PASSING and point not in taken_up]:
            self._authorities = passing


def _is_live(point: Point, distance: int) -> bool:
    if not point.is_open:
        return distance <= (1 if point.use is Use.PASSING else NEAR)
    is_bare_reliance = point.awaits_verdict and not point.is_forums and not point.states_rule
    is_unread_so_far = point.unexplained is not None or is_bare_reliance
    return distance <= (2 * NEAR if is_unread_so_far else FAR)


def _reach(point: Point) -> int:
    if point.awaits_verdict and point.is_forums:
        return REACH_WITHOUT_VERDICT
    return REACH_OF_SUBJECT if point.is_taken_up else _REACH_OF_AUTHORITY
