"""Find what a string of citations is authority for.

A ruling is often cited for several rules in adjacent sentences, so this is the clause that the string
stands behind, and neighbours are added only when that clause says too little.
"""

import re

from citations.passages.layout import LONGEST_PROPOSITION, Layout, phrases
from citations.passages.strings import CitationString
from citations.text.plain import Span

_MOST_SENTENCES_BACK = 3
_OPENS_STATEMENT = re.compile(
    r":|\s[\"״“”]|\s(?:ו?כי|[וש]?לפי[הו]|שב[הו]|שם|אשר|ש(?:אין|יש|על|ה[א-ת]{3,}))\s"
)  # that, whereby


def find_supported(layout: Layout, string: CitationString) -> Span:
    first, last = layout.document.sentence_at(string.start), layout.document.sentence_at(string.end - 1)
    opening = max(layout.document.sentences[first][0], string.start - LONGEST_PROPOSITION)
    closing = min(max(layout.document.sentences[last][1], string.end), string.end + LONGEST_PROPOSITION)
    if layout.document.goes_on(first) and _only_credits(layout, first, string, closing):
        return _previous_statement(layout, first), string.end
    if span := (_before if string.follows else _around)(layout, string, opening, closing):
        return span
    stands_alone = layout.document.goes_on(first) and not any(map(str.isalpha, layout.plain(opening, closing)))
    refers_back = layout.has("back_references", opening, string.start)
    if first and (string.follows or stands_alone or refers_back):
        return _previous_statement(layout, first), closing
    return opening, layout.document.sentences[last + 1][1] if layout.document.goes_on(last + 1) else closing


def _only_credits(layout: Layout, sentence: int, string: CitationString, closing: int) -> bool:
    """Whether it is "So the court held in X, and that binds me", which may be long and still states no rule."""
    opening = layout.document.sentences[sentence][0]
    return (
        layout.opens_with(sentence, "credits")
        and not layout.says_enough(opening, string.start)
        and not _OPENS_STATEMENT.search(layout.plain(opening, closing))
        and not _is_open(layout, opening, closing)
    )


def _before(layout: Layout, string: CitationString, opening: int, closing: int) -> Span | None:
    """The clause or quotation that a bracket or a "see" follows."""
    start = _clause_start(layout, string, opening)
    if layout.says_enough(start, string.start):
        return _quotation_start(layout, start, string.start), string.start
    return (start, closing) if layout.says_enough(string.end, closing) else None


def _around(layout: Layout, string: CitationString, opening: int, closing: int) -> Span | None:
    """The clause that a citation is part of ("in X it was held that"), or the quotation that it introduces."""
    start, end = _clause_start(layout, string, opening), _clause_end(layout, string, closing)
    if layout.document.plain_text(start, end).rstrip().endswith(":") or _is_open(layout, start, end):
        return start, _quotation_end(layout, start, end)
    return next((span for span in [(start, end), (opening, closing)] if layout.says_enough(*span)), None)


def _clause_start(layout: Layout, string: CitationString, opening: int) -> int:
    """After the last citation that closed a clause, unless this clause carries that one on."""
    for earlier in reversed(layout.strings_in(opening, string.start)):
        between = layout.document.plain_text(earlier.end, string.start).lstrip(" \n,;-")
        carries_on = phrases("continuations").opens(between)
        if earlier.follows and not carries_on and layout.says_enough(earlier.end, string.start):
            return earlier.end
    return opening


def _clause_end(layout: Layout, string: CitationString, closing: int) -> int:
    """Before the sentence turns to another ruling."""
    later = layout.strings_in(string.end, closing)
    return next((other.start for other in later if layout.says_enough(string.end, other.start)), closing)


def _is_open(layout: Layout, start: int, end: int) -> bool:
    """Whether a span holds one end of a quotation without the other."""
    first, last = layout.document.quotation_at(start), layout.document.quotation_at(end)
    return (first if first and first[0] < start else None) != (last if last and last[0] < end else None)


def _quotation_start(layout: Layout, start: int, end: int) -> int:
    """Back to the opening mark, when a span ends a quotation of several sentences."""
    quotation = layout.document.quotation_at(start)
    if quotation is None or not end - LONGEST_PROPOSITION <= quotation[0] < quotation[1] <= end:
        return start
    return start if layout.document.plain_text(quotation[1], end).strip(" \n.,;") else quotation[0]


def _quotation_end(layout: Layout, start: int, end: int) -> int:
    """On to the end of the quotation, or of the sentence, that a span introduces."""
    for following in range(layout.document.sentence_at(end - 1) + 1, len(layout.document.sentences)):
        if layout.document.sentences[following][0] >= start + LONGEST_PROPOSITION:
            break
        end = min(layout.document.sentences[following][1], start + LONGEST_PROPOSITION)
        if not _is_open(layout, start, end):
            break
    return end


def _previous_statement(layout: Layout, sentence: int) -> int:
    """The start of the last sentence that says something, past those that only cite."""
    for start, end in reversed(layout.document.sentences[max(0, sentence - _MOST_SENTENCES_BACK) : sentence]):
        start = max(start, end - LONGEST_PROPOSITION)
        if layout.says_enough(start, end):
            strings = layout.strings_in(start, end)
            return _quotation_start(layout, start, strings[-1].start if strings and strings[-1].follows else end)
    return layout.document.sentences[sentence][0]
