"""Whom the words around a quotation name as its speaker."""

import re
from enum import Enum, auto
from functools import cache

from halachot.drafts.fidelity import BRACKETED
from halachot.drafts.phrases import phrases


class Speaker(Enum):
    UNNAMED = auto()
    COURT = auto()
    BELOW = auto()  # a court that the draft may name without citing it
    PARTY = auto()
    MAYBE_DOCUMENT = auto()
    DOCUMENT = auto()  # a statute, a plan, an appraisal


def read_speaker(lead: str) -> Speaker:
    """Whoever is named last in the words that lead to a quotation."""
    *earlier, last = phrases("courts").split(BRACKETED.sub("", lead))
    if _document_with("provides").search(last):
        return Speaker.DOCUMENT
    if phrases("parties").search(last):
        return Speaker.PARTY
    if _document_with("either").search(last) or _document_last().search(last):
        return Speaker.MAYBE_DOCUMENT
    if phrases("below").search(lead):
        return Speaker.BELOW
    return Speaker.COURT if earlier or phrases("either").search(last) else Speaker.UNNAMED


def names_document(words: str) -> bool:
    """As "section 197 of the Law" does, and "section 5 of the judgment" does not."""
    return bool(phrases("documents").search(words)) and not phrases("courts").search(words)


@cache
def _document_with(verbs: str) -> re.Pattern[str]:
    """A document with its verb after it, or straight before it: "section 197 provides", "as laid down in the Law"."""
    document, verb = phrases("documents").pattern, phrases(verbs).pattern
    return re.compile(rf"{document}.{{0,90}}?{verb}(?:[\s,:]+\S+){{0,3}}[\s,:]*$|{verb}\s{document}", re.DOTALL)


@cache
def _document_last() -> re.Pattern[str]:
    """A document that the quotation is set beside, after a colon or in brackets."""
    return re.compile(rf"{phrases('documents').pattern}.{{0,40}}[:(]\s*$", re.DOTALL)
