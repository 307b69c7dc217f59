"""What a verdict, or words that refer back with none, do to a point. Each function says whether they were about it."""

from collections.abc import Sequence
from dataclasses import replace

from citations.terms import NEGATIVE, Treatment, Unread, Voice
from citations.treatment.answers import hear_answer
from citations.treatment.echo import is_in_statement, is_of_its_matter
from citations.treatment.lexicon import OBJECTING, Term
from citations.treatment.points import FAR, NEAR, Point
from citations.treatment.references import Clarity, Reference
from citations.treatment.sentences import Sentence, SentencePart
from citations.treatment.shape import compare_facts
from citations.treatment.tone import adverse_tone
from citations.treatment.uses import ASIDE, Use
from citations.treatment.verdicts import Verdict

_LOOSE_REACH = 200  # characters


def hear_verdict(point: Point, verdict: Verdict, sentence: Sentence, has_rival: bool) -> bool:
    """`has_rival` says that words which refer back may as well mean another case."""
    target = verdict.target
    if point.use in ASIDE and not (target and (target.mentions or target.is_this_rule)):
        return False
    if not _is_forums(point, verdict, sentence):
        if target and target.clarity > Clarity.VAGUE and verdict.treatment in NEGATIVE:
            point.attack(verdict.span)
            point.is_opposed, point.last = True, sentence.index
        return point.is_forums and verdict.group.needs_party  # to claim that one meets a rule is no attack on it
    if verdict.is_loose:
        _keep_loose(point, verdict, sentence)
        return False
    if target is None:
        return _hear_unnamed(point, verdict, sentence)
    is_partys_view = point.other_spoke_last and target.head.is_a("view") and not target.mentions  # "this view"
    if is_partys_view and not sentence.has("henceforth"):
        return verdict.treatment is Treatment.FOLLOWED and hear_answer(point, verdict, sentence)
    if verdict.treatment in NEGATIVE:
        return _hear_negative(point, verdict, target, sentence, has_rival)
    return _hear_adoption(point, verdict, target, sentence)


def hear_reference(point: Point, reference: Reference, sentence: Sentence, part: SentencePart) -> bool:
    """To speak of a rule in words that are not understood unsettles it."""
    before, after = part.terms[: reference.start], part.terms[reference.end :]
    if not _may_mean(point, reference, sentence) or any(term.is_a("the_rest") for term in before):
        return False
    words = part.terms[reference.start].start, part.terms[reference.end - 1].end
    if not sentence.is_forums_at(words[0]):
        is_raised = reference.head.is_a("rule") and point.use not in (Use.PASSING, *ASIDE)
        if is_raised:
            point.attack(words)
        return is_raised
    if reference.head.is_a("there") and point.use not in ASIDE:
        point.is_leant_on |= _is_as_held_there(before, sentence) and _may_be_leant_on(point, sentence)
        point.told_facts = sentence.index
        compare_facts(point, sentence)
        return True
    leans_on_it = bool(before) and before[-1].is_a("according")
    verb = next((term for term in after if not term.is_a("we", "filler")), None)
    restates_it = verb is not None and verb.is_a("held", "that") and not verb.is_joined
    was_just_upheld = point.has_verdict_in(sentence) and not sentence.has("turn")
    if not (leans_on_it or restates_it or was_just_upheld):
        point.unsettle(Unread.SPOKEN_OF, words)
        point.tone = point.tone or adverse_tone(part.terms, reference)
        point.other_spoke_last &= not reference.is_this_rule
    elif leans_on_it and _reasons_from_it(before, sentence) and _may_be_leant_on(point, sentence):
        point.is_leant_on = True
    return True


def _may_be_leant_on(point: Point, sentence: Sentence) -> bool:
    return not point.is_attacked and is_of_its_matter(point, sentence)


def _is_as_held_there(before: Sequence[Term], sentence: Sentence) -> bool:
    """ "The law is as was held there", but not "the appraiser acted as was held there"."""
    is_as_held = len(before) > 1 and before[-2].is_a("according") and before[-1].is_a("held")
    is_supposed = any(term.is_a("condition") and not term.is_a("argument") for term in before)
    if not is_as_held or is_supposed or sentence.opening("party", "lower_forum"):
        return False
    return not sentence.has(*OBJECTING, "negation", "turn", "contrast", "hedge", "change")


def _reasons_from_it(before: Sequence[Term], sentence: Sentence) -> bool:
    """ "By this test the appellant fails", but not "the appraiser went by this test", nor "were we to go by it"."""
    is_anothers = any(term.is_a("party", "lower_forum", "condition", "hedge", "negation") for term in before)
    decides = sentence.has("party", "here", "conclusion", "accepted", "rejected")
    return decides and not is_anothers and not sentence.has("turn", "adverse")


def _hear_adoption(point: Point, verdict: Verdict, target: Reference, sentence: Sentence) -> bool:
    is_in_mind = point.is_taken_up and point.is_open and not point.other_spoke_last
    if target.clarity is Clarity.VAGUE and not is_in_mind:
        return False
    if not is_of_its_matter(point, sentence):
        return False
    if point.use is Use.SPEAKS and verdict.group.needs_party and target.clarity is Clarity.VAGUE:
        return False  # "X's test is gone. Another takes its place, and the appellant meets it"
    if point.unexplained is None or _settles(point.unexplained, verdict, target, sentence):
        point.give(verdict)
        point.unexplained, point.other_spoke_last = None, False
        point.use = Use.SPEAKS if point.use in ASIDE else point.use  # so that what follows is heard
    return True


def _settles(
    unexplained: tuple[Unread, tuple[int, int]], verdict: Verdict, target: Reference, sentence: Sentence
) -> bool:
    """After words that were not understood, mere praise may be for a rule that has replaced this one."""
    why, words = unexplained
    if target.mentions and (why is Unread.RAISED or words[0] >= sentence.start):
        return True
    refuses_to_depart = verdict.is_denied and not verdict.group.needs_party
    return refuses_to_depart or verdict.group.is_last_word


def _hear_negative(point: Point, verdict: Verdict, target: Reference, sentence: Sentence, has_rival: bool) -> bool:
    if not _reaches(point, verdict, target, sentence):
        return False
    is_sure = bool(target.mentions) or (not has_rival and _is_plainly_meant(point, target, sentence))
    is_sure = is_sure and not sentence.is_question and not _may_be_anothers(verdict, sentence)
    point.give(replace(verdict, doubtful=verdict.doubtful or not is_sure))
    point.is_open = True
    return True


def _may_be_anothers(verdict: Verdict, sentence: Sentence) -> bool:
    """An overruling stands whoever tells of it. A lesser negative that is quoted or retold may not be the forum's."""
    if verdict.treatment is Treatment.OVERRULED:
        return False
    lower = sentence.find("lower_forum")
    is_retold = lower is not None and lower.end <= verdict.span[0] and not sentence.has("we", "turn", "must")
    return (is_retold and sentence.has("held")) or sentence.document.is_quoted(verdict.span[0])


def _reaches(point: Point, verdict: Verdict, target: Reference, sentence: Sentence) -> bool:
    """The clearer a negative's target, and the graver the negative, the further back it reaches."""
    overrules = verdict.treatment is Treatment.OVERRULED
    if target.mentions or target.is_this_rule:
        return True
    if target.head.is_a("rule", "held"):
        return point.is_open or overrules
    if target.clarity is Clarity.POINTED or target.head.is_a("there"):
        return point.is_open and sentence.index - point.last <= FAR
    is_decision_under_review = overrules and target.head.is_a("ruling", "view")  # "the judgment is set aside"
    return point.is_open and point.is_taken_up and not is_decision_under_review


def _is_plainly_meant(point: Point, target: Reference, sentence: Sentence) -> bool:
    distance = sentence.index - point.last
    if point.voice is Voice.BELOW and distance <= 1 and target.head.is_a("finding"):
        return False  # "this holding" may be that of the instance below
    if target.head.is_a("rule", "held"):  # "the rule", or "what was held there"
        return point.is_open and (distance <= FAR or point.awaits_verdict)
    if target.clarity is Clarity.POINTED:
        if target.head.is_a("view") and sentence.has("henceforth"):  # only a rule is void "from now on"
            return point.is_open and point.awaits_verdict
        return point.is_taken_up and distance <= 1 and not point.strange_sentences
    if target.head.is_a("there", "ruling", "view"):
        return False
    # "It" is the rule when the rule was itself the subject a moment ago.
    was_subject = point.is_negative or point.unexplained is not None or point.use is Use.SPEAKS
    return distance == 0 or (was_subject and not point.other_spoke_last)


def _keep_loose(point: Point, verdict: Verdict, sentence: Sentence) -> None:
    spoken = max(point.mentions[-1].outer_end, point.unexplained[1][1] if point.unexplained else 0)
    is_near = point.is_open and verdict.span[0] - spoken <= _LOOSE_REACH
    is_cited_courts = point.is_being_reported_in(sentence) and not verdict.is_own
    may_be_about_it = verdict.treatment is Treatment.DISTINGUISHED if point.other_spoke_last else point.is_taken_up
    if not is_near or not may_be_about_it or is_cited_courts:
        return
    is_phrase = " " in sentence.document.plain_text(*verdict.span)  # one shared word may be chance
    if not (is_phrase and is_in_statement(point, sentence, verdict.span)):
        point.loose = point.loose or verdict


def _hear_unnamed(point: Point, verdict: Verdict, sentence: Sentence) -> bool:
    """Words that name no case, as "so shall we do", are about the one that the sentences before them spoke of."""
    distance = sentence.index - point.last
    if point.is_open and point.other_spoke_last and verdict.group.is_answer:
        return hear_answer(point, verdict, sentence)
    if verdict.rejects:
        return False
    if not point.is_open or point.strange_sentences > 1 or distance > 2 * NEAR:
        return False
    if verdict.treatment in NEGATIVE:
        return _hear_unnamed_negative(point, verdict, sentence)
    if verdict.treatment is Treatment.MENTIONED:  # "we need not reach it"
        is_answer = not point.is_forums and distance <= 1
        if is_answer:
            point.give(verdict)
        return is_answer
    if point.other_spoke_last:
        return False
    is_undecided = point.unexplained is None and point.verdict is None
    if is_undecided and (distance <= 1 or not verdict.group.is_answer):
        point.give(verdict)
    return True


def _hear_unnamed_negative(point: Point, verdict: Verdict, sentence: Sentence) -> bool:
    is_cited_courts = point.is_being_reported_in(sentence) and not sentence.has("turn", "we")
    is_in_citing_sentence = sentence.index == point.first
    if is_cited_courts or not (point.is_taken_up or is_in_citing_sentence):
        return False
    if sentence.index - point.last > 1:
        point.loose = point.loose or replace(verdict, doubtful=True)
        return False
    point.give(replace(verdict, doubtful=not (point.is_taken_up and is_in_citing_sentence)))
    return True


def _is_forums(point: Point, verdict: Verdict, sentence: Sentence) -> bool:
    """An unmarked sentence keeps the voice of the argument before it, but some words can only be the answer."""
    voices, at = sentence.document.voices, verdict.span[1] - 1
    speaker = sentence.document.speaker_at(at)
    if speaker.voice in (Voice.COURT, Voice.DISSENT):
        return speaker.voice is Voice.COURT
    if not speaker.carried or voices.is_under_heading(at):
        return False
    distinguishes = verdict.treatment is Treatment.DISTINGUISHED
    follows_raiser = point.cue is not None and speaker.marker is not None and speaker.marker.start == point.cue[0]
    if follows_raiser and not point.is_attacked:  # who leans on a case neither distinguishes it nor agrees with himself
        return distinguishes or verdict.treatment is Treatment.MENTIONED or verdict.group.is_answer
    # After any other argument it may be either's. Distinguishing can only hold a halacha, so that much is risked.
    return distinguishes and not voices.continues(sentence.index) and not voices.is_background(at)


def _may_mean(point: Point, reference: Reference, sentence: Sentence) -> bool:
    """The vaguer the words, the nearer they must stand to a case to be taken for it."""
    head, distance = reference.head, sentence.index - point.last
    is_next = distance <= 1
    if point.use in ASIDE:
        return is_next and (reference.is_this_rule or (head.is_a("there") and sentence.has("we")))
    if head.is_a("there"):
        return is_next or (point.is_taken_up and point.is_open and distance <= FAR)
    is_in_report = sentence.index == point.first and point.use is not Use.PASSING
    if reference.clarity is Clarity.VAGUE or (reference.clarity is Clarity.DEFINITE and is_in_report):
        return False
    if point.use is Use.PASSING:
        may_be_finding = head.is_a("finding", "ruling", "view") and sentence.has("party", "lower_forum")
        if head.is_a("ruling"):
            return is_next and not reference.preposition and not may_be_finding
        if may_be_finding and reference.preposition:
            return False
    if head.is_a("rule"):
        return _may_mean_rule(point, reference, sentence)
    return point.is_open and (is_next or (point.awaits_verdict and not point.other_spoke_last))


def _may_mean_rule(point: Point, reference: Reference, sentence: Sentence) -> bool:
    if point.other_spoke_last and not point.is_open:
        return False
    if reference.is_this_rule:
        return point.is_open or point.is_taken_up or sentence.index - point.last <= 1
    is_prominent = point.is_taken_up or not reference.preposition or sentence.has("we")
    return is_prominent and (point.is_open or point.awaits_verdict)
