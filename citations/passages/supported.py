"""Find what a string of citations is authority for.

A ruling is often cited for several rules in adjacent sentences, so this is the clause that the string
stands behind, and neighbours are added only when that clause says too little.
"""

import re

from citations.passages.layout import LONGEST_PROPOSITION, Layout, Span, phrases
from citations.passages.strings import CitationString
from citations.text.sentences import BLANKS

_MOST_SENTENCES_BACK = 3
# Not the mark inside an abbreviation, but the one after a prefix: ב"גלגול שלישי".
_QUOTE_MARK = re.compile(r"""["״“”„](?:(?<![א-ת].)|(?![א-ת])|(?<=\s[בלמכהוש].)(?=[א-ת]{3}))""")
_OPENS_STATEMENT = re.compile(
    r":|\s[\"״“”]|\s(?:ו?כי|[וש]?לפי[הו]|שב[הו]|שם|אשר|ש(?:אין|יש|על|ה[א-ת]{3,}))\s"
)  # that, whereby
_CLOSED = re.compile(r"""["״“”][\s.,;]*$""")


def find_supported(layout: Layout, string: CitationString) -> Span:
    first, last = layout.sentence_at(string.start), layout.sentence_at(string.end - 1)
    opening = max(layout.sentences[first][0], string.start - LONGEST_PROPOSITION)
    closing = min(max(layout.sentences[last][1], string.end), string.end + LONGEST_PROPOSITION)
    if layout.goes_on(first) and _only_credits(layout, first, string, closing):
        return _previous_statement(layout, first), string.end
    if span := (_before if string.follows else _around)(layout, string, opening, closing):
        return span
    stands_alone = layout.goes_on(first) and not any(map(str.isalpha, layout.plain(opening, closing)))
    refers_back = phrases("back_references").search(layout.text, opening, string.start)
    if first and (string.follows or stands_alone or refers_back):
        return _previous_statement(layout, first), closing
    return opening, layout.sentences[last + 1][1] if layout.goes_on(last + 1) else closing


def _only_credits(layout: Layout, sentence: int, string: CitationString, closing: int) -> bool:
    """Whether it is "So the court held in X, and that binds me", which may be long and still states no rule."""
    opening = layout.sentences[sentence][0]
    return (
        layout.opens_with(sentence, "credits")
        and not layout.says_enough(opening, string.start)
        and not _OPENS_STATEMENT.search(layout.plain(opening, closing))
        and not _is_open(layout.text, opening, closing)
    )


def _before(layout: Layout, string: CitationString, opening: int, closing: int) -> Span | None:
    """The clause or quotation that a bracket or a "see" follows."""
    start = _clause_start(layout, string, opening)
    if layout.says_enough(start, string.start):
        return _quotation_start(layout.text, start, string.start), string.start
    return (start, closing) if layout.says_enough(string.end, closing) else None


def _around(layout: Layout, string: CitationString, opening: int, closing: int) -> Span | None:
    """The clause that a citation is part of ("in X it was held that"), or the quotation that it introduces."""
    start, end = _clause_start(layout, string, opening), _clause_end(layout, string, closing)
    if layout.text[start:end].rstrip(BLANKS).endswith(":") or _is_open(layout.text, start, end):
        return start, _quotation_end(layout, start, end)
    return next((span for span in [(start, end), (opening, closing)] if layout.says_enough(*span)), None)


def _clause_start(layout: Layout, string: CitationString, opening: int) -> int:
    """After the last citation that closed a clause, unless this clause carries that one on."""
    for earlier in reversed(layout.strings_in(opening, string.start)):
        between = layout.text[earlier.end : string.start].lstrip(BLANKS + ",;–-")
        carries_on = phrases("continuations").match(between)
        if earlier.follows and not carries_on and layout.says_enough(earlier.end, string.start):
            return earlier.end
    return opening


def _clause_end(layout: Layout, string: CitationString, closing: int) -> int:
    """Before the sentence turns to another ruling."""
    later = layout.strings_in(string.end, closing)
    return next((other.start for other in later if layout.says_enough(string.end, other.start)), closing)


def _is_open(text: str, start: int, end: int) -> bool:
    """Whether a span holds one end of a quotation without the other."""
    return len(_QUOTE_MARK.findall(text, start, end)) % 2 == 1


def _quotation_start(text: str, start: int, end: int) -> int:
    """Back to the opening mark, when a span ends a quotation of several sentences."""
    if not (_CLOSED.search(text, max(start, end - 8), end) and _is_open(text, start, end)):
        return start
    marks = list(_QUOTE_MARK.finditer(text, max(0, end - LONGEST_PROPOSITION), start))
    return marks[-1].start() if marks else start


def _quotation_end(layout: Layout, start: int, end: int) -> int:
    """On to the end of the quotation, or of the sentence, that a span introduces."""
    for following in range(layout.sentence_at(end - 1) + 1, len(layout.sentences)):
        if layout.sentences[following][0] >= start + LONGEST_PROPOSITION:
            break
        end = min(layout.sentences[following][1], start + LONGEST_PROPOSITION)
        if not _is_open(layout.text, start, end):
            break
    return end


def _previous_statement(layout: Layout, sentence: int) -> int:
    """The start of the last sentence that says something, past those that only cite."""
    for start, end in reversed(layout.sentences[max(0, sentence - _MOST_SENTENCES_BACK) : sentence]):
        start = max(start, end - LONGEST_PROPOSITION)
        if layout.says_enough(start, end):
            strings = layout.strings_in(start, end)
            return _quotation_start(layout.text, start, strings[-1].start if strings and strings[-1].follows else end)
    return layout.sentences[sentence][0]
