"""Whether a rule statement is its quote's own words, with nothing of substance added or dropped.

This is the only test that confirms a wording without a person, so it compares words and never meanings.
"""

import re
from functools import cache

from citations import vocabulary
from citations.text import hebrew
from citations.text.brackets import rewrite_brackets
from halachot.matching.lexicon import Role, look_up

# A bracket that holds a docket, or opens with "see", "compare", "ibid.", "hereafter", "the emphasis", "the case".
_REFERENCE = re.compile(r"\(\s*(?:ו?(?:ראו|ראה|השוו|שם|להלן|ההדגש\w+|עניין)\b|ר['׳]\s|[^()]{0,25}?\d[/-]\d{2}\b)")
_UNPUBLISHED = re.compile("לא פורסם")
_QUALIFYING = (Role.NEGATION, Role.WITHOUT, Role.EXCEPTION, Role.LIMIT, Role.CONDITION)


def is_in_own_words(rule: str, quote: str) -> bool:
    """Punctuation, references in brackets and a lead-in may differ.

    "It is settled law that a tenant is exempt (see X)" holds the own words of "A tenant is exempt".
    "As a rule, a tenant is exempt" does not.
    """
    ours, theirs = _words(rule), _words(quote)
    lead_in, copied = theirs[: len(theirs) - len(ours)], theirs[len(theirs) - len(ours) :]
    if not ours or len(ours) > len(theirs) or ours[1:] != copied[1:]:
        return False
    if copied[0] not in (ours[0], f"ו{ours[0]}", f"ש{ours[0]}"):  # "and", "that"
        return False
    ends_in_that = lead_in[-1:] == ["כי"] or copied[0] == f"ש{ours[0]}"
    return all(_is_listed(word, "connectives") or (ends_in_that and _is_listed(word, "frames")) for word in lead_in)


def without_references(text: str) -> str:
    return rewrite_brackets(text, lambda bracket: " " if _is_reference(bracket) else bracket)


def _words(text: str) -> list[str]:
    return [hebrew.spelling(word) for word in hebrew.words(without_references(text))]


def _is_reference(bracket: str) -> bool:
    """Not "(see X, provided that ...)", which also qualifies the rule."""
    qualifies = any(look_up(word).role in _QUALIFYING for word in hebrew.words(_UNPUBLISHED.sub("", bracket)))
    return bool(_REFERENCE.match(bracket)) and not qualifies


def _is_listed(word: str, name: str) -> bool:
    return word in _listed(name) or word.removeprefix("ו") in _listed(name)


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(hebrew.spelling, vocabulary.load("polarity")["copies"][name].split()))
