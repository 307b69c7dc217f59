"""What the language model's opinion does to a link.

It can always withhold a source, and raise an uncertain negative. Only where the office allows it, and only with a
verified quote, does it decide anything. It never lifts a negative, and never touches what the chair has corrected.
"""

from collections.abc import Iterable
from dataclasses import replace

from citations.terms import NEGATIVE, POSITIVE, Treatment, Voice
from halachot.policy.facts import LinkEvidence, Ruling, SecondOpinion, Subject, Thresholds
from halachot.policy.weighing import Weight, has_power, weigh_all
from halachot.terms import Effect, Status


def weigh_with_opinions(evidence: Iterable[LinkEvidence], cited: Ruling, thresholds: Thresholds) -> list[Weight]:
    links = list(evidence)
    if not any(link.opinion or link.by_model for link in links):
        return weigh_all(links, cited, thresholds)
    links = [_without_first_reading(link) if link.by_model else link for link in links]
    corrected = {link.source.id for link in links if link.correction}
    adopting = {link.source.id for link in links if link.treatment in POSITIVE}
    heard = []
    for link in links:
        may_decide = thresholds.model_may_corroborate and link.source.id not in corrected
        if link.opinion and not link.confirmed:
            link = _hear(link, link.opinion, cited, may_decide and link.opinion.verified, link.source.id in adopting)
        heard.append(link)
    weights = weigh_all(heard, cited, thresholds)
    for weight in weights:
        weight.reason = _reason(weight)
    return weights


def rests_on_model(weights: Iterable[Weight]) -> bool:
    return any(weight.evidence.decided_by_model for weight in weights)


def has_lost_the_model(subject: Subject, weights: Iterable[Weight], thresholds: Thresholds) -> bool:
    """Whether it was approved because the model settled a discussion, which is unread again now that it may not."""
    is_standing = subject.status == Status.APPROVED and subject.automatic and subject.approved_on_model
    if thresholds.model_may_corroborate or not is_standing:
        return False
    return any(weight.effect == Effect.UNREAD and weight.evidence.opinion for weight in weights)


def _without_first_reading(link: LinkEvidence) -> LinkEvidence:
    """The matcher did not tie this citation to this rule, so what the first reader found is about another."""
    return replace(link, treatment=Treatment.MENTIONED, unread="", second_treatment="", doubtful=False, reported=False)


def _hear(
    link: LinkEvidence, opinion: SecondOpinion, cited: Ruling, is_trusted: bool, is_adopted: bool
) -> LinkEvidence:
    if opinion.treatment in NEGATIVE:
        # Where the first reader saw a plain adoption and nothing else, the two contradict each other, and she decides.
        is_contradicted = is_adopted and not opinion.contested
        return _hear_negative(link, opinion, cited, is_trusted and not is_contradicted)
    if link.treatment in NEGATIVE or link.second_treatment in NEGATIVE:
        return link
    if link.touched:  # the model may not have been shown its paragraph
        return link
    if is_trusted and opinion.treatment in POSITIVE and opinion.bears and not _counts_unaided(link):
        return _decided(link, opinion.treatment)
    if is_trusted and link.unread:
        return _decided(link, Treatment.MENTIONED)
    if opinion.treatment == Treatment.MENTIONED and not (opinion.partly and link.rules):
        return replace(link, second_treatment=Treatment.MENTIONED)
    return link


def _hear_negative(link: LinkEvidence, opinion: SecondOpinion, cited: Ruling, is_trusted: bool) -> LinkEvidence:
    if is_trusted:
        decided = _decided(link, opinion.treatment)
        decided = replace(decided, reported=opinion.reported, overruled_by=opinion.overruled_by)
        overrules = opinion.treatment == Treatment.OVERRULED and has_power(decided, cited)
        is_known = link.treatment == Treatment.OVERRULED and link.matched and not link.doubtful
        has_negative = link.treatment in NEGATIVE or link.second_treatment in NEGATIVE
        if (overrules and not is_known) or not has_negative:
            return decided
        if not overrules:
            return link
    if link.second_treatment == Treatment.OVERRULED:
        return link
    return replace(link, second_treatment=opinion.treatment)


def _counts_unaided(link: LinkEvidence) -> bool:
    is_own_adoption = link.treatment in POSITIVE and link.voice == Voice.COURT
    return is_own_adoption and not (link.rules or link.second_treatment == Treatment.MENTIONED)


def _decided(link: LinkEvidence, treatment: str) -> LinkEvidence:
    """The quoted words are the majority's, whoever it was that named the case."""
    settled = replace(link, treatment=treatment, voice=Voice.COURT, matched=True, rules="", decided_by_model=True)
    return replace(settled, doubtful=False, unread="", second_treatment="")


def _reason(weight: Weight) -> str:
    evidence = weight.evidence
    if evidence.decided_by_model:
        if weight.effect == Effect.COUNTS:
            return "second_reader_adopts"
        if weight.overrules:
            return "second_reader_overruling"
        return "second_reader_no_stance" if weight.reason == "no_stance" else weight.reason
    is_only_the_models = evidence.by_model and weight.effect == Effect.NONE and not evidence.correction
    return "second_reader_only" if is_only_the_models else weight.reason
