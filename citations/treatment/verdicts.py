"""Recognises a verdict by its grammar: which words, said of what, by whom, and whether they are denied.

Whatever is not clear gives no verdict at all, and so leaves its discussion unread.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, pairwise
from typing import Any

from citations import vocabulary
from citations.terms import NEGATIVE, Treatment
from citations.text.plain import Span
from citations.treatment.lexicon import Term
from citations.treatment.references import NOUNS, Clarity, Reference
from citations.treatment.targets import VERB_PHRASE, has_rival, object_of, subject_of, verb_phrase_start

_AFTER_VERB = 3  # terms within which "any more" still belongs to it


@dataclass(frozen=True, slots=True)
class Group:
    """A group of verdicts.toml, which explains the fields."""

    of: str = "topic"
    means: Treatment | None = None
    denied: Treatment | None = None
    ended: Treatment | None = None
    is_news: bool = False
    is_answer: bool = False
    is_rejection: bool = False
    is_last_word: bool = False
    needs_doer: bool = False
    needs_here: bool = False
    needs_party: bool = False
    may_be_loose: bool = False
    of_anything: bool = False  # not of the vocabulary: the caller will look for what the words are said of


@dataclass(slots=True, eq=False)
class Verdict:
    treatment: Treatment
    span: Span  # the deciding words
    group: Group = Group()  # of no words, for a verdict that is read from the discussion's shape
    target: Reference | None = None  # none when it is about the case under discussion, which it does not name
    is_loose: bool = False  # its words need a subject or an object, and it was not found
    is_denied: bool = False
    is_own: bool = False  # the forum speaks in the first person, or says what must be done
    doubtful: bool = False
    reported: bool = False
    overruled_by: str = ""

    @property
    def rejects(self) -> bool:
        """Whether it answers an argument with a no: "we reject it", "we do not accept it"."""
        return self.group.is_answer and self.group.is_rejection != self.is_denied


@dataclass(slots=True)
class _Clause:
    """What stands before a verdict's words."""

    start: int  # of the words that govern them without a break: "I see no reason to"
    governing: list[Term]
    rest: Sequence[Term]  # the clause's other words, further back
    lead: Sequence[Term]  # all since the last "but" or semicolon


def find_verdicts(terms: Sequence[Term], references: Sequence[Reference]) -> Iterator[Verdict]:
    for at, term in enumerate(terms):
        groups = _groups_of(term.kinds) if term.kinds else ()
        if groups and not any(each.start <= at < each.end for each in references):
            readings = (_verdict(group, terms, references, at) for group in groups)
            yield from islice(filter(None, readings), 1)


def find_endings(terms: Sequence[Term], references: Sequence[Reference]) -> Iterator[tuple[int, Verdict]]:
    """The words that would overrule if they were said of a rule, each with its place, whatever they are said of."""
    kinds = frozenset().union(*{term.kinds for term in terms})
    is_denied, is_anymore = "negation" in kinds, not kinds.isdisjoint(("anymore", "henceforth"))
    for at, term in enumerate(terms):
        for group in _ending_groups(term.kinds, is_denied, is_denied and is_anymore) if term.kinds else ():
            verdict = _verdict(group, terms, references, at)
            if verdict and verdict.treatment is Treatment.OVERRULED:
                yield at, verdict
                break


@cache
def _ending_groups(kinds: frozenset[str], may_be_denied: bool, may_be_ended: bool) -> tuple[Group, ...]:
    return tuple(
        replace(group, of_anything=True)
        for group in _groups_of(kinds)
        if Treatment.OVERRULED in (group.means, may_be_denied and group.denied, may_be_ended and group.ended)
    )


def _verdict(group: Group, terms: Sequence[Term], references: Sequence[Reference], at: int) -> Verdict | None:
    target = _target(group, terms, references, at)
    is_loose = target is None and group.of != "topic" and not group.of_anything
    if (is_loose and not group.may_be_loose) or not _has_setting(group, terms, target):
        return None
    clause = _clause(terms, references, at, target)
    is_denied = _denial(group, clause)
    if is_denied is None or _is_supposed(clause, group):
        return None
    after = terms[at + 1 : max(at + 1, target.end if target else 0) + _AFTER_VERB]
    is_own = any(term.is_a("we", "must") for term in (*clause.rest, *clause.governing, terms[at]))
    is_denied |= group.needs_doer and not is_own and _is_only_rarely(after)
    is_anymore = any(term.is_a("anymore") for term in (*clause.governing, *after))
    if group.denied is Treatment.CRITICIZED:  # "from now on it is not to be followed"
        is_anymore |= any(term.is_a("henceforth") for term in (*clause.lead, *after))
    treatment = _meaning(group, is_denied, is_anymore)
    is_hedged = group.of != "topic" and not is_loose and any(term.is_a("hedge") for term in clause.lead)
    if group.of == "topic" and treatment is Treatment.FOLLOWED and any(term.is_a("hedge") for term in terms[:at]):
        return None  # "I shall assume that this is the law"
    if is_hedged:
        treatment = None if group.needs_party else Treatment.QUESTIONED
    if treatment is None or (treatment is Treatment.FOLLOWED and _is_faint(group, terms, clause, after, is_denied)):
        return None

    verdict = Verdict(treatment, (terms[clause.start].start, terms[at].end), group, target, is_loose, is_denied)
    verdict.is_own = is_own
    verdict.doubtful = is_loose or (target is not None and has_rival(terms, target, at))
    verdict.doubtful |= is_hedged and group.means is None  # "perhaps a remedy stands open" doubts no rule
    if is_loose:
        describes_noun = terms[at].is_relative or terms[clause.start].is_relative
        return verdict if treatment in NEGATIVE and not (describes_noun or _has_other_subject(group, clause)) else None
    return verdict if is_hedged or _has_right_doer(verdict, terms[at], clause) else None


def _is_only_rarely(after: Sequence[Term]) -> bool:
    """As in "the court will depart from the rule only in rare circumstances"."""
    return any(first.is_a("only") and second.is_a("aspect") for first, second in pairwise(after))


def _has_setting(group: Group, terms: Sequence[Term], target: Reference | None) -> bool:
    """Some words are a verdict only where the sentence sets the precedent beside the case in hand."""
    if group.needs_here:
        return bool(target and target.mentions) and any(term.is_a("here") for term in terms)
    return not group.needs_party or any(term.is_a("party", "here", "lower_forum") for term in terms)


def _denial(group: Group, clause: _Clause) -> bool | None:
    """Whether the words are denied; None if that cannot be told, as in "not without regret do we cancel it"."""
    is_denied = sum(term.is_a("negation") for term in clause.governing) % 2 == 1
    tells_which_rule = any(noun.is_a("rule") and term.is_a("that") for noun, term in pairwise(clause.lead))
    if (
        group.needs_party
        or (group.of_anything and tells_which_rule)
        or not any(term.is_a("negation") for term in clause.rest)
    ):
        return is_denied
    # "This is no case that justifies departing from it."
    return True if not is_denied and group.needs_doer and any(term.is_a("modal") for term in clause.governing) else None


def _is_faint(group: Group, terms: Sequence[Term], clause: _Clause, after: Sequence[Term], is_denied: bool) -> bool:
    is_praise = group.of == "subject" or (group.is_answer and not group.is_rejection)
    return (is_praise and _is_limited(after)) or (not is_denied and _is_embedded(terms, clause))


def _target(group: Group, terms: Sequence[Term], references: Sequence[Reference], at: int) -> Reference | None:
    target = None
    if group.of in ("object", "either"):
        target = object_of(terms, references, at)
        if target and target.clarity is Clarity.VAGUE and target.head.is_a(*NOUNS) and group.needs_party:
            return None  # "it does not meet the test of time"
        if target and target.is_place and group.means in (Treatment.OVERRULED, Treatment.QUESTIONED):
            return None  # "it was changed in X" names the case that changed it
    if group.of == "subject" or (group.of == "either" and not (target and target.mentions)):
        subject = subject_of(terms, references, at)
        return subject if target is None or (subject and subject.clarity > target.clarity) else target
    return target


def _clause(terms: Sequence[Term], references: Sequence[Reference], at: int, target: Reference | None) -> _Clause:
    """In "I do not think that the rule is right", the words that govern "right" reach past its subject."""
    start = verb_phrase_start(terms, references, at)
    governing = list(terms[start:at])
    place = start
    is_subject = target and target.start < target.end <= start
    if target and is_subject and not any(map(_opens_clause, terms[target.end : start + 1])):
        place = target.start
    while (
        place
        and not terms[place].is_joined
        and terms[place - 1].is_a(*VERB_PHRASE, "that", "particle", "party", "here")
    ):
        place -= 1
        governing.append(terms[place])
    if any(term.is_a("negation") for term in terms[place:start] if term in governing):
        start = place
    opening = place
    while opening and not _opens_clause(terms[opening]) and not terms[opening - 1].is_a("comma", "stop", "turn"):
        opening -= 1
    lead = opening
    while lead and not terms[lead - 1].is_a("stop", "turn", "because"):
        lead -= 1
    return _Clause(start, governing, terms[opening:place], [*terms[lead:place], *governing])


def _opens_clause(term: Term) -> bool:
    return term.is_joined or term.is_a("because")


def _is_supposed(clause: _Clause, group: Group) -> bool:
    """A condition governs its own clause, and from the head of a sentence also the next: "if so, we would cancel"."""
    if group.means is Treatment.MENTIONED:
        return False  # "the argument has become needless"
    if group.is_answer:
        return any(term.is_a("condition") and not term.is_a("argument") for term in clause.lead)
    opens_with_condition = any(term.is_a("condition") and not term.preposition for term in clause.lead[:1])
    return opens_with_condition or any(term.is_a("condition") for term in clause.rest)


def _meaning(group: Group, is_denied: bool, is_anymore: bool) -> Treatment | None:
    if not is_denied:
        return group.means
    return group.ended if is_anymore and group.ended else group.denied


def _has_other_subject(group: Group, clause: _Clause) -> bool:
    """As "the charge was cancelled" has."""
    if group.of == "object":
        return False
    if not clause.rest:
        return any(term.is_a("party") for term in clause.governing)
    opens_with_thing = clause.rest[0].text.lstrip("ו").startswith("ה") and not clause.rest[0].is_a(*NOUNS, "it")
    return opens_with_thing or any(term.is_a("party", "lower_forum") for term in clause.rest)


def _is_embedded(terms: Sequence[Term], clause: _Clause) -> bool:
    """Praise in a question, or under words that are not known, is not the forum's: "some imagine that it is right"."""
    is_subordinate = any(term.is_a("that") for term in clause.governing)
    is_someones = clause.start > 0 and terms[clause.start - 1].text in ("מי", "ומי")  # "whoever thinks so"
    return is_someones or terms[-1].text == "?" or (is_subordinate and any(not term.kinds for term in clause.rest))


def _is_limited(after: Sequence[Term]) -> bool:
    """Praise that goes on with "for" or "only" may be none: נכונה לשעתה ("right for its day")."""
    if not after or after[0].is_a("here", "we", "anymore", "condition") or after[0].text == "לככ":
        return False
    if after[0].text == "על" and len(after) > 1 and after[1].is_a("party", "lower_forum"):
        return True  # "acceptable to the respondent"
    return after[0].text.startswith("ל") or after[0].is_a("only", "mild_turn")


def _has_right_doer(verdict: Verdict, verb: Term, clause: _Clause) -> bool:
    """What a party or the instance below does with a precedent is no verdict: "the appraiser does not follow it"."""
    group = verdict.group
    if group.of != "object" or verdict.is_own or group.needs_party:
        return True
    if group.needs_doer and verdict.treatment in NEGATIVE:
        return True  # `overrulings` looks for the doer
    before = (*clause.rest, *clause.governing)
    is_by_other = any(term.is_a("party", "lower_forum") and not term.preposition for term in before)
    if verdict.treatment is Treatment.FOLLOWED and len(before) == 1:  # "the company rests on it"
        is_by_other |= not before[0].kinds and before[0].text.startswith("ה")
    is_refused_to_other = verdict.is_denied and verb.is_infinitive  # "the appellant cannot build on it"
    return not is_by_other or (is_refused_to_other and verdict.treatment is not Treatment.CRITICIZED)


@cache
def _groups_of(kinds: frozenset[str]) -> tuple[Group, ...]:
    listed = vocabulary.load("verdicts")
    return tuple(_group(listed[kind]) for kind in sorted(kinds) if kind in listed)


def _group(listed: Mapping[str, Any]) -> Group:
    fields = {key: value for key, value in listed.items() if key != "phrases"}
    fields.update({key: Treatment(listed[key]) for key in ("means", "denied", "ended") if key in listed})
    return Group(**fields)
