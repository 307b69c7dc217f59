"""Runs the matcher over precedents without the database, so that it can run on every core and outside any lock."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from citations.document import document_of
from citations.text.plain import Span
from halachot.generality import NoRule, why_no_rule
from halachot.matching import CandidateHalacha, Match, Precedent, Said, locate_quote, wording_fault
from halachot.matching.choice import SURE
from halachot.matching.holding import is_cropped, where_held
from halachot.matching.joined import rules_joined_in
from halachot.matching.own_words import is_in_own_words


class Wording(NamedTuple):
    """How a halacha's wording stands to its ruling. The names are those of the halacha's fields."""

    quote_start: int | None
    quote_end: int | None
    wording_fault: str
    in_own_words: bool = False
    quote_fault: str = ""
    rule_count: int = 1


class Question(NamedTuple):
    """Identifies what a citation said when it was matched."""

    citation_id: int
    reader_version: str
    negative: bool
    unread: bool = False

    @property
    def holds(self) -> bool:
        """Whether it holds every halacha that it may be about, when it fits no single one."""
        return self.negative or self.unread


@dataclass(slots=True)
class Job:
    ruling_id: int
    stamp: str
    text: str
    halachot: list[tuple[int, str, str]]  # id, rule, quote
    citations: dict[Question, Said]
    wordings: dict[int, Wording] = field(default_factory=dict)  # those that need not be read again


@dataclass(slots=True)
class Matched:
    stamp: str
    wordings: dict[int, Wording]
    matches: dict[Question, list[Match]]


def read_wording(text: str, rule: str, quote: str) -> Wording:
    span = locate_quote(text, quote) if text and quote else None
    if span is None:
        return Wording(None, None, wording_fault(rule, quote) if quote else "", is_in_own_words(rule, quote))
    held = where_held(text, quote, span)
    start, end = held or span
    # The ruling's own passage, since an ellipsis in the quote may hide a condition.
    in_own_words = is_in_own_words(rule, document_of(text).plain_text(start, end))
    rule_count = max(1, len(rules_joined_in(rule, quote)))
    fault = "" if in_own_words else wording_fault(rule, quote)
    return Wording(start, end, fault, in_own_words, _quote_fault(text, rule, quote, held), rule_count)


def _quote_fault(text: str, rule: str, quote: str, held: Span | None) -> str:
    if held is None:
        return "disowned"
    if objection := why_no_rule(quote, rule):
        return objection.kind.value
    return "cropped" if is_cropped(text, quote, held) else ""


def paragraph_at(text: str, offset: int | None) -> str:
    if offset is None:
        return ""
    return document_of(text).paragraph_at(offset).number


def match_precedent(job: Job) -> Matched:
    wordings = {pk: job.wordings.get(pk) or read_wording(job.text, rule, quote) for pk, rule, quote in job.halachot}
    # Halachot of one quote would be each other's rivals, so the first stands for them all.
    twins: dict[Hashable, list[CandidateHalacha]] = defaultdict(list)
    for pk, rule, quote in job.halachot:
        candidate = _candidate(pk, rule, quote, wordings[pk])
        twins[quote or rule, candidate.rules, candidate.is_general].append(candidate)
    stands_for = {group[0].id: [twin.id for twin in group] for group in twins.values()}
    precedent = Precedent(job.text, [group[0] for group in twins.values()], cache(_is_general))
    adopted = cache(precedent.adopted)  # much-cited rules are cited in stock sentences
    matches = {}
    for question, said in job.citations.items():
        if question.unread:
            matches[question] = precedent.left_unread(said)
        elif question.negative:
            matches[question] = precedent.attacked(said)
        else:
            matches[question] = adopted(said._replace(passage="", unjudged=""))
        least = SURE if question.negative else 0
        is_tied = any(match.halacha_id is not None and match.score >= least for match in matches[question])
        touched = precedent.touched(said.unjudged, by_matter=question.unread or not is_tied)
        matches[question] = _with_touched(matches[question], touched, question)
    return Matched(job.stamp, wordings, {one: _for_twins(found, stands_for) for one, found in matches.items()})


def _is_general(sentence: str) -> bool:
    return why_no_rule(sentence) is None


def _with_touched(matches: list[Match], touched: list[Match], question: Question) -> list[Match]:
    """An adoption is not the last word on a rule that a later paragraph returns to. A negative says more than that."""
    if not question.holds:
        held = {pk for match in touched for pk in match.among}
        return [*touched, *(match for match in matches if match.halacha_id not in held)]
    if any(match.halacha_id is None and not match.among for match in matches):
        return matches
    linked = {pk for match in matches for pk in (match.halacha_id, *match.among)}
    return [*matches, *(match for match in touched if linked.isdisjoint(match.among))]


def _for_twins(matches: list[Match], stands_for: dict[int, list[int]]) -> list[Match]:
    found = []
    for match in matches:
        if match.halacha_id is None:
            found.append(replace(match, among=tuple(twin for pk in match.among for twin in stands_for[pk])))
        else:
            found += [replace(match, halacha_id=twin) for twin in stands_for[match.halacha_id]]
    return found


def match_precedents(jobs: list[Job]) -> dict[int, Matched]:
    """One that fails is left out. It is tried again under the lock, where its error is reported."""
    matched = {}
    for job in jobs:
        try:
            matched[job.ruling_id] = match_precedent(job)
        except Exception:
            continue
    return matched


def _candidate(pk: int, rule: str, quote: str, wording: Wording) -> CandidateHalacha:
    start, end = wording.quote_start, wording.quote_end
    span = None if start is None or end is None else (start, end)
    is_general = wording.quote_fault not in list(NoRule)
    return CandidateHalacha(pk, rule, quote, span, is_general, rules_joined_in(rule, quote))
