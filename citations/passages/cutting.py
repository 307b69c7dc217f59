"""A mention's passage: its proposition, and the sentences around it that the chair reads."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from citations.document import Document
from citations.mentions import Mention
from citations.passages.attacked import names_subject, without_savings
from citations.passages.beside import Beside
from citations.passages.layout import LONGEST_PASSAGE, LONGEST_PROPOSITION, Layout
from citations.passages.supported import find_supported
from citations.terms import NEGATIVE, POSITIVE, Treatment
from citations.text.brackets import outermost
from citations.text.plain import Span

_USUAL_LENGTH = 900
_LONGEST_DISCUSSION = 4000
_LEAD_UP = 3  # sentences before a verdict that names no rule
_MOST_RAISED = 4  # earlier mentions of a case that may show which of its rules a verdict is about


@dataclass(frozen=True, slots=True)
class Passage:
    start: int  # the context: whole sentences around the mention
    end: int
    proposition: str  # what the citation supports or attacks, without the citations
    sequel: str = ""  # the sentences that go on reporting an adopted case, or that follow a negative; a line each
    nearby: str = ""  # the forum's other sentences beside an adoption, or what an attacked case was raised for
    unjudged: str = ""  # the paragraphs that touch on the case and give no verdict; a line each


def cut_passages(document: Document, mentions: Sequence[Mention]) -> list[Passage]:
    """One passage for each mention, in the same order."""
    if not mentions:
        return []
    layout = Layout(document, mentions)
    strings = {string.start: string for string in map(layout.string_of, mentions)}
    supported = {start: find_supported(layout, string) for start, string in strings.items()}
    plain, beside = cache(layout.plain), Beside(layout, _taken(layout, mentions, supported))
    passages = []
    raised_for: dict[str, deque[Span]] = defaultdict(lambda: deque(maxlen=_MOST_RAISED))
    for mention in mentions:
        if mention.in_caption:
            passages.append(Passage(mention.start, mention.end, ""))
            continue
        span = supported[layout.string_of(mention).start]
        if mention.discussed and (mention.treatment in NEGATIVE or mention.unread):
            discussion = _discussion(layout, mention, mention.discussed, span)
            raised = "\n".join(plain(*earlier) for earlier in raised_for[mention.key])
            passages.append(replace(discussion, sequel=beside.after_verdict(discussion.end), nearby=raised))
        elif mention.treatment in POSITIVE:
            span = _reasons_adopted(layout, mention, span) or span
            passages.append(Passage(*_context(layout, mention, span), plain(*span), *beside.statements(mention, span)))
        else:
            passages.append(Passage(*_context(layout, mention, span), plain(*span)))
        if mention.unjudged:
            passages[-1] = replace(passages[-1], unjudged="\n".join(plain(*each) for each in mention.unjudged))
        if mention.key and (mention.treatment is Treatment.MENTIONED or mention.doubtful):
            raised_for[mention.key].append(mention.stated or span)
    return passages


def _taken(layout: Layout, mentions: Sequence[Mention], supported: dict[int, Span]) -> set[int]:
    """The sentences that hold or lean on a citation, and those of every discussion that adopts nothing."""
    spans = {*supported.values(), *((mention.start, mention.end) for mention in mentions)}
    spans.update(mention.discussed for mention in mentions if mention.discussed and mention.treatment not in POSITIVE)
    return {sentence for span in outermost(sorted(spans)) for sentence in layout.document.sentences_in(*span)}


def _discussion(layout: Layout, mention: Mention, discussed: Span, supported: Span) -> Passage:
    """A negative or an unread discussion is shown whole. A negative is matched by its rule and its verdict alone."""
    document = layout.document
    start, end = discussed
    if mention.cue_start is not None and not mention.unread:  # the verdict may come a paragraph after the last mention
        end = _end_of_verdict(document, mention.cue_start, end)
    rule = mention.stated or (supported if layout.string_of(mention).follows else None)
    if rule:
        start = min(start, rule[0])
    pieces = [(start, end)]
    if rule and not mention.unread and mention.cue_start is not None:
        verdict = document.sentences[document.sentence_at(mention.cue_start)]
        pieces = [rule, (max(verdict[0], rule[1]), verdict[1])]
    elif not rule:
        own = document.sentence_at(start)
        first = _lead_up(layout, own)
        start = document.sentences[first][0]
        if first < own and document.goes_on(own) and not names_subject(layout.plain(*document.sentences[own])):
            pieces = [(document.sentences[own - 1][0], end)]
        if not mention.unread and mention.cue_start is not None:
            pieces = _without_digressions(document, pieces[0], mention.cue_start)
    proposition = " ".join(layout.plain(*piece) for piece in pieces if piece[0] < piece[1])
    start = max(document.sentences[document.sentence_at(start)][0], mention.start - _LONGEST_DISCUSSION // 2)
    end = max(min(end, start + _LONGEST_DISCUSSION), mention.end)
    return Passage(start, end, proposition if mention.unread else without_savings(proposition))


def _end_of_verdict(document: Document, verdict: int, discussed_to: int) -> int:
    """What a later paragraph says of the case may be of another rule."""
    last = document.sentence_at(verdict)
    while document.goes_on(last + 1) and document.sentences[last + 1][0] < discussed_to:
        last += 1
    return document.sentences[last][1]


def _without_digressions(document: Document, discussed: Span, verdict: int) -> list[Span]:
    """The paragraph that brings a case up, and that of the verdict. Those between may be of other matters."""
    last = document.last_in_line(document.sentence_at(discussed[0]))
    first = document.first_in_line(document.sentence_at(verdict))
    if first <= last + 1:
        return [discussed]
    return [(discussed[0], document.sentences[last][1]), (document.sentences[first][0], discussed[1])]


def _lead_up(layout: Layout, own: int) -> int:
    """Back over the sentences that lead up to a verdict and cite nothing, since they may say what it is about."""
    document, first = layout.document, own
    while first and own - first < _LEAD_UP and (first == own or document.goes_on(first)):
        before = document.sentences[first - 1]
        turns = layout.opens_with(first, "turns") or layout.opens_with(first, "contrasts")
        if turns or before[0] < document.body or layout.strings_in(*before):
            break
        first -= 1
    return first


def _reasons_adopted(layout: Layout, mention: Mention, supported: Span) -> Span | None:
    """In "X dealt with a shed. The reason is that ... We agree", the rule lies between mention and verdict."""
    if mention.stated or mention.cue_start is None or layout.string_of(mention).follows:
        return None
    document = layout.document
    own, verdict = document.sentence_at(mention.start), document.sentence_at(mention.cue_start)
    last = document.last_in_line(own, verdict - 1)
    return (supported[0], max(supported[1], document.sentences[last][1])) if last > own else None


def _context(layout: Layout, mention: Mention, proposition: Span) -> Span:
    sentences = layout.document.sentences
    first = layout.document.sentence_at(min(proposition[0], mention.outer_start))
    last = layout.document.sentence_at(max(proposition[1], mention.outer_end) - 1)
    if mention.cue_start is not None:
        cue = layout.document.sentence_at(mention.cue_start)
        if sentences[max(last, cue)][1] - sentences[min(first, cue)][0] <= LONGEST_PASSAGE:
            first, last = min(first, cue), max(last, cue)

    def fits(neighbour: int) -> bool:
        return sentences[max(last, neighbour)][1] - sentences[min(first, neighbour)][0] <= _USUAL_LENGTH

    if layout.document.goes_on(first) and fits(first - 1):
        first -= 1
    if layout.document.goes_on(last + 1) and fits(last + 1):
        last += 1
    start, end = min(sentences[first][0], mention.start), max(sentences[last][1], mention.end)
    start = max(start, min(end - LONGEST_PASSAGE, mention.start - LONGEST_PROPOSITION))
    return start, min(end, start + LONGEST_PASSAGE)
