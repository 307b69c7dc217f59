"""What each link does to its halacha, and why."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from citations.parsing import level_of
from citations.terms import NEGATIVE, POSITIVE, Level, Outcome, Resolution, Treatment, Unread, Voice
from halachot.policy.facts import LinkEvidence, Ruling, Thresholds
from halachot.terms import AGAINST, Correction, Effect


@dataclass(slots=True)
class Weight:
    evidence: LinkEvidence
    treatment: str  # after corrections and the forum's power
    effect: Effect
    reason: str

    @property
    def against(self) -> bool:
        return self.effect in AGAINST

    @property
    def overrules(self) -> bool:
        return self.effect == Effect.NEGATIVE and self.treatment == Treatment.OVERRULED


def weigh_all(evidence: Iterable[LinkEvidence], cited: Ruling, thresholds: Thresholds) -> list[Weight]:
    """Oldest first. Of the rulings of one litigation, the earliest is the one that counts."""
    ordered = sorted(evidence, key=lambda e: (e.source.date or date.max, e.source.key, e.source.id, e.citation_id))
    weights = [weigh(one, cited, thresholds) for one in ordered]
    first: dict[str, int] = {}
    for weight in weights:
        source = weight.evidence.source
        if weight.effect == Effect.COUNTS and first.setdefault(source.litigation, source.id) != source.id:
            weight.effect, weight.reason = Effect.NONE, "same_source"
    _drop_answered(weights)
    return weights


def _drop_answered(weights: list[Weight]) -> None:
    """Only here is it known that two passages of a ruling are about the same rule.

    The forum's verdict on the rule answers whoever raised or reported it. Nothing but an overruling answers the
    forum's own unread words, since it may praise a rule in one place and drop it in another. For the same
    reason, a paragraph that touches on the rule is not answered by a verdict that came before it.
    """
    with_unread = {weight.evidence.source.id for weight in weights if weight.effect == Effect.UNREAD}
    weights = [weight for weight in weights if weight.evidence.source.id in with_unread]
    verdicts = [weight.evidence for weight in weights if _is_verdict(weight)]
    last_verdict = dict(sorted((verdict.source.id, verdict.start or 0) for verdict in verdicts))
    overruled = {weight.evidence.source.id for weight in weights if weight.overrules}
    for weight in weights:
        evidence, source_id = weight.evidence, weight.evidence.source.id
        if evidence.unread in (Unread.SPOKEN_OF, Unread.TURNED):
            is_decided = False
        elif evidence.touched:
            is_decided = last_verdict.get(source_id, 0) > (evidence.start or 0)
        else:
            is_decided = source_id in last_verdict
        if weight.effect == Effect.UNREAD and (is_decided or source_id in overruled):
            weight.effect, weight.reason = Effect.NONE, "answered"


def _is_verdict(weight: Weight) -> bool:
    evidence = weight.evidence
    if evidence.correction:
        return evidence.confirmed and weight.treatment != Treatment.MENTIONED
    if weight.treatment in POSITIVE:
        return not (_reading_objection(evidence) or evidence.may_be_misread)
    return weight.effect == Effect.NEGATIVE


def weigh(evidence: LinkEvidence, cited: Ruling, thresholds: Thresholds) -> Weight:
    treatment = evidence.corrected_treatment if evidence.confirmed else read_treatment(evidence)
    if evidence.correction == Correction.DISMISSED:
        return Weight(evidence, treatment, Effect.NONE, "dismissed")
    if treatment in NEGATIVE:
        if evidence.confirmed:
            return Weight(evidence, treatment, Effect.NEGATIVE, "confirmed")
        return _weigh_negative(evidence, treatment, cited)
    if evidence.unread and not evidence.confirmed:
        return Weight(evidence, treatment, Effect.UNREAD, f"unread_{evidence.unread}")
    objection = "" if evidence.confirmed else _reading_objection(evidence)
    if not objection and treatment not in POSITIVE:
        objection = "no_stance"
    objection = objection or _source_objection(evidence.source, cited, thresholds)
    if not objection and evidence.may_be_misread:
        objection = "ocr_unconfirmed"
    if not objection and evidence.former_law and not evidence.confirmed:
        objection = "former_law"
    if not objection and evidence.predates_amendment:
        objection = "before_amendment"
    if objection:
        return Weight(evidence, treatment, Effect.NONE, objection)
    return Weight(evidence, treatment, Effect.COUNTS, "adopts_own" if evidence.source.is_own else "adopts")


def read_treatment(evidence: LinkEvidence) -> str:
    """The treatment before any correction. The second reader can only make it worse."""
    if evidence.outcome:
        return Treatment.OVERRULED if evidence.outcome == Outcome.REVERSED else Treatment.QUESTIONED
    if not evidence.second_treatment:
        return evidence.treatment
    if evidence.second_treatment in NEGATIVE and evidence.treatment not in NEGATIVE:
        return evidence.second_treatment
    return Treatment.OVERRULED if evidence.second_treatment == Treatment.OVERRULED else evidence.treatment


def _weigh_negative(evidence: LinkEvidence, treatment: str, cited: Ruling) -> Weight:
    doubt, reason = _doubt(evidence, treatment, cited), evidence.outcome or "negative"
    if treatment == Treatment.OVERRULED and not evidence.outcome:
        power = has_power(evidence, cited)
        if power is None:
            doubt = doubt or "power_unknown"
        elif power or treatment != evidence.treatment:
            reason = "reported_overruling" if evidence.reported else "overruling"
        else:
            treatment, reason = Treatment.CRITICIZED, "no_power"
    return Weight(evidence, treatment, Effect.UNCERTAIN if doubt else Effect.NEGATIVE, doubt or reason)


def has_power(evidence: LinkEvidence, cited: Ruling) -> bool | None:
    """Whether whoever is said to have overruled could; None when the forums are not known."""
    level = evidence.source.level
    if evidence.reported:
        if "|" not in evidence.overruled_by:  # a statute, or a court that the report does not name
            return True
        level = level_of(evidence.overruled_by)
    return can_overrule(level, cited.level)


def can_overrule(level: int, cited_level: int) -> bool | None:
    """None when the forums are not known."""
    if level == Level.SUPREME:
        return True
    if Level.UNKNOWN in (level, cited_level):
        return None
    return level > cited_level


def _doubt(evidence: LinkEvidence, treatment: str, cited: Ruling) -> str:
    if evidence.resolution != Resolution.RESOLVED:
        return evidence.resolution
    if evidence.outcome and evidence.outcome != Outcome.REVERSED:
        return evidence.outcome
    if not evidence.matched:
        return "no_single_halacha"
    if not evidence.outcome and treatment != evidence.treatment:
        return "second_reader_negative"
    if evidence.doubtful:
        return "doubtful_wording"
    if evidence.may_be_misread:
        return "ocr_unconfirmed"
    return _standing_objection(evidence.source, cited)


def _reading_objection(evidence: LinkEvidence) -> str:
    if evidence.voice != Voice.COURT:
        return evidence.voice
    if evidence.compare:
        return "compare"
    if evidence.treatment not in POSITIVE:
        return "no_stance"
    if evidence.resolution != Resolution.RESOLVED:
        return evidence.resolution
    if not evidence.agrees:
        return "says_otherwise"
    return "second_reader_withheld" if evidence.second_treatment == Treatment.MENTIONED else ""


def _standing_objection(source: Ruling, cited: Ruling) -> str:
    """Why a ruling's word, for or against, cannot be taken as it stands."""
    if source.is_draft:
        return "draft"
    if source.is_unsettled:
        return "source_reversed"
    return "earlier" if source.date and cited.date and source.date < cited.date else ""


def _source_objection(source: Ruling, cited: Ruling, thresholds: Thresholds) -> str:
    if objection := _standing_objection(source, cited):
        return objection
    if source.level == Level.UNKNOWN:
        return "unidentified"
    if source.litigation == cited.litigation:
        return "same_litigation"
    return "own_not_counted" if source.is_own and not thresholds.count_own else ""
