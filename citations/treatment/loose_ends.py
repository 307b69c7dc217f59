"""No negative is dropped. One that the walk could tie to no case goes to the case that was last under discussion.

"X allows it. (Two paragraphs of reasons.) The limit that was set there shall be abandoned."
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from citations import vocabulary
from citations.terms import NEGATIVE, Unread, Voice
from citations.text.phrases import Phrasebook
from citations.text.plain import Span
from citations.treatment.attention import REACH_OF_SUBJECT
from citations.treatment.ended import hear_ending
from citations.treatment.endings import endings_in
from citations.treatment.points import FAR, Discussion, Point, in_order
from citations.treatment.references import Clarity
from citations.treatment.sentences import Sentence, Sentences, first_from
from citations.treatment.uses import ASIDE
from citations.treatment.verdicts import Verdict

_IN_MIND = 6  # points, at most, among which the one that is meant is sought


def tie_loose_ends(sentences: Sentences, discussions: Sequence[Discussion]) -> None:
    points = in_order(discussions)
    firsts = [point.first for point in points]
    discussion_of = {point: discussion for discussion in discussions for point in discussion.points}
    heard = {point.verdict.span for point in points if point.verdict}
    closed = 0  # points before a closing formula, which nothing after it speaks of
    for sentence in _within_reach(sentences, points):
        count = bisect_right(firsts, sentence.index)
        closed = count if sentence.opening("closing") else closed
        in_mind = [point for point in points[max(closed, count - _IN_MIND) : count] if _reaches(point, sentence)]
        if not in_mind:
            continue
        for ending in endings_in(sentence):
            if hear_ending(ending, in_mind, discussion_of, sentence, sentences):
                break
        else:
            if words := _objection_in(sentence, heard):
                _hear_objection(words, in_mind[-1], sentence)


def _within_reach(sentences: Sentences, points: Sequence[Point]) -> Iterator[Sentence]:
    """Those that the walk has read, and those after a case that have the words of a negative."""
    document = sentences.document
    after_subject: set[int] = set()
    in_paragraph: set[int] = set()
    for point in points:
        end = min(point.last + REACH_OF_SUBJECT + 1, len(document.sentences))
        if point.is_under_discussion:
            after_subject.update(range(max(point.first, point.last - REACH_OF_SUBJECT), end))
        else:
            in_paragraph.update(takewhile(document.goes_on, range(point.last + 1, end)))
    for index in sorted(after_subject | in_paragraph | sentences.keys()):
        if index in sentences or _negative_words(index in after_subject).may_match(document.sentence_text(index)):
            yield sentences[index]


@cache
def _negative_words(with_denials: bool) -> Phrasebook:
    groups = vocabulary.load("verdicts").items()
    negative = {name: group["phrases"] for name, group in groups if group.get("means") in NEGATIVE}
    small_words = ("hedge", "no_holding", "there", *(["anymore", "negation"] if with_denials else []))
    negative["within"] = vocabulary.load("verdicts")["within"]["phrases"]
    return Phrasebook(negative | {name: vocabulary.load("grammar")[name]["phrases"] for name in small_words})


def _reaches(point: Point, sentence: Sentence) -> bool:
    document = sentence.document
    is_same_opinion = document.opinion_at(point.mentions[0].start) is document.opinion_at(sentence.start)
    return is_same_opinion and sentence.index - point.last <= REACH_OF_SUBJECT


def _objection_in(sentence: Sentence, heard: set[Span]) -> Span | None:
    """A negative that no point took, the forum's own misgiving, or a "but there ..."."""
    verdicts = [verdict for part in sentence.parts for verdict in part.verdicts]
    if any(verdict.span in heard for verdict in verdicts):
        return None
    is_own = sentence.has("we")
    for verdict in verdicts:
        if verdict.treatment in NEGATIVE and _may_be_of_precedent(verdict, sentence):
            return verdict.span
    if misgiving := sentence.opening("hedge") or (sentence.find("hedge", "no_holding") if is_own else None):
        return misgiving.span
    pointers = (each for part in sentence.parts for each in part.references if each.clarity is Clarity.POINTED)
    pointer = next((each for each in pointers if each.is_this_rule or each.is_that), None)
    may_be_of_case_in_hand = sentence.has("finding", "party", "argument", "lower_forum", "the_rest")
    if pointer and sentence.has("negation") and not (verdicts or may_be_of_case_in_hand):
        return pointer.head.span
    within = sentence.find("within") if sentence.has("negation") else None
    if within and sentence.document.plain_text(*within.span).endswith(("ה", "ו")):  # "it does not come within it"
        return within.span
    there = sentence.find("there")
    return there.span if there and sentence.opening("turn") and not sentence.has("held") else None


def _may_be_of_precedent(verdict: Verdict, sentence: Sentence) -> bool:
    """Not so "I reject the appellant's request", or "there is nothing in it to help him" after an argument."""
    if verdict.is_loose:
        following = first_from(sentence.terms, verdict.span[1])
        has_object = following is not None and following.text == "את"
        return sentence.has("we") and not (has_object or sentence.has("party", "argument"))
    if verdict.target and verdict.target.is_implied:
        return verdict.group.means is not None and not sentence.has("argument", "party")
    return not (verdict.target and verdict.target.mentions) and verdict.group.means is not None


def _hear_objection(words: Span, point: Point, sentence: Sentence) -> None:
    is_answered = point.verdict is not None and point.verdict.span[0] >= sentence.start
    speaker = sentence.document.speaker_at(words[1] - 1)
    is_forums = speaker.voice is Voice.COURT or (speaker.carried and sentence.has("we", "hedge"))
    if point.use in ASIDE or point.is_negative or is_answered or not is_forums or words[0] < point.mentions[0].start:
        return
    if point.last >= sentence.index:
        return  # the walk has heard it
    is_next_paragraph = sentence.index - point.last <= FAR and sentence.has("rule", "same")
    if ((point.is_taken_up or is_next_paragraph) and not point.is_left) or sentence.is_in_paragraph_of(point.last):
        point.unsettle(Unread.SPOKEN_OF, words)
        point.last = max(point.last, sentence.index)
