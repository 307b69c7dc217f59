"""Follows which case is under discussion from sentence to sentence, and gives each cue to its case."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field

from citations.mentions import Mention
from citations.terms import Voice
from citations.treatment.cues import UPHELD, Cue, Strength, find_cues
from citations.treatment.phrases import class_end
from citations.treatment.references import Pointer, is_governed
from citations.treatment.structure import Speaker, Structure
from citations.treatment.wording import Run

_REACH = 3  # sentences after the last one that spoke of the case
_LONGEST_DISCUSSION = 8
_MOST_CASES = 6
_MAY_POINT_BACK = re.compile("הלכ|תקדים|פסק|פסיק|קביע|כלל|גיש|עמדה|פרשנות|בוטל|נהפ|שונת")


@dataclass(slots=True)
class Evidence:
    """What a ruling says about the case of one mention."""

    cues: list[Cue] = field(default_factory=list)
    earlier_hints: list[Cue] = field(default_factory=list)  # from the mention of the same case just before
    words: int = 0  # in which the cues were looked for
    sentences: int = 0  # how many more go on about it
    overruling: Mention | None = None  # the mention of the case that overruled it
    argued: bool = False  # a party brought the case up earlier, and the forum comes back to it
    overrules: bool = False
    attacked: bool = False  # by a party or the instance below


@dataclass(slots=True)
class _Topic:
    mentions: list[Mention]
    opened: int
    touched: int
    in_brackets: bool


class Discussion:
    def __init__(self, structure: Structure) -> None:
        self._structure, self._wording = structure, structure.wording
        self._topic: _Topic | None = None
        self._named: deque[tuple[int, Mention]] = deque(maxlen=_MOST_CASES)  # lately, with their sentences
        self._argued: set[str] = set()
        self._plural: list[Cue] = []
        self._evidence: defaultdict[int, Evidence] = defaultdict(Evidence)
        citing = {self._wording.sentence_at(m.outer_start) for m in self._wording.mentions if m.start >= structure.body}
        for sentence in range(len(self._wording.sentences)):
            if self._topic and not self._lasts(self._topic, sentence):
                self._topic = None
            if sentence in citing or self._topic:
                self._read(sentence)

    def evidence(self, mention: Mention) -> Evidence:
        return self._evidence[id(mention)]

    def _lasts(self, topic: _Topic, sentence: int) -> bool:
        reach = 1 if topic.in_brackets else _REACH
        if self._wording.opens_paragraph(sentence) or self._structure.opens_section(sentence):
            topic.in_brackets = True  # from here on only an express reference reaches it
        return sentence - topic.touched <= reach and sentence - topic.opened <= _LONGEST_DISCUSSION

    def _read(self, sentence: int) -> None:
        start, end = self._wording.sentences[sentence]
        runs = self._wording.runs(sentence)
        main, topic = runs[0], self._topic
        named = [at for at in main.cited if self._cases(main, at) and not _is_listed(main, at)]
        discussed = bool(named or (topic and not topic.in_brackets))
        for mention in (mention for at in named for mention in main.cited[at] if main.words[at].text == "שמ"):
            # "There ..." goes on with the discussion that the last mention opened.
            if topic and not topic.in_brackets and mention.key == topic.mentions[0].key:
                self._evidence[id(mention)] = self.evidence(topic.mentions[0])
        plural, self._plural = self._plural, []
        for at in named:  # "these cases differ. In X ..., and in Y ..."
            for mention in self._cases(main, at):
                self.evidence(mention).cues += plural
        if discussed or _MAY_POINT_BACK.search(self._wording.text, start, end):
            for run in runs:
                if (run is main or run.cited or run.place - 1 in (run.parent or run).cited) and len(run.words) > 1:
                    for cue in find_cues(run):
                        self._assign(cue, sentence, runs)
        self._count_words(main, named)
        if named:
            self._named += [(sentence, mention) for at in named for mention in self._cases(main, at)]
            for mention in (mention for at in named for mention in self._cases(main, at)):
                self.evidence(mention).argued |= mention.key in self._argued
        for mention in (mention for run in runs for cited in run.cited.values() for mention in cited):
            if mention.key and self._structure.voice_at(mention.start) is Voice.PARTY:
                self._argued.add(mention.key)
        if named:
            standing = [at for at in named if not self.evidence(main.cited[at][0]).overrules] or named
            self._topic = _Topic(self._string(main, standing[-1]), sentence, sentence, in_brackets=False)
            self._join(topic, self._topic)
        elif topic and not topic.in_brackets and self._speaks_of(topic, runs):
            topic.touched = sentence
            for mention in topic.mentions:
                self.evidence(mention).sentences += 1
        elif bracketed := self._bracketed(runs, len(main.words)):
            self._topic = _Topic(bracketed, sentence, sentence, in_brackets=True)

    def _count_words(self, main: Run, named: list[int]) -> None:
        about = [mention for at in named for mention in main.cited[at]]
        if not about and self._topic and not self._topic.in_brackets:
            about = self._topic.mentions
        for mention in about:
            self.evidence(mention).words += len(main.words)

    def _join(self, earlier: _Topic | None, topic: _Topic) -> None:
        """Hints about one case add up, though it is named again between them."""
        if (
            earlier
            and not earlier.in_brackets
            and earlier.mentions[0].key == topic.mentions[0].key
            and self.evidence(earlier.mentions[0]) is not self.evidence(topic.mentions[0])
        ):
            hints = [cue for cue in self.evidence(earlier.mentions[0]).cues if cue.strength <= Strength.HINT]
            self.evidence(topic.mentions[0]).earlier_hints = hints

    def _speaks_of(self, topic: _Topic, runs: list[Run]) -> bool:
        keys = {mention.key for mention in topic.mentions}
        words = runs[0].words
        return any(m.key in keys for run in runs for cited in run.cited.values() for m in cited) or any(
            "precedent" in each.classes or class_end("there", words, at) for at, each in enumerate(words)
        )

    def _assign(self, cue: Cue, sentence: int, runs: list[Run]) -> None:
        mentions = self._target(cue, sentence, runs)
        if mentions and cue.stance != UPHELD and _is_plural(cue):
            self._plural += [cue] * (
                cue.strength > Strength.HINT and self._structure.voice_at(cue.span[0]) is Voice.COURT
            )
            mentions = mentions + [m for at, m in self._named if sentence - at <= _REACH and m not in mentions]
        if cue.stance == "overruled" and cue.strength > Strength.HINT and cue.reference:
            self._note_overruler(cue, mentions)
        if not mentions or (self._wording.is_quoted(cue.span[0]) and not self._wording.is_quoted(mentions[0].start)):
            return
        speaker = self._structure.speaker_at(cue.run.spans[cue.found.start][0])
        if speaker.voice is not Voice.COURT and not speaker.carried and cue.stance not in (UPHELD, "guards"):
            for mention in mentions:
                self.evidence(mention).attacked |= cue.strength > Strength.HINT and not self._is_answer(cue, speaker)
        if cue.stance not in (UPHELD, "guards") and _is_within_holding(cue):
            if cue.stance == "overruled" and cue.reference:
                cue.kind = "reported" if cue.kind == "sure" else cue.kind
            elif cue.reference and cue.reference.pointer is Pointer.CITATION:
                cue.strength = min(cue.strength, Strength.HINT)
            else:
                return
        if cue.strength <= Strength.HINT and not cue.reference and _is_about_matter(cue):
            return
        is_express = cue.reference is not None and cue.reference.pointer is not Pointer.VAGUE
        if (
            speaker.voice is Voice.COURT
            and not is_express
            and self._structure.is_background(cue.span[0])
            and speaker.marker is None
        ):
            return  # the facts of the case
        if (
            not cue.reference
            and not runs[0].cited
            and any(m.key != mentions[0].key for m in self._bracketed(runs, len(runs[0].words)))
        ):
            return  # the sentence has an authority of its own
        for mention in mentions:
            evidence = self.evidence(mention)
            tells_reliance = cue.strength is Strength.HINT and any(
                cue.found.start <= at < cue.found.end for at in cue.run.cited
            )
            answers = not evidence.attacked and self._is_answer(cue, speaker, mention)
            if speaker.voice is Voice.COURT or answers or tells_reliance:
                evidence.cues.append(cue)

    def _is_answer(self, cue: Cue, speaker: Speaker, mention: Mention | None = None) -> bool:
        """Whoever leans on a case does not attack it, so an attack that names no speaker is the forum's answer."""
        marker, offset = speaker.marker, cue.run.spans[cue.found.start][0]
        if marker is None or speaker.voice is Voice.DISSENT or self._structure.is_under_heading(offset):
            return False
        if cue.strength <= Strength.HINT and self._structure.is_background(offset):
            return False
        if not speaker.carried:
            reports = any("that" in each.classes for each in cue.run.words[: cue.found.start])
            return marker.kind == "reliance" and not reports and cue.stance == "distinguished"
        if mention is None or self._wording.sentence_at(marker.start) != self._wording.sentence_at(mention.start):
            return False
        return marker.kind != "party" or (cue.stance == "distinguished" and not self._structure.is_background(offset))

    def _target(self, cue: Cue, sentence: int, runs: list[Run]) -> list[Mention]:
        run, reference, topic = cue.run, cue.reference, self._topic
        if reference and reference.pointer is Pointer.CITATION:
            return self._string(run, reference.end - 1)
        before = [at for at in run.cited if at < cue.found.end and self._cases(run, at)]
        after = [at for at in run.cited if at >= cue.found.end and self._cases(run, at)]
        if reference is None:
            before, after = ([at for at in side if not _is_listed(run, at)] for side in (before, after))
        if run.parent and not before:
            return self._cases(run.parent, run.place - 1) if reference else []
        if reference is None:
            if after and (
                not before or _breaks(run, before[-1], cue.found.start) and not _breaks(run, cue.found.end, after[0])
            ):
                is_new = topic is None or topic.in_brackets or not _breaks(run, cue.found.end, after[0])
                if is_new and (cue.stance != "overruled" or cue.strength <= Strength.HINT):
                    return self._string(run, after[0])
            if before:
                return self._string(run, before[-1])
            return topic.mentions if topic and not topic.in_brackets else []
        if cue.stance == "overruled" and not (before and _turns(run, before[-1], reference.start)):
            by_there = any(class_end("there", run.words, at) for at in range(min(cue.found.end + 1, reference.start)))
            if (reference.pointer is Pointer.EARLIER and not before + after) or (by_there and reference.loose):
                return []
            before = []  # "in X this rule was cancelled": X is the case that cancelled it
        elif reference.pointer is Pointer.EARLIER:
            return []
        if before:
            return self._string(run, before[-1])
        if reference.pointer is not Pointer.VAGUE and (bracketed := self._bracketed(runs, reference.start)):
            topic = _Topic(bracketed, sentence, sentence, in_brackets=True)
        return topic.mentions if topic and self._points_back(cue, topic, sentence) else []

    def _points_back(self, cue: Cue, topic: _Topic, sentence: int) -> bool:
        """Whether the cue's pronoun or noun can mean the topic; the less it can, the weaker the cue."""
        assert cue.reference
        pointer = cue.reference.pointer
        opening = self._wording.runs(max(sentence - 1, 0))[0].words
        if pointer is Pointer.VAGUE and any(class_end("matter", opening, at) for at in range(4)):
            return False
        if topic.in_brackets:
            if pointer is Pointer.VAGUE or (cue.reference.loose and cue.strength < Strength.LIKELY):
                return False
            if len(topic.mentions) > 1 or pointer is Pointer.STATEMENT:
                cue.weaken()
        if pointer in (Pointer.STATEMENT, Pointer.VAGUE) and cue.stance != "distinguished":
            previous = self._structure.voice_at(self._wording.sentences[max(sentence - 1, 0)][1] - 1)
            if previous is not Voice.COURT or sentence - topic.touched > 2:
                cue.weaken()
                cue.strength = min(cue.strength, Strength.HINT)
        return cue.strength > Strength.NONE

    def _note_overruler(self, cue: Cue, overruled: list[Mention]) -> None:
        keys = {mention.key for mention in overruled}
        others = [(abs(at - cue.found.start), at) for at, cited in cue.run.cited.items() if cited[0].key not in keys]
        if (
            not overruled
            and not others
            and self._topic
            and not cue.run.cited
            and not any(
                other.strength is Strength.HINT and other.stance == "overruled" and other.run is not cue.run
                for other in self.evidence(self._topic.mentions[0]).cues
            )
        ):  # "there the earlier rule was cancelled"
            self.evidence(self._topic.mentions[0]).overrules |= cue.reference is not None and (
                cue.reference.pointer is Pointer.EARLIER or "שם" in self._wording.text[slice(*cue.span)]
            )
        if others and cue.kind != "sure" and (overruled or (cue.kind == "reported" and min(others)[0] <= 4)):
            overruling = cue.run.cited[min(others)[1]][0]
            self.evidence(overruling).overrules = True
            for mention in overruled:
                self.evidence(mention).overruling = overruling

    def _cases(self, run: Run, at: int) -> list[Mention]:
        """The mentions at a word, but for the stages of this very litigation."""
        return [mention for mention in run.cited.get(at, ()) if mention.key not in self._structure.history]

    def _string(self, run: Run, at: int) -> list[Mention]:
        """The mentions at a word, and those joined to it by "and" or a comma."""
        first = last = at
        while (joined := _joined(run, first, -1)) is not None:
            first = joined
        while (joined := _joined(run, last, 1)) is not None:
            last = joined
        return [mention for place in range(first, last + 1) for mention in self._cases(run, place)]

    def _bracketed(self, runs: list[Run], before: int) -> list[Mention]:
        """The citations of the last bracket ahead of a word of the sentence."""
        brackets = [run for run in runs if run.parent is runs[0] and run.cited and run.place <= before]
        return [mention for run in brackets[-1:] for at in run.cited for mention in self._cases(run, at)]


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
    """Whether a citation is only one of a string, though no bracket shows it."""
    before = [each for each in run.words[max(0, at - 3) : at] if not each.is_filler and each.text != ":"][-1:]
    ends = at + 1 == len(run.words) or run.words[at + 1].text == ";"
    if before and before[0].text in ("ראו", "וראו", "ראה"):
        return True
    return ends and not is_governed(run.words, at) and all(each.text == ";" for each in before)


def _is_about_matter(cue: Cue) -> bool:
    """Whether faint words of blame stand in a sentence about the claim or the decision under review."""
    words = cue.run.words
    first_citation = min(cue.run.cited, default=len(words))
    blames = cue.stance in ("criticized", "overruled")
    return blames and any(class_end("matter", words, at) for at in range(min(first_citation, cue.found.end + 3)))


def _is_plural(cue: Cue) -> bool:
    """Whether the cue is said of "these cases"."""
    first = min(cue.found.start, cue.reference.start if cue.reference else cue.found.start)
    last = max(cue.found.end + 2, cue.reference.end if cue.reference else 0)
    return any(class_end("these_cases", cue.run.words, at) for at in range(first, last))


def _breaks(run: Run, start: int, end: int) -> bool:
    return any(each.is_break for each in run.words[start:end])


def _turns(run: Run, start: int, reference: int) -> bool:
    """Whether a new clause opens between a citation and a later reference."""
    return _breaks(run, start, reference) or (reference < len(run.words) and run.words[reference].text.startswith("ו"))


def _is_within_holding(cue: Cue) -> bool:
    """Whether the cue is part of what a cited case held: "in X it was held that the exemption does not apply"."""
    words = cue.run.words
    if any("here" in each.classes for each in words[cue.found.start : cue.found.end]):
        return False
    if (
        cue.reference
        and cue.found.phrase.of_subject
        and not cue.reference.loose
        and cue.reference.pointer is Pointer.CITATION
    ):
        limit = min(cue.reference.start, cue.found.start)
    else:
        limit = cue.found.start
    for at in range(limit, 0, -1):
        if words[at].is_break and words[at].text != ":":
            return False
        if at in cue.run.cited and at <= 4 and at < limit and "according" in words[0].classes:
            return True
        if words[at].text.startswith("ש") and "was_held" in words[at - 1].classes and words[at].text != "שמ":
            return True
        if ("that" in words[at].classes or words[at].text == ":") and any(
            "was_held" in each.classes for each in words[max(0, at - 7) : at]
        ):
            return True
    return False
