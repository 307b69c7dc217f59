"""The parts of a ruling, and whose voice speaks at each place."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from citations.document.parts import Part
from citations.document.prose import Prose
from citations.document.speakers import Marker, find_markers, marker_phrases
from citations.terms import Voice
from citations.text.phrases import class_end

_REPORTED = {Part.ARGUMENTS: Voice.PARTY, Part.BELOW: Voice.BELOW}
_PART_OF_VOICE = {Voice.PARTY: Part.ARGUMENTS, Voice.BELOW: Part.BELOW}
_CARRY_IN_DISCUSSION = 1  # sentences
_CARRY = 10
_CLOSING = 600  # characters
_MAY_TURN = re.compile("עיינ|עיון|בחנ[תו]|שקל[תנ]|שמענו|להי?דחות|להתקבל|דחייה|להי?עתר|מסקנה|רשות ה?ערעור|לקבל|אינה מע")


class Speaker(NamedTuple):
    voice: Voice
    marker: Marker | None = None  # the words that showed it
    carried: bool = False  # they stand in an earlier sentence


class Voices:
    """Voice is worked out for a place only when it is asked for."""

    def __init__(self, prose: Prose, headings: dict[int, Part | None], history: set[str]) -> None:
        self.prose, self._headings, self._history = prose, headings, history
        self._phrases = marker_phrases(prose.plain_text(0, prose.body))
        self._markers: dict[int, list[Marker]] = {}
        self._speakers: dict[int, list[Marker]] = {}

    def part_at(self, offset: int) -> Part:
        if offset < self.prose.body:
            return Part.CAPTION
        part = self._section(self.prose.sentence_at(offset))[1]
        if part is Part.BACKGROUND:
            return _PART_OF_VOICE.get(self.speaker_at(offset).voice, part)
        return part or _PART_OF_VOICE.get(self.speaker_at(offset).voice, Part.DISCUSSION)

    def continues(self, sentence: int) -> bool:
        """Whether the sentence opens with "further" or the like, and so goes on with the last speaker."""
        return any(marker.kind == "continuation" for marker in self._all_markers(sentence))

    def is_under_heading(self, offset: int) -> bool:
        """Whether a heading says that this place reports the arguments or the decision below."""
        return self._section(self.prose.sentence_at(offset))[1] in _REPORTED

    def opens_section(self, sentence: int) -> bool:
        return self._section(sentence)[0] == sentence

    def is_background(self, offset: int) -> bool:
        return self._section(self.prose.sentence_at(offset))[1] is Part.BACKGROUND

    def speaker_at(self, offset: int) -> Speaker:
        if offset < self.prose.body or not self.prose.sentences:
            return Speaker(Voice.COURT)
        if (opinion := self.prose.opinion_at(offset)) and opinion.dissents:
            heading = Marker("opinion", Voice.DISSENT, opinion.start, opinion.start + len(opinion.heading))
            return Speaker(Voice.DISSENT, heading)
        sentence = self.prose.sentence_at(offset)
        markers = self._speaking(sentence)
        before = [marker for marker in markers if marker.start <= offset]
        # A speaker named after the citation still governs it: "relying on X, the appellant argues".
        marker = before[-1] if before else next(iter(markers), None)
        if marker and marker.kind == "claim":
            answers = [other for other in markers if other.voice is Voice.COURT]
            if answers and (not before or self._is_bracketed(sentence, offset)):
                marker = answers[0]
            elif self._section(sentence)[1] is Part.DISCUSSION and self._is_bracketed(sentence, offset):
                return Speaker(Voice.COURT)
            elif not before:
                marker = None
        if marker and (before or self._governs_back(sentence, offset, marker)):
            return Speaker(marker.voice, marker)
        return self._carried(sentence)

    def _is_bracketed(self, sentence: int, offset: int) -> bool:
        """Whether a citation stands in a closing bracket, where it supports the answer to a claim and not the claim."""
        spans = self.prose.runs(sentence)[0].spans
        return bool(spans) and offset >= spans[-1][1]

    def _governs_back(self, sentence: int, offset: int, marker: Marker) -> bool:
        main = self.prose.runs(sentence)[0]
        between = [
            each for each, (start, _) in zip(main.words, main.spans, strict=True) if offset < start < marker.start
        ]
        if marker.voice is Voice.COURT:
            return not any(each.is_break for each in between)
        attributes = bool(between) and between[-1].text == "ככ"  # "..., so it was argued"
        return attributes or (
            len(between) <= 12 and not any(each.is_break or "that" in each.classes for each in between)
        )

    def _carried(self, sentence: int) -> Speaker:
        """The voice that a sentence with no marker of its own takes from those before it."""
        first, part = self._section(sentence)
        reach = _CARRY_IN_DISCUSSION if part in (Part.DISCUSSION, Part.RESULT) else _CARRY
        at = sentence
        while at > first and reach and sentence - at < 2 * _CARRY:
            if part is Part.DISCUSSION and self.prose.opens_paragraph(at):
                break
            if part not in _REPORTED and not self.continues(at):
                if self._starts_afresh(at, part):
                    break
                reach -= 1
            at -= 1
            if markers := self._speaking(at):
                last = markers[-1]
                if last.kind == "claim" and part not in _REPORTED and part is not Part.BACKGROUND:
                    break
                if last.kind.startswith("about") and part is None and sentence - at > 1:
                    break
                if last.voice is Voice.COURT and part in _REPORTED:
                    break
                return Speaker(last.voice, last, carried=True)
        if part in _REPORTED:
            start, end = self.prose.sentences[first]
            return Speaker(_REPORTED[part], Marker("heading", _REPORTED[part], start, min(end, start + 40)), True)
        return Speaker(Voice.COURT)

    def _starts_afresh(self, sentence: int, part: Part | None) -> bool:
        prose = self.prose
        if prose.opens_paragraph(sentence):
            return True
        if part is Part.BACKGROUND:
            return False
        start = prose.sentences[sentence][0]
        if prose.is_quoted(start + 1):
            return False
        words = prose.runs(sentence)[0].words
        introduced = prose.text[prose.sentences[sentence - 1][1] - 1] == ":"
        return bool(class_end("however", words, 0) or class_end("granted", words, 0)) or (
            prose.opens_line(sentence) and not introduced
        )

    def _speaking(self, sentence: int) -> list[Marker]:
        if sentence not in self._speakers:
            self._speakers[sentence] = self._audible(self._all_markers(sentence), self._section(sentence)[1])
        return self._speakers[sentence]

    @staticmethod
    def _audible(found: list[Marker], part: Part | None) -> list[Marker]:
        """The markers that count in a part of the ruling."""
        silent = {"continuation"}
        if part in _REPORTED:
            silent.add("maxim")
        if part not in (Part.BACKGROUND, Part.BELOW):
            silent.add("narration")
        if part in (Part.DISCUSSION, Part.RESULT):
            silent |= {"about party", "about reliance", "about below"}
        markers = [marker for marker in found if marker.kind not in silent]
        # Within an argument, the instance below and maxims are only what the party says of them.
        for at, marker in enumerate(markers):
            if marker.kind == "party":
                return markers[: at + 1] + [m for m in markers[at + 1 :] if m.kind in ("court", "turning")]
        return markers

    def _all_markers(self, sentence: int) -> list[Marker]:
        if sentence not in self._markers:
            self._markers[sentence] = find_markers(self.prose, sentence, self._phrases, self._history)
        return self._markers[sentence]

    def _section(self, sentence: int) -> tuple[int, Part | None]:
        """The first sentence of the section and its part, which is None in a ruling that shows no parts."""
        starts, parts = self._sections
        at = bisect_right(starts, sentence) - 1
        return starts[at], parts[at]

    @cached_property
    def _sections(self) -> tuple[list[int], list[Part | None]]:
        headings = dict(self._headings)
        for opinion in self.prose.opinions[1:]:
            headings[self.prose.sentence_at(opinion.start + len(opinion.heading) - 1)] = Part.DISCUSSION
        turn = self._turn(headings)
        sections: dict[int, Part | None] = {0: None if turn is None else Part.BACKGROUND}
        if turn is not None:
            headings[turn] = Part.DISCUSSION
        for sentence, part in sorted(headings.items()):
            if turn is not None and sentence > turn:
                # Within the discussion, "the appellant's claims" heads the answer to them.
                sections[sentence] = part if part is Part.RESULT else Part.DISCUSSION
            else:
                sections[sentence] = part or sections[0]
        return list(sections), list(sections.values())

    def _is_own(self, sentence: int, first: Marker, headings: dict[int, Part | None]) -> bool:
        """Whether words of turning are the forum's: a respondent, too, says that the application must fail."""
        if first.voice is not Voice.COURT or self.prose.is_quoted(first.start):
            return False
        if sentence == 0 or self.prose.opens_paragraph(sentence) or self.prose.opens_line(sentence):
            return True
        speaks = any(marker.kind == "court" for marker in self._all_markers(sentence))
        return speaks or not (
            self.continues(sentence) or any(part in _REPORTED for at, part in headings.items() if at < sentence)
        )

    def _turn(self, headings: dict[int, Part | None]) -> int | None:
        """The sentence at which the forum turns to its own analysis."""
        second_opinion = self.prose.opinions[1].start if len(self.prose.opinions) > 1 else len(self.prose.text)
        for sentence, part in sorted(headings.items()):
            if part is Part.DISCUSSION and self.prose.sentences[sentence][1] < second_opinion:
                return sentence
        for hint in _MAY_TURN.finditer(self.prose.text, self.prose.body, second_opinion):
            sentence = self.prose.sentence_at(hint.start())
            markers = [marker for marker in self._all_markers(sentence) if marker.kind != "continuation"]
            if any(marker.kind == "turning" for marker in markers) and self._is_own(sentence, markers[0], headings):
                # "The application is dismissed" at the very end turns to nothing.
                return sentence if len(self.prose.text) - hint.start() > _CLOSING else None
        return None
