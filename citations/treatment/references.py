"""The words that refer to a case: a citation, or words that point back to one."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from citations.document.runs import Run
from citations.text.phrases import Found, Word, class_end, has_class

REACH = 9  # words between a noun and the citation that it leads to


class Pointer(Enum):
    CITATION = auto()  # "the rule laid down in X"
    PRECEDENT = auto()  # "this rule", "that judgment", "there"
    STATEMENT = auto()  # "this view", which may be a party's
    EARLIER = auto()  # "the earlier rule"
    VAGUE = auto()  # "the decision", "it"


class Reference(NamedTuple):
    pointer: Pointer
    start: int
    end: int
    loose: bool = False  # the grammar leaves a doubt that the cue is said of it


def reference_at(run: Run, at: int) -> Reference | None:
    words = run.words
    if at in run.cited:
        return Reference(Pointer.CITATION, at, at + 1)
    head = at + ("same" in words[at].classes)
    noun_end = class_end("ruling", words, head)
    end = noun_end or class_end("case", words, head)
    if "aspect" in words[at].classes:
        owner = at + 1 + (at + 1 < len(words) and words[at + 1].text == "של")
        if owner < len(words) and "aspect" not in words[owner].classes and (whose := reference_at(run, owner)):
            return whose._replace(start=at)
        if owner == at + 1 and words[at].text.endswith(("ו", "ה")):
            return Reference(Pointer.STATEMENT, at, owner, loose=True)
    if end and (cited := _citation_after(run, end)) is not None:
        return Reference(Pointer.CITATION, at, cited + 1)
    if there := class_end("there", words, at):
        return Reference(Pointer.PRECEDENT, at, max(there, end))
    if not end:
        return None
    following = words[end : end + 4]
    is_precedent = "precedent" in words[head].classes or not words[head].forms.isdisjoint({"-פסק", "-פסיקה", "-פסקי"})
    if any("earlier" in each.classes for each in following[:2]) and noun_end:
        return Reference(Pointer.EARLIER, at, end + 1)
    tail = end
    while tail < min(len(words), end + 4) and "laid_down" in words[tail].classes:
        tail += 1
    if tail > end or noun_end or class_end("there", words, tail):
        if there := class_end("there", words, tail):
            return Reference(Pointer.PRECEDENT, at, there)
        if not noun_end:
            return None
    if not noun_end:
        return None
    if head > at or (tail < len(words) and "said" in words[tail].classes):
        return Reference(Pointer.PRECEDENT if is_precedent else Pointer.STATEMENT, at, tail + (head == at))
    if "said" in words[end - 1].classes:
        return Reference(Pointer.STATEMENT, at, end)
    if any("other_author" in each.classes for each in following):
        return None
    if "precedent" in words[head].classes:
        return Reference(Pointer.PRECEDENT, at, tail, loose=True)
    definite = words[end - 1].text.lstrip("וש").startswith("ה") and not words[end - 1].text.endswith("ת")
    return Reference(Pointer.VAGUE, at, tail) if definite else None


def _citation_after(run: Run, at: int) -> int | None:
    """The citation that a noun leads to, as in "the rule [that the court laid down in] X"."""
    others, allowed = 0, 0
    for place in range(at, min(len(run.words), at + REACH)):
        each = run.words[place]
        if place in run.cited:
            return place if others <= allowed and not _is_other_ruling(run.words, at, place) else None
        if each.text == "זה" and run.words[place - 1].text.endswith("משפט"):  # "this court"
            continue
        if each.is_break or not each.classes.isdisjoint({"not", "that", "said", "here"}):
            break
        if "laid_down" in each.classes:
            allowed = 3 if others <= 1 and each.text != "את" else allowed
        elif not (each.is_filler or "ruling" in each.classes or "earlier" in each.classes):
            others += 1
    return None


def _is_other_ruling(words: Sequence[Word], noun_end: int, cited: int) -> bool:
    """Whether the noun only bears on the citation: "the decision that relied on X", "that was given before X"."""
    before = words[cited - 1]
    if "relies" in before.classes:
        return not any("pronoun" in each.classes for each in words[noun_end:cited])
    return cited > noun_end and "preposition" in before.classes and before.text not in ("של", "את", "במסגרת", "בגדר")


def is_beside_act(run: Run, found: Found) -> bool:
    """Whether a permit, a plan or the like stands right beside a cue, and so may be what it is said of."""
    return has_class("act", run.words, max(0, found.start - 4), found.end + 2)
