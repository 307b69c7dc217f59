"""Read what a text affirms and denies, and under what conditions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from halachot.matching.lexicon import FREQUENCY, Role, Word

NEAR = 2  # how many of the concepts after a "not" it surely denies
_REACH = 4  # and how many it may
_MOST_DENIALS = 40  # keeps a comparison linear when a whole ruling is pasted as a quote


class Place(Enum):
    MAIN = auto()
    CONDITION = auto()  # after "when", "if", "unless"
    CONCESSION = auto()  # after "even if"


@dataclass(slots=True)
class Frame:
    """The shape of one sentence."""

    has_main: bool = False
    has_exception: bool = False
    denies: bool = False  # its main clause does
    relents: bool = False  # and then takes some of the denial back: "not ... unless", "not ... without"
    limited: bool = False  # it holds only on a condition
    rare: bool = False  # it holds only rarely

    @property
    def refuses(self) -> bool:
        """Whether its conditions are those on which something is refused, rather than allowed."""
        return self.denies and not self.relents and not self.rare


@dataclass(slots=True)
class Clause:
    place: Place
    frame: Frame
    negative: bool = False


@dataclass(slots=True)
class Denial:
    clause: Clause
    reach: int
    is_local: bool = False  # "without", or a "not" that only describes a noun
    after: str = ""  # the concept before the "not"
    is_contrast: bool = False  # "X and not Y"
    is_opposite: bool = False  # no "not", but the denying side of a pair: "exempt"
    subjects: list[str] = field(default_factory=list)  # the concepts after the "not", nearest first


class Stance:
    """The clauses in which a text uses each concept, and its denials."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.uses: defaultdict[str, list[Clause]] = defaultdict(list)
        self.denials: list[Denial] = []
        self._clause = Clause(Place.MAIN, Frame())
        self._denial: Denial | None = None  # the one whose reach has not ended
        self._unasserted: int | None = None  # how many concepts have gone unasserted, while that lasts
        self._last = ""  # the sentence's latest concept
        previous = Word("")
        for word in words:
            if word.role or word.lead:
                self._open_clause(word, previous)
            if word.text == "כדי":
                self._resume_denial()
            if word.axis:
                self._take_side(word)
            if word.concept:
                self._use(word.concept)
            is_no = not word.affirms and word.role in (Role.NONE, Role.NEGATION)
            if is_no and previous.role is Role.NEGATION and self._denial:
                self._cancel_denial(self._denial)
            elif word.role:
                self._apply_role(word, previous)
            previous = word
        del self.denials[_MOST_DENIALS:]

    @property
    def denies(self) -> bool:
        """Whether it has a plain "not", rather than a "without" or an "X and not Y"."""
        return any(not (denial.is_local or denial.is_contrast) for denial in self.denials)

    def _open_clause(self, word: Word, previous: Word) -> None:
        if self._denial_runs_through(word):
            return
        place, frame = self._clause.place, self._clause.frame
        is_condition = word.role is Role.CONDITION or word.lead.endswith(("כש", "מש"))  # when, since
        if word.text in ("כי", ":") and place is Place.MAIN:
            frame.has_main = False  # what came before only introduces the rule: "it was held that"
        after_even = previous.role in (Role.EVEN, Role.CONCESSION)
        if word.role is Role.STOP or (place is Place.MAIN and _opens_statement(word, previous)):
            place, frame = Place.CONDITION if is_condition else Place.MAIN, Frame(limited=is_condition)
            self._unasserted, self._last = None, ""
        elif word.role is Role.CONCESSION or (after_even and (is_condition or word.lead == "ש")):
            place = Place.CONCESSION
        elif is_condition or word.role is Role.EXCEPTION:
            place = Place.CONDITION
            frame.limited |= is_condition and (frame.denies or not frame.has_exception)
        elif word.text == ",":
            # The main clause resumes after a concession, and after a condition that opened the sentence.
            place = Place.MAIN if place is Place.CONCESSION or not frame.has_main else place
            self._unasserted = None if (self._unasserted or 0) >= NEAR else self._unasserted
        elif word.role is not Role.CLAUSE and not (word.lead.startswith("ו") and (word.role or word.axis)):
            return
        self._clause, self._denial = Clause(place, frame), None

    def _denial_runs_through(self, word: Word) -> bool:
        """As it does through the comma of "is not, in itself, a ground" and the "when" of "not on the day when"."""
        if self._denial is None:
            return False
        if word.text == ",":
            return not self._denial.subjects and self._clause.place is Place.MAIN
        return word.role is Role.CONDITION and word.text.startswith("ש") and len(self._denial.subjects) <= 1

    def _resume_denial(self) -> None:
        """In `אין בשיהוי כדי לפטור`, "there is nothing in delay to exempt", what is denied comes after `כדי`."""
        if self.denials and self.denials[-1].clause is self._clause and not self.denials[-1].is_local:
            self._denial = self.denials[-1]
            self._denial.subjects.clear()

    def _use(self, concept: str) -> None:
        clause, denial, self._last = self._clause, self._denial, concept
        clause.frame.has_main |= clause.place is Place.MAIN
        if self._unasserted is not None:
            self._unasserted += 1
        elif not denial:
            self.uses[concept].append(clause)
            return
        self.uses[concept].append(Clause(clause.place, clause.frame, negative=True))
        if denial:
            denial.subjects.append(concept)
            self._denial = denial if len(denial.subjects) < denial.reach else None

    def _take_side(self, word: Word) -> None:
        """Record one of a pair of opposites: "exempt" denies what "liable" affirms."""
        clause, frame = self._clause, self._clause.frame
        denied = self._denial is not None and len(self._denial.subjects) < (1 if self._denial.is_local else NEAR)
        negative = word.affirms == denied
        self.uses[word.axis].append(Clause(clause.place, frame, negative or self._unasserted is not None))
        if word.axis == FREQUENCY:
            frame.rare |= denied if word.affirms else frame.relents or not (frame.has_exception or frame.denies)
        elif negative and not denied:
            frame.denies |= clause.place is Place.MAIN
            self._denial = self._denial or (None if word.role else Denial(clause, NEAR))
        if negative and self._unasserted is None:
            self.denials.append(Denial(clause, NEAR, is_opposite=True, subjects=[word.axis]))

    def _apply_role(self, word: Word, previous: Word) -> None:
        clause, frame = self._clause, self._clause.frame
        if word.role in (Role.NEGATION, Role.WITHOUT):
            self._deny(word, previous)
        elif word.role in (Role.HINDRANCE, Role.LACK):
            # It answers the other text's "not", but is too weak to accuse it. After a "not", the two cancel out.
            reach = _REACH if word.role is Role.HINDRANCE else 1
            if self._denial:
                self._cancel_denial(self._denial)
            else:
                self._denial = Denial(clause, reach)
        elif word.role is Role.EXCEPTION:
            frame.relents, frame.has_exception = frame.denies, True
        elif word.role in (Role.LIMIT, Role.SEQUENCE):
            frame.limited = True
            if word.role is Role.SEQUENCE:
                frame.relents |= frame.denies and clause.negative
            elif clause.place is not Place.CONDITION:  # there it limits the condition, and not the denial
                frame.relents |= frame.denies and not clause.negative
        elif word.role is Role.UNASSERTED:
            self._unasserted = 0

    def _cancel_denial(self, denial: Denial) -> None:
        """What follows "is not exempt from" or "does not preclude" is affirmed."""
        denial.is_local = True
        self._clause, self._denial = Clause(self._clause.place, self._clause.frame), None

    def _deny(self, word: Word, previous: Word) -> None:
        clause, frame = self._clause, self._clause.frame
        is_local = word.role is Role.WITHOUT or (word.lead == "ש" and bool(previous.concept))
        if is_local and previous.role is Role.EVEN:
            clause = self._clause = Clause(Place.CONCESSION, frame)
        # In "not ... when there is a way *that does no harm*", the second "not" only describes the way.
        describes_condition = clause.place is Place.CONDITION and is_local and word.role is Role.NEGATION
        may_relent = clause.place is not Place.CONCESSION and (is_local or clause.place is Place.CONDITION)
        frame.relents |= frame.denies and may_relent and not describes_condition
        if not is_local:
            clause.negative = True
            frame.denies |= clause.place is Place.MAIN
        reach = 1 if word.role is Role.WITHOUT else NEAR if is_local else _REACH
        self._denial = Denial(clause, reach, is_local, self._last, is_contrast=word.lead == "ו")
        if self._unasserted is None:
            self.denials.append(self._denial)


def _opens_statement(word: Word, previous: Word) -> bool:
    """As ", and the seller pays" and ", and the further it is, the more" do. Not ", and only if"."""
    is_plain = word.lead == "ו" and bool(word.concept) and not word.role
    return previous.text == "," and (
        is_plain or word.text in ("וככל", "ואם", "וכאשר")
    )  # "and as", "and if", "and when"
