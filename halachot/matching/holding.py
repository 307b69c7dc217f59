"""Whether a ruling holds a passage of its own text as it stands: not reported, not rejected, and not cut short."""

import re

from citations.document import document_of
from citations.text.brackets import without_brackets
from citations.text.phrases import phrasebook
from citations.text.plain import Span
from halachot.matching.concepts import read
from halachot.matching.lexicon import Role, Word
from halachot.matching.provisos import opens_proviso
from halachot.matching.quotes import locate_quote

_MOST_PLACES = 4
_LEAD = 90  # characters before a passage in which its ruling may disown it
_AROUND = 400  # characters of its sentence, on each side of a passage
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


def is_cropped(text: str, quote: str, span: Span) -> bool:
    """Whether the ruling's sentence has a condition or an exception that the quote leaves out.

    "The tenant is exempt" is cropped from "The tenant is exempt, provided that he lives there".
    """
    document, (start, end) = document_of(text), span
    opening = document.after_number(document.sentences[document.sentence_at(start)][0])
    closing = document.sentences[document.sentence_at(end - 1)][1]
    before = _words(document.plain_text(max(opening, start - _AROUND), start))
    after = _words(document.plain_text(end, min(closing, end + _AROUND)))
    passage = _words(document.plain_text(start, end))
    skips_proviso = _count_provisos(passage) > _count_provisos(_words(quote))
    return skips_proviso or opens_proviso(after) or _opens_condition(after) or _opens_condition(before)


def _words(text: str) -> list[Word]:
    return [word for word in read(without_brackets(text)) if word.text != ","]


def _count_provisos(words: list[Word]) -> int:
    return sum(opens_proviso(words[at : at + 2]) for at, word in enumerate(words) if word.role)


def _opens_condition(words: list[Word]) -> bool:
    """With "if", "when" or "only if", and something after it: "if so" is none."""
    first, *rest = (words[1:] if words and words[0].role is Role.LIMIT else words) or [Word("")]
    is_conditional = first.text in ("אם", "כאשר", "מקום שבו", "מקום בו") or first.lead == "כש"
    return is_conditional and any(word.concept for word in rest[:2]) and rest[0].text not in ("כן", "כך", "כי")


def _disowns(lead_in: str) -> bool:
    return any(_UP_TO_THAT.fullmatch(lead_in, end) for _, end in phrasebook("holding", "disowning").spans(lead_in))
