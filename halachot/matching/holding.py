"""Whether a ruling holds a passage of its own text, or only reports or rejects it."""

import re

from citations.document import document_of
from citations.text.phrases import phrasebook
from citations.text.plain import Span
from halachot.matching import locate_quote

_MOST_PLACES = 4
_LEAD = 90  # characters before a passage in which its ruling may disown it
_UP_TO_THAT = re.compile(r'[^.:;]{0,45}?(?:\sכי|\sש-?|לפי[הו])[\s:"]*')  # as in "[I reject] the claim that"


def where_held(text: str, quote: str, first: Span) -> Span | None:
    """The first of a quote's places at which the majority says it in its own voice."""
    document = document_of(text)
    start, end = first
    for _ in range(_MOST_PLACES):
        lead_in = document.plain_text(max(0, start - _LEAD), start)
        if document.is_court_speaking((start + end) // 2) and not _disowns(lead_in):
            return start, end
        if (later := locate_quote(text[end:], quote)) is None:
            break
        start, end = end + later[0], end + later[1]
    return None


def _disowns(lead_in: str) -> bool:
    return any(_UP_TO_THAT.fullmatch(lead_in, end) for _, end in phrasebook("holding", "disowning").spans(lead_in))
