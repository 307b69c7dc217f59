"""Passages cut to what a card has room for. The rest is in the page, folded away."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from citations.document import Document, document_of
from citations.models import Citation
from halachot.models import Halacha
from halachot.templatetags.passages import QUOTE, Span, marked, spans

FOLDED = '<span class="folded"><span>{}</span></span>'
WORTH_FOLDING = 100  # characters, about a line
AROUND_QUOTE, END = 170, 20
FURTHEST = 3000  # a text without line breaks or numbers is all one paragraph


@dataclass
class Excerpt:
    html: SafeString
    folded: bool


def quote_in_paragraph(halacha: Halacha) -> Excerpt | None:
    start, end = halacha.quote_start, halacha.quote_end
    if start is None or end is None:
        return None
    text = halacha.ruling.text
    edges = [start, end]
    for paragraph in document_of(text).paragraphs:
        if paragraph.start < end and start < paragraph.end:
            edges += paragraph.start, paragraph.end
    first, last = max(min(edges), start - FURTHEST), min(max(edges), end + FURTHEST)
    quote = (start - first, end - first, QUOTE)
    return _excerpt(text[first:last], [quote], [quote], AROUND_QUOTE)


def citing_passage(citations: list[Citation], whole: bool) -> Excerpt:
    """Of one passage, keeps in view the sentences with the citations, their deciding words and what they support."""
    text, wrapped = citations[0].passage, sorted({span for citation in citations for span in spans(citation)})
    if whole:
        return _excerpt(text, wrapped, [], margin=0)
    # A proposition has had its citations cut out, so only its two ends can be found in the passage.
    ends = [words for one in citations for words in (one.proposition[:END], one.proposition[-END:]) if words]
    points = [span[0] for span in wrapped] + [text.find(words) for words in ends]
    kept = [(start, end, "") for start, end in Document(text).sentences if any(start <= at < end for at in points)]
    return _excerpt(text, wrapped, [*wrapped, *kept], margin=0)


def _excerpt(text: str, wrapped: list[Span], kept: list[Span], margin: int) -> Excerpt:
    folds = []
    if kept:
        first = text.rfind(" ", 0, max(min(span[0] for span in kept) - margin, 0))
        last = text.find(" ", max(0, *(span[1] for span in kept)) + margin)
        ends = [(0, first), (last, len(text) if last >= 0 else last)]
        folds = [(start, end, FOLDED) for start, end in ends if end - start > WORTH_FOLDING]
    return Excerpt(marked(text, [*wrapped, *folds]), bool(folds))
