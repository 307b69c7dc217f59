"""Which sections a halacha construes."""

import re
from bisect import bisect_left
from operator import attrgetter

from citations.statutes.phrases import phrases
from citations.statutes.reader import MAY_REFER, Legislation, StatuteReference, legislation_of
from citations.statutes.sections import Section
from citations.text.plain import Plain, Span

LEAD_IN = 700  # characters before a quote, in which the section that it leans on may stand
FARTHEST = 4000  # and the one that it calls "the section"
CLOSING = 200  # characters after it, for a section in brackets
_START = attrgetter("start")


def construed(text: str, rule: str, quote: str, span: Span | None, is_planning: bool = False) -> list[Section]:
    """Those that its statement or quote names. If they name none, those that the quote leans on.

    `text` is its ruling's, if that is stored, and `span` is where the quote stands in it.
    """
    wording = f"{rule}\n{quote}"
    refers_back = bool(re.search(rf"{phrases('refers_back').pattern}(?![א-ת])", Plain(quote).text))
    around = text[max(span[0] - LEAD_IN, 0) : span[1] + CLOSING] if span else ""
    if not (refers_back or MAY_REFER.search(wording) or MAY_REFER.search(around)):
        return []
    if not span:
        found = _all_of(legislation_of(wording, is_planning or not text).references) if not text else []
        return _narrowest(found or legislation_of(text, is_planning).sections_in(wording, len(text)))
    legislation = legislation_of(text, is_planning)
    found = legislation.sections_in(rule, span[0]) + _all_of(_between(legislation, *span))
    if not any(section.number for section in found):
        found += _all_of(_leaned_on(legislation, span, refers_back))
    return _narrowest(found)


def _leaned_on(legislation: Legislation, span: Span, refers_back: bool) -> list[StatuteReference]:
    """In the quote's own sentence or the two before it; and for "הסעיף", the last one that was named."""
    document, (start, end) = legislation.document, span
    if not document.sentences:
        return []
    paragraph = document.paragraph_at(start)
    lead_in = document.sentences[max(document.sentence_at(start) - 2, 0)][0]
    sentence_end = document.sentences[document.sentence_at(end - 1)][1]
    near = _between(legislation, max(lead_in, paragraph.start, start - LEAD_IN), min(sentence_end, end + CLOSING))
    if not refers_back or any(reference.sections[0].number for reference in near):
        return near
    earlier = _between(legislation, min(paragraph.start, start - FARTHEST), start)
    return near + [reference for reference in earlier if reference.sections[0].number][-1:]


def _between(legislation: Legislation, start: int, end: int) -> list[StatuteReference]:
    references = legislation.references
    return references[bisect_left(references, start, key=_START) : bisect_left(references, end, key=_START)]


def _all_of(references: list[StatuteReference]) -> list[Section]:
    return [section for reference in references for section in reference.sections]


def _narrowest(sections: list[Section]) -> list[Section]:
    """A halacha that names both "סעיף 19" and "סעיף 19(ב)" is on the second."""
    keys = {section.key for section in sections}
    return [
        one for one in dict.fromkeys(sections) if not any(key != one.key and key.startswith(one.key) for key in keys)
    ]
