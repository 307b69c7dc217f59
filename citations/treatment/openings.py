"""Whether a mention opens a new point, or returns to a rule that was stated before."""

import re
from collections.abc import Sequence
from dataclasses import replace

from citations.mentions import Mention
from citations.terms import Form, Treatment, Unread, Voice
from citations.text import hebrew
from citations.text.empty_words import has_content
from citations.text.plain import Span
from citations.treatment.attention import REACH_OF_SUBJECT
from citations.treatment.echo import text_of
from citations.treatment.lexicon import Term
from citations.treatment.points import NEAR, Discussion, Point
from citations.treatment.references import Clarity, Reference, description_of
from citations.treatment.sentences import Sentence, SentencePart
from citations.treatment.uses import ASIDE, ASSERTING, Use, use_of

_DECISION = re.compile("פסק(?![הת])|החלט")  # "judgment" or "decision", but not "paragraph"
_FEWEST_WORDS = 4  # that can state a rule
_SHARED = 0.5  # of a description's words, which show that it is of a stated rule


def point_of(
    discussion: Discussion, mention: Mention, reference: Reference, sentence: Sentence, part: SentencePart
) -> Point:
    """Adds the mention to its point, which it may open."""
    use, shown_by = use_of(part.terms, reference, part.signals[reference.start], part.in_bracket)
    description = description_of(part.terms, reference)
    states_rule = bool(description) or _states_rule(use, reference, sentence, part)
    point = _returned_to(discussion, use, description, states_rule, sentence)
    judged = {verdict.treatment for verdict in part.verdicts if verdict.target is reference}
    if point and point.is_overruled and judged == {Treatment.FOLLOWED}:
        point = None  # what is upheld is not what was just overruled
    # Far from the last, a mention with no verdict begins a passage that she must be shown by itself.
    if point and (judged or sentence.index - point.last <= REACH_OF_SUBJECT):
        _return_to(point, mention, use, sentence)
        return point
    return _open(discussion, mention, use, shown_by, states_rule, sentence)


def further_rule(discussion: Discussion, last: Point, sentence: Sentence) -> Point | None:
    """Another rule of the same case, though nothing is cited: "it was further held", "in that case it was held"."""
    held = sentence.find("held")
    if held is None or not sentence.has("that", "quotation", "stop"):
        return None
    place = sentence.terms.index(held)
    may_go_on = last.use is not Use.PASSING and sentence.index - last.last <= NEAR and place <= 2
    for term in [] if held.is_relative else sentence.terms[max(0, place - 2) : place + 2]:
        if term.is_a("there") or (may_go_on and term.is_a("further")):
            return open_without_citation(discussion, last, term.span, Use.REPORTS, sentence)
    return None


def rule_of_same_case(
    discussion: Discussion, last: Point, reference: Reference, sentence: Sentence, part: SentencePart
) -> Point | None:
    """Words that stand for the citation state a rule as it would.

    "In that judgment it was held that ...", "as was held there, ...", "that judgment, which recognised ...".
    """
    is_there = reference.head.is_a("there")
    if part.in_bracket or not (is_there or _is_that_judgment(last, reference, sentence)):
        return None
    use, verb = use_of(part.terms, reference, None, in_bracket=False)
    if verb is None or not sentence.has("held") or use not in (Use.LEANS, Use.REPORTS):
        return None
    if use is Use.LEANS and not _states_rule(use, reference, sentence, part):
        return None
    if use is Use.REPORTS and (is_there or not (verb.is_relative or _states_rule(use, reference, sentence, part))):
        return None
    if use is Use.REPORTS and verb.is_relative:
        use = Use.SPEAKS  # the clause says which rule is meant, and the sentence says something else of it
    words = part.terms[reference.start].start, part.terms[reference.end - 1].end
    return open_without_citation(discussion, last, words, use, sentence)


def _is_that_judgment(last: Point, reference: Reference, sentence: Sentence) -> bool:
    """Whether "that judgment" is the case's: it is near, and no other decision has been spoken of since."""
    if reference.clarity is not Clarity.POINTED or not _DECISION.search(reference.head.text):
        return False
    if last.use in ASIDE or sentence.index - last.last > 2 * NEAR or sentence.has("lower_forum"):
        return False
    since = range(last.last + 1, sentence.index)
    return not any(_DECISION.search(sentence.document.sentence_text(index)) for index in since)


def open_without_citation(discussion: Discussion, sibling: Point, words: Span, use: Use, sentence: Sentence) -> Point:
    """The words that refer back become a short mention, so that the rule has a citation of its own."""
    mention = replace(sibling.mentions[0], form=Form.SHORT, pinpoint=())
    mention.start, mention.end = mention.outer_start, mention.outer_end = words
    return _open(discussion, mention, use, None, True, sentence)


def point_described(discussion: Discussion, description: Sequence[Term], sentence: Sentence) -> Point | None:
    """The latest point whose rule was stated in most of a description's words, as "on swimming pools"."""
    document = sentence.document
    described = {hebrew.term(term.text) for term in description if not term.kinds}
    for point in reversed(discussion.points[-REACH_OF_SUBJECT:] if described else []):
        stated = hebrew.terms(text_of(document, point.first, point.stated))
        if len(described.intersection(stated)) >= _SHARED * len(described):
            return point
    return None


def _returned_to(
    discussion: Discussion, use: Use, description: Sequence[Term], states_rule: bool, sentence: Sentence
) -> Point | None:
    """A mention that states no rule of its own is about the rule last quoted or described."""
    if not discussion.points:
        return None
    last = discussion.points[-1]
    if sentence.is_quotation and last.stated >= sentence.index - 1:  # the ibid. that closes a quotation
        return last
    if last.first == sentence.index:
        return None if use is last.use is Use.PASSING else last  # each bracket follows a rule of its own
    if use is Use.LEANS and not states_rule and not last.is_forums and last.is_open:
        return last  # "so it was indeed held in X"
    if use in (*ASIDE, *ASSERTING) or sentence.has("the_rest"):
        return None
    if description:
        return point_described(discussion, description, sentence)
    goes_on = last.is_open and (last.is_negative or sentence.index - last.last <= 1)
    return last if (last.awaits_verdict or goes_on) and not (states_rule or last.is_left) else None


def _open(
    discussion: Discussion, mention: Mention, use: Use, shown_by: Term | None, states_rule: bool, sentence: Sentence
) -> Point:
    speaker, index = sentence.document.speaker_at(mention.start), sentence.index
    point = Point([mention], use, speaker.voice, first=index, stated=index, last=index, states_rule=states_rule)
    discussion.points.append(point)
    if speaker.voice is Voice.COURT:
        point.cue = shown_by.span if shown_by else None
        if _is_no_authority(use, shown_by, sentence):
            point.use = Use.NEUTRAL
        elif use is Use.PASSING and _is_inside_subject(mention, sentence):
            point.use = Use.SPEAKS
    else:
        point.cue = (speaker.marker.start, speaker.marker.end) if speaker.marker else None
        point.other_spoke_last = True
        point.is_attacked = use is Use.SPEAKS and not sentence.has("relies", "infer")
    if use is Use.TELLS:
        point.told_facts = index
    change = sentence.find("change")  # "until 2019 the law was as X held", but not "ever since X"
    if change and change is not shown_by and change.end < mention.outer_start and use in (Use.LEANS, Use.REPORTS):
        point.unsettle(Unread.TURNED, change.span)
    return point


def _is_no_authority(use: Use, signal: Term | None, sentence: Sentence) -> bool:
    """A rule that is only assumed has none; and among the facts of a case, a bare number is a file's."""
    if use in ASSERTING and sentence.opening("hedge"):
        return True
    return use is Use.PASSING and signal is None and sentence.document.voices.is_background(sentence.end - 1)


def _is_inside_subject(mention: Mention, sentence: Sentence) -> bool:
    """In "the lenient view, by which the lessee is exempt (X), has not lasted", the rule is what is spoken of."""
    if not sentence.opening("rule", "view"):
        return False
    after = [term for term in sentence.terms if term.start >= mention.outer_end][:2]
    goes_on = len(after) == 2 and after[0].is_a("comma") and not (after[1].is_joined or after[1].is_a("turn"))
    describes = any(term.is_a("that") and term.is_relative for term in sentence.terms)
    return goes_on and describes


def _return_to(point: Point, mention: Mention, use: Use, sentence: Sentence) -> None:
    point.mentions.append(mention)
    if sentence.index == point.first or sentence.is_quotation:
        return
    point.is_open = True
    is_anothers_act = not point.is_forums and sentence.opening("party", "lower_forum")  # "he acted as X held"
    if not sentence.is_forums_at(mention.start):
        point.attack((mention.start, mention.end))
    elif use is Use.SPEAKS:
        point.unsettle(Unread.SPOKEN_OF, (mention.start, mention.end))  # until a verdict in the sentence explains it
    elif use is Use.LEANS and not is_anothers_act:
        point.is_leant_on, point.other_spoke_last = True, False
    else:
        point.told_facts = sentence.index


def _states_rule(use: Use, reference: Reference, sentence: Sentence, part: SentencePart) -> bool:
    if use is Use.PASSING:
        return True
    if use is Use.LEANS:
        own_words = " ".join(term.text for term in sentence.terms if not term.kinds)
        return sentence.has("quotation") or has_content(own_words, _FEWEST_WORDS)
    before, rest = part.terms[: reference.start], part.terms[reference.end :]
    if use is not Use.TELLS and any(term.is_a("that", "quotation") or term.text == ":" for term in rest):
        return True
    if not sentence.is_forums_at(reference.head.start) and len(rest) > _FEWEST_WORDS and rest[0].text == "על":
        return True  # "they point to what X said *on* discretionary rights"
    if use is Use.REPORTS and any(term.is_relative for term in rest):
        return True
    return use is not Use.SPEAKS and len(rest) > _FEWEST_WORDS and any(term.is_a("that") for term in before)
