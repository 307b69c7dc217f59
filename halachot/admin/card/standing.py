"""A card's rule statement and quote, with their differences marked while the statement is at fault."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from halachot.matching.differences import differing_words
from halachot.models import Halacha
from halachot.templatetags.passages import CUE, marked
from halachot.terms import Standing


class Compared(NamedTuple):
    statement: SafeString
    quote: SafeString


def compared(halacha: Halacha) -> Compared:
    texts = halacha.rule_statement, halacha.supporting_quote
    differences = differing_words(*texts) if halacha.standing == Standing.FAULTY else ([], [])
    statement, quote = (
        marked(text, [(start, end, CUE) for start, end in spans])
        for text, spans in zip(texts, differences, strict=True)
    )
    return Compared(statement, quote)
