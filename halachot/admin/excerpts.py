"""Passages cut to what a card has room for. The rest is in the page, folded away."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from citations.models import Citation
from halachot.models import Halacha
from halachot.templatetags.halachot import QUOTE, Span, marked, spans

FOLDED = '<span class="folded"><span>{}</span></span>'
WORTH_FOLDING = 70  # characters, about a line
AROUND_QUOTE, AROUND_CITATION = 170, 90
FURTHEST = 3000  # a text without line breaks is all one paragraph


@dataclass
class Excerpt:
    html: SafeString
    folded: bool


def quote_in_paragraph(halacha: Halacha) -> Excerpt | None:
    start, end = halacha.quote_start, halacha.quote_end
    if start is None or end is None:
        return None
    text = halacha.ruling.text
    first = max(text.rfind("\n", 0, start) + 1, start - FURTHEST)
    paragraph = text[first:end] + text[end : end + FURTHEST].partition("\n")[0]
    quote = (start - first, end - first, QUOTE)
    return _excerpt(paragraph, [quote], [quote], AROUND_QUOTE)


def citing_passage(citation: Citation, whole: bool) -> Excerpt:
    """Keeps in view the citation, the words that gave its treatment, and what it is cited for."""
    text, wrapped = citation.passage, spans(citation)
    at = text.find(citation.proposition) if citation.proposition else -1
    proposition = [(at, at + len(citation.proposition), "")] if at >= 0 else []
    return _excerpt(text, wrapped, [] if whole else [*wrapped, *proposition], AROUND_CITATION)


def _excerpt(text: str, wrapped: list[Span], kept: list[Span], margin: int) -> Excerpt:
    folds = []
    if kept:
        first = text.rfind(" ", 0, max(min(span[0] for span in kept) - margin, 0))
        last = text.find(" ", max(0, *(span[1] for span in kept)) + margin)
        ends = [(0, first), (last, len(text) if last >= 0 else last)]
        folds = [(start, end, FOLDED) for start, end in ends if end - start > WORTH_FOLDING]
    return Excerpt(marked(text, [*wrapped, *folds]), bool(folds))
