"""Which case an ending is of, and who brought it about.

"They rely on X. They have overlooked Y. The court there cancelled the rule": it is X's rule, and Y cancelled it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from citations.terms import Voice
from citations.treatment.endings import Ending
from citations.treatment.openings import open_without_citation
from citations.treatment.overrulings import may_overrule
from citations.treatment.points import FAR, NEAR, Discussion, Point
from citations.treatment.sentences import Sentence, Sentences
from citations.treatment.uses import ASIDE, Use
from citations.treatment.verdicts import Verdict


def hear_ending(
    ending: Ending,
    in_mind: Sequence[Point],
    discussion_of: Mapping[Point, Discussion],
    sentence: Sentence,
    sentences: Sentences,
) -> bool:
    """Whether it was about one of the points in mind, which are in the order of the text."""
    point = _meant(ending, in_mind, sentence)
    is_plain = bool(ending.mentions) or (ending.verdict.is_own and ending.names_rule)
    if point is None or not (is_plain or point.is_under_discussion):
        return False
    since = max(_first_raised(point, in_mind), sentence.index - FAR) if ending.mentions else point.first
    successors = [other for other in in_mind if other.first >= since and _may_have_done_it(other, point, sentence)]
    told = [sentences[index] for index in range(max(since, sentence.index - FAR), sentence.index + 1)]
    verdict = _with_doer(ending, point, successors[-1].key if successors else "", told)
    if verdict is None or not _is_told_by_forum(verdict, sentence):
        return False
    for successor in successors:
        if successor.has_verdict_in(sentence) and successor.is_negative:  # the walk took the words for the nearer case
            successor.verdict = None
    if point.verdict and point.is_overruled:
        if point.verdict.span == verdict.span and not point.verdict.overruled_by:
            point.verdict = verdict
        return True

    others = [other for other in in_mind if other.key != point.key and other not in successors]
    has_rival = any(other.first >= point.first and (other.is_taken_up or other.is_open) for other in others)
    is_near = sentence.index - point.last <= FAR or point.awaits_verdict
    if not ending.mentions and (has_rival or not is_near):
        verdict = replace(verdict, doubtful=True)
    if not ending.mentions and _may_be_of_another_rule(point, sentence):
        point = open_without_citation(discussion_of[point], point, verdict.span, Use.SPEAKS, sentence)
        point.voice, point.states_rule = Voice.COURT, False
    point.give(verdict)
    point.last = max(point.last, sentence.index)
    return True


def _meant(ending: Ending, in_mind: Sequence[Point], sentence: Sentence) -> Point | None:
    """The case that the words name, or else the last under discussion, but for one that may have overruled it."""
    if ending.mentions:
        return next((point for point in in_mind if any(each is ending.mentions[0] for each in point.mentions)), None)
    earlier = [point for point in in_mind if point.use not in ASIDE or not point.is_forums]
    earlier = [point for point in earlier if point.key] or earlier  # a name that was not resolved may be any of them
    if not earlier:
        return None
    latest = earlier[-1]
    before = next((point for point in reversed(earlier) if point.key != latest.key), None)
    is_raised_for_a_rule = latest.states_rule and not latest.is_forums and not _voice_is_carried(latest, sentence)
    is_still_open = before is not None and before.is_under_discussion and not before.is_adopted
    if before and is_still_open and not is_raised_for_a_rule and may_overrule(latest.key, before.key):
        return before
    return None if ending.is_done_there else latest


def _voice_is_carried(point: Point, sentence: Sentence) -> bool:
    return sentence.document.speaker_at(point.mentions[0].start).carried


def _may_be_of_another_rule(point: Point, sentence: Sentence) -> bool:
    """After the case was adopted, or cited in passing some way back, only the ending's own paragraph says which."""
    if point.has_verdict_in(sentence):
        return False
    return point.is_adopted or (not point.is_taken_up and sentence.index - point.stated > 2 * NEAR)


def _first_raised(point: Point, in_mind: Sequence[Point]) -> int:
    return min(other.first for other in in_mind if other.key == point.key)


def _may_have_done_it(other: Point, point: Point, sentence: Sentence) -> bool:
    is_spoken_of = other.is_taken_up or other.first == sentence.index
    return is_spoken_of and may_overrule(other.key, point.key)


def _with_doer(ending: Ending, point: Point, successor: str, told: Sequence[Sentence]) -> Verdict | None:
    """Who did it may be `told` a few sentences before. None if the words need a doer and have none."""
    verdict = point.undone_by_another(ending.verdict)
    by_statute = "statute" if any(sentence.has("legislature") for sentence in told) else ""
    doer = verdict.overruled_by or successor or by_statute
    only_says_where = verdict.group.of == "subject" and point.mentions[-1].start < verdict.span[0]
    if ending.verdict.overruled_by == point.key and not (successor or only_says_where):
        return None  # "X overturned the earlier rule"
    if not doer or (verdict.is_own and not ending.is_done_there):
        is_told = ending.names_rule or verdict.is_own or told[-1].has("high_court", "anymore")
        return verdict if ending.is_done and is_told else None
    was_enacted = bool(by_statute) and (told[-1].has("so") or any(sentence.has("new_law") for sentence in told))
    is_unsure = not was_enacted if ending.is_only_meant else ending.verdict.doubtful and told[-1].has("lower_forum")
    return replace(verdict, reported=True, overruled_by=doer, doubtful=is_unsure or ending.has_rival)


def _is_told_by_forum(verdict: Verdict, sentence: Sentence) -> bool:
    """A party's voice may be carried into the sentence after its argument, but who raised a rule does not bury it."""
    speaker = sentence.document.speaker_at(verdict.span[1] - 1)
    if speaker.voice in (Voice.COURT, Voice.DISSENT):
        return speaker.voice is Voice.COURT
    is_a_fact = verdict.is_own or bool(verdict.overruled_by) or sentence.has("high_court")
    return is_a_fact and speaker.carried and not sentence.document.voices.is_under_heading(verdict.span[0])
