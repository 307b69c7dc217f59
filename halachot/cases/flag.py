"""A case in one word, and the reason in a sentence. Sentences are translated by whoever shows them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from citations.errors import gettext_noop
from citations.parsing import format_key
from citations.terms import Outcome, Treatment
from halachot.policy.weighing import Weight
from halachot.terms import Effect


class FlagKind(StrEnum):
    OVERRULED = "overruled"
    DOUBTED = "doubted"
    FOLLOWED = "followed"
    UNKNOWN = "unknown"


LABELS = {
    FlagKind.OVERRULED: gettext_noop("Overruled"),
    FlagKind.DOUBTED: gettext_noop("Doubted"),
    FlagKind.FOLLOWED: gettext_noop("Followed by later rulings"),
    FlagKind.UNKNOWN: gettext_noop("Too little is known"),
}
GRAVEST_FIRST = (Treatment.OVERRULED, Treatment.CRITICIZED, Treatment.QUESTIONED, Treatment.DISTINGUISHED)

_TO_BE_READ = gettext_noop("In doubt until read")
_OVERRULED = gettext_noop("A rule of this case was overruled in %(by)s.")
_REPORTED = gettext_noop("A rule of this case was overruled, according to %(by)s.")
_REPORTED_CASE = gettext_noop("A rule of this case was overruled in %(authority)s, according to %(by)s.")
_REPORTED_STATUTE = gettext_noop("A rule of this case was overruled by legislation, according to %(by)s.")
_POSSIBLY_OVERRULED = gettext_noop("The ruling, or one of its rules, may have been overruled: see %(by)s.")
_POSSIBLY_REVERSED = gettext_noop("The ruling may have been reversed on appeal: see %(by)s.")
_REVERSED_ONE = gettext_noop("One of the decisions in this docket, and not all of them, was reversed in %(by)s.")
_NO_POWER = gettext_noop("%(by)s departs from it, but has no power to overrule it.")
_UNCERTAIN = gettext_noop("There may be a negative treatment in %(by)s.")
_UNREAD = gettext_noop("No negative is known, but its discussion in %(by)s has no recognised verdict.")
_FOLLOWED = gettext_noop("Independent rulings follow it, and the library knows of nothing against it.")
_UNKNOWN = gettext_noop("The library knows of nothing against it, but too few independent rulings follow it.")
_TREATED: dict[str, str] = {
    Treatment.DISTINGUISHED: gettext_noop("It was distinguished in %(by)s."),
    Treatment.QUESTIONED: gettext_noop("It was questioned in %(by)s."),
    Treatment.CRITICIZED: gettext_noop("It was criticized in %(by)s."),
}
HISTORY: dict[str, str] = {
    Outcome.REVERSED: gettext_noop("The ruling was reversed in %(by)s."),
    Outcome.PARTLY_REVERSED: gettext_noop("The ruling was partly reversed in %(by)s."),
    Outcome.REMANDED: gettext_noop("The case was remanded in %(by)s."),
    Outcome.FURTHER_HEARING: gettext_noop("A further hearing was ordered in %(by)s."),
    Outcome.UNREAD: gettext_noop("The ruling may have been reviewed in %(by)s, whose result was not recognised."),
}


@dataclass(frozen=True, slots=True)
class Flag:
    kind: FlagKind
    sentence: str
    values: dict[str, str] = field(default_factory=dict)

    @property
    def label(self) -> str:
        """An unread discussion is doubt, but no court is known to have doubted the case."""
        return _TO_BE_READ if self.sentence == _UNREAD else LABELS[self.kind]

    def reason(self, gettext: Callable[[str], str], wrap: Callable[[str], str] = str) -> str:
        """`wrap` lets a page isolate the direction of each citation."""
        return gettext(self.sentence) % {name: wrap(value) for name, value in self.values.items()}


def flag_of(weights: Iterable[Weight], followers: int, needed: int, partly_stands: bool = False) -> Flag:
    """`followers` are independent sources. As for a halacha, no number of them outweighs a negative.

    `partly_stands` says that an appeal touched some of its stored decisions and left others.
    """
    worst = min((weight for weight in weights if weight.against), key=gravity, default=None)
    if worst is None:
        return Flag(FlagKind.FOLLOWED, _FOLLOWED) if followers >= needed else Flag(FlagKind.UNKNOWN, _UNKNOWN)
    values = {"by": format_key(worst.evidence.source.key), "authority": format_key(worst.evidence.overruled_by)}
    if worst.overrules and worst.evidence.outcome and partly_stands:
        return Flag(FlagKind.OVERRULED, _REVERSED_ONE, values)
    return Flag(FlagKind.OVERRULED if worst.overrules else FlagKind.DOUBTED, _sentence(worst), values)


def gravity(weight: Weight) -> tuple[int, ...]:
    """The gravest sorts first: an overruling itself before a report of it, and otherwise the latest."""
    evidence = weight.evidence
    is_negative = weight.against and weight.effect != Effect.UNREAD
    rank = GRAVEST_FIRST.index(Treatment(weight.treatment)) if is_negative else len(GRAVEST_FIRST)
    is_reversal = weight.overrules and bool(evidence.outcome)
    is_report = weight.overrules and evidence.reported
    day = (evidence.source.date or date.min).toordinal()
    certain = weight.effect == Effect.NEGATIVE
    return not weight.against, rank, not certain, not is_reversal, is_report, -day, evidence.citation_id


def _sentence(worst: Weight) -> str:
    evidence = worst.evidence
    if evidence.outcome and not evidence.confirmed:
        is_doubtful = evidence.outcome == Outcome.REVERSED and not worst.overrules
        return _POSSIBLY_REVERSED if is_doubtful else HISTORY.get(evidence.outcome, _UNCERTAIN)
    if worst.effect == Effect.UNREAD:
        return _UNREAD
    if worst.effect == Effect.UNCERTAIN:
        return _POSSIBLY_OVERRULED if worst.treatment == Treatment.OVERRULED else _UNCERTAIN
    if not worst.overrules:
        return _NO_POWER if worst.reason == "no_power" else _TREATED[worst.treatment]
    if not evidence.reported:
        return _OVERRULED
    if "|" in evidence.overruled_by:
        return _REPORTED_CASE
    return _REPORTED_STATUTE if evidence.overruled_by else _REPORTED
