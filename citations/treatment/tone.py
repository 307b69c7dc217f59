"""A doubtful negative, from the tone of a clause about a rule whose verdict is not in the vocabulary.

It is given only where the discussion would be unread, and like that it holds a halacha and never demotes one.
"""

from collections.abc import Sequence
from itertools import takewhile

from citations.terms import Treatment
from citations.treatment.lexicon import OBJECTING, Term
from citations.treatment.references import Clarity, Reference
from citations.treatment.verdicts import Verdict

_CLAUSE = 8  # terms on each side of the reference
_VERB = 3  # terms within which a negation is that of the subject's own verb


def adverse_tone(terms: Sequence[Term], reference: Reference) -> Verdict | None:
    """ "This rule does not X", "we cannot X this rule", "the rule of Y does an injustice"."""
    if reference.clarity < Clarity.POINTED or reference.is_place:
        return None
    back = reversed(terms[max(0, reference.start - _CLAUSE) : reference.start])
    before = [] if terms[reference.start].is_joined else list(takewhile(_is_in_clause, back))
    after = list(takewhile(_is_in_clause, terms[reference.end : reference.end + _CLAUSE]))
    clause = [*before, *after]
    if any(term.is_a("condition", "only") for term in clause) or terms[-1].text == "?":
        return None
    is_subject = not reference.preposition or (reference.preposition == "ל" and not before)
    is_forums_act = any(term.is_a("we") for term in before)
    if not (is_subject or is_forums_act):
        return None  # "the appraiser erred in applying this rule"
    if not any(term.is_a("negation") for term in clause):
        words = next((term for term in clause if term.is_a("adverse", "wrong", "cancelled")), None)
    elif any(term.is_a(*OBJECTING) for term in clause):
        return None  # "it has not been eroded"
    else:
        verb = clause if is_forums_act else after[:_VERB]
        words = next((term for term in verb if term.is_a("negation") and not term.is_relative), None)
    return Verdict(_treatment(clause, words), words.span, doubtful=True) if words else None


def _is_in_clause(term: Term) -> bool:
    return not term.is_a("comma", "stop", "turn", "because", "that", "quotation", "citation")


def _treatment(clause: Sequence[Term], words: Term) -> Treatment:
    if words.is_a("negation") and any(term.is_a("anymore") for term in clause):
        return Treatment.OVERRULED
    return Treatment.DISTINGUISHED if any(term.is_a("here", "party") for term in clause) else Treatment.QUESTIONED
