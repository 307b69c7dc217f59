"""Whose voice speaks at each place: by the words of its sentence, by those before it, or by its section."""

from typing import NamedTuple

from citations.document.parts import Part
from citations.document.prose import Prose
from citations.document.sections import REPORTED, Sections
from citations.document.speakers import Marker, MarkerKind, Markers
from citations.terms import Voice
from citations.text.phrases import class_end, has_class

_CARRY = 10  # sentences for which a speaker holds the floor
_CARRY_IN_DISCUSSION = 1
_FURTHEST = 20  # the same, counting those that open with "further"
_GOVERNS_BACK = 12  # words
_LONGEST_HEADING = 40  # characters of a heading that are given as the reason for a voice


class Speaker(NamedTuple):
    voice: Voice
    marker: Marker | None = None  # the words that showed it
    carried: bool = False  # they stand in an earlier sentence


class Voices:
    """Voice is worked out for a place only when it is asked for."""

    def __init__(self, prose: Prose, markers: Markers, sections: Sections) -> None:
        self._prose, self._markers, self._sections = prose, markers, sections
        self._counted: dict[int, list[Marker]] = {}
        self._carried: dict[int, Speaker] = {}
        self._last_markers: dict[int, Marker | None] = {}

    def continues(self, sentence: int) -> bool:
        return self._markers.continues(sentence)

    def is_under_heading(self, offset: int) -> bool:
        """Whether a heading says that this place reports the arguments or the decision below."""
        return self._sections.of(self._prose.sentence_at(offset)).part in REPORTED

    def is_background(self, offset: int) -> bool:
        return self._sections.of(self._prose.sentence_at(offset)).part is Part.BACKGROUND

    def speaker_at(self, offset: int) -> Speaker:
        sentence = self._prose.sentence_at(offset)
        markers = self._counted_markers(sentence)
        before = [marker for marker in markers if marker.start <= offset]
        # A speaker who is named later may still govern this place: "relying on X, the appellant argues".
        marker = before[-1] if before else next(iter(markers), None)
        if marker and marker.kind is MarkerKind.CLAIM:
            # "The claim that ... must fail (X)": the bracket supports the answer, and not the claim.
            answer = next((other for other in markers if other.voice is Voice.COURT), None)
            is_in_closing_bracket = self._is_after_last_word(sentence, offset)
            if answer and (is_in_closing_bracket or not before):
                marker = answer
            elif is_in_closing_bracket and self._sections.of(sentence).part is Part.DISCUSSION:
                return Speaker(Voice.COURT)
            elif not before:
                marker = None
        if marker and (before or self._governs_back(sentence, offset, marker)):
            return Speaker(marker.voice, marker)
        if sentence not in self._carried:
            self._carried[sentence] = self._carried_into(sentence)
        return self._carried[sentence]

    def _is_after_last_word(self, sentence: int, offset: int) -> bool:
        spans = self._prose.runs(sentence)[0].spans
        return bool(spans) and offset >= spans[-1][1]

    def _governs_back(self, sentence: int, offset: int, marker: Marker) -> bool:
        """Whether a marker speaks for an earlier place of its clause."""
        run = self._prose.runs(sentence)[0]
        between = [each for each, span in zip(run.words, run.spans, strict=True) if offset < span[0] < marker.start]
        is_one_clause = not any(each.is_break for each in between)
        if marker.voice is Voice.COURT:
            return is_one_clause
        if between and between[-1].text == "ככ":  # "..., so it was argued"
            return True
        return is_one_clause and len(between) <= _GOVERNS_BACK and not any("that" in each.classes for each in between)

    def _carried_into(self, sentence: int) -> Speaker:
        """The voice that a sentence with no marker of its own takes from what comes before it."""
        first, part, is_answered = self._sections.of(sentence)
        marker = self._holding_the_floor(sentence, first, part)
        if marker is None and part is Part.BACKGROUND and is_answered:
            # Ahead of a headed discussion, an argument runs on over paragraphs until someone else speaks.
            last = self._last_marker_before(sentence, first)
            marker = last if last and last.kind is MarkerKind.PARTY and last.has_words else None
        if marker:
            return Speaker(marker.voice, marker, carried=True)
        if part in REPORTED:
            start, end = self._prose.sentences[first]
            heading = Marker(MarkerKind.HEADING, REPORTED[part], start, min(end, start + _LONGEST_HEADING))
            return Speaker(heading.voice, heading, carried=True)
        return Speaker(Voice.COURT)

    def _holding_the_floor(self, sentence: int, first: int, part: Part | None) -> Marker | None:
        """The last marker of the sentences just before, if nothing has ended its speaker's turn."""
        reach = _CARRY_IN_DISCUSSION if part in (Part.DISCUSSION, Part.RESULT) else _CARRY
        for at in range(sentence, max(first, sentence - _FURTHEST), -1):
            if not reach or (part is Part.DISCUSSION and self._prose.opens_paragraph(at)):
                return None
            if part not in REPORTED and not self._markers.continues(at):
                if self._starts_afresh(at, part):
                    return None
                reach -= 1
            if markers := self._taking_the_floor(at - 1):
                if not markers[-1].has_words and part is None and self._follows_refusal(at - 1):
                    return None
                return markers[-1] if _carries(markers[-1], part, distance=sentence - at + 1) else None
        return None

    def _follows_refusal(self, sentence: int) -> bool:
        """In "we cannot grant this. They ask for ...", what comes after the request is the reason for refusing it."""
        markers = self._counted_markers(sentence - 1) if sentence and not self._prose.opens_line(sentence) else []
        if not markers or markers[-1].voice is not Voice.COURT or self._prose.opens_paragraph(sentence):
            return False
        return markers[-1].kind is MarkerKind.VERDICT or has_class("not", self._prose.runs(sentence - 1)[0].words)

    def _last_marker_before(self, sentence: int, first: int) -> Marker | None:
        """In the section. Remembered for each sentence passed, so that the work stays linear."""
        at = sentence
        while at > first and at not in self._last_markers and not self._counted_markers(at - 1):
            at -= 1
        if at in self._last_markers:
            last = self._last_markers[at]
        else:
            last = self._counted_markers(at - 1)[-1] if at > first else None
        self._last_markers |= dict.fromkeys(range(at, sentence + 1), last)
        return last

    def _starts_afresh(self, sentence: int, part: Part | None) -> bool:
        """Whether a sentence opens a paragraph, a line that nothing introduces, or an answer such as "however"."""
        prose = self._prose
        if prose.opens_paragraph(sentence):
            return True
        if part is Part.BACKGROUND or prose.is_quoted(prose.sentences[sentence][0]):
            return False
        words = prose.runs(sentence)[0].words
        if class_end("however", words, 0) or class_end("granted", words, 0):
            return True
        return prose.opens_line(sentence) and not prose.sentence_text(sentence - 1).endswith(":")

    def _taking_the_floor(self, sentence: int) -> list[Marker]:
        """In the account of the case, even a party that is only spoken of shows that the account goes on."""
        is_account = self._sections.of(sentence).part in (Part.BACKGROUND, *REPORTED)
        return [marker for marker in self._counted_markers(sentence) if is_account or not marker.is_passing]

    def _counted_markers(self, sentence: int) -> list[Marker]:
        """Those of the sentence that count in its part of the ruling."""
        if sentence not in self._counted:
            _, part, is_answered = self._sections.of(sentence)
            self._counted[sentence] = [each for each in self._markers.of(sentence) if _counts(each, part, is_answered)]
        return self._counted[sentence]


def _counts(marker: Marker, part: Part | None, is_answered: bool) -> bool:
    if marker.kind is MarkerKind.MAXIM:
        return part not in REPORTED
    if marker.kind in (MarkerKind.VERDICT, MarkerKind.TURNING):
        return not (part in REPORTED and is_answered)
    if marker.kind is MarkerKind.NARRATION:
        return part in (Part.BACKGROUND, Part.BELOW)
    return marker.has_words or part not in (Part.DISCUSSION, Part.RESULT)


def _carries(marker: Marker, part: Part | None, distance: int) -> bool:
    """Whether a marker speaks for a sentence so many after its own."""
    if marker.kind is MarkerKind.CLAIM:  # what follows a claim in the discussion is the answer
        return part in REPORTED or part is Part.BACKGROUND
    if not marker.has_words and part is None:
        return distance == 1
    return not (marker.voice is Voice.COURT and part in REPORTED)
