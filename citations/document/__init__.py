"""The one reading of a ruling's shape, which every later stage asks. Plain Python, linear in the text's length."""

import weakref
from bisect import bisect_right
from functools import cached_property, lru_cache
from operator import attrgetter

from citations.document.litigation import find_litigation
from citations.document.opinions import Opinion, find_opinions
from citations.document.parts import Part, find_headings
from citations.document.prose import Prose
from citations.document.sections import REPORTED, Sections
from citations.document.speakers import Marker, MarkerKind, Markers
from citations.document.voices import Speaker, Voices
from citations.mentions import Mention
from citations.parsing.publisher import AdditionKind
from citations.terms import Voice

__all__ = ["Document", "Opinion", "Part", "Speaker", "document_of"]


class Document(Prose):
    """A ruling's prose, with its opinions, its parts and who speaks at each place."""

    @cached_property
    def headings(self) -> dict[int, Part | None]:
        """The sentences that are headings, each with the part that it opens, or None if it names a topic."""
        return find_headings(self)

    @cached_property
    def history(self) -> set[str]:
        """The keys of this very litigation."""
        return find_litigation(self)

    @cached_property
    def opinions(self) -> list[Opinion]:
        """Empty for an undivided ruling that names no writer."""
        return find_opinions(self, self.headings)

    @cached_property
    def voices(self) -> Voices:
        return Voices(self._lent, self._markers, self._sections)

    def opinion_at(self, offset: int) -> Opinion | None:
        at = bisect_right(self.opinions, offset, key=attrgetter("start")) - 1
        return self.opinions[at] if at >= 0 and offset < self.opinions[at].end else None

    def is_cited(self, mention: Mention) -> bool:
        """Whether a mention is of a precedent, and not of the ruling itself or a stage of its litigation."""
        return not mention.in_caption and mention.key not in self.history

    def part_at(self, offset: int) -> Part:
        """Where no heading says, the voice does."""
        if offset < self.body:
            return Part.CAPTION
        part = self._sections.of(self.sentence_at(offset)).part
        if part not in (None, Part.BACKGROUND):
            return part
        voice = self.speaker_at(offset).voice
        return next((each for each in REPORTED if REPORTED[each] is voice), part or Part.DISCUSSION)

    def speaker_at(self, offset: int) -> Speaker:
        """Whose words these are. An unplaced opinion's own words are the court's here, so that its negatives hold."""
        if offset < self.body or not self.sentences:
            return Speaker(Voice.COURT)
        opinion = self.opinion_at(offset)
        if opinion and opinion.dissents:
            heading = self.sentences[self.sentence_at(opinion.start)]
            return Speaker(Voice.DISSENT, Marker(MarkerKind.OPINION, Voice.DISSENT, *heading))
        return self.voices.speaker_at(offset)

    def is_unplaced(self, offset: int) -> bool:
        """Whether the ruling is divided, and does not show the opinion at this place to be of the majority."""
        opinion = self.opinion_at(offset)
        return opinion is not None and opinion.unplaced

    def is_court_speaking(self, offset: int) -> bool:
        """Whether these are shown to be the majority's own words. Only such words are a source or a halacha."""
        if offset < self.body or self._is_added(offset) or self.is_unplaced(offset):
            return False
        return self.speaker_at(offset).voice is Voice.COURT

    @property
    def _lent(self) -> Prose:
        """For the parts that it keeps. Did they hold it, all its words would wait for the collector of cycles."""
        return weakref.proxy(self)

    @cached_property
    def _markers(self) -> Markers:
        return Markers(self._lent, self.history)

    @cached_property
    def _sections(self) -> Sections:
        later = [self.sentence_at(opinion.start) for opinion in self.opinions[1:] if opinion.heading]
        # "The majority:" over an opinion of this very panel reports no instance below.
        own = {self.sentence_at(opinion.start) for opinion in self.opinions if opinion.heading}
        headings = {at: part for at, part in self.headings.items() if not (at in own and part is Part.BELOW)}
        return Sections(self._lent, headings, later, self._markers)

    def _is_added(self, offset: int) -> bool:
        """A watermark is not counted: it stands inside the forum's own sentence."""
        at = bisect_right(self.additions, offset, key=attrgetter("start")) - 1
        return at >= 0 and offset < self.additions[at].end and self.additions[at].kind is not AdditionKind.WATERMARK


@lru_cache(2)
def document_of(text: str) -> Document:
    """For callers that come back to one text several times in a row, as for each halacha of a ruling."""
    return Document(text)
