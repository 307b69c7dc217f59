"""The cues of one sentence: the words that take a stand, once negation and conditions are allowed for."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import pairwise

from citations import vocabulary
from citations.document.runs import Run, is_in_stated_rule
from citations.text.phrases import Found, Phrasebook, has_class
from citations.treatment.grammar import names_overruler, object_of, subject_of
from citations.treatment.references import Pointer, Reference, is_beside_act

UPHELD = "upheld"
FAINT_SUPPORT = ("leaning", "warmth", "holding", "agreed")  # lists that decide nothing by themselves
_OPPOSITES = {"stands": "questioned", "adopted": "criticized", "applies": "distinguished", "warmth": "distinguished"}
_GUARD_REACH = 9  # words
_SLACK = {"distinguished": 3, "questioned": 2, UPHELD: 1}  # words that may part a verb from its object


class Strength(IntEnum):
    NONE = 0
    TRACE = 1
    HINT = 2
    LIKELY = 3
    SURE = 4


_STRENGTHS = {
    "traces": Strength.TRACE,
    "hints": Strength.HINT,
    "replies": Strength.HINT,
    "contrasts": Strength.HINT,
    "likely": Strength.LIKELY,
}


@dataclass(slots=True)
class Cue:
    stance: str  # a negative treatment, "upheld" or "guards"
    kind: str  # its list in cues.toml
    strength: Strength
    run: Run
    found: Found
    reference: Reference | None
    is_own: bool = True  # the forum's words, and not its account of another's

    @property
    def span(self) -> tuple[int, int]:
        """The cue's words with what they are said of."""
        first, last = self.found.start, self.found.end
        if self.reference and max(self.reference.start - last, first - self.reference.end) < 6:
            first, last = min(first, self.reference.start), max(last, self.reference.end)
        return self.run.spans[first][0], self.run.spans[last - 1][1]

    @property
    def offset(self) -> int:
        return self.run.spans[self.found.start][0]

    @property
    def is_negative(self) -> bool:
        return self.stance not in (UPHELD, "guards")

    @property
    def is_attack(self) -> bool:
        """Whether the words are negative in themselves, even if the forum denies them."""
        return self.found.phrase.label.split()[0] not in (UPHELD, "guards")

    @property
    def holds_citation(self) -> bool:
        return any(at in self.run.cited for at in range(self.found.start, self.found.end))

    @property
    def is_of_citation(self) -> bool:
        return self.reference is not None and self.reference.pointer is Pointer.CITATION

    def weaken(self) -> None:
        self.strength = Strength(max(self.strength - 1, 0))


def find_cues(run: Run) -> list[Cue]:
    matches = run.find(_phrases())
    although = {found.start for found in matches if found.phrase.label == "guards conceded"}
    guards = [
        found
        for found in matches
        if found.phrase.label.startswith("guards")
        and not (found.phrase.label == "guards supposed" and found.start in although)
    ]
    cues = []
    for found in matches:
        stance, kind = found.phrase.label.split()
        if stance == "guards" and kind != "powerless":
            continue
        if is_in_stated_rule(run, found.start) and not names_overruler(run, found.end):
            continue
        if stance == UPHELD and has_class("other_holdings", run.words):
            continue
        if kind == "own":
            if not has_class("we", run.words, 0, found.end + 1):
                continue
            kind = "sure"
        cue = Cue(stance, kind, _STRENGTHS.get(kind, Strength.SURE), run, found, None)
        if (found.phrase.of_subject or found.phrase.of_object) and not _aim(cue):
            continue
        if stance == "guards" or _survives(cue, guards):
            cues.append(cue)
    return [cue for n, cue in enumerate(cues) if not any(_swallows(other, cue) for other in cues[max(0, n - 20) : n])]


def _aim(cue: Cue) -> bool:
    """Finds what the cue is said of. Returns whether the cue is worth keeping."""
    run, found = cue.run, cue.found
    slack = _SLACK.get(cue.stance, 0) if found.object_at == found.end else 0
    cue.reference = subject_of(run, found) if found.phrase.of_subject else object_of(run, found, slack)
    if cue.reference is None:
        # Strong words whose grammar cannot be followed still hint, as long as they are more than one word.
        is_strong = cue.is_negative and cue.stance != "distinguished" and cue.strength > Strength.HINT
        is_telling = is_strong and found.end - found.start > 1 and run.words[found.end - 1].text != "את"
        cue.strength = Strength.HINT
        return is_telling and not has_class("matter", run.words, 0, found.end + 3) and not is_beside_act(run, found)
    if cue.stance == "overruled" and found.phrase.of_object and _is_place(run, cue.reference, found):
        cue.reference, cue.kind = Reference(Pointer.PRECEDENT, found.end, found.end), "reported"
    if (cue.reference.loose or cue.reference.pointer is Pointer.VAGUE) and cue.stance != UPHELD:
        cue.weaken()
    return True


def _is_place(run: Run, reference: Reference, found: Found) -> bool:
    """Whether a citation says only where it was done: "in X it was decided to depart from it"."""
    return reference.start < found.start and "ב§" in run.words[reference.start].forms


def _survives(cue: Cue, guards: list[Found]) -> bool:
    """Applies what stands before the cue. A negative that is denied becomes a cue that upholds the case."""
    words, start = cue.run.words, cue.found.start
    kinds = {guard.phrase.label.split()[1] for guard in guards if _reaches(cue, guard)}
    before = [
        each
        for each in words[max(0, start - 3) : start]
        if each.text == "," or not (each.is_filler or each.text in ("היה", "היתה"))
    ][-1:]
    negated = any("not" in each.classes for each in before)
    if cue.reference and cue.found.phrase.of_subject and 0 < cue.reference.start < start:
        negated |= "not" in words[cue.reference.start - 1].classes
    negated |= cue.stance != "distinguished" and _skips_negation(cue)
    if cue.strength is Strength.TRACE or cue.kind in ("leaning", "holding"):
        return True
    if cue.stance == UPHELD and cue.found.phrase.of_subject and "denied" in kinds and not negated:
        return _turn_against(cue)
    if "supposed" in kinds and not (cue.stance == "questioned" and cue.strength <= Strength.HINT):
        return False
    if cue.stance == UPHELD and not cue.reference and (not before or before[0].text != ","):
        negated |= any("not" in each.classes for each in words[max(0, start - 3) : start])
    if negated or "refused" in kinds:
        if cue.stance == UPHELD or cue.strength <= Strength.HINT:
            return False
        cue.kind = "applies" if cue.stance == "distinguished" else "stands"
        cue.stance = UPHELD
    elif "conceded" in kinds and cue.stance == "distinguished":
        cue.strength = min(cue.strength, Strength.HINT)
    elif "hedged" in kinds and cue.stance != UPHELD and cue.strength > Strength.HINT:
        cue.strength = min(cue.strength, Strength.LIKELY)
        cue.stance = cue.stance if cue.stance == "distinguished" else "questioned"
    return True


def _skips_negation(cue: Cue) -> bool:
    """Whether "not" stands in a gap of the phrase, just before its last words: "the amendment did not cancel"."""
    found = cue.found
    return any(
        "isnt" in each.classes and all(step.slot.firsts.isdisjoint(each.forms) for step in found.phrase.steps)
        for each in cue.run.words[max(found.start + 1, found.end - 3) : found.end - 1]
    )


def _turn_against(cue: Cue) -> bool:
    """Approval that is denied is a negative: "I do not think that X applies"."""
    if cue.reference is None or cue.reference.pointer is Pointer.VAGUE:
        return False
    cue.stance = _OPPOSITES[cue.kind]
    cue.kind, cue.strength = "likely", Strength.HINT if cue.reference.loose else Strength.LIKELY
    return True


def _reaches(cue: Cue, guard: Found) -> bool:
    start = cue.found.start
    if guard.start >= start or guard.end > start + ("supposed" in guard.phrase.label):
        return False
    if cue.reference and cue.reference.end <= guard.start and cue.found.phrase.of_subject and _is_apposed(cue):
        return False
    if cue.reference and cue.reference.start < start:
        start = max(cue.reference.start, guard.end)
    between = cue.run.words[guard.end : cue.found.start + 1]
    if start - guard.end > _GUARD_REACH or any(each.is_break or "therefore" in each.classes for each in between):
        return False
    # A comma ends a condition, and ", and" ends a refusal too.
    after_commas = [following for each, following in pairwise(between) if each.text == ","]
    if "supposed" in guard.phrase.label:
        return all(each.is_filler or "that" in each.classes for each in after_commas[:1])
    return not any(each.text.startswith("ו") for each in after_commas) and not between[-1].text.startswith("ו")


def _is_apposed(cue: Cue) -> bool:
    """Whether the cue closes a relative clause, so that a guard since its subject belongs to that clause."""
    run, found = cue.run, cue.found
    is_set_off = any(each.text == "," for each in run.words[max(0, found.start - 2) : found.start])
    return is_set_off or is_in_stated_rule(run, found.start)


def _swallows(longer: Cue, cue: Cue) -> bool:
    """Whether another cue has the same words and says more: "does not apply any more" over "does not apply"."""
    a, b = longer.found, cue.found
    if longer is cue or not (a.start <= b.start and b.end <= a.end) or (a.start, a.end) == (b.start, b.end):
        return False
    return (
        longer.stance != "guards"
        and longer.kind not in FAINT_SUPPORT
        and longer.strength >= cue.strength
        and a.end - a.start <= b.end - b.start + 6
    )


@cache
def _phrases() -> Phrasebook:
    cues = vocabulary.load("cues")
    return Phrasebook({f"{stance} {kind}": listed for stance in cues for kind, listed in cues[stance].items()})
