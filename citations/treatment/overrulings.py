"""Who made an overruling: the forum itself, another case, or a statute. Its power is weighed when linking."""

import re
from collections.abc import Sequence

from citations.document import Document
from citations.parsing.dates import full_year
from citations.parsing.keys import level_of
from citations.terms import Level
from citations.treatment.lexicon import Term
from citations.treatment.references import Reference
from citations.treatment.verdicts import Verdict

_AMENDMENT_NUMBER = re.compile(r" ?\(?(?:מס'|מספר)? ?(\d{1,3})\b")


def may_overrule(key: str, earlier: str) -> bool:
    """Whether one docket is the later, and of a higher forum or the Supreme Court."""
    if not key or not earlier or _year(key) <= _year(earlier):
        return False
    return level_of(key) is Level.SUPREME or level_of(key) > level_of(earlier)


def _year(key: str) -> int:
    return full_year(int(key.rpartition("-")[2])) if key else 0


def attribute(document: Document, verdict: Verdict, terms: Sequence[Term], references: Sequence[Reference]) -> bool:
    """Fills in who overruled. False if the words need a doer and have none: "the decision departs from the rule"."""
    group = verdict.group
    words = _outside_target(terms, verdict)
    cases = [each for each in references if _may_have_overruled(each, verdict)]
    case = max(cases, key=lambda each: _year(each.mentions[0].key), default=None)
    doers = [term for term in words if term.is_a("legislature", "high_court", "lower_forum")]
    doers = [term for term in doers if not (term.is_joined and term.start > verdict.span[1])]  # of the next clause
    doer = min(doers, key=lambda term: abs(term.start - verdict.span[1]), default=None)
    statute = doer if doer and doer.is_a("legislature") else None
    is_high = doer is not None and doer.is_a("high_court")
    is_lower = doer is not None and doer.is_a("lower_forum")
    is_news = group.is_news
    if verdict.is_own and not (case and case.is_place) and not (is_news and (statute or is_high)):
        return True
    if case:
        verdict.overruled_by = case.mentions[0].key
    elif statute:
        number = _AMENDMENT_NUMBER.match(document.plain_text(statute.end, statute.end + 12))
        verdict.overruled_by = f"statute:{number[1]}" if number else "statute"
    is_competent = bool(case or statute or is_high)
    verdict.reported = is_competent or is_news
    if group.needs_doer:
        return _is_done(verdict, terms, is_competent, is_lower)
    verdict.doubtful |= is_lower and not is_competent
    return True


def _is_done(verdict: Verdict, terms: Sequence[Term], is_competent: bool, is_lower: bool) -> bool:
    """Of another's act. An infinitive tells only what was meant: "the amendment came to cancel the rule"."""
    verb = next(term for term in terms if term.end == verdict.span[1])
    if verb.is_infinitive and not verdict.is_own:
        verdict.doubtful = True
        return verdict.overruled_by.startswith("statute")
    if verdict.target and verdict.target.is_implied and verb.is_joined:
        return False  # "the legislature has spoken, and a change in this is rare"
    if is_competent:
        return True
    verdict.reported = verdict.doubtful = True
    return is_lower and "ביטל" in verb.text  # "cancelled": a lower forum that "departed" has only erred


def _outside_target(terms: Sequence[Term], verdict: Verdict) -> list[Term]:
    """The sentence without the words that name the rule and its author, or that state it."""
    target = verdict.target
    if target is None:
        return list(terms)
    verb = next(at for at, term in enumerate(terms) if term.end == verdict.span[1])
    if target.end <= verb:
        return [*terms[: target.start], *terms[verb:]]
    rest = terms[target.end :]
    described = next((at for at, term in enumerate(rest) if term.is_a("that", "comma")), len(rest))
    return [*terms[: target.start], *rest[:described]]


def _may_have_overruled(reference: Reference, verdict: Verdict) -> bool:
    if reference is verdict.target or not reference.mentions:
        return False
    overruled = {mention.key for mention in verdict.target.mentions} if verdict.target else set()
    return reference.mentions[0].key not in overruled and not reference.head.is_a("there")
