"""Which part of the ruling each sentence is in, by the headings and by where the forum turns to its own analysis."""

from bisect import bisect_right
from typing import NamedTuple

from citations.document.parts import Part
from citations.document.prose import Prose
from citations.document.speakers import MarkerKind, Markers
from citations.terms import Voice
from citations.text.phrases import phrasebook

REPORTED = {Part.ARGUMENTS: Voice.PARTY, Part.BELOW: Voice.BELOW}
_CLOSING = 600  # characters; "the application is dismissed" this near the end turns to nothing


class RulingSection(NamedTuple):
    first: int  # its first sentence
    part: Part | None  # None in a ruling that shows no parts
    is_answered: bool = False  # a later heading opens the forum's decision, so none of it is made here


class Sections:
    def __init__(self, prose: Prose, headings: dict[int, Part | None], opinions: list[int], markers: Markers) -> None:
        """`opinions`: the first sentence of each opinion after the first."""
        self._prose, self._headings, self._markers = prose, headings, markers
        first = prose.sentences_in(prose.body, len(prose.text)).start
        turn = self._turn(first, opinions[0] if opinions else len(prose.sentences))
        openings = headings | dict.fromkeys(opinions if turn is None else [turn, *opinions], Part.DISCUSSION)
        answered = self._answered({first: None} | openings, set(opinions))
        unheaded = None if turn is None else Part.BACKGROUND
        self._sections = [RulingSection(first, unheaded, first in answered)]
        for sentence, part in sorted(openings.items()):
            last = self._sections[-1]
            if part is None and last.part in REPORTED and last.is_answered:
                continue  # a topic within the arguments
            has_turned = (turn is not None and sentence > turn) or (bool(opinions) and sentence > opinions[0])
            if has_turned and part is not Part.RESULT and not (part and sentence in answered):
                part = Part.DISCUSSION  # there, "the appellant's claims" heads the answer to them
            self._sections.append(RulingSection(sentence, part or unheaded, sentence in answered))
        self._firsts = [section.first for section in self._sections]

    def of(self, sentence: int) -> RulingSection:
        return self._sections[max(0, bisect_right(self._firsts, sentence) - 1)]

    def _answered(self, openings: dict[int, Part | None], opinions: set[int]) -> set[int]:
        """The headings whose opinion goes on to one such as "Discussion and decision"."""
        answered, is_ahead = set(), False
        for sentence, part in sorted(openings.items(), reverse=True):
            if sentence in opinions or part is Part.RESULT:
                is_ahead = False
            elif part is Part.DISCUSSION and sentence in self._headings:
                is_ahead = bool(phrasebook("voices", "deciding").spans(self._prose.sentence_text(sentence)))
            elif is_ahead:
                answered.add(sentence)
        return answered

    def _turn(self, first: int, end: int) -> int | None:
        """The sentence of the first opinion at which the forum turns to its own analysis."""
        prose = self._prose
        headed = [sentence for sentence, part in self._headings.items() if part is Part.DISCUSSION and sentence < end]
        if headed:
            return headed[0]
        turning = phrasebook("voices", "markers", MarkerKind.TURNING)
        for sentence in range(first, end):
            if turning.may_match(prose.sentence_text(sentence)) and self._turns(sentence):
                rest = prose.plain_text(prose.sentences[sentence][0], len(prose.text))
                return sentence if len(rest) > _CLOSING else None
        return None

    def _turns(self, sentence: int) -> bool:
        """Whether words of turning are the forum's: a respondent, too, says that the application must fail."""
        markers = self._markers.of(sentence)
        kinds = {marker.kind for marker in markers}
        if MarkerKind.TURNING not in kinds or markers[0].voice is not Voice.COURT:
            return False
        if not self._prose.goes_on(sentence) or MarkerKind.COURT in kinds:
            return True
        follows_report = any(part in REPORTED for at, part in self._headings.items() if at < sentence)
        return not (follows_report or self._markers.continues(sentence))
