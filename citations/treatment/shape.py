"""The shape of what follows a rule: the forum applies it, turns from it, sets it against its own case, or moves on.

Nothing here knows a verdict's words. It only finds the places where a verdict may lie unrecognised.
"""

from collections.abc import Sequence
from dataclasses import replace

from citations.terms import Treatment, Unread
from citations.treatment.echo import echoes, is_in_statement
from citations.treatment.lexicon import OBJECTING, Term
from citations.treatment.points import FAR, NEAR, Point
from citations.treatment.references import NOUNS
from citations.treatment.sentences import Sentence, first_from
from citations.treatment.uses import ASIDE, ASSERTING, Use
from citations.treatment.verdicts import Verdict

_PARAGRAPHS_TO_VERDICT = 3
_OPENING = 4  # terms
_REMARK = 7  # terms, at most, in a sentence that is too short to be reasoning
# The groups whose words may tell of a change in the law, and all that may refer to a rule or tell against it.
_OF_CHANGE = ("anymore", "change", "henceforth", "new_law", "legislature", "high_court")
_ABOUT_RULE = (*NOUNS, *OBJECTING, *_OF_CHANGE, "this", "so", "pronoun", "negation")


def follow(point: Point, sentence: Sentence, opened: Sequence[Point]) -> None:
    """Takes in a sentence that comes after a point. `opened` are the points that the sentence itself begins."""
    if sentence.is_quotation:
        if sentence.terms and point.stated == sentence.index - 1:
            point.stated = point.last = sentence.index
            point.states_rule = True
        return
    if point.use in ASIDE:
        return
    if new_law := _new_law(point, sentence, opened):
        point.unsettle(Unread.TURNED, new_law.span)
        point.last = sentence.index
    if not point.is_open:
        return
    if _moves_on(point, sentence):
        point.is_open = False
        point.is_left = point.is_forums and sentence.opening("new_subject") is not None
        return
    voice_matters = point.is_taken_up or sentence.has("turn", "change", "henceforth")  # and it is slow to find
    if voice_matters and sentence.reports_another:
        point.is_open, point.is_interrupted = point.is_taken_up, True
        if _is_contested_by(point, sentence):
            point.attack(sentence.terms[0].span)
            point.last = sentence.index
        return
    if point.is_forums and _sets_out_rule(point, sentence):
        point.stated = point.last = sentence.index
        point.states_rule = True
        return
    point.paragraphs += sentence.opens_paragraph
    if point.is_negative:
        _follow_negative(point, sentence)
    elif turn := _turn_from(point, sentence, opened):
        point.is_only_qualified = point.unexplained is None and not sentence.has(*_ABOUT_RULE, "here", "party")
        point.unsettle(Unread.TURNED, turn.span)
        point.last = sentence.index
        if point.is_taken_up and sentence.has("same", "there", "dealt"):
            point.told_facts = sentence.index
    elif not opened and (remark := _remark_on(point, sentence)):
        point.unsettle(Unread.SPOKEN_OF, remark.span)
        point.last = sentence.index
    elif not opened:
        _follow_reasoning(point, sentence)
    compare_facts(point, sentence)
    if (opened and point.use is Use.PASSING) or _ends_reasoning(point, sentence):
        point.is_open = False


def follow_to_end(point: Point, sentence: Sentence) -> None:
    """Takes in the rest of a sentence that has spoken of a point: "the rule is sound, but ..."."""
    point.last, point.paragraphs = sentence.index, 0
    if point.use in ASIDE or point.is_negative:
        return
    compare_facts(point, sentence)
    spoken = max(point.mentions[-1].outer_end, point.verdict.span[1] if point.verdict else 0)
    if spoken < sentence.start:
        return
    is_mere_report = point.use is Use.REPORTS and point.verdict is None
    turn = first_from(sentence.turns, spoken)
    if turn and sentence.is_forums_at(turn.end):
        is_cited_courts = (is_mere_report and turn.is_a("mild_turn")) or _goes_on_reporting(sentence, turn)
        if not is_cited_courts or sentence.find("we", "here", "change", after=turn.end):
            point.unsettle(Unread.TURNED, turn.span)
    elif is_mere_report and (own := sentence.find("we", after=spoken)):
        if own.is_joined:  # "X held that ..., and we ..."
            point.unsettle(Unread.SPOKEN_OF, own.span)
    elif point.is_forums and sentence.find("conclusion", "here", after=spoken):
        point.is_applied = True
        point.is_open &= point.use not in ASSERTING


def follow_opinion(point: Point, sentence: Sentence) -> None:
    """The forum's first person, straight after a rule and with no word of its own case, may be a verdict."""
    if not (point.is_open and point.is_forums) or point.use in ASIDE or sentence.has("party", "here", "conclusion"):
        return
    own = next((term for term in sentence.terms[:_OPENING] if _is_first_person(term)), None)
    if own is None or (point.verdict and not sentence.has("pronoun")):
        return
    if point.use in ASSERTING and _acts_on_something_else(point, sentence):
        return
    is_next = sentence.index - point.last == 1 and (point.is_taken_up or not sentence.opens_paragraph)
    is_awaited = point.awaits_verdict and not point.is_applied
    if (is_next or is_awaited) and sentence.is_forums_at(own.start):
        point.unsettle(Unread.SPOKEN_OF, own.span)
        point.last = sentence.index


def _acts_on_something_else(point: Point, sentence: Sentence) -> bool:
    """As "I prefer the opinion of the expert who ..." does: it has an object, and nothing in it leads to the rule."""
    has_object = any(term.text == "את" for term in sentence.terms[:_OPENING])
    if not has_object or len(sentence.terms) <= _REMARK or sentence.has(*_ABOUT_RULE):
        return False
    return not sentence.has("that", "held", "there", "lasts", "aspect") and not echoes(point, sentence)


def compare_facts(point: Point, sentence: Sentence) -> None:
    """Two sets of facts distinguish, with no word that says so: "there it was a shed, whereas here it is a hall"."""
    if point.told_facts is None or sentence.index - point.told_facts > NEAR or point.is_negative:
        return
    sign = sentence.find("contrast") or sentence.find("here")
    if sign is None or sentence.has("quotation") or point.has_verdict_in(sentence):
        return
    verdict = Verdict(Treatment.DISTINGUISHED, sign.span, doubtful=True)
    turns_to_own_case = sentence.has("here") and not sentence.has("further")  # "here too" likens them
    is_set_against = sentence.has("contrast") and sentence.has("here", "party")
    if is_set_against or (turns_to_own_case and _answers_facts(point, sentence, point.told_facts)):
        point.give(verdict)
        point.last = sentence.index
    elif turns_to_own_case and point.unexplained:
        point.loose = point.loose or verdict


def _answers_facts(point: Point, sentence: Sentence, told: int) -> bool:
    if sentence.index > told and (not point.is_forums or sentence.has("negation")):
        return True
    return sentence.has("there") and sentence.has("stop", "turn") and sentence.has("dealt", "negation")


def _moves_on(point: Point, sentence: Sentence) -> bool:
    begins_another_rule = point.use in ASSERTING and sentence.has("maxim") and not sentence.opening("turn")
    return sentence.is_heading or begins_another_rule or sentence.opening("new_subject") is not None


def _new_law(point: Point, sentence: Sentence, opened: Sequence[Point]) -> Term | None:
    """Words that tell of a change in the law, soon after a rule: "the section was amended", "I can no longer"."""
    words = sentence.find("new_law")
    if words is None and sentence.has("anymore"):
        phrases = zip(sentence.terms, sentence.terms[1:], sentence.terms[2:], strict=False)
        words = next(
            (last for first, _, last in phrases if {"we", "negation"} <= first.kinds and last.is_a("anymore")), None
        )
    if words is None or point.is_left or point.is_negative or sentence.index - point.last > FAR:
        return None
    is_about_another_rule = any(other.key == point.key or other.use in ASSERTING for other in opened)
    return words if not is_about_another_rule and sentence.is_forums_at(words.start) else None


def _turn_from(point: Point, sentence: Sentence, opened: Sequence[Point]) -> Term | None:
    """Words of change, or a "however" that opens the sentence and answers nothing but the rule."""
    if change := sentence.find("henceforth") or sentence.opening("change"):
        return change
    sets_case_against_it = any(other.is_taken_up and other.key != point.key for other in opened)
    turn = sentence.opening("turn", "contrast") if sets_case_against_it else sentence.opening("turn")
    if turn is None or _goes_on_reporting(sentence, turn):
        return None
    adds_a_rule = any(other.use in ASSERTING for other in opened) and not sentence.has("here")
    is_long_settled = point.verdict is not None and sentence.index - point.last > 1
    answers_party = point.is_interrupted and point.is_forums and not point.other_spoke_last
    is_about_facts = point.is_applied and point.paragraphs > 0 and sentence.has("party", "here")
    is_asserted = point.use in ASSERTING and point.is_forums
    tells_of_litigants = sentence.has("party", "lower_forum") and not sentence.has(
        *NOUNS, *OBJECTING, *_OF_CHANGE, "there", "here", "we"
    )
    if is_asserted and tells_of_litigants:
        return None  # "the report must be shown (X). However, the committee has since shown it"
    return None if adds_a_rule or is_long_settled or answers_party or is_about_facts else turn


def _goes_on_reporting(sentence: Sentence, turn: Term) -> bool:
    """In "however, it was stressed there that", it is the cited case that turns."""
    rest = [term for term in sentence.terms if term.start > turn.start and not term.is_a("comma", "filler", "there")]
    reports = len(rest) > 1 and rest[0].is_a("held") and rest[1].is_a("that")
    return reports and not sentence.has("citation", "change")


def _is_contested_by(point: Point, argument: Sentence) -> bool:
    """Whether an argument, straight after the forum's report, may be against the rule: "he urges another path"."""
    is_next = point.is_forums and point.awaits_verdict and not point.is_applied and argument.index - point.last == 1
    return is_next and argument.has(*OBJECTING, "view", "no_holding", "distinguish")


def _remark_on(point: Point, sentence: Sentence) -> Term | None:
    """Words straight after a rule that are of neither its matter nor the case in hand: "that was a mistake"."""
    is_near = sentence.index - point.stated <= NEAR and _is_in_first_paragraph(point, sentence)
    if not is_near or not point.is_forums or point.verdict or point.is_applied or point.is_interrupted:
        return None
    if sentence.verdicts or sentence.has("party", "here", "lower_forum", "conclusion", "reason", "granted", "held"):
        return None
    is_short = len(sentence.terms) <= _REMARK
    if _takes_up_rules_noun(point, sentence):
        return None
    if is_short and (adverse := sentence.find("adverse")):
        return adverse
    points_back = is_short and (sentence.find("this", "so") or sentence.opening("negation"))
    words = points_back or sentence.find(*OBJECTING if is_short or point.is_taken_up else ("adverse",))
    return words if words and not echoes(point, sentence) else None


def _takes_up_rules_noun(point: Point, sentence: Sentence) -> bool:
    """After a rule on material errors, "this is *such an error*" applies it, and finds no fault with it."""
    faults = [at for at, term in enumerate(sentence.terms) if term.is_a(*OBJECTING)]
    if len(faults) != 1:
        return False
    noun, *after = sentence.terms[faults[0] :]
    return bool(after) and after[0].is_a("such") and is_in_statement(point, sentence, noun.span)


def _sets_out_rule(point: Point, sentence: Sentence) -> bool:
    """As the second sentence of "the question was settled in X. The exemption is personal" does."""
    if point.use is not Use.REPORTS or point.states_rule or point.verdict or point.unexplained:
        return False
    if sentence.index != point.first + 1 or sentence.opens_paragraph or any(part.references for part in sentence.parts):
        return False
    is_remark = sentence.verdicts or sentence.opening("this", "so", "it", "turn", "contrast", "negation")
    return not is_remark and not sentence.has("we", "here", "party", "lower_forum", "adverse", *_OF_CHANGE)


def _follow_reasoning(point: Point, sentence: Sentence) -> None:
    """A rule is applied when the forum goes on to its own case, and says nothing on the way that may be a verdict."""
    is_about_case = sentence.has("party", "here") and not _may_limit_rule(sentence)
    is_unbroken = not point.unexplained and not point.is_doubted
    is_unbroken &= not point.strange_sentences or (point.use is Use.REPORTS and not point.is_interrupted)
    goes_on_telling = sentence.has("there") or (sentence.has("held") and sentence.has("that", "quotation", "stop"))
    if is_unbroken and (is_about_case or sentence.has("conclusion")):
        point.is_applied |= is_about_case or point.use in ASSERTING
        point.is_concluded |= point.is_applied and point.is_forums and sentence.has("conclusion")
    elif goes_on_telling and point.use is Use.TELLS and sentence.has("held") and sentence.index == point.stated + 1:
        point.use, point.states_rule = Use.REPORTS, True  # "X dealt with a shed. It was held that ..."
        point.stated = point.last = sentence.index
    elif not goes_on_telling and not point.is_applied and _is_in_first_paragraph(point, sentence):
        point.strange_sentences += 1
        point.is_doubted |= _may_be_verdict(point, sentence)


def _may_limit_rule(sentence: Sentence) -> bool:
    """As "the words have no place here" and "here there is no room for it" do."""
    is_remark = len(sentence.terms) <= _REMARK and not sentence.has("party")
    if sentence.has("no_holding"):
        return True  # "the appellant urges another path"
    if sentence.opening(*NOUNS):
        return is_remark or sentence.has("negation")
    return is_remark and sentence.has("negation") and sentence.has("pronoun")


def _may_be_verdict(point: Point, sentence: Sentence) -> bool:
    """A denial in the rule's own words is reasoning about its matter: "the exemption is no gift"."""
    if sentence.has("we", "legislature", "anymore", "adverse", "no_holding", *NOUNS):
        return True
    if sentence.terms and sentence.terms[0].text == "מי" and not sentence.has("this", "so", "pronoun", "adopted"):
        return False  # "whoever ... cannot ..." denies something of a person
    return sentence.has("negation") and not sentence.has("reason") and not echoes(point, sentence)


def _is_in_first_paragraph(point: Point, sentence: Sentence) -> bool:
    """Of the reasoning, which after a block quotation is the next."""
    return point.paragraphs == (0 if sentence.document.goes_on(point.stated + 1) else 1)


def _ends_reasoning(point: Point, sentence: Sentence) -> bool:
    if point.last == sentence.index:
        return False
    if point.awaits_verdict:
        return point.paragraphs > _PARAGRAPHS_TO_VERDICT
    if point.use in ASSERTING and sentence.has("party", "here", "conclusion", "granted"):
        return True
    return sentence.opens_paragraph  # the first sentence of a new paragraph is the last to be heard


def _follow_negative(point: Point, sentence: Sentence) -> None:
    """To call a rule wrong and lay down another "from now on" is to overrule it."""
    verdict = point.verdict
    lays_down_another = sentence.has("henceforth") and sentence.index - point.last <= NEAR
    if verdict and verdict.treatment is Treatment.CRITICIZED and lays_down_another:
        point.give(replace(verdict, treatment=Treatment.OVERRULED))
        point.last = sentence.index


def _is_first_person(term: Term) -> bool:
    return term.is_a("we", "oppose") and term.text != "בידי"  # which is also "in the hands of"
