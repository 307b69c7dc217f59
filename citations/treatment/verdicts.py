"""Weighs the cues about one mention into a negative treatment, or none."""

import re
from collections import Counter
from typing import NamedTuple

from citations.terms import Treatment
from citations.treatment.cues import UPHELD, Cue, Strength
from citations.treatment.discussion import Evidence

_GRAVEST_FIRST = [Treatment.OVERRULED, Treatment.CRITICIZED, Treatment.QUESTIONED, Treatment.DISTINGUISHED]
_ENOUGH_HINTS = 2
_AMENDMENT = re.compile(r"""תיקון\s*\(?(?:מס(?:['׳.]|פר)\s*)?(\d{1,3})(?!\d)""")
_STATUTE_REACH = 8  # words


class Verdict(NamedTuple):
    treatment: Treatment
    cue: Cue
    doubtful: bool


def weigh(evidence: Evidence) -> Verdict | None:
    negatives = [cue for cue in evidence.cues if cue.stance in _GRAVEST_FIRST and not _is_answered(cue, evidence)]
    hints = _apart([cue for cue in negatives if cue.strength is Strength.HINT])
    firm = [cue for cue in negatives if cue.strength > Strength.HINT]
    powerless = any(cue.kind == "powerless" for cue in evidence.cues)
    if firm:
        cue = min(
            firm,
            key=lambda cue: (cue.stance != "overruled", -cue.strength, _GRAVEST_FIRST.index(Treatment(cue.stance))),
        )
        treatment, doubtful = Treatment(cue.stance), cue.strength < Strength.SURE
    elif len(hints) >= _ENOUGH_HINTS and not evidence.overrules and not any(c.stance == UPHELD for c in evidence.cues):
        stance = Counter(cue.stance for cue in hints).most_common(1)[0][0]
        cue = next(cue for cue in hints if cue.stance == stance)
        treatment, doubtful = Treatment(stance), True
    else:
        return None
    if treatment is Treatment.OVERRULED:
        if powerless and cue.kind != "reported":
            return Verdict(Treatment.CRITICIZED, cue, doubtful)
        # A ruling that both cancels a rule and stands by it may be speaking of two rules.
        doubtful |= any(other.kind == "stands" for other in evidence.cues)
    elif treatment is Treatment.CRITICIZED and not powerless and any(hint.stance == "overruled" for hint in hints):
        return Verdict(Treatment.OVERRULED, cue, True)
    return Verdict(treatment, cue, doubtful)


def overruled_by(text: str, verdict: Verdict, evidence: Evidence) -> str:
    """Who is said to have overruled: a key, "statute", "statute:<amendment>", or nobody."""
    if evidence.overruling and evidence.overruling.key:
        return evidence.overruling.key
    run, found = verdict.cue.run, verdict.cue.found
    near = run.words[max(0, found.start - 2 * _STATUTE_REACH) : found.end + _STATUTE_REACH]
    if verdict.cue.kind == "sure" or not any("statute" in each.classes for each in near):
        return ""
    amendment = _AMENDMENT.search(text, run.spans[0][0], run.spans[-1][1] + 12)
    return f"statute:{amendment[1]}" if amendment else "statute"


def _is_answered(cue: Cue, evidence: Evidence) -> bool:
    """Whether the forum goes on to reject the objection that it has just raised."""
    answer = "applies" if cue.stance == "distinguished" else "stands"
    if cue.strength is Strength.SURE and cue.stance != "questioned":
        return False
    return any(other.kind == answer and other.span[1] >= cue.span[1] for other in evidence.cues)


def _apart(cues: list[Cue]) -> list[Cue]:
    """Without repeats of a phrase, and without cues that share their words."""
    kept: list[Cue] = []
    for cue in cues:
        start, end = cue.run.span(cue.found)
        if not any(
            other.found.phrase is cue.found.phrase or (other.span[0] < end and start < other.span[1]) for other in kept
        ):
            kept.append(cue)
    return kept
