"""Whether a cue is the forum's own stand on the case, rather than someone else's, or about something else."""

from itertools import takewhile

from citations.document import Document, Speaker
from citations.mentions import Mention
from citations.terms import Voice
from citations.text.phrases import class_end, has_class
from citations.treatment.cues import Cue, Strength
from citations.treatment.references import Pointer, is_beside_act

_HOLDING_REACH = 7  # words between "held" and "that"
_AGENT_REACH = 8  # words between "cancelled" and who did it


def is_answer(document: Document, cue: Cue, speaker: Speaker, mention: Mention) -> bool:
    """Whoever leans on a case does not attack it, so an attack that names no speaker is the forum's answer."""
    marker = speaker.marker
    if marker is None or speaker.voice is Voice.DISSENT or document.voices.is_under_heading(cue.offset):
        return False
    in_background = document.voices.is_background(cue.offset)
    if cue.strength <= Strength.HINT and in_background:
        return False
    if not speaker.carried:
        reports = any("that" in each.classes for each in cue.run.words[: cue.found.start])
        return marker.kind == "reliance" and not reports and cue.stance == "distinguished"
    if marker.kind != "party" and document.sentence_at(marker.start) == document.sentence_at(mention.start):
        return True
    # After an argument it may be either's. Distinguishing can only hold a halacha, so that much is risked.
    return (
        cue.stance == "distinguished"
        and not in_background
        and not document.voices.continues(document.sentence_at(cue.offset))
    )


def is_beside_the_point(document: Document, cue: Cue, speaker: Speaker, mention: Mention) -> bool:
    """Whether a cue that does not name the case is about the facts, the claim or another authority."""
    if cue.reference and cue.reference.pointer is not Pointer.VAGUE:
        return False
    if speaker.voice is Voice.COURT and speaker.marker is None and document.voices.is_background(cue.offset):
        return True
    if cue.reference:
        return False
    run = cue.run
    if not run.cited and any(m.key != mention.key for b in run.brackets.values() for c in b.cited.values() for m in c):
        return True
    blames = cue.strength <= Strength.HINT and cue.stance in ("criticized", "overruled", "questioned")
    blames = blames and "anymore" not in run.words[cue.found.start].classes
    limit = min(min(run.cited, default=len(run.words)), cue.found.end + 3)
    return blames and (has_class("matter", run.words, 0, limit) or is_beside_act(run, cue.found))


def is_within_holding(cue: Cue) -> bool:
    """Whether the cue is part of what a cited case held: "in X it was held that the exemption does not apply"."""
    words, reference, limit = cue.run.words, cue.reference, cue.found.start
    if any("here" in each.classes for each in words[limit : cue.found.end]):
        return False
    if reference and cue.found.phrase.of_subject and not reference.loose and reference.pointer is Pointer.CITATION:
        limit = min(reference.start, limit)
    for at in range(limit, 0, -1):
        each = words[at]
        if each.is_break and each.text != ":":
            return False
        if at in cue.run.cited and at <= 4 and at < limit and class_end("according", words, 0):
            return True
        if each.text.startswith("ש") and each.text != "שמ" and "was_held" in words[at - 1].classes:
            return True
        opens_content = "that" in each.classes or each.text == ":"
        if opens_content and any("was_held" in verb.classes for verb in words[max(0, at - _HOLDING_REACH) : at]):
            return True
    return False


def is_by_lesser_forum(cue: Cue) -> bool:
    """Whether an overruling is put down to a forum that may lack the power: "cancelled by the appeals committee"."""
    words = cue.run.words
    for at in _agent_places(cue):
        if class_end("supreme", words, at):
            return False
        if class_end("lesser_forum", words, at):
            return True
    return False


def _agent_places(cue: Cue) -> list[int]:
    """Where the doer may be named: in the cue's clause, but not in the words that name the rule and its author."""
    words, found, rule = cue.run.words, cue.found, cue.reference
    named = range(rule.start, rule.end) if rule else range(0)
    last = max(found.end, named.stop)
    after = takewhile(
        lambda at: not (words[at].is_break or (words[at].text.startswith(("ו", "ש")) and words[at - 1].text == ",")),
        range(last, min(last + _AGENT_REACH, len(words))),
    )
    first = min(found.start, named.start) if rule and found.phrase.of_subject else found.start
    before = takewhile(lambda at: not words[at].is_break, range(first - 1, max(first - _AGENT_REACH, 0) - 1, -1))
    inside = [at for at in range(found.start, last) if at not in named]
    if found.phrase.of_subject:
        return [*inside, *after, *before]
    return [*inside, *before, *after]
