"""A ruling's text as HTML, with its citations and its halachot's quotes marked. Marks may overlap and cross lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from citations.admin.case_links import case_url
from citations.document import document_of
from citations.models import Citation
from citations.terms import NEGATIVE
from halachot.models import Halacha
from halachot.models.choices import EFFECTS
from halachot.terms import Effect


@dataclass(frozen=True, eq=False)
class Span:
    start: int
    end: int
    anchor: str
    label: str  # drawn by the stylesheet, so that it is no part of a passage that she selects
    citation: Citation | None = None


def marked_paragraphs(text: str, citations: Iterable[Citation], halachot: Iterable[Halacha]) -> Iterator[SafeString]:
    starting = defaultdict(list)
    # Some files come as one line, so a numbered paragraph starts a new one too.
    document = document_of(text)
    text = document.text  # without what a publisher added, at the same offsets
    breaks = {len(text), *(paragraph.start for paragraph in document.paragraphs)}
    breaks |= {start for at, (start, _) in enumerate(document.sentences) if document.opens_line(at)}
    cuts = {0, *breaks}
    for span in _spans(citations, halachot):
        starting[span.start].append(span)
        cuts |= {span.start, span.end}
    pieces: list[str] = []
    inside: list[Span] = []
    for start, end in pairwise(sorted(cuts)):
        inside = [span for span in (*inside, *starting[start]) if span.end > start]
        if pieces or starting[start] or text[start:end].strip():
            pieces += [_anchors(starting[start]), _piece(text[start:end].removesuffix("\n"), inside)]
        if pieces and end in breaks:
            yield mark_safe("".join(pieces))
            pieces = []


def _spans(citations: Iterable[Citation], halachot: Iterable[Halacha]) -> Iterator[Span]:
    for halacha in halachot:
        if halacha.quote_start is not None and halacha.quote_end is not None:
            yield Span(halacha.quote_start, halacha.quote_end, f"halacha-{halacha.pk}", f"#{halacha.pk}")
    for citation in citations:
        if citation.start is not None and citation.end is not None:
            label = _reading(citation) if citation.treatment in NEGATIVE or citation.unread else ""
            yield Span(citation.start, citation.end, f"citation-{citation.pk}", label, citation)


def _reading(citation: Citation) -> str:
    return str(EFFECTS[Effect.UNREAD]) if _is_unread(citation) else citation.get_treatment_display()


def _is_unread(citation: Citation) -> bool:
    return bool(citation.unread) and citation.treatment not in NEGATIVE


def _kind(span: Span) -> str:
    if span.citation is None:
        return "quote"
    return "unread" if _is_unread(span.citation) else "against"


def _anchors(spans: list[Span]) -> SafeString:
    values = ((span.anchor, _kind(span), span.label) for span in spans)
    return format_html_join("", '<span id="{}" class="anchor anchor-{}" data-label="{}"></span>', values)


def _piece(words: str, inside: list[Span]) -> SafeString:
    html = escape(words)
    if not words.strip():
        return html
    citation = next((span.citation for span in inside if span.citation), None)
    if citation:
        told = f"{citation}: {_reading(citation)} · {citation.get_resolution_display()}"
        if citation.target_id or citation.key:
            target = citation.target_id
            url = reverse("admin:citations_caselaw_change", args=[target]) if target else case_url(citation.key)
            html = format_html('<a class="cited" href="{}" title="{}"><bdi>{}</bdi></a>', url, told, html)
        else:
            html = format_html('<bdi class="cited" title="{}">{}</bdi>', told, html)
    return format_html("<mark>{}</mark>", html) if any(span.citation is None for span in inside) else html
