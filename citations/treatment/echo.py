"""Whether a sentence is about a rule's own matter, as the words that they share show."""

from citations.document import Document
from citations.text import hebrew
from citations.text.empty_words import empty_stem
from citations.text.plain import Span
from citations.treatment.points import FAR, Point
from citations.treatment.sentences import Sentence

_OF_ITS_MATTER = 3  # words
_LONGEST_STATEMENT = 2000  # characters


def echoes(point: Point, sentence: Sentence) -> bool:
    return count_shared(point, sentence.document, sentence.index, sentence.index) > 0


def is_in_statement(point: Point, sentence: Sentence, words: Span) -> bool:
    """Whether a later sentence's phrase is the rule's own, as "a distinction between" is in a rule on equality."""
    phrase = hebrew.terms(sentence.document.plain_text(*words))
    if not phrase or sentence.index <= point.stated:
        return False
    stated = hebrew.terms(text_of(sentence.document, point.first, point.stated))
    return any(stated[at : at + len(phrase)] == phrase for at in range(len(stated)))


def count_shared(point: Point, document: Document, first: int, last: int) -> int:
    """How many words of the rule's statement come again in a run of sentences."""
    return len(_stems_in(document, point.first, point.stated) & _stems_in(document, first, last))


def text_of(document: Document, first: int, last: int) -> str:
    start, end = document.sentences[first][0], document.sentences[last][1]
    return document.plain_text(start, min(end, start + _LONGEST_STATEMENT))


def _stems_in(document: Document, first: int, last: int) -> set[str]:
    words = hebrew.words(text_of(document, first, last))
    return {hebrew.term(word) for word in words if word.isalpha() and not empty_stem(word)}


def is_of_its_matter(point: Point, sentence: Sentence) -> bool:
    """Praise that comes long after a rule was stated may be for another, unless its paragraph has the rule's words."""
    if not point.states_rule or sentence.index - point.stated <= FAR // 2 or sentence.is_in_paragraph_of(point.stated):
        return True
    first = sentence.document.first_in_line(sentence.index, sentence.index - FAR)
    last = sentence.document.last_in_line(sentence.index, sentence.index + FAR)
    return count_shared(point, sentence.document, first, last) >= _OF_ITS_MATTER
