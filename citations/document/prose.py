"""A ruling's text in its pieces: caption, paragraphs, sentences, words, quotations and brackets."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter, itemgetter

from citations.document.runs import Run, cut_runs
from citations.document.writers import Writer, find_writers
from citations.mentions import Mention
from citations.parsing import Caption, find_mentions, read_caption
from citations.parsing.caption_bounds import find_bounds
from citations.parsing.publisher import additions, blank_additions, plain_ruling
from citations.text import paragraphs
from citations.text.brackets import LONGEST_BRACKET, outermost, pair_brackets
from citations.text.lines import LABEL, join_broken_sentences
from citations.text.paragraphs import Paragraph
from citations.text.phrases import phrasebook
from citations.text.plain import Plain, Span
from citations.text.quotations import pair_quotation_marks
from citations.text.sentences import split_sentences

_START = itemgetter(0)
_NUMBER = re.compile(rf"(?:{LABEL})(?:\.\d\d?)* ?\.(?!\d)\s?")
_SET_OFF = re.compile(r":\n([^\n]+)")  # the line after a colon
_LONGEST_UNCLOSED = 1000  # characters
_LEAD_IN = 60  # characters before that colon


class Prose:
    """Each piece is found when it is first asked for. Offsets index `text`, and a sentence is known by its index.

    The pieces are found in the plain text, which is why spacing, wrapping and direction marks change none of them.
    What a publisher added is in no piece: `additions` has its spans, and `text` has spaces in its place.
    """

    def __init__(self, text: str) -> None:
        self.additions = additions(text)
        self.text = blank_additions(text)
        self._runs: dict[int, list[Run]] = {}

    def plain_text(self, start: int, end: int) -> str:
        """A span with plain typography. Run any pattern on this, and not on `text`."""
        return self._plain_text[self._plain.offset(start) : self._plain.offset(end)]

    # The caption, the citations and the writers

    @cached_property
    def caption(self) -> Caption:
        return read_caption(self.text)

    @cached_property
    def body(self) -> int:
        """Where the caption ends; 0 if there is none."""
        return self._plain.end(self._plain_body)

    @cached_property
    def mentions(self) -> list[Mention]:
        """As the parser finds them, with no voice or treatment."""
        return find_mentions(self.text)

    @cached_property
    def writers(self) -> list[Writer]:
        """The headings of its opinions."""
        start, end = self._plain.start, self._plain.end
        return [each._replace(start=start(each.start), end=end(each.end)) for each in self._plain_writers]

    # Paragraphs

    @cached_property
    def has_lines(self) -> bool:
        return paragraphs.has_lines(self._plain_text, self._plain_body)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """The ruling's own numbered paragraphs; outside them, each line is an unnumbered one."""
        cuts = [self._plain_body, *(writer.start for writer in self._plain_writers)]
        found = paragraphs.split_paragraphs(self._plain_text, self._plain_numbers, cuts)
        return [Paragraph(self._plain.start(start), self._plain.end(end), number) for start, end, number in found]

    def paragraph_at(self, offset: int) -> Paragraph:
        """The last one that starts by this place."""
        at = bisect_right(self.paragraphs, offset, key=_START) - 1
        return self.paragraphs[at] if at >= 0 else Paragraph(0, 0, "")

    # Sentences and their words

    @cached_property
    def sentences(self) -> list[Span]:
        return self._plain.in_source(self._plain_sentences)

    def sentence_at(self, offset: int) -> int:
        return max(bisect_right(self._sentence_starts, offset) - 1, 0)

    def sentences_in(self, start: int, end: int) -> range:
        """Those that meet the span."""
        first = bisect_right(self.sentences, start, key=itemgetter(1))
        return range(first, bisect_left(self._sentence_starts, end) if start < end else first)

    def sentence_text(self, sentence: int) -> str:
        """With plain typography."""
        start, end = self._plain_sentences[sentence]
        return self._plain_text[start:end]

    def opens_paragraph(self, sentence: int) -> bool:
        """Whether it opens with a number, be it of a paragraph or of an item in one."""
        return bool(_NUMBER.match(self._plain_text, self._plain_sentences[sentence][0]))

    def opens_line(self, sentence: int) -> bool:
        return sentence == 0 or self._plain_text[self._plain_sentences[sentence][0] - 1] == "\n"

    def goes_on(self, sentence: int) -> bool:
        """Whether there is such a sentence, in the line and the numbered paragraph of the one before it."""
        return 0 < sentence < len(self.sentences) and not (self.opens_line(sentence) or self.opens_paragraph(sentence))

    def first_in_line(self, sentence: int, floor: int = 0) -> int:
        """Back for as long as each sentence goes on from the one before, and no further than `floor`."""
        while sentence > floor and self.goes_on(sentence):
            sentence -= 1
        return sentence

    def last_in_line(self, sentence: int, ceiling: int | None = None) -> int:
        """The same, forwards."""
        while (ceiling is None or sentence < ceiling) and self.goes_on(sentence + 1):
            sentence += 1
        return sentence

    def after_number(self, start: int) -> int:
        """Past the paragraph number that stands at this place, if one does."""
        number = _NUMBER.match(self._plain_text, self._plain.offset(start))
        return self._plain.start(number.end()) if number else start

    def runs(self, sentence: int) -> list[Run]:
        """The sentence's words: its own run first, and then those of its brackets."""
        if sentence not in self._runs:
            start, end = self._plain_sentences[sentence]
            brackets = _starting_in(self._plain_brackets, start, end)
            first, last = (bisect_left(self._plain_citations, (at,)) for at in (start, end))
            cited = list(zip(self._plain_citations[first:last], self._by_place[first:last], strict=True))
            self._runs[sentence] = cut_runs(self._plain_text, (start, end), brackets, cited)
            for run in self._runs[sentence]:
                run.spans = self._plain.in_source(run.spans)
        return self._runs[sentence]

    # Quotations and brackets

    @cached_property
    def quotations(self) -> list[Span]:
        """The outermost, with their marks; and the blocks that words such as "in these terms:" set off without any."""
        marked, unclosed = pair_quotation_marks(self._plain_text)
        marked += filter(None, map(self._up_to_source, unclosed))
        blocks = [line.span(1) for line in _SET_OFF.finditer(self._plain_text) if self._is_block(line)]
        return self._plain.in_source(outermost(sorted(marked + blocks)))

    def quotation_at(self, offset: int) -> Span | None:
        at = bisect_right(self.quotations, offset, key=_START) - 1
        return self.quotations[at] if at >= 0 and offset < self.quotations[at][1] else None

    def is_quoted(self, offset: int) -> bool:
        return self.quotation_at(offset) is not None

    @cached_property
    def brackets(self) -> list[Span]:
        """All of them with their marks, in the order of opening. One that is never closed ends with its sentence."""
        return [(self._plain.start(start), self._plain.end(end)) for start, end in self._plain_brackets]

    # The same pieces in the plain text

    @cached_property
    def _plain(self) -> Plain:
        return plain_ruling(self.text)

    @cached_property
    def _plain_body(self) -> int:
        return find_bounds(self._plain.text).end

    @cached_property
    def _plain_text(self) -> str:
        return join_broken_sentences(self._plain.text, self._plain_body)

    @cached_property
    def _plain_writers(self) -> list[Writer]:
        return find_writers(self._plain_text, self._plain_body)

    @cached_property
    def _plain_numbers(self) -> dict[int, str]:
        starts = [writer.start for writer in self._plain_writers]
        return paragraphs.find_numbers(self._plain_text, self._plain_body, starts)

    @cached_property
    def _by_place(self) -> list[Mention]:
        return sorted(self.mentions, key=attrgetter("outer_start"))

    @cached_property
    def _plain_citations(self) -> list[Span]:
        return [(self._plain.offset(each.outer_start), self._plain.offset(each.outer_end)) for each in self._by_place]

    @cached_property
    def _paired_brackets(self) -> tuple[list[Span], list[int]]:
        return pair_brackets(self._plain_text)

    @cached_property
    def _plain_sentences(self) -> list[Span]:
        unbroken = outermost(sorted(self._paired_brackets[0] + self._plain_citations))
        headings = [at for writer in self._plain_writers for at in (writer.start, writer.end)]
        return split_sentences(self._plain_text, unbroken, [self._plain_body, *self._plain_numbers, *headings])

    @cached_property
    def _sentence_starts(self) -> list[int]:
        return list(map(_START, self.sentences))

    @cached_property
    def _plain_brackets(self) -> list[Span]:
        closed, unclosed = self._paired_brackets
        sentences = self._plain_sentences
        ends = (sentences[bisect_right(sentences, start, key=_START) - 1][1] for start in unclosed)
        return sorted(closed + [(at, min(end, at + LONGEST_BRACKET)) for at, end in zip(unclosed, ends, strict=True)])

    def _up_to_source(self, mark: int) -> Span | None:
        """A quotation that follows a colon and lacks its closing mark ends at the citation of its source."""
        sources = _starting_in(self._plain_citations, mark, mark + _LONGEST_UNCLOSED)
        if not sources or not self._plain_text.endswith(": ", 0, mark):
            return None
        quoted = self._plain_text[mark : sources[0][0]].rstrip(" ([")
        return None if "\n" in quoted else (mark, mark + len(quoted))

    def _is_block(self, line: re.Match[str]) -> bool:
        if line[1].startswith('"') or line.start(1) in self._plain_numbers:
            return False
        lead_in = self._plain_text[max(0, line.start() - _LEAD_IN) : line.start()]
        return bool(phrasebook("voices", "quoting").spans(lead_in))


def _starting_in(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    return list(spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))])
