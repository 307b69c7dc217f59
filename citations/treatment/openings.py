"""Whether a mention opens a new point, or returns to a rule that was stated before."""

import re
from collections.abc import Sequence
from dataclasses import replace

from citations.mentions import Mention
from citations.terms import NEGATIVE, Form, Treatment, Unread, Voice
from citations.text import hebrew
from citations.text.empty_words import has_content
from citations.text.plain import Span
from citations.treatment.attention import REACH_OF_SUBJECT
from citations.treatment.echo import count_shared, is_of_its_matter, text_of
from citations.treatment.lexicon import Term
from citations.treatment.points import FAR, NEAR, Discussion, Point
from citations.treatment.references import DECISION, Clarity, Reference, description_of, is_decision
from citations.treatment.sentences import Sentence, SentencePart
from citations.treatment.uses import ASIDE, ASSERTING, Use, use_of

_FEWEST_WORDS = 4  # that can state a rule
_INTERIM = re.compile("החלטת ה?ביניים|החלטה בבקשה")  # "interim decision", "decision on a motion"
_BESIDE = 30  # characters
_OTHERS = ("party", "litigant", "lower_forum")
_IN_IT = ("בו", "בה")
_TO_SHORT_THAT = 3  # terms between "held" and an attached ש ("that")
_SAME_MATTER = 3  # words of a rule that a sentence on its matter repeats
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
    if point is None and not description and judged & NEGATIVE:
        point = _just_faulted(discussion, sentence)
    if point and point.is_overruled and judged == {Treatment.FOLLOWED}:
        point = None  # what is upheld is not what was just overruled
    # Far from the last, a mention with no verdict begins a passage that she must be shown by itself.
    if point and (judged or sentence.index - point.last <= REACH_OF_SUBJECT):
        _return_to(point, mention, use, sentence)
        return point
    return _open(discussion, mention, use, shown_by, states_rule, sentence)


def _just_faulted(discussion: Discussion, sentence: Sentence) -> Point | None:
    """In "the rule cannot stand. I therefore cancel the rule of X", both verdicts are of one rule."""
    last = discussion.points[-1] if discussion.points else None
    is_just_faulted = last is not None and last.is_negative and not last.is_overruled
    return last if last and is_just_faulted and sentence.index - last.last <= 2 * NEAR and sentence.has("we") else None


def further_rule(discussion: Discussion, last: Point, sentence: Sentence) -> Point | None:
    """Another rule of the same case, though nothing is cited: "it was further held", "in it was held"."""
    held = sentence.find("held")
    if held is None or held.is_relative or not _has_statement(sentence.terms, held):
        return None
    place = sentence.terms.index(held)
    is_next = sentence.index - last.last <= NEAR
    may_go_on = last.use is not Use.PASSING and is_next and place <= 2
    for term in sentence.terms[max(0, place - 2) : place + 2]:
        is_in_it = term.text in _IN_IT and term.start > held.start and is_next and place <= 2
        if term.is_a("there") or is_in_it or (may_go_on and term.is_a("further")):
            return open_without_citation(discussion, last, term.span, Use.REPORTS, sentence)
    return None


def _has_statement(terms: Sequence[Term], verb: Term) -> bool:
    """Whether a rule follows a "held": "that ...", a quotation, or a colon."""
    after = [term for term in terms if term.start > verb.start]
    has_short_that = any(term.is_relative for term in after[:_TO_SHORT_THAT])
    return has_short_that or any(term.is_a("that", "quotation") or term.text == ":" for term in after)


def rule_of_same_case(
    discussion: Discussion, last: Point, reference: Reference, sentence: Sentence, part: SentencePart
) -> Point | None:
    """Words that stand for the citation state a rule as it would.

    "In that judgment it was held that ...", "by that judgment, ...", "that judgment, which recognised ...".
    """
    is_there = part.terms[reference.end - 1].is_a("there") and not reference.mentions
    if part.in_bracket or not (is_there or _is_that_judgment(last, reference, sentence)):
        return None
    use, verb = use_of(part.terms, reference, None, in_bracket=False)
    words = part.terms[reference.start].start, part.terms[reference.end - 1].end
    opens_matter = not sentence.is_in_paragraph_of(last.last) and not _goes_on_with(last, sentence)
    if verb is None or use not in (Use.LEANS, Use.REPORTS):
        is_settled = last.verdict is not None or not last.is_taken_up
        is_raised = not sentence.is_forums_at(words[0])
        tells_which = opens_matter and is_settled and (is_raised or _tells_rule(reference, part))
        return open_without_citation(discussion, last, words, Use.SPEAKS, sentence) if tells_which else None
    if not (sentence.has("held") or opens_matter):
        return None
    states_rule = _states_rule(use, reference, sentence, part) or (opens_matter and _says_enough(part.terms))
    if use is Use.LEANS and not states_rule:
        return None
    if use is Use.REPORTS and ((is_there and not opens_matter) or not (verb.is_relative or states_rule)):
        return None
    if use is Use.REPORTS and verb.is_relative:
        use = Use.SPEAKS  # the clause says which rule is meant, and the sentence says something else of it
    return open_without_citation(discussion, last, words, use, sentence)


def _goes_on_with(last: Point, sentence: Sentence) -> bool:
    """Whether a sentence is still of the last rule's matter."""
    return count_shared(last, sentence.document, sentence.index, sentence.index) >= _SAME_MATTER


def _tells_rule(reference: Reference, part: SentencePart) -> bool:
    after = part.terms[reference.end :]
    opens = next((at for at, term in enumerate(after) if term.is_a("that", "quotation") or term.text == ":"), None)
    return opens is not None and (after[opens].is_a("quotation") or _says_enough(after[opens:]))


def _says_enough(terms: Sequence[Term]) -> bool:
    return has_content(" ".join(term.text for term in terms if not term.kinds), _FEWEST_WORDS)


def _is_that_judgment(last: Point, reference: Reference, sentence: Sentence) -> bool:
    """Whether "that judgment" is the case's: no other decision has been spoken of since."""
    if reference.clarity is not Clarity.POINTED or last.use in ASIDE:
        return False
    if reference.head.text.endswith("הלכה") and reference.is_that:
        return True
    if not is_decision(reference.head):
        return False
    if reference.is_that and reference.head.text.endswith("פסק"):
        return True
    if sentence.index - last.last > FAR or sentence.has("lower_forum"):
        return False
    since = range(last.last + 1, sentence.index)
    return not any(DECISION.search(sentence.document.sentence_text(index)) for index in since)


def open_without_citation(discussion: Discussion, sibling: Point, words: Span, use: Use, sentence: Sentence) -> Point:
    """The words that refer back become a short mention, so that the rule has a citation of its own."""
    mention = replace(sibling.mentions[0], form=Form.SHORT, pinpoint=())
    mention.start, mention.end = mention.outer_start, mention.outer_end = words
    point = _open(discussion, mention, use, None, True, sentence)
    is_as_held = any(term.text == "כפי" and term.end <= words[0] for term in sentence.terms)
    if point.is_forums and not is_as_held and _follows_anothers_words(words, sentence):
        point.voice, point.other_spoke_last = Voice.PARTY, True
    return point


def _follows_anothers_words(words: Span, sentence: Sentence) -> bool:
    """Voices are found by citations, which these words are not: "he asks for a permit, since by that decision"."""
    speakers = (term for term in sentence.terms if term.is_a(*_OTHERS) and not term.preposition)
    speaker = next(speakers, None)
    return speaker is not None and speaker.end <= words[0] and not sentence.find("turn", "we", after=speaker.end)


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
    if (
        use is Use.LEANS
        and not states_rule
        and not last.is_forums
        and last.is_open
        and is_of_its_matter(last, sentence)
    ):
        return last  # "so it was indeed held in X"
    if use in (*ASIDE, *ASSERTING) or sentence.has("the_rest"):
        return None
    if description:
        return point_described(discussion, description, sentence)
    may_be_its_verdict = last.verdict is None and bool(sentence.verdicts)
    is_apart = not (may_be_its_verdict or sentence.is_in_paragraph_of(last.last))
    if is_apart and _has_matter_of_its_own(last, sentence):
        return None
    goes_on = last.is_open and (last.is_negative or sentence.index - last.last <= 1)
    return last if (last.awaits_verdict or goes_on) and not (states_rule or last.is_left) else None


def _has_matter_of_its_own(last: Point, sentence: Sentence) -> bool:
    """Whether another voice raises the case anew, or the sentence says much and little of it is the last rule's."""
    return sentence.reports_another or (_says_enough(sentence.terms) and not _goes_on_with(last, sentence))


def _open(
    discussion: Discussion, mention: Mention, use: Use, shown_by: Term | None, states_rule: bool, sentence: Sentence
) -> Point:
    speaker, index = sentence.document.speaker_at(mention.start), sentence.index
    point = Point([mention], use, speaker.voice, first=index, stated=index, last=index, states_rule=states_rule)
    discussion.points.append(point)
    if speaker.voice is Voice.COURT:
        point.cue = shown_by.span if shown_by else None
        if _is_no_authority(use, shown_by, mention, sentence):
            point.use = Use.NEUTRAL
        elif use is Use.LEANS and shown_by and _is_anothers_leaning(shown_by, sentence):
            point.voice, point.other_spoke_last = Voice.BELOW, True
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


def _is_anothers_leaning(leaning: Term, sentence: Sentence) -> bool:
    """As in "the committee held, *following* X, that". "*As was held* in X" is the writer's own remark."""
    return not leaning.text.lstrip("ו").startswith("כ") and _follows_anothers_words(leaning.span, sentence)


def _is_no_authority(use: Use, signal: Term | None, mention: Mention, sentence: Sentence) -> bool:
    """A rule that is only assumed has none; and among the facts of a case, a bare number is a file's."""
    hedge = sentence.find("hedge")
    is_assumed = (
        hedge is not None and hedge.end <= mention.start and (sentence.opening("hedge") or hedge.text.endswith("ניח"))
    )
    if use in ASSERTING and is_assumed:
        return True
    if _is_of_undated_interim_decision(mention, sentence):
        return True
    is_bare_number = mention.form is Form.FULL and not mention.parties and signal is None
    return use is Use.PASSING and is_bare_number and sentence.document.voices.is_background(sentence.end - 1)


def _is_of_undated_interim_decision(mention: Mention, sentence: Sentence) -> bool:
    """ "The interim decision in X" may not be the decision of that docket that is stored, and no date says which."""
    interim = sentence.document.plain_text(max(sentence.start, mention.outer_start - _BESIDE), mention.outer_start)
    interim += sentence.document.plain_text(mention.outer_end, min(sentence.end, mention.outer_end + _BESIDE))
    has_own_date = mention.form is Form.FULL and mention.cited_date is not None
    return not has_own_date and _INTERIM.search(interim) is not None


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
    elif use is Use.LEANS and not is_anothers_act and is_of_its_matter(point, sentence):
        point.is_leant_on, point.other_spoke_last = True, False
    else:
        point.told_facts = sentence.index


def _states_rule(use: Use, reference: Reference, sentence: Sentence, part: SentencePart) -> bool:
    if use is Use.PASSING:
        return True
    if use is Use.LEANS:
        return sentence.has("quotation") or _says_enough(sentence.terms)
    before, rest = part.terms[: reference.start], part.terms[reference.end :]
    if use is not Use.TELLS and any(term.is_a("that", "quotation") or term.text == ":" for term in rest):
        return True
    if not sentence.is_forums_at(reference.head.start) and len(rest) > _FEWEST_WORDS and rest[0].text == "על":
        return True  # "they point to what X said *on* discretionary rights"
    if use is Use.REPORTS and any(term.is_relative for term in rest):
        return True
    return use is not Use.SPEAKS and len(rest) > _FEWEST_WORDS and any(term.is_a("that") for term in before)
