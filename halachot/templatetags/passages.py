"""A ruling's words with some of them marked."""

from collections.abc import Iterable
from itertools import pairwise

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from citations.models import Citation

register = template.Library()

Span = tuple[int, int, str]
CITED, CUE, QUOTE = "<b>{}</b>", '<mark class="cue">{}</mark>', "<mark>{}</mark>"


@register.simple_tag
def passage(citation: Citation) -> SafeString:
    """The citing passage, with the citation in bold and the words that gave the treatment marked."""
    return format_html(
        '<blockquote class="passage" lang="he">{}</blockquote>', marked(citation.passage, spans(citation))
    )


def spans(citation: Citation) -> list[Span]:
    offset, found = citation.passage_start or 0, []
    if citation.start is not None and citation.end is not None:
        found.append((citation.start - offset, citation.end - offset, CITED))
    if citation.cue and citation.cue_start is not None:
        found.append((citation.cue_start - offset, citation.cue_start - offset + len(citation.cue), CUE))
    return found


def marked(text: str, wrapped: Iterable[Span]) -> SafeString:
    """Escapes the text and wraps each span in its tag. Spans may overlap, or lie outside the text."""
    wrapped = list(wrapped)
    cuts = {0, len(text), *(edge for span in wrapped for edge in span[:2] if 0 < edge < len(text))}
    pieces = []
    for start, end in pairwise(sorted(cuts)):
        piece = escape(text[start:end])
        for first, last, tag in wrapped:
            if first <= start and end <= last:
                piece = format_html(tag, piece)
        pieces.append(piece)
    return mark_safe("".join(pieces))
