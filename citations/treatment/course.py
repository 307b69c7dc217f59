"""What each sentence does to a point: gives it a verdict, applies it, or leaves something unexplained."""

from collections.abc import Sequence
from dataclasses import replace

from citations.document import Document
from citations.mentions import Mention
from citations.terms import NEGATIVE, Treatment, Unread, Voice
from citations.treatment.lexicon import Term
from citations.treatment.points import Point
from citations.treatment.references import NOUNS, Clarity, Reference
from citations.treatment.sentences import Part, Sentence
from citations.treatment.uses import ASIDE, ASSERTING, Use
from citations.treatment.verdicts import Verdict

_NEAR = 2  # sentences
_FAR = 8
_LOOSE_REACH = 200  # characters
_PARAGRAPHS_TO_VERDICT = 3
_OPENING = 4  # terms
_STANDS_BY = ("stands", "is_law")


def open_point(
    document: Document, mention: Mention, use: Use, shown_by: Term | None, sentence: Sentence, states_rule: bool
) -> Point:
    speaker, index = document.speaker_at(mention.start), sentence.index
    point = Point([mention], use, speaker.voice, index, index, index, states_rule)
    cue = shown_by if speaker.voice is Voice.COURT else speaker.marker
    point.cue = (cue.start, cue.end) if cue else None
    if speaker.voice is not Voice.COURT:
        point.other_spoke_last = True
        point.is_attacked = use is Use.SPEAKS and not sentence.has("relies", "infer")
    elif use in ASSERTING and sentence.opening("hedge"):
        point.use = Use.NEUTRAL
    elif use is Use.PASSING and shown_by is None and document.voices.is_background(mention.start):
        point.use = Use.NEUTRAL  # among the facts, a bare number is a file's
    if use is Use.TELLS:
        point.told_facts = index
    change = sentence.find("change")
    if change and change.end < mention.outer_start - 2 and use in (Use.LEANS, Use.REPORTS):
        point.unsettle(Unread.TURNED, _span(change))  # "until 2019 the law was as X held"
    return point


def return_to(document: Document, point: Point, mention: Mention, use: Use, sentence: Sentence) -> None:
    """The case is named again, for the same rule."""
    if sentence.index == point.first or sentence.is_quotation:
        return
    point.is_open = True
    if document.speaker_at(mention.start).voice is not Voice.COURT:
        _raise_again(point, (mention.start, mention.end))
    elif use is Use.SPEAKS:
        point.unsettle(Unread.SPOKEN_OF, (mention.start, mention.end))  # a verdict in the sentence will explain it
    else:
        point.told_facts = sentence.index


def follow(document: Document, point: Point, sentence: Sentence, opened: Sequence[Point]) -> None:
    """Reads the shape of a sentence that comes after a point. `opened` are the points that it begins."""
    if sentence.is_quotation or not sentence.terms:
        if point.stated == sentence.index - 1 and sentence.terms:
            point.stated = point.last = sentence.index
            point.states_rule = True
        return
    if not point.is_open or point.use in ASIDE:
        return
    if sentence.index in document.headings or sentence.opening("new_subject") or _begins_rule(point, sentence):
        point.is_open = False
        point.is_left = point.voice is Voice.COURT and sentence.opening("new_subject") is not None
        return
    speaker = document.speaker_at(sentence.terms[0].start)
    if speaker.voice is not Voice.COURT and (speaker.marker is None or speaker.marker.has_words):
        point.is_open = point.is_taken_up
        point.is_interrupted = True
        return
    point.paragraphs += not document.goes_on(sentence.index)
    if point.is_negative:
        _follow_negative(document, point, sentence)
    elif turn := _turn_from(document, point, sentence, opened):
        point.unsettle(Unread.TURNED, _span(turn))
        point.last = sentence.index
        if point.is_taken_up and sentence.has("same", "there", "dealt"):
            point.told_facts = sentence.index
    elif not opened:
        _follow_reasoning(document, point, sentence)
    _compare_facts(point, sentence)
    if (opened and point.use is Use.PASSING) or _ends_subject(document, point, sentence):
        point.is_open = False


def hear_verdict(document: Document, point: Point, verdict: Verdict, sentence: Sentence, is_unclear: bool) -> bool:
    """Says whether the verdict was about this point."""
    target = verdict.target
    if point.use in ASIDE and not (target and (target.mentions or _is_pointed_rule(target))):
        return False
    if not _is_forums(document, point, verdict):
        if target is not None and target.clarity > Clarity.VAGUE and verdict.treatment in NEGATIVE:
            _raise_again(point, verdict.span)
        return False
    if verdict.is_loose:
        _hear_loose(point, verdict, sentence)
        return False
    if target is None:
        return _hear_idiom(point, verdict, sentence)
    if point.other_spoke_last and target.head.is_a("view") and not target.mentions:
        return verdict.treatment is Treatment.FOLLOWED and _accept_argument(point, verdict, sentence)
    if verdict.treatment in NEGATIVE:
        return _hear_negative(point, verdict, target, sentence, is_unclear)
    if target.mentions and point.unexplained and point.unexplained[0] is Unread.RAISED:
        point.unexplained = None
    if target.clarity is Clarity.VAGUE and not (point.is_taken_up and point.is_open and not point.other_spoke_last):
        return False
    refuses_attack = verdict.is_denied or bool(verdict.group and verdict.group.name in _STANDS_BY)
    only_measures = verdict.group is not None and verdict.group.needs_party
    is_new_here = point.unexplained is not None and point.unexplained[1][0] >= sentence.start
    if point.unexplained is None or (target.mentions and is_new_here) or (refuses_attack and not only_measures):
        # Any other praise, after words that were not understood, may be for the rule that has replaced this one.
        point.give(verdict)
        point.unexplained, point.other_spoke_last = None, False
    return True


def hear_reference(
    document: Document, point: Point, sentence: Sentence, part: Part, reference: Reference | None
) -> bool:
    """Words that refer back and have no verdict. Says whether they were about this point."""
    if reference is None or not _may_mean(point, sentence, reference):
        return False
    terms = part.terms
    if any(term.is_a("the_rest") for term in terms[: reference.start]):
        return False
    words = terms[reference.start].start, terms[reference.end - 1].end
    if document.speaker_at(words[0]).voice is not Voice.COURT:
        is_raised = reference.head.is_a("rule") and point.use is not Use.PASSING and point.use not in ASIDE
        if is_raised:
            _raise_again(point, words)
        return is_raised
    if reference.head.is_a("there") and point.use not in ASIDE:
        point.told_facts = sentence.index
        _compare_facts(point, sentence)
        return True
    leans = any(term.is_a("according") for term in terms[max(0, reference.start - 1) : reference.start])
    describes = any(
        term.is_a("held", "that") and not term.is_joined for term in terms[reference.end : reference.end + 1]
    )
    is_upheld_here = point.verdict is not None and point.verdict.span[0] >= sentence.start
    if not (leans or describes or (is_upheld_here and not sentence.has("turn"))):
        point.unsettle(Unread.SPOKEN_OF, words)
    return True


def finish_sentence(document: Document, point: Point, sentence: Sentence) -> None:
    """A sentence that speaks of a point may end by turning from it: "the rule is sound, but ..."."""
    point.last, point.paragraphs = sentence.index, 0
    if point.use in ASIDE or point.is_negative:
        return
    _compare_facts(point, sentence)
    spoken = max(point.mentions[-1].outer_end, point.verdict.span[1] if point.verdict else 0)
    if spoken < sentence.start:
        return
    turn = _turn_within(sentence, spoken)
    if turn and document.speaker_at(turn.end).voice is Voice.COURT:
        is_within_holding = point.use is Use.REPORTS and point.verdict is None and turn.text.endswith(("אלא", "אכ"))
        if sentence.find("we", "here", "change", after=turn.end) or not (
            is_within_holding or _goes_on_reporting(sentence, turn)
        ):
            point.unsettle(Unread.TURNED, _span(turn))
    elif point.verdict is None and point.use is Use.REPORTS and (own := sentence.find("we", after=spoken)):
        if own.is_joined or own.text.startswith("ו"):
            point.unsettle(Unread.SPOKEN_OF, _span(own))
    elif point.voice is Voice.COURT and sentence.find("conclusion", "here", after=spoken):
        point.is_applied = True
        point.is_open = point.is_open and point.use not in ASSERTING


def hear_opinion(document: Document, point: Point, sentence: Sentence, is_spoken_of: bool) -> None:
    """The forum's first person, straight after a rule and with no word of its own case, may be a verdict."""
    if is_spoken_of or not point.is_open or point.use in ASIDE or sentence.has("party", "here", "conclusion"):
        return
    is_next = sentence.index - point.last == 1 and (point.is_taken_up or document.goes_on(sentence.index))
    is_awaited = point.awaits_verdict and point.voice is Voice.COURT and not point.is_applied
    own = next((term for term in sentence.terms[:_OPENING] if term.is_a("we", "oppose") and term.text != "בידי"), None)
    if own is None or not (is_next or is_awaited) or (point.verdict and not sentence.has("pronoun")):
        return
    if point.voice is Voice.COURT and document.speaker_at(own.start).voice is Voice.COURT:
        point.unsettle(Unread.SPOKEN_OF, _span(own))
        point.last = sentence.index


def warn_others(others: Sequence[Point], judged: Sequence[Point], verdict: Verdict) -> None:
    """ "This rule is void" may have meant another case that is still in mind."""
    if verdict.treatment is Treatment.OVERRULED and any(point.verdict and point.is_negative for point in judged):
        for point in others:
            if point.is_open and point.mentions[0].key != verdict.overruled_by:
                point.unsettle(Unread.SPOKEN_OF, verdict.span)


def _hear_negative(point: Point, verdict: Verdict, target: Reference, sentence: Sentence, is_unclear: bool) -> bool:
    distance = sentence.index - point.last
    if target.mentions:
        is_sure = True
    elif target.head.is_a("rule"):
        if not point.is_open and target.clarity is Clarity.DEFINITE and verdict.treatment is not Treatment.OVERRULED:
            return False
        is_sure = point.is_open and not is_unclear and (distance <= _FAR or point.awaits_verdict)
    elif target.clarity is Clarity.POINTED or target.head.is_a("there"):
        if not point.is_open or distance > _FAR:
            return False
        is_sure = point.is_taken_up and distance <= 1 and not is_unclear and not target.head.is_a("there")
    else:
        is_decision = target.head.is_a("ruling", "view")  # "the judgment is set aside" is of the one under review
        if (is_decision and verdict.treatment is Treatment.OVERRULED) or not (point.is_taken_up and point.is_open):
            return False
        is_sure = not is_decision and (
            point.is_negative or distance == 0 or point.unexplained is not None or point.use is Use.SPEAKS
        )
    point.give(replace(verdict, doubtful=verdict.doubtful or not is_sure))
    point.is_open = True
    return True


def _hear_loose(point: Point, verdict: Verdict, sentence: Sentence) -> None:
    spoken = max(point.mentions[-1].outer_end, point.unexplained[1][1] if point.unexplained else 0)
    is_near = point.is_open and verdict.span[0] - spoken <= _LOOSE_REACH
    if point.use is Use.REPORTS and sentence.index <= point.stated and not verdict.is_own:
        return  # it is part of what the case held
    answers_party = verdict.treatment is Treatment.DISTINGUISHED
    if is_near and point.loose is None and (answers_party if point.other_spoke_last else point.is_taken_up):
        point.loose = verdict


def _hear_idiom(point: Point, verdict: Verdict, sentence: Sentence) -> bool:
    """Words that name no case, as "so shall we do", are about the one that the sentences before them spoke of."""
    is_next = sentence.index - point.last <= 1
    if not point.is_open or point.strange_sentences > 1 or sentence.index - point.last > 2 * _NEAR:
        return False
    if verdict.treatment in NEGATIVE:
        if point.use is Use.REPORTS and sentence.index <= point.stated and not sentence.has("turn", "we"):
            return False  # it is part of what the case held
        if not (point.is_taken_up or sentence.index == point.first):
            return False
        if not is_next:
            point.loose = point.loose or replace(verdict, doubtful=True)
            return False
        point.give(replace(verdict, doubtful=not point.is_taken_up or sentence.index > point.first))
    elif verdict.treatment is Treatment.MENTIONED:
        if point.voice is Voice.COURT or not is_next:
            return False
        point.give(verdict)
    elif point.other_spoke_last:
        return bool(verdict.group and verdict.group.is_answer) and _accept_argument(point, verdict, sentence)
    elif point.unexplained is None and point.verdict is None and (is_next or not verdict.group.is_answer):
        point.give(verdict)
    return True


def _accept_argument(point: Point, verdict: Verdict, sentence: Sentence) -> bool:
    """The forum adopts a case by agreeing with a party that has just leant on it, not with one who attacked it."""
    if point.is_attacked or point.unexplained or sentence.index - point.last > 1 or point.voice is Voice.DISSENT:
        return False
    point.give(verdict)
    point.other_spoke_last = False
    return True


def _raise_again(point: Point, words: tuple[int, int]) -> None:
    point.is_attacked = point.other_spoke_last = True
    if point.voice is Voice.COURT and not point.is_negative:
        point.unsettle(Unread.RAISED, words)


def _is_forums(document: Document, point: Point, verdict: Verdict) -> bool:
    """Whoever leans on a case neither distinguishes it nor agrees with himself, so such words are the forum's."""
    speaker = document.speaker_at(verdict.span[1] - 1)
    if speaker.voice in (Voice.COURT, Voice.DISSENT):
        return speaker.voice is Voice.COURT
    is_answer = verdict.treatment in (Treatment.DISTINGUISHED, Treatment.MENTIONED) or bool(
        verdict.group and verdict.group.is_answer
    )
    is_unheaded = not document.voices.is_under_heading(verdict.span[0])
    follows_raiser = point.cue is not None and speaker.marker is not None and speaker.marker.start == point.cue[0]
    if not (is_answer and speaker.carried and is_unheaded):
        return False
    if follows_raiser and not point.is_attacked:
        return True
    # After any other argument it may be either's. Distinguishing can only hold a halacha, so that much is risked.
    goes_on_arguing = document.voices.continues(document.sentence_at(verdict.span[0]))
    return (
        verdict.treatment is Treatment.DISTINGUISHED
        and not goes_on_arguing
        and not document.voices.is_background(verdict.span[0])
    )


def _is_pointed_rule(reference: Reference) -> bool:
    return reference.clarity is Clarity.POINTED and reference.head.is_a("rule")


def _begins_rule(point: Point, sentence: Sentence) -> bool:
    return point.use in ASSERTING and sentence.has("maxim") and not sentence.opening("turn")


def _may_mean(point: Point, sentence: Sentence, reference: Reference) -> bool:
    """The vaguer the words, the nearer they must stand to a case to be taken for it."""
    is_next = sentence.index - point.last <= 1
    if point.use in ASIDE:
        return is_next and (_is_pointed_rule(reference) or (reference.head.is_a("there") and sentence.has("we")))
    if reference.head.is_a("there"):
        return is_next or (point.is_taken_up and point.is_open and sentence.index - point.last <= _FAR)
    if reference.clarity is Clarity.VAGUE or (
        sentence.index == point.first and point.use is not Use.PASSING and reference.clarity is Clarity.DEFINITE
    ):
        return False
    is_finding = "הלכ" not in reference.head.text and sentence.has("party", "lower_forum")
    if point.use is Use.PASSING and (reference.head.is_a("ruling") or (is_finding and reference.preposition)):
        return is_next and reference.head.is_a("ruling") and not reference.preposition and not is_finding
    if reference.head.is_a("rule"):
        if point.other_spoke_last and not point.is_open:
            return False
        if reference.clarity is Clarity.POINTED:
            return point.is_open or point.is_taken_up or is_next
        return (point.is_open or point.awaits_verdict) and (
            point.is_taken_up or not reference.preposition or sentence.has("we")
        )
    return point.is_open and (is_next or (point.awaits_verdict and not point.other_spoke_last))


def _turn_from(document: Document, point: Point, sentence: Sentence, opened: Sequence[Point]) -> Term | None:
    """A "however" that opens the sentence, or words of change. One that brings its own authority adds a rule."""
    if change := sentence.find("henceforth") or sentence.opening("change"):
        return change
    if any(other.use in ASSERTING for other in opened) and not sentence.has("here"):
        return None
    is_next = sentence.index - point.last <= 1
    if point.verdict is not None and not is_next:
        return None
    if point.is_interrupted and point.voice is Voice.COURT and not point.other_spoke_last:
        return None  # it answers the party
    if point.is_applied and point.paragraphs and sentence.has("party", "here"):
        return None
    turn = sentence.opening("turn")
    return None if turn is None or _goes_on_reporting(sentence, turn) else turn


def _goes_on_reporting(sentence: Sentence, turn: Term) -> bool:
    """In "however, it was stressed there that", it is the cited case that turns."""
    rest = [term for term in sentence.terms if term.start > turn.start and not term.is_a("comma", "filler", "there")]
    return len(rest) > 1 and rest[0].is_a("held") and rest[1].is_a("that") and not sentence.has("citation", "change")


def _turn_within(sentence: Sentence, after: int) -> Term | None:
    """אלא after a negation is "but rather", and no turn, unless ש ("that") follows."""
    for at, term in enumerate(sentence.terms):
        if term.start >= after and term.is_a("turn", "henceforth"):
            following = sentence.terms[at + 1 : at + 2]
            if term.text != "אלא" or (following and following[0].is_relative):
                return term
    return None


def _follow_reasoning(document: Document, point: Point, sentence: Sentence) -> None:
    goes_on_telling = sentence.has("there") or (sentence.has("held") and sentence.has("that", "quotation", "stop"))
    is_about_case = sentence.has("party", "here") and not (sentence.opening(*NOUNS) and sentence.has("negation"))
    if (is_about_case or sentence.has("conclusion")) and not point.strange_sentences and not point.unexplained:
        point.is_applied |= is_about_case or point.use in ASSERTING
        point.is_concluded |= point.is_applied and sentence.has("conclusion") and point.voice is Voice.COURT
    elif not goes_on_telling and not point.is_applied:
        is_in_reasoning = point.paragraphs == (0 if document.goes_on(point.stated + 1) else 1)
        point.strange_sentences += is_in_reasoning
        point.is_doubted |= is_in_reasoning and sentence.has("negation", "we", "anymore", *NOUNS)


def _ends_subject(document: Document, point: Point, sentence: Sentence) -> bool:
    if point.last == sentence.index:
        return False
    if point.awaits_verdict:
        return point.paragraphs > _PARAGRAPHS_TO_VERDICT
    if point.use in ASSERTING and sentence.has("party", "here", "conclusion", "granted"):
        return True
    return not document.goes_on(sentence.index)  # the first sentence of a new paragraph is the last to be heard


def _follow_negative(document: Document, point: Point, sentence: Sentence) -> None:
    """To call a rule wrong and lay down another "from now on" is to overrule it."""
    verdict = point.verdict
    is_near = sentence.index - point.last <= _NEAR
    if verdict and verdict.treatment is Treatment.CRITICIZED and is_near and sentence.has("henceforth"):
        point.give(replace(verdict, treatment=Treatment.OVERRULED))
        point.last = sentence.index


def _compare_facts(point: Point, sentence: Sentence) -> None:
    """ "There it was a shed, whereas here it is a hall" distinguishes, with no word that says so."""
    if point.told_facts is None or sentence.index - point.told_facts > _NEAR or point.is_negative:
        return
    if (
        sentence.has("quotation")
        or not sentence.has("here", "contrast")
        or (point.verdict and point.verdict.span[0] >= sentence.start)
    ):
        return
    sign = sentence.find("contrast") or sentence.find("here")
    is_set_against = sentence.has("contrast") and sentence.has("here", "party")
    is_later = sentence.index > point.told_facts
    is_answer = is_later and (point.voice is not Voice.COURT or sentence.has("negation"))
    is_answer |= sentence.has("stop", "turn") and sentence.has("there") and sentence.has("dealt", "negation")
    if sign and (is_set_against or (sentence.has("here") and is_answer and not sentence.has("further"))):
        point.give(Verdict(Treatment.DISTINGUISHED, _span(sign), doubtful=True))
        point.last = sentence.index
    elif sign and point.unexplained and sentence.has("here") and not sentence.has("further"):
        point.loose = point.loose or Verdict(Treatment.DISTINGUISHED, _span(sign), doubtful=True)


def _span(term: Term) -> tuple[int, int]:
    return term.start, term.end
