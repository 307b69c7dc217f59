"""What a family shows of its members: its origin, its best statement, its decision, and who stands for whom."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from halachot.terms import RELIABLE, Fold, Hold, State, Status, Tab

NEGATIVE_STATES = (State.OVERRULED, State.NEGATIVE, State.UNCERTAIN)  # the gravest first
HELD_STATES = (*NEGATIVE_STATES, State.UNREAD)


class Member(NamedTuple):
    id: int
    seniority: int
    is_dated: bool
    cases: list[str]  # the base keys of its own ruling, and then of the cases that it cites for the rule
    level: int
    status: str
    hold: str
    automatic: bool
    reviewed_at: datetime | None
    tab: str
    state: str
    sources: int
    has_unreviewed_negative: bool
    is_sound: bool  # its quote is a rule of its ruling, and its statement has no fault
    is_faulty: bool  # a fault was found, which is more than a ruling whose text is missing
    wording_confirmed: bool
    rule_rejected: bool = False  # she rejected it for what it says, and not for its wording or as a duplicate

    @property
    def needs_her_eye(self) -> bool:
        """Whether something stands against this member itself, which no decision on another can answer."""
        return self.hold == Hold.DEMOTED or (self.has_unreviewed_negative and self.state in HELD_STATES)


class Portrait(NamedTuple):
    origin_case: str
    origin: Member | None
    best: Member
    latest: Member
    decided: Member | None
    doubted: Member | None
    folds: dict[int, Fold]


def portray(members: list[Member]) -> Portrait:
    members = sorted(members, key=lambda member: (member.seniority, member.id))
    origin_case = _origin_case(members)
    origin = next((member for member in members if member.cases[0] == origin_case), None)
    by_merit = sorted(members, key=lambda member: _merit(member, origin), reverse=True)
    latest = next((member for member in reversed(members) if member.is_dated), members[-1])
    negatives = [member for member in members if member.state in NEGATIVE_STATES]
    doubted = min(negatives, key=lambda member: NEGATIVE_STATES.index(State(member.state)), default=None)
    decided = _decided(by_merit)
    return Portrait(origin_case, origin, by_merit[0], latest, decided, doubted, _folds(by_merit, origin, decided))


def _origin_case(oldest_first: list[Member]) -> str:
    """The case that most of them cite for the rule, or else the oldest one's own. A member wins a tie."""
    cited = Counter(case for member in oldest_first for case in member.cases[1:])
    stored = {member.cases[0] for member in oldest_first}
    return max(cited, key=lambda case: (cited[case], case in stored), default=oldest_first[0].cases[0])


def _merit(member: Member, origin: Member | None) -> tuple[int, ...]:
    stands = member.status != Status.REJECTED and member.state != State.OVERRULED
    return stands, member.is_sound, member.wording_confirmed, member is origin, member.sources, member.level


def _decided(by_merit: list[Member]) -> Member | None:
    """Her rejection of the rule, unless she has approved it since; or else the best of its approved statements."""
    approved = [member for member in by_merit if member.status in RELIABLE and member.state != State.OVERRULED]
    hers = [member for member in approved if not member.automatic]
    hers += [member for member in by_merit if member.rule_rejected]
    last = max(hers, key=lambda member: member.reviewed_at or datetime.min, default=None)
    return last if last and last.rule_rejected else next(iter(approved), None)


def _folds(by_merit: list[Member], origin: Member | None, decided: Member | None) -> dict[int, Fold]:
    """In each tab one member is listed: one that needs her eye, or else the best."""
    is_deferred = any(member.tab == Tab.DEFERRED for member in by_merit)
    folds, by_tab = {}, defaultdict(list)
    for member in by_merit:
        only_restates = member.tab == Tab.PENDING and member is not origin
        only_restates &= not (member.hold or member.needs_her_eye or member.is_faulty)
        if only_restates and decided:
            folds[member.id] = Fold.RESTATED
        elif only_restates and is_deferred:
            folds[member.id] = Fold.BEHIND
        else:
            by_tab[member.tab].append(member)
    for in_tab in by_tab.values():
        listed = max(in_tab, key=lambda member: (member.hold == Hold.DEMOTED, member.needs_her_eye))
        folds |= {member.id: Fold.LISTED if member is listed else Fold.BEHIND for member in in_tab}
    return folds
