"""Finds what a cue is said of: its subject or its object."""

from collections.abc import Sequence
from itertools import pairwise

from citations.document.runs import Run, is_governed
from citations.text.phrases import Found, Word, class_end, has_class, word
from citations.treatment.references import REACH, Pointer, Reference, reference_at

_TOPIC = 4  # words


def object_of(run: Run, found: Found, slack: int) -> Reference | None:
    """The reference after a cue, past particles and up to `slack` other words; or one put before it."""
    words = run.words
    for at in range(found.object_at, min(len(words), found.object_at + 8)):
        each = words[at]
        if each.text == "שמ" and not slack:  # "there" says where it was done, and not to what
            return next(
                filter(None, (reference_at(run, place) for place in range(at + 1, min(at + 3, len(words))))), None
            )
        if reference := reference_at(run, at):
            return reference
        if "pronoun" in each.classes and not each.text.startswith("ש"):
            return _antecedent(run, found.start) or Reference(Pointer.VAGUE, at, at + 1)
        if each.is_break or ("other_author" in each.classes and not slack):
            break
        slack -= not (each.is_filler or "particle" in each.classes)
        if slack < 0:
            break
    if words[found.object_at - 1].text == "את":
        return None  # its object is something else
    fronted = _clause_reference(run, found.start, through_that=False) or _fronted_object(run, found)
    has_object = found.end < len(words) and words[found.end].text in ("על", "את")
    if fronted and has_object and words[fronted.start].text.startswith("ב"):
        return None  # "as was said in X, one may not rely on an opinion"
    ends_clause = found.end == len(words) or words[found.end].is_break or words[found.end].text == ","
    return (
        fronted
        if fronted
        and is_governed(words, fronted.start)
        and (ends_clause or _distance(words, fronted.end, found.start) == 0)
        else None
    )


def _fronted_object(run: Run, found: Found) -> Reference | None:
    """ "The approach of X, by which ..., I cannot accept"."""
    opens = len(run.words) > 1 and run.words[0].text in ("את", "על", "עמ") and run.words[found.start - 1].text == ","
    return reference_at(run, 1) if opens else None


def subject_of(run: Run, found: Found) -> Reference | None:
    """The reference of which a cue is the predicate."""
    words, start = run.words, found.start
    previous = words[start - 1] if start else word(",")
    has_that = words[start].text.startswith("ש") and words[start].text not in found.phrase.steps[0].slot.firsts
    is_relative = (has_that and "think" not in previous.classes) or previous.text == "אשר"
    takes_preposition = word("אין").text in words[start].forms  # "in X there is nothing to help him"
    for at in range(max(0, start - REACH - 4), start):
        reference = reference_at(run, at)
        if words[start].text.startswith("ו") and is_governed(words, at) and reference and not _has_own(words, at):
            return None  # "the order departs from X and cannot stand"
        if reference and _is_narrowed(run, reference, start) and _opens_clause(words, at):
            return reference
        if reference and reference.end <= start and _distance(words, reference.end, start) <= (previous.text == "אשר"):
            if is_relative or takes_preposition or not is_governed(words, at):
                return reference._replace(loose=reference.loose or not (is_relative or _opens_clause(words, at)))
            if reference.pointer is Pointer.CITATION and start - 1 in run.cited and _ends_noun_phrase(words, start - 1):
                return Reference(Pointer.CITATION, start - 1, start, loose=True)
            if reference.pointer is Pointer.CITATION and at and words[at - 1].text == "של":
                return reference._replace(loose=True)
            break
    if found.end < len(words) and (after := reference_at(run, found.end)) and not is_governed(words, found.end):
        # In "the earlier rule was cancelled in X", X is where it was done.
        is_earlier = after.pointer is Pointer.CITATION and "earlier" in words[after.end - 2].classes
        return Reference(Pointer.EARLIER, after.start, after.end - 1) if is_earlier else after
    if start in run.brackets and (opening := _clause_reference(run, start, through_that=True)):
        is_rule = opening.pointer is not Pointer.CITATION and not is_governed(words, opening.start)
        return Reference(Pointer.PRECEDENT, start, start) if is_rule else None
    if apposed := _apposed_subject(run, found):
        return apposed
    if start == 0 and has_that and run.parent:
        return Reference(Pointer.PRECEDENT, 0, 0)  # "X (which was cancelled)"
    if is_relative or (previous.text.startswith("ה") and previous.classes.isdisjoint({"filler", "said", "there"})):
        return None  # it has a subject of its own: "the permit was cancelled"
    return _distant_subject(run, start, has_that)


def _apposed_subject(run: Run, found: Found) -> Reference | None:
    """A subject with a relative clause, which ends where the cue begins."""
    words, lead = run.words, found.start
    while lead and words[lead - 1].is_filler and words[lead - 1].text != ",":
        lead -= 1
    is_set_off = lead > 0 and words[lead - 1].text == ","
    if not (is_set_off or names_overruler(run, found.end)):
        return None
    if lead - 2 in run.cited and has_class("source", words, max(0, lead - 5), lead - 2):
        return Reference(Pointer.CITATION, lead - 2, lead - 1)  # "the rule that ..., whose source is X, ..."
    for at in range(_sentence_part(words, lead), lead):
        subject = reference_at(run, at) if _opens_clause(words, at) and not is_governed(words, at) else None
        clause = words[subject.end : lead] if subject else []
        opener = next((each for each in clause if each.text != ","), None)
        if subject and opener and _is_relative(opener):
            turns = any(each.text == "," and after.is_break and after.text != "אלא" for each, after in pairwise(clause))
            return subject._replace(loose=subject.loose or turns)
    return None


def _sentence_part(words: Sequence[Word], at: int) -> int:
    while at and words[at - 1].text not in ";?":
        at -= 1
    return at


def _is_relative(each: Word) -> bool:
    text = each.text.removeprefix("ו")
    return text == "אשר" or text.startswith("ש") or not each.classes.isdisjoint({"pronoun", "whereby"})


def names_overruler(run: Run, at: int) -> bool:
    """Whether "in X" or "by an amendment" follows."""
    places = range(at, min(at + 3, len(run.words)))
    return any("ב§" in run.words[place].forms or class_end("overruler", run.words, place) for place in places)


def _is_narrowed(run: Run, subject: Reference, predicate: int) -> bool:
    """Whether only its subject matter parts a rule from the predicate: "the rule in X as to interest is void"."""
    between = run.words[subject.end : predicate]
    if subject.pointer is not Pointer.CITATION or is_governed(run.words, subject.start) or not between:
        return False
    is_plain = not any(each.text == "," or "that" in each.classes or "not" in each.classes for each in between)
    return "regarding" in between[0].classes and len(between) <= _TOPIC and is_plain


def _has_own(words: Sequence[Word], at: int) -> bool:
    """Whether a word belongs to a subject that opens the sentence: "the rule laid down in X is old and must go"."""
    return at < REACH and "precedent" in words[0].classes and all(each.text != "," for each in words[:at])


def _ends_noun_phrase(words: Sequence[Word], at: int) -> bool:
    """Whether "in X" closes a relative clause, as in "the test that was chosen in X"."""
    before = words[max(0, at - 4) : at]
    if any("act" in each.classes for each in before):
        return False  # "the order that was discussed in X"
    return "ב§" in words[at].forms and any(each.text.startswith("ש") and len(each.text) > 3 for each in before)


def _distant_subject(run: Run, start: int, has_that: bool) -> Reference | None:
    """A subject that a relative clause parts from its predicate, or that a pronoun stands for."""
    words = run.words
    after_comma = start > 0 and words[start - 1].text == ","
    opening = _clause_reference(run, start, through_that=after_comma)
    near = words[max(0, start - 1) : start + 2]
    implied = has_that or words[start].text.startswith("ו") or any(map(_is_pronoun, near))
    if opening and not is_governed(words, opening.start):
        between = words[opening.end : start]
        if after_comma and (
            between[0].text in (",", "אשר") or between[0].text.startswith("ש") or "pronoun" in between[0].classes
        ):
            return opening
        if implied or after_comma or (len(between) <= 6 and all(each.text != "," for each in between)):
            return opening._replace(loose=True)
    if has_class("matter", words, 0, start):
        return None
    lead = start
    while lead and words[lead - 1].is_filler and words[lead - 1].text != ",":
        lead -= 1
    # "The fine is mistaken" has a subject of its own, and "is" only looks like a pronoun.
    if implied and (has_that or _opens_clause(words, lead) or "think" in words[lead - 1].classes):
        antecedent = _antecedent(run, start)
        if antecedent and is_governed(words, antecedent.start) and not any(map(_is_pronoun, near)):
            return None
        if antecedent and has_class("was_held", words, antecedent.end, antecedent.end + 2):
            antecedent = None  # in "X held that it no longer binds", "it" is not X
        return antecedent._replace(loose=True) if antecedent else Reference(Pointer.VAGUE, start, start)
    return None


def _clause_start(words: Sequence[Word], at: int, through_that: bool) -> int:
    while at and not (words[at - 1].is_break or (not through_that and "that" in words[at - 1].classes)):
        at -= 1
    return at


def _clause_reference(run: Run, before: int, through_that: bool) -> Reference | None:
    """The first reference that opens the clause, or a part of it after a comma."""
    for at in range(_clause_start(run.words, before, through_that), before):
        if _opens_clause(run.words, at) and (reference := reference_at(run, at)) and reference.end <= before:
            return reference
    return None


def _antecedent(run: Run, before: int) -> Reference | None:
    """What a pronoun stands for, when its own sentence has named a case."""
    last = None
    for at in range(max(0, before - 40), before):
        if (last is None or at >= last.end) and (reference := reference_at(run, at)) and reference.end <= before:
            last = reference if last is None or reference.pointer is not Pointer.VAGUE else last
    return last and last._replace(loose=last.loose or before - last.end > 12)


def _opens_clause(words: Sequence[Word], at: int) -> bool:
    if at == 0 or words[at].text.startswith(("ו", "ש")):
        return True
    before = words[at - 1]
    openers = (
        {"that", "therefore", "filler", "particle"} if before.text in ("את", "על") else {"that", "therefore", "filler"}
    )
    return before.is_break or len(before.text) == 1 or not before.classes.isdisjoint(openers) or before.text == "זאת"


def _distance(words: Sequence[Word], start: int, end: int) -> int:
    return sum(not each.is_filler for each in words[start:end])


def _is_pronoun(each: Word) -> bool:
    return not each.forms.isdisjoint({"הוא", "היא"})
