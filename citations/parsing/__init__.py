"""Reads citations, captions and case history from Hebrew text. Plain Python, linear in the text's length."""

from citations.mentions import Mention
from citations.parsing.caption import Caption, read_caption
from citations.parsing.classifier import (
    CourtCitation,
    case_number_from_citation,
    citation_dedup_key,
    classify,
    first_citation,
)
from citations.parsing.dates import format_date
from citations.parsing.finder import find_mentions
from citations.parsing.history import Review, read_history
from citations.parsing.keys import format_key, level_of, number_of, split_key, tier_of
from citations.parsing.numbers import normalize_case_number

__all__ = [
    "VERSION",
    "Caption",
    "CourtCitation",
    "Review",
    "case_number_from_citation",
    "citation_dedup_key",
    "classify",
    "find_mentions",
    "first_citation",
    "format_date",
    "format_key",
    "level_of",
    "normalize_case_number",
    "number_of",
    "read_caption",
    "read_history",
    "scan",
    "split_key",
    "tier_of",
]

VERSION = 2  # raise it when the same text would be read differently, so that stored rulings are read again


def scan(text: str) -> list[Mention]:
    """Every mention of a ruling, in text order, with its voice and treatment.

    This is the published name of `citations.treatment.scan`. That stage stands on the parser, so it is imported only
    when a program calls this; nothing in the product does.
    """
    from citations import treatment

    return treatment.scan(text)
