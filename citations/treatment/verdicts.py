"""Weighs the cues about one mention into a negative treatment, or none."""

import re
from collections import Counter
from typing import NamedTuple

from citations.document import Document
from citations.terms import Treatment
from citations.text.phrases import class_end, has_class
from citations.treatment.cues import FAINT_SUPPORT, UPHELD, Cue, Strength
from citations.treatment.discussion import Evidence
from citations.treatment.references import Pointer, reference_at

_GRAVEST_FIRST = [Treatment.OVERRULED, Treatment.CRITICIZED, Treatment.QUESTIONED, Treatment.DISTINGUISHED]
_POINTS = 3
_POINTS_FOR_LEANING = 2  # more are needed where the forum also leans on the case
_POINTS_OF_BLAME = 4  # hints other than of distinguishing, which outweigh words of adoption
_MOST_TRACES = 4
_SHORT_DISCUSSION = 40  # words; a longer one holds some hints by chance
_WORDS_A_POINT = 15
_MOST_BY_CHANCE = 3
_POINTS_OF_OVERRULING = {Treatment.CRITICIZED: 2, Treatment.DISTINGUISHED: 3, Treatment.QUESTIONED: 5}
_AMENDMENT = re.compile(r"""תיקון\s*\(?(?:מס(?:['׳.]|פר)\s*)?(\d{1,3})(?!\d)""")
_ORDER_REACH = 20  # characters
_STATUTE_REACH = 8  # words


class Verdict(NamedTuple):
    treatment: Treatment
    cue: Cue
    doubtful: bool


def weigh(evidence: Evidence) -> Verdict | None:
    firm = [cue for cue in _negatives(evidence) if cue.strength > Strength.HINT]
    faint = _faint(evidence)
    points: Counter[str] = Counter()
    for cue in faint:
        points[cue.stance] += cue.strength
    if ordered := next((cue for cue in firm + faint if _is_ordered(cue, faint)), None):
        cue = ordered
        verdict = Verdict(Treatment.OVERRULED, cue, False)
    elif firm:
        cue = min(firm, key=_rank)
        verdict = Verdict(Treatment(cue.stance), cue, not _is_certain(cue, firm, faint))
    elif faint and _surplus(faint, evidence) >= 0:
        cue = max(faint, key=lambda cue: (cue.strength, points[cue.stance] + (cue.stance != "distinguished")))
        is_thin = cue.stance == "overruled" and points[cue.stance] < _POINTS + _by_chance(evidence) // 2
        verdict = Verdict(Treatment.QUESTIONED if is_thin else Treatment(cue.stance), cue, True)
    else:
        return None
    powerless = any(cue.kind == "powerless" for cue in evidence.cues)
    if verdict.treatment is Treatment.OVERRULED:
        if powerless and cue.kind != "reported":
            return verdict._replace(treatment=Treatment.CRITICIZED)
        # A ruling that both cancels a rule and stands by it may be speaking of two rules.
        return verdict._replace(doubtful=verdict.doubtful or any(other.kind == "stands" for other in evidence.cues))
    needed = _POINTS_OF_OVERRULING[verdict.treatment]
    if (
        not powerless
        and points["overruled"] >= needed + _by_chance(evidence) // 2
        and points["overruled"] > points["questioned"]
        and any(c.stance == "overruled" and c.strength is Strength.HINT for c in faint)
    ):
        return Verdict(Treatment.OVERRULED, cue, True)
    return verdict


def _is_certain(cue: Cue, firm: list[Cue], faint: list[Cue]) -> bool:
    """One sure cue is; so is a likely overruling, when other words say the same or lay down the new rule."""
    if cue.strength is Strength.SURE or cue.stance != "overruled":
        return cue.strength is Strength.SURE
    alike = _apart([other for other in firm if other.stance == cue.stance and other.reference])
    if len(alike) > 1 and any(c.kind == "sure" for c in alike) and any(c.is_of_citation for c in alike):
        return True
    of_precedent = cue.reference is not None and cue.reference.pointer is Pointer.PRECEDENT
    if cue.kind == "sure" and of_precedent and any(c.stance == "criticized" for c in firm + faint if c.kind == "sure"):
        return True  # "a mistake was made. The rule is cancelled."
    is_act = cue.found.phrase.of_object and (cue.kind == "sure" or cue.is_of_citation)
    if is_act and has_class("henceforth", cue.run.words, cue.found.end):
        return True
    later = [other for other in faint if other.strength is Strength.HINT and other.offset >= cue.span[1]]
    return is_act and any(has_class("henceforth", c.run.words, c.found.start, c.found.end) for c in later)


def _is_ordered(cue: Cue, faint: list[Cue]) -> bool:
    """Whether "and so we order" comes straight after a call to cancel the rule."""
    if cue.stance != "overruled" or cue.kind not in ("sure", "likely"):
        return False
    is_plain = cue.found.phrase.of_object and cue.is_of_citation and cue.strength > Strength.HINT
    return (is_plain or _is_high_time(cue)) and any(
        0 <= other.offset - cue.span[1] <= _ORDER_REACH and class_end("so_ordered", other.run.words, other.found.start)
        for other in faint
    )


def _is_high_time(cue: Cue) -> bool:
    """Whether "it is time to cancel it" is said of a rule that opens the sentence, with nothing else to cancel."""
    words, found, subject = cue.run.words, cue.found, reference_at(cue.run, 0)
    return (
        subject is not None
        and subject.pointer in (Pointer.CITATION, Pointer.PRECEDENT)
        and has_class("high_time", words, found.start, found.end)
        and not any(has_class(name, words, subject.end, found.start) for name in ("act", "matter", "decision"))
    )


def _rank(cue: Cue) -> tuple[bool, int, int]:
    return cue.stance != "overruled", -cue.strength, _GRAVEST_FIRST.index(Treatment(cue.stance))


def _surplus(faint: list[Cue], evidence: Evidence) -> int:
    """By how many points the hints and traces pass what it takes to suspect a negative."""
    upholding = [cue for cue in evidence.cues if cue.stance == UPHELD and cue.kind not in ("holding", "agreed")]
    upheld_to = max((cue.span[1] for cue in upholding if cue.kind not in FAINT_SUPPORT), default=0)
    blame = sum(cue.strength for cue in faint if cue.strength is Strength.HINT and cue.stance != "distinguished")
    if blame >= _POINTS_OF_BLAME and not any(cue.kind == "stands" and cue.span[1] == upheld_to for cue in upholding):
        upheld_to, upholding = 0, upholding[:1]  # "so shall we rule" then speaks of the new rule
    faint = [cue for cue in faint if cue.span[0] >= upheld_to]
    rebuts = any(cue.kind == "applies" for cue in upholding)
    turns_again = not rebuts and any("but" in cue.run.words[cue.found.start].classes for cue in faint)
    if turns_again:
        upholding = [cue for cue in upholding if cue.span[1] > upheld_to]  # the rest was a concession
    if evidence.overrules or (upheld_to and not turns_again) or not any(cue.is_own for cue in faint):
        return -_POINTS
    hints = [cue for cue in faint if cue.strength is Strength.HINT]
    traces = [cue for cue in faint if cue.strength is Strength.TRACE]
    if len(hints) == 1 and hints[0].stance != "distinguished":
        # Traces of distinguishing are everywhere, and say little for a hint of another kind.
        traces = traces[:1] + [cue for cue in traces[1:] if cue.stance != "distinguished"]
    by_chance = _by_chance(evidence)
    replies = any(cue.is_own and (evidence.argued or cue.stance == "distinguished") for cue in hints)
    if replies and (evidence.argued or evidence.is_partys) and not evidence.attacked:
        by_chance = min(by_chance - 1, _MOST_BY_CHANCE)
    points = Strength.HINT * len(hints) + min(len(traces), _MOST_TRACES)
    return points - (_POINTS + (not hints) + by_chance + _POINTS_FOR_LEANING * len(_apart(upholding)))


def _by_chance(evidence: Evidence) -> int:
    return max(0, evidence.words - _SHORT_DISCUSSION) // _WORDS_A_POINT


def suspicion(evidence: Evidence) -> Cue | None:
    """A hint that falls just short of a negative, or is said of the case itself: enough to withhold a positive."""
    faint = _faint(evidence)
    if not faint:
        return None
    is_enough = faint[0].strength is Strength.HINT or (len(faint) > 2 and not _is_stated_as_law(evidence))
    if is_enough and _surplus(faint, evidence) >= -1:
        return faint[0]
    return next((cue for cue in faint if cue.strength is Strength.HINT and _is_aimed(cue)), None)


def _is_aimed(cue: Cue) -> bool:
    return cue.holds_citation or (cue.reference is not None and cue.stance != "distinguished")


def _faint(evidence: Evidence) -> list[Cue]:
    faint = [cue for cue in _negatives(evidence) if cue.strength <= Strength.HINT]
    return _apart(faint + evidence.earlier_hints) if faint else []


def _negatives(evidence: Evidence) -> list[Cue]:
    negatives = [cue for cue in evidence.cues if cue.stance in _GRAVEST_FIRST and not _is_answered(cue, evidence)]
    if not evidence.is_partys or evidence.attacked:
        negatives = [cue for cue in negatives if cue.kind != "replies"]
    if _is_stated_as_law(evidence):
        negatives = [cue for cue in negatives if cue.kind != "contrasts"]
    if evidence.overrules:  # "that rule" is then the one that this case did away with
        return [cue for cue in negatives if cue.is_of_citation or (cue.stance, cue.kind) == ("distinguished", "sure")]
    return negatives


def _is_stated_as_law(evidence: Evidence) -> bool:
    return not evidence.argued and any(cue.kind in ("holding", "leaning") for cue in evidence.cues)


def overruled_by(document: Document, verdict: Verdict, evidence: Evidence) -> str:
    """Who is said to have overruled: a key, "statute", "statute:<amendment>", or nobody."""
    if evidence.overruling and evidence.overruling.key:
        return evidence.overruling.key
    run, found = verdict.cue.run, verdict.cue.found
    near = run.words[max(0, found.start - 2 * _STATUTE_REACH) : found.end + _STATUTE_REACH]
    if verdict.cue.kind == "sure" or not any("statute" in each.classes for each in near):
        return ""
    amendment = _AMENDMENT.search(document.plain_text(run.spans[0][0], run.spans[-1][1] + 12))
    return f"statute:{amendment[1]}" if amendment else "statute"


def _is_answered(cue: Cue, evidence: Evidence) -> bool:
    """Whether the forum goes on to reject the objection that it has just raised."""
    answer = "applies" if cue.stance == "distinguished" else "stands"
    if (
        cue.strength >= (Strength.LIKELY if cue.stance == "criticized" else Strength.SURE)
        and cue.stance != "questioned"
    ):
        return False
    answers = {answer}
    if cue.strength is Strength.LIKELY and cue.stance == "overruled":
        answers |= {"adopted", "applies"}
    return any(other.kind in answers and other.span[1] >= cue.span[1] for other in evidence.cues)


def _apart(cues: list[Cue]) -> list[Cue]:
    """Without repeats of a phrase, and without cues that share their words."""
    kept: list[Cue] = []
    for cue in sorted(cues, key=lambda cue: -cue.strength):
        if not any(
            other.found.phrase is cue.found.phrase
            or (other.run is cue.run and other.found.start < cue.found.end and cue.found.start < other.found.end)
            for other in kept
        ):
            kept.append(cue)
    return kept
