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
_OPENING_PREFIXES = ("", "ו", "ש")  # "and", "that"


def is_in_own_words(rule: str, quote: str) -> bool:
    """Punctuation, references in brackets and a lead-in may differ.

    "It is settled law that a tenant is exempt (see X)" holds the own words of "A tenant is exempt".
    "As a rule, a tenant is exempt" does not.
    """
    ours, theirs = _words(rule), _words(quote)
    lead_in, copied = theirs[: len(theirs) - len(ours)], theirs[len(theirs) - len(ours) :]
    if not ours or len(ours) > len(theirs) or ours[1:] != copied[1:]:
        return False
    opens_alike = copied[0] in [prefix + ours[0] for prefix in _OPENING_PREFIXES]
    return opens_alike and all(map(_only_introduces, lead_in))


def _words(text: str) -> list[str]:
    without_references = rewrite_brackets(text, lambda bracket: " " if _is_reference(bracket) else bracket)
    return [hebrew.spelling(word) for word in hebrew.words(without_references)]


def _is_reference(bracket: str) -> bool:
    """Not "(see X, provided that ...)", which also qualifies the rule."""
    qualifies = any(look_up(word).role in _QUALIFYING for word in hebrew.words(_UNPUBLISHED.sub("", bracket)))
    return bool(_REFERENCE.match(bracket)) and not qualifies


def _only_introduces(word: str) -> bool:
    return word in _lead_in_words() or word.removeprefix("ו") in _lead_in_words()


@cache
def _lead_in_words() -> frozenset[str]:
    return frozenset(map(hebrew.spelling, vocabulary.load("polarity")["copies"]["lead_in"].split()))
