"""A mention's passage: its proposition, and the sentences around it that the chair reads."""

from collections.abc import Sequence
from dataclasses import dataclass

from citations.document import Document
from citations.mentions import Mention
from citations.passages.attacked import carries_on, discussion_start, find_attacked, may_concern, without_savings
from citations.passages.layout import LONGEST_PASSAGE, LONGEST_PROPOSITION, Layout
from citations.passages.supported import find_supported
from citations.terms import NEGATIVE
from citations.text.plain import Span

_USUAL_LENGTH = 900
_SELF_CONTAINED = 16  # content words, from which a negative needs no more than its neighbours


@dataclass(frozen=True, slots=True)
class Passage:
    start: int  # the context: whole sentences around the mention
    end: int
    proposition: str  # what the citation supports or attacks, without the citations


def cut_passages(document: Document, mentions: Sequence[Mention]) -> list[Passage]:
    """One passage for each mention, in the same order."""
    if not mentions:
        return []
    layout = Layout(document, mentions)
    by_string: dict[int, tuple[Span, str]] = {}
    passages = []
    last_negative: tuple[Mention, Span] | None = None
    for mention in mentions:
        if mention.in_caption:
            passages.append(Passage(mention.start, mention.end, ""))
            continue
        string = layout.string_of(mention)
        if string.start not in by_string:
            span = find_supported(layout, string)
            by_string[string.start] = span, layout.plain(*span)
        span, proposition = by_string[string.start]
        if mention.treatment in NEGATIVE:
            span = find_attacked(layout, mention, span)
            if last_negative and carries_on(layout, last_negative[0], mention):
                span = max(min(last_negative[1][0], span[0]), span[1] - LONGEST_PASSAGE), span[1]
            last_negative = mention, span
            proposition = without_savings(layout.plain(*span))
        passages.append(Passage(*_context(layout, mention, span), proposition))
    return passages


def _context(layout: Layout, mention: Mention, proposition: Span) -> Span:
    sentences = layout.document.sentences
    first = layout.document.sentence_at(min(proposition[0], mention.outer_start))
    last = layout.document.sentence_at(max(proposition[1], mention.outer_end) - 1)
    if mention.cue_start is not None:
        cue = layout.document.sentence_at(mention.cue_start)
        if sentences[max(last, cue)][1] - sentences[min(first, cue)][0] <= LONGEST_PASSAGE:
            first, last = min(first, cue), max(last, cue)

    def fits(neighbour: int) -> bool:
        # The matcher may read a negative's context, so it must not stray into what the ruling adopts.
        length = sentences[max(last, neighbour)][1] - sentences[min(first, neighbour)][0]
        is_safe = mention.treatment not in NEGATIVE or may_concern(layout, neighbour, mention)
        return length <= _USUAL_LENGTH and is_safe

    if layout.document.goes_on(first) and fits(first - 1):
        first -= 1
    if layout.document.goes_on(last + 1) and fits(last + 1):
        last += 1
    if mention.treatment in NEGATIVE and not layout.says_enough(*proposition, _SELF_CONTAINED):
        first = min(first, discussion_start(layout, mention))
    start, end = min(sentences[first][0], mention.start), max(sentences[last][1], mention.end)
    start = max(start, min(end - LONGEST_PASSAGE, mention.start - LONGEST_PROPOSITION))
    return start, min(end, start + LONGEST_PASSAGE)
