"""The forum's own sentences beside a citation, which may state a rule and cite nothing themselves.

In "X settled the matter. The seller pays the levy. So shall we rule", the rule is in the second sentence.
"""

from collections.abc import Iterator
from itertools import takewhile

from citations.mentions import Mention
from citations.passages.layout import Layout
from citations.text.plain import Span

_MOST_AFTER = 5  # sentences after a discussion; further on, nobody has read whether the forum turns from them
_MOST_BEFORE = 2
_MOST_AFTER_VERDICT = 2
_MOST_SENTENCES = 12


class Beside:
    """`taken` are the sentences that some citation supports, or that belong to a discussion which adopts nothing."""

    def __init__(self, layout: Layout, taken: set[int]) -> None:
        self._layout, self._document, self._taken = layout, layout.document, taken

    def statements(self, mention: Mention, supported: Span) -> tuple[str, str]:
        """The sentences that go on reporting the case, and the others near it. Each has a line of its own."""
        own = self._document.sentences_in(min(supported[0], mention.start), max(supported[1], mention.end))
        last_discussed = self._document.sentence_at(mention.discussed[1] - 1) if mention.discussed else own[-1]
        end = min(max(own[-1], last_discussed) + _MOST_AFTER, own[-1] + _MOST_SENTENCES)
        after = list(takewhile(self._is_free, range(own[-1] + 1, min(end + 1, len(self._document.sentences)))))
        sequel = []
        if not self._layout.string_of(mention).follows:
            sequel = list(takewhile(lambda one: one <= last_discussed or self._goes_on_report(one), after))
        return self._lines(sequel), self._lines([*self._before(own[0]), *after[len(sequel) :]])

    def after_verdict(self, end: int) -> str:
        """The next sentences on the same matter, which may state the rule that replaces an overruled one."""
        first = self._document.sentence_at(end - 1) + 1
        following = range(first, min(first + _MOST_AFTER_VERDICT, len(self._document.sentences)))
        return self._lines(list(takewhile(self._goes_on_uncited, following)))

    def _goes_on_uncited(self, sentence: int) -> bool:
        return self._goes_on_report(sentence) and not self._layout.strings_in(*self._document.sentences[sentence])

    def _before(self, first: int) -> Iterator[int]:
        for sentence in range(first - 1, max(first - 1 - _MOST_BEFORE, -1), -1):
            if not (self._document.goes_on(sentence + 1) and self._is_free(sentence)):
                break
            yield sentence

    def _is_free(self, sentence: int) -> bool:
        """Whether it is the forum's, has no authority of its own, and is neither a "however" nor followed by one."""
        document = self._document
        start, end = document.sentences[sentence]
        if sentence in self._taken or sentence in document.headings or start < document.body:
            return False
        with_next = range(sentence, min(sentence + 2, len(document.sentences)))
        is_turned = any(self._layout.opens_with(one, "objections") for one in with_next)
        return not is_turned and document.is_court_speaking((start + end) // 2)

    def _goes_on_report(self, sentence: int) -> bool:
        """It is in the same paragraph and on the same matter, or is a quotation or a list that was just introduced."""
        document = self._document
        start, end = document.sentences[sentence]
        if any(self._layout.opens_with(sentence, name) for name in ("turns", "contrasts", "outcomes")):
            return False
        is_introduced = document.sentence_text(sentence - 1).rstrip().endswith((":", ";"))
        return document.goes_on(sentence) or is_introduced or document.is_quoted((start + end) // 2)

    def _lines(self, sentences: list[int]) -> str:
        spans = (self._document.sentences[sentence] for sentence in sentences)
        return "\n".join(self._layout.plain(*span) for span in spans if self._layout.says_enough(*span))
