"""Passages cut to what a card has room for. The rest is in the page, folded away."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from citations.models import Citation
from citations.sentences import split_paragraphs
from halachot.models import Halacha
from halachot.templatetags.halachot import QUOTE, Span, marked, spans

FOLDED = '<span class="folded"><span>{}</span></span>'
WORTH_FOLDING = 70  # characters, about a line
AROUND_QUOTE, AROUND_CITATION = 170, 90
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
    for paragraph in split_paragraphs(text):
        if paragraph.start < end and start < paragraph.end:
            edges += paragraph.start, paragraph.end
    first, last = max(min(edges), start - FURTHEST), min(max(edges), end + FURTHEST)
    quote = (start - first, end - first, QUOTE)
    return _excerpt(text[first:last], [quote], [quote], AROUND_QUOTE)


def citing_passage(citations: list[Citation], whole: bool) -> Excerpt:
    """Of one passage, keeps in view the citations, the words that gave their treatment, and what they support."""
    text, wrapped = citations[0].passage, sorted({span for citation in citations for span in spans(citation)})
    said = [citation.proposition for citation in citations if citation.proposition]
    propositions = [(at, at + len(words), "") for words in said if (at := text.find(words)) >= 0]
    return _excerpt(text, wrapped, [] if whole else [*wrapped, *propositions], AROUND_CITATION)


def _excerpt(text: str, wrapped: list[Span], kept: list[Span], margin: int) -> Excerpt:
    folds = []
    if kept:
        first = text.rfind(" ", 0, max(min(span[0] for span in kept) - margin, 0))
        last = text.find(" ", max(0, *(span[1] for span in kept)) + margin)
        ends = [(0, first), (last, len(text) if last >= 0 else last)]
        folds = [(start, end, FOLDED) for start, end in ends if end - start > WORTH_FOLDING]
    return Excerpt(marked(text, [*wrapped, *folds]), bool(folds))
