"""Find what a negative is about, which its own sentence often leaves unsaid."""

import re

from citations.mentions import Mention
from citations.passages.layout import LONGEST_PROPOSITION, Layout, phrases
from citations.passages.strings import CitationString
from citations.terms import Treatment
from citations.text.empty_words import has_content
from citations.text.plain import Span

_ENOUGH_WORDS = 6  # more than for a rule, as some of them only voice the objection
_CARRY_SENTENCES = 2
_MOST_REASONS = 4  # sentences between the report of a rule and the verdict on it
_CLAUSE_END = re.compile(  # but, whereas, unlike, the other, and not
    r"(?<=[.;–])\s|(?<=\s-)\s|,\s(?=(?:ו?(?:אך|אולם|אבל|אילו|להבדיל|בעוד|יתר|שאר|מבלי|בלי)|ואין|ואיננו|ואיני)\s)"
)
_DENIED = re.compile(r"(?<![א-ת])[וש]?(?:לא|אין|אינ[א-ת]{1,3})(?:\s[א-ת]+){0,4}\s$")  # "not", a few words back
_DENIAL_REACH = 50


def find_attacked(layout: Layout, mention: Mention, supported: Span) -> Span:
    if verdict := _verdict_on_topic(layout, mention, supported):
        return verdict
    start, end = _own_side(layout, mention, supported)
    own = layout.document.sentence_at(mention.start)
    clause = max(start, layout.document.sentences[own][0]), min(end, layout.document.sentences[own][1])
    if layout.says_enough(*clause, _ENOUGH_WORDS) or _names_topic(layout, *clause):
        return start, end
    if (report := _last_report(layout, mention)) is not None:
        return min(start, report), clause[1]
    looks_back = own and (layout.document.goes_on(own) or layout.has("back_references", *clause))
    if looks_back and may_concern(layout, own - 1, mention):
        start = min(start, max(layout.document.sentences[own - 1][0], clause[0] - LONGEST_PROPOSITION // 2))
    if layout.document.goes_on(own + 1) and may_concern(layout, own + 1, mention):
        end = max(end, layout.document.sentences[own + 1][1])
    return start, end


def carries_on(layout: Layout, earlier: Mention, mention: Mention) -> bool:
    """Whether a negative only goes on with the one before it: "X is distinguished. There, the permit was ..."."""
    if (earlier.key, earlier.treatment) != (mention.key, mention.treatment):
        return False
    first, last = layout.document.sentence_at(earlier.start), layout.document.sentence_at(mention.start)
    is_near = 0 <= last - first <= _CARRY_SENTENCES and all(map(layout.document.goes_on, range(first + 1, last + 1)))
    gives_facts = mention.treatment is Treatment.DISTINGUISHED or layout.document.text.endswith(
        "שם", 0, mention.end
    )  # ibid.
    return is_near and gives_facts and not _names_topic(layout, *layout.document.sentences[last])


def may_concern(layout: Layout, sentence: int, mention: Mention) -> bool:
    """Whether a sentence is on the negative's matter, cites no other ruling, and does not adopt this one."""
    first, last = sorted((sentence, layout.document.sentence_at(mention.start)))
    if any(_turns(layout, between, mention) for between in range(first + 1, last + 1)):
        return False
    if sentence > first and layout.opens_with(sentence, "outcomes"):
        return False
    strings = layout.strings_in(*layout.document.sentences[sentence])
    return all(string.keys == {mention.key} and not string.is_adopted for string in strings)


def discussion_start(layout: Layout, mention: Mention) -> int:
    """The first sentence of the unbroken discussion that leads up to a verdict which names no rule.

    An overruling is argued at length, so it reaches into earlier paragraphs, and past "X held that", which only
    reports the rule.
    """
    own = first = layout.document.sentence_at(mention.start)
    is_report = (mention.cue_start or 0) >= layout.document.sentences[own][1]
    if is_report or _names_topic(layout, *layout.document.sentences[own]):
        return own
    overrules = mention.treatment is Treatment.OVERRULED
    while first and (overrules or layout.document.goes_on(first)) and not _turns(layout, first, mention):
        start, end = layout.document.sentences[first - 1]
        strings = layout.strings_in(start, end)
        if start < mention.start - LONGEST_PROPOSITION or any(
            string.keys != {mention.key} or (string.is_adopted and not (overrules and _reports(layout, string)))
            for string in strings
        ):
            break
        first -= 1
    return first


def _reports(layout: Layout, string: CitationString) -> bool:
    """Whether a citation is told of and not leant on, in its own sentence or the next."""
    sentence = layout.document.sentence_at(string.start)
    end = layout.document.sentences[sentence + layout.document.goes_on(sentence + 1)][1]
    return not string.follows and not layout.has("adoptions", layout.document.sentences[sentence][0], end)


def names_subject(text: str) -> bool:
    """Whether a text names the question that it is about ("on the question of"), or restates the rule."""
    after_topics = [text[end:] for _, end in phrases("topics").spans(text)]
    after_topics += [text[text.rfind(" ", 0, end) + 2 :] for _, end in phrases("attached_topics").spans(text)]
    if any(has_content(" ".join(rest.split()[:1]), 1) for rest in after_topics):
        return True
    return any(has_content(text[end:], 2) for _, end in phrases("restatements").spans(text))


def without_savings(proposition: str) -> str:
    """Without the clauses that name a rule only to leave it standing."""
    return " ".join(clause for clause in _CLAUSE_END.split(proposition) if not _saves(clause))


def _saves(clause: str) -> bool:
    """A denied standing ("it cannot be left in place") is the negative itself."""
    return bool(phrases("savings").spans(clause)) or any(
        not _DENIED.search(clause, max(0, at - _DENIAL_REACH), at) for at, _ in phrases("standings").spans(clause)
    )


def _turns(layout: Layout, sentence: int, mention: Mention) -> bool:
    return layout.opens_with(sentence, "turns") or (
        mention.treatment is not Treatment.DISTINGUISHED and layout.opens_with(sentence, "contrasts")
    )


def _last_report(layout: Layout, mention: Mention) -> int | None:
    """Where the rule of a bare verdict was reported: "X held that ... It has worked badly. X is overruled."

    Only a verdict that opens its paragraph looks into earlier ones.
    """
    own = layout.document.sentence_at(mention.start)
    for sentence in range(own - 1, max(own - _MOST_REASONS - 2, -1), -1):
        start, end = layout.document.sentences[sentence]
        leaves_paragraph = layout.document.goes_on(own) and not layout.document.goes_on(sentence + 1)
        if (
            leaves_paragraph
            or start < mention.start - LONGEST_PROPOSITION
            or not may_concern(layout, sentence, mention)
        ):
            return None
        if layout.strings_in(start, end):
            return start if layout.says_enough(start, end) else None
    return None


def _own_side(layout: Layout, mention: Mention, supported: Span) -> Span:
    """The span without a neighbouring sentence that is about something else."""
    own = layout.document.sentence_at(mention.start)
    first, last = layout.document.sentence_at(supported[0]), layout.document.sentence_at(supported[1] - 1)
    opening, closing = layout.document.sentences[own]
    has_topic = _names_topic(layout, max(opening, supported[0]), min(closing, supported[1]))
    keeps_before = not has_topic and all(may_concern(layout, other, mention) for other in range(first, own))
    keeps_after = not has_topic and all(may_concern(layout, other, mention) for other in range(own + 1, last + 1))
    return (
        supported[0] if keeps_before else max(opening, supported[0]),
        supported[1] if keeps_after else min(closing, supported[1]),
    )


def _verdict_on_topic(layout: Layout, mention: Mention, supported: Span) -> Span | None:
    """A later sentence that rejects the ruling on a topic of its own, which may not be the one first cited."""
    if mention.cue_start is None or mention.cue_start < supported[1]:
        return None
    start, end = layout.document.sentences[layout.document.sentence_at(mention.cue_start)]
    return (start, end) if start >= supported[1] and _names_topic(layout, start, end) else None


def _names_topic(layout: Layout, start: int, end: int) -> bool:
    return names_subject(layout.plain(start, end))
