"""Whom the words around a quotation name as its speaker."""

import re
from enum import Enum, auto

from citations.text.brackets import without_brackets
from citations.text.phrases import phrasebook
from citations.text.plain import Plain, Span

_VERB_REACH = 90  # characters from a document to its verb
_FEW_WORDS = re.compile(r"(?:[\s,:]+\S+){0,3}[\s,:]*")
_SETS_BESIDE = re.compile(r".{0,40}[:(]\s*", re.DOTALL)


class NamedSpeaker(Enum):
    UNNAMED = auto()
    COURT = auto()
    BELOW = auto()  # a court that the draft may name without citing it
    PARTY = auto()
    MAYBE_DOCUMENT = auto()
    DOCUMENT = auto()  # a statute, a plan, an appraisal


def read_speaker(lead: str) -> NamedSpeaker:
    """Whoever is named last in the words that lead to a quotation."""
    said = " ".join(without_brackets(Plain(lead).text).split())
    courts = find("courts", said)
    last = said[max((end for _, end in courts), default=0) :]
    if _document_says("provides", last):
        return NamedSpeaker.DOCUMENT
    if find("parties", last):
        return NamedSpeaker.PARTY
    is_beside_document = any(_SETS_BESIDE.fullmatch(last, end) for _, end in find("documents", last))
    if is_beside_document or _document_says("either", last):
        return NamedSpeaker.MAYBE_DOCUMENT
    if find("below", lead):
        return NamedSpeaker.BELOW
    return NamedSpeaker.COURT if courts or find("either", last) else NamedSpeaker.UNNAMED


def names_document(words: str) -> bool:
    """As "section 197 of the Law" does, and "section 5 of the judgment" does not."""
    return bool(find("documents", words)) and not find("courts", words)


def find(name: str, text: str) -> list[Span]:
    """Where the phrases of a list of quotations.toml stand in the text's plain form."""
    return phrasebook("quotations", name).spans(Plain(text).text)


def _document_says(verbs: str, said: str) -> bool:
    """A document with its verb after it, or straight before it: "section 197 provides", "as laid down in the Law"."""
    documents = find("documents", said)
    for verb_start, verb_end in find(verbs, said):
        ends_lead = _FEW_WORDS.fullmatch(said, verb_end)
        if any(
            start == verb_end + 1 or (ends_lead and 0 <= verb_start - end <= _VERB_REACH) for start, end in documents
        ):
            return True
    return False
