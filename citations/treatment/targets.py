"""Which of the cited cases a cue is aimed at."""

from dataclasses import dataclass

from citations.document import Document
from citations.document.runs import Run, is_governed
from citations.mentions import Mention
from citations.terms import Voice
from citations.text.phrases import has_class
from citations.treatment.attribution import is_within_holding
from citations.treatment.cues import Cue, Strength
from citations.treatment.references import Pointer, Reference

_SEE = ("ראו", "וראו", "ראה")
_LONGEST_STRING = 12


@dataclass(slots=True)
class Topic:
    """The case, or string of cases, that the last sentences spoke of."""

    mentions: list[Mention]
    opened: int
    touched: int
    in_focus: bool  # otherwise it stood in brackets or another paragraph, and only an express reference reaches it


class Targets:
    def __init__(self, document: Document) -> None:
        self._document = document

    def cases(self, run: Run, at: int) -> list[Mention]:
        return [mention for mention in run.cited.get(at, ()) if self._document.is_cited(mention)]

    def named(self, run: Run) -> list[int]:
        """The places of the cases that the run speaks of, rather than lists."""
        return [at for at in run.cited if self.cases(run, at) and not _is_listed(run, at)]

    def string(self, run: Run, at: int) -> list[Mention]:
        """The mentions at a word, and those joined to it by "and" or a comma."""
        first = last = at
        while at - first < _LONGEST_STRING and (joined := _joined(run, first, -1)) is not None:
            first = joined
        while last - at < _LONGEST_STRING and (joined := _joined(run, last, 1)) is not None:
            last = joined
        return [mention for place in range(first, last + 1) for mention in self.cases(run, place)]

    def bracketed(self, sentence: int, before: int) -> list[Mention]:
        """The citations of the last bracket ahead of a word of the sentence."""
        main = self._document.runs(sentence)[0]
        place = max((place for place in main.brackets if place <= before), default=None)
        return (
            []
            if place is None
            else [m for at in main.brackets[place].cited for m in self.cases(main.brackets[place], at)]
        )

    def of(self, cue: Cue, sentence: int, topic: Topic | None) -> list[Mention]:
        """The cue's cases. The looser its tie to them, the more the cue is weakened."""
        run, reference = cue.run, cue.reference
        if reference is None:
            return self._nearest(cue, topic)
        if reference.pointer is Pointer.CITATION:
            return self.string(run, reference.end - 1)
        before = [at for at in run.cited if at < cue.found.end and self.cases(run, at)]
        if run.parent and not before:
            return self.cases(run.parent, run.place - 1)
        is_later = bool(before and topic and self._succeeds(run, before, topic.mentions) and is_within_holding(cue))
        if cue.stance == "criticized" and is_later:
            before = []
        elif cue.stance == "overruled" and (is_later or not before or _is_agent(run, before[-1], reference.start)):
            by_there = has_class("there", run.words, 0, min(cue.found.end + 1, reference.start))
            if (reference.pointer is Pointer.EARLIER and not run.cited) or (by_there and reference.loose):
                return []
            before = []  # "in X this rule was cancelled": X is the case that cancelled it
        elif reference.pointer is Pointer.EARLIER:
            return []
        if before:
            return self.string(run, before[-1])
        if reference.pointer is not Pointer.VAGUE and (bracketed := self.bracketed(sentence, reference.start)):
            topic = Topic(bracketed, sentence, sentence, in_focus=False)
        return topic.mentions if topic and self._points_back(cue, reference, topic, sentence) else []

    def _nearest(self, cue: Cue, topic: Topic | None) -> list[Mention]:
        """For a cue that names no case: the one in its clause, else in its sentence, else the topic."""
        run, found = cue.run, cue.found
        named = self.named(run)
        before = [at for at in named if at < found.end]
        after = [at for at in named if at >= found.end]
        focus = topic.mentions if topic and topic.in_focus and not run.parent else []
        if cue.stance == "overruled" and focus and self._succeeds(run, named, focus):
            return focus
        if after and (cue.stance != "overruled" or cue.strength <= Strength.HINT):
            same_clause = not _breaks(run, found.end, after[0])
            if (same_clause and (not before or _breaks(run, before[-1], found.start))) or not (before or focus):
                return self.string(run, after[0])
        return self.string(run, before[-1]) if before else focus

    def _succeeds(self, run: Run, named: list[int], topic: list[Mention]) -> bool:
        """Whether the sentence brings in a new case, which words of change then show to be the successor."""
        keys = {mention.key for mention in topic}
        return bool(named) and not any(mention.key in keys for at in named for mention in self.cases(run, at))

    def _points_back(self, cue: Cue, reference: Reference, topic: Topic, sentence: int) -> bool:
        pointer, previous = reference.pointer, max(sentence - 1, 0)
        opening = self._document.runs(previous)[0].words
        if pointer is Pointer.VAGUE and has_class("matter", opening, 0, 4):
            return False
        is_decision = has_class("decision", cue.run.words, reference.start, reference.end)
        if pointer is Pointer.VAGUE and is_decision and cue.stance == "overruled" and cue.kind == "sure":
            return False  # "the decision is set aside" is said of the one under review
        if not topic.in_focus:
            if pointer is Pointer.VAGUE or (reference.loose and cue.strength < Strength.LIKELY):
                return False
            if len(topic.mentions) > 1 or pointer is Pointer.STATEMENT:
                cue.weaken()
        if pointer in (Pointer.STATEMENT, Pointer.VAGUE) and cue.stance != "distinguished":
            # After a party has spoken, "this view" is more likely the party's.
            voice = self._document.speaker_at(self._document.sentences[previous][1] - 1).voice
            if voice is not Voice.COURT or sentence - topic.touched > 2:
                cue.weaken()
                cue.strength = min(cue.strength, Strength.HINT)
        return cue.strength > Strength.NONE


def is_plural(cue: Cue) -> bool:
    """Whether the cue is said of "these cases"."""
    first = min(cue.found.start, cue.reference.start if cue.reference else cue.found.start)
    last = max(cue.found.end + 2, cue.reference.end if cue.reference else 0)
    return has_class("these_cases", cue.run.words, first, last)


def _joined(run: Run, at: int, step: int) -> int | None:
    place = at + step
    if 0 <= place < len(run.words) and run.words[place].text in (",", "ו", "וכנ"):
        place += step
    if place not in run.cited:
        return None
    later = max(at, place)
    listed = run.words[later].text.startswith("ו") or run.words[later - 1].text.startswith("ו")
    return place if listed or is_governed(run.words, at) == is_governed(run.words, place) else None


def _is_listed(run: Run, at: int) -> bool:
    """Whether a citation is only a landmark, or one of a string though no bracket shows it."""
    before = [each for each in run.words[max(0, at - 3) : at] if not each.is_filler and each.text != ":"][-1:]
    if before and before[0].text in _SEE:
        return True
    if before and "since" in before[0].classes and min(run.cited) < at:  # "whether X stands after Y"
        return True
    ends = at + 1 == len(run.words) or run.words[at + 1].text == ";"
    return ends and not is_governed(run.words, at) and all(each.text == ";" for each in before)


def _breaks(run: Run, start: int, end: int) -> bool:
    return any(each.is_break for each in run.words[start:end])


def _is_agent(run: Run, cited: int, reference: int) -> bool:
    """Whether a cited case may be the one that acts on a later reference, in the same clause."""
    if run.words[cited].text in ("ל§", "מ§") or (cited and "particle" in run.words[cited - 1].classes):
        return False
    opens_clause = reference < len(run.words) and run.words[reference].text.startswith("ו")
    return not (opens_clause or _breaks(run, cited, reference))
