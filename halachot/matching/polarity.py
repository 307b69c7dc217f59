"""Whether two texts about the same thing say opposite things of it.

Counting "not"s would not do: "leave is refused where no question arises" and "leave is given only
where a question arises" agree. So each concept is read with its place in the sentence, and a denial
in one text is set against what the other says of the same concept.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from halachot.matching.lexicon import Role, Word

_REACH = 4  # how many concepts after a "not" may be what it denies
_NEAR = 2  # how many surely are; "without", and a "not" that describes a noun, reach no further


class Place(Enum):
    MAIN = auto()
    CONDITION = auto()  # after "when", "if", "unless"
    CONCESSION = auto()  # after "even if"


@dataclass(slots=True)
class Frame:
    """The shape of one sentence."""

    denies: bool = False  # its main clause does
    excepts: bool = False  # and then takes some of the denial back: "not ... unless", "not ... without"
    has_exception: bool = False
    reports: bool = False  # the rest of it is a view that it rejects
    limited: bool = False  # it holds only on a condition
    rare: bool = False  # it holds only rarely


@dataclass(slots=True)
class Clause:
    place: Place
    frame: Frame
    negative: bool = False


@dataclass(slots=True)
class Denial:
    subjects: list[str]  # the concepts that follow the "not", nearest first
    clause: Clause
    local: bool = False


@dataclass(slots=True)
class Stance:
    """What a text affirms and denies."""

    uses: defaultdict[str, list[Clause]] = field(default_factory=lambda: defaultdict(list))
    denials: list[Denial] = field(default_factory=list)


def contradicts(first: Stance, second: Stance) -> bool:
    return any(_refuted(denial, first, second) for denial in first.denials) or any(
        _refuted(denial, second, first) for denial in second.denials
    )


def read_stance(words: Sequence[Word]) -> Stance:
    stance = Stance()
    for clause, members in _clauses(words):
        _read_clause(stance, clause, members)
    return stance


def _clauses(words: Sequence[Word]) -> Iterator[tuple[Clause, list[Word]]]:
    clause, members = Clause(Place.MAIN, Frame()), []
    for word in words:
        if (word.role or word.lead) and (following := _next_clause(clause, word, members)):
            yield clause, members
            clause, members = following, []
        members.append(word)
    yield clause, members


def _next_clause(clause: Clause, word: Word, members: list[Word]) -> Clause | None:
    """The clause that this word opens, if it opens one."""
    frame = clause.frame
    if word.role is Role.STOP:
        return Clause(Place.MAIN, Frame())
    if word.role is Role.CONCESSION:
        return Clause(Place.CONCESSION, frame)
    if word.role is Role.CONDITION or word.lead.endswith(("כש", "מש")):
        conceded = clause.place is Place.CONCESSION and len(members) == 1
        return Clause(Place.CONCESSION if conceded else Place.CONDITION, frame)
    if word.role is Role.EXCEPTION:
        return Clause(Place.CONDITION, frame)
    if word.role is Role.CLAUSE or (word.lead.startswith("ו") and (word.role or word.axis)):
        return Clause(clause.place, frame)
    return None


def _read_clause(stance: Stance, clause: Clause, words: list[Word]) -> None:
    denial, previous = None, Word("")
    for word in words:
        if denial and len(denial.subjects) >= (_NEAR if denial.local else _REACH):
            denial = None
        if word.axis:
            _take_side(stance, clause, word, denied=bool(denial and len(denial.subjects) < _NEAR))
        if word.concept:
            reported = clause.frame.reports
            stance.uses[word.concept].append(Clause(clause.place, clause.frame, True) if denial or reported else clause)
            if denial:
                denial.subjects.append(word.concept)
        if word.role in (Role.NEGATION, Role.WITHOUT):
            denial = _deny(stance, clause, word, previous)
        elif word.role is Role.HINDRANCE:
            # It answers the other text's "not" but is too weak to accuse it. After a "not", the two cancel out.
            denial = None if denial else Denial([], clause)
        elif word.role:
            _shape(clause.frame, word.role)
        previous = word


def _shape(frame: Frame, role: Role) -> None:
    if role is Role.EXCEPTION:
        frame.excepts, frame.has_exception = frame.denies, True
    elif role is Role.REJECTION:
        frame.reports = True
    elif role in (Role.LIMIT, Role.CONDITION) and (frame.denies or not frame.has_exception):
        frame.limited = True


def _deny(stance: Stance, clause: Clause, word: Word, previous: Word) -> Denial:
    frame = clause.frame
    local = word.role is Role.WITHOUT or (word.lead == "ש" and bool(previous.concept))
    frame.excepts |= frame.denies and (local or clause.place is Place.CONDITION)
    if not local:
        clause.negative = True
        frame.denies |= clause.place is Place.MAIN
    denial = Denial([], clause, local)
    if not frame.reports:
        stance.denials.append(denial)
    return denial


def _take_side(stance: Stance, clause: Clause, word: Word, denied: bool) -> None:
    """Record one of a pair of opposites: "exempt" denies what "liable" affirms."""
    affirms = word.affirms != denied
    stance.uses[word.axis].append(Clause(clause.place, clause.frame, not affirms or clause.frame.reports))
    if word.axis == "frequency":
        clause.frame.rare |= not affirms and (clause.place is Place.MAIN or clause.frame.excepts)
    elif not word.affirms and not denied:
        clause.negative = True
        clause.frame.denies |= clause.place is Place.MAIN
    if not affirms and not clause.frame.reports:
        stance.denials.append(Denial([word.axis], clause, local=word.axis == "frequency"))


def _refuted(denial: Denial, own: Stance, other: Stance) -> bool:
    """Whether the other text plainly affirms the first thing denied that both texts speak of."""
    # Far from its "not", a concept is evidence only against a text that denies nothing in other words.
    reach = _NEAR if any(not found.local for found in other.denials) else _REACH
    for subject in denial.subjects[:reach]:
        if subject in other.uses and all(use.negative for use in own.uses[subject]):
            return all(not use.negative and _clash(denial, use) for use in other.uses[subject])
    return False


def _clash(denial: Denial, use: Clause) -> bool:
    denied, frame = denial.clause, denial.clause.frame
    if denial.subjects == ["frequency"]:
        return True
    if denied.place is Place.CONCESSION:
        return use.place is not Place.MAIN or use.frame.limited
    if denial.local:
        return _refuses(frame) == _refuses(use.frame) and not frame.excepts and denied.place is use.place
    if denied.place is not use.place:
        # "No question arises here" applies the rule "only where one arises", and not "refused where one arises".
        return use.place is Place.CONDITION and _refuses(use.frame)
    if denied.place is Place.CONDITION:
        return frame.denies == _refuses(use.frame)
    return not (use.frame.rare or (frame.excepts and use.frame.limited))


def _refuses(frame: Frame) -> bool:
    """Whether a sentence's conditions are those on which something is refused, rather than allowed."""
    return frame.denies and not frame.excepts
