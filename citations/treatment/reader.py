"""Reads a ruling's discussions, and gives each mention the outcome of its own."""

from dataclasses import replace
from operator import attrgetter

from citations.document import Document
from citations.mentions import Mention
from citations.terms import NEGATIVE, POSITIVE, Voice
from citations.text.plain import Span
from citations.treatment.gathering import gather
from citations.treatment.loose_ends import tie_loose_ends
from citations.treatment.news import News
from citations.treatment.outcomes import decide
from citations.treatment.points import Discussion, Point, in_order
from citations.treatment.sentences import Sentences
from citations.treatment.unjudged import unjudged_paragraphs
from citations.treatment.uses import ASSERTING, Use
from citations.treatment.verdicts import Verdict

VERSION = 8  # raise it with any change here or in the vocabulary, so that a rebuild reads again
_LONGEST_CUE = 200
_UNREAD_TAIL = 4  # sentences after the last that is known to speak of a case, in which its verdict may lie


def scan(text: str) -> list[Mention]:
    return read_treatments(Document(text))


def read_discussions(document: Document) -> list[Discussion]:
    """All that the ruling says of each precedent, with an outcome for each rule that it is about."""
    return _read(Sentences(document))


def read_treatments(document: Document) -> list[Mention]:
    """A copy of each mention, in text order, with its voice and treatment and the words that decided them.

    Words that refer back to a case for another of its rules, as "it was further held", are a short mention too.
    """
    sentences = Sentences(document)
    points = in_order(_read(sentences))
    unjudged = unjudged_paragraphs(document, points) if points else {}
    news = News(sentences, points)
    read = {}
    for point in points:
        for mention in point.mentions:
            read[id(mention)] = _with_outcome(document, point, mention)
            _set_extent(document, point, read[id(mention)])
        first = read[id(point.mentions[0])]
        first.unjudged = tuple(_span(document, each[0], each[-1]) for each in unjudged.get(point, ()))
        if (first.unread or first.unjudged) and first.treatment not in NEGATIVE:
            first.reported = news.may_tell_of_overruling(point, unjudged.get(point, ()))
    uncited = [replace(mention) for mention in document.mentions if id(mention) not in read]
    return sorted([*uncited, *read.values()], key=attrgetter("start"))


def _read(sentences: Sentences) -> list[Discussion]:
    discussions = gather(sentences)
    if discussions:
        tie_loose_ends(sentences, discussions)
        decide(sentences.document, discussions)
    return discussions


def _span(document: Document, first: int, last: int) -> Span:
    return document.sentences[first][0], document.sentences[last][1]


def _with_outcome(document: Document, point: Point, found: Mention) -> Mention:
    mention = replace(found)
    mention.compare = point.use is Use.COMPARES and point.verdict is None
    speaker = document.speaker_at(mention.start)
    mention.voice = speaker.voice
    verdict, cue = point.verdict, point.cue
    if point.treatment in NEGATIVE and verdict and found.start >= _bearer(document, point, verdict).start:
        mention.voice, mention.treatment, cue = Voice.COURT, point.treatment, verdict.span
        mention.doubtful, mention.reported = verdict.doubtful, verdict.reported
        mention.overruled_by = verdict.overruled_by
    elif point.treatment in POSITIVE and (speaker.voice is Voice.COURT or _is_only_raised(document, point)):
        mention.voice, mention.treatment = Voice.COURT, point.treatment
        cue = verdict.span if verdict else cue
    elif point.unread and found is point.mentions[0]:
        mention.unread = point.unread
        cue = point.unexplained[1] if point.unexplained else cue
    if mention.voice is Voice.COURT and mention.treatment not in NEGATIVE and document.is_unplaced(mention.start):
        mention.voice = Voice.UNPLACED
    if cue:
        mention.cue, mention.cue_start = document.text[cue[0] : cue[1]][:_LONGEST_CUE], cue[0]
    return mention


def _bearer(document: Document, point: Point, verdict: Verdict) -> Mention:
    """A negative is borne by the mention in its sentence, or else the last before; earlier ones only set it up."""
    start, end = document.sentences[document.sentence_at(verdict.span[0])]
    if not (verdict.target and verdict.target.mentions):
        end = verdict.span[1]
    before = [mention for mention in point.mentions if mention.start < end] or point.mentions[:1]
    return next((mention for mention in before if mention.start >= start), before[-1])


def _is_only_raised(document: Document, point: Point) -> bool:
    """Whether the forum adopted a rule that only a party stated, so that the party's mention must bear it."""
    if point.is_leant_on and point.voice in (Voice.PARTY, Voice.BELOW):
        return True
    return all(document.speaker_at(mention.start).voice is not Voice.COURT for mention in point.mentions)


def _set_extent(document: Document, point: Point, mention: Mention) -> None:
    mention.discussed = _span(document, point.first, _end_of_unread(document, point) if mention.unread else point.last)
    if point.states_rule and point.use not in ASSERTING:
        mention.stated = _span(document, point.first, point.stated)


def _end_of_unread(document: Document, point: Point) -> int:
    """The verdict that was not recognised may lie in the rest of the paragraph, or after a report in the next one."""
    last = point.last
    while last - point.last < _UNREAD_TAIL and last + 1 < len(document.sentences) and last + 1 not in document.headings:
        may_leave_paragraph = last == point.last and point.is_taken_up and point.unexplained is None
        if not (document.goes_on(last + 1) or may_leave_paragraph):
            break
        last += 1
    return last
