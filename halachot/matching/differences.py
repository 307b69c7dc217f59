"""The words in which a rule statement and its quote differ, for the card to mark."""

from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

from citations.text import hebrew
from citations.text.plain import Span
from halachot.matching.concepts import possible_concepts
from halachot.matching.lexicon import Role, look_up

_TELLING_ROLES = (Role.NEGATION, Role.WITHOUT, Role.EXCEPTION, Role.LIMIT, Role.CONDITION)
_MOST_WORDS = 400  # aligning two texts takes time that grows with the square of their length


class _Word(NamedTuple):
    span: Span
    concept: str
    stance: str  # the kind of "not", "only" or "if" that it is, or its side of a pair of opposites


def differing_words(rule: str, quote: str) -> tuple[list[Span], list[Span]]:
    """In each, what the other lacks. If they have the same words, as when two parties change places, those moved."""
    ours, theirs = _words(rule), _words(quote)
    lacking = _lacking(ours, theirs, quote), _lacking(theirs, ours, rule)
    return lacking if any(lacking) else _moved(ours[:_MOST_WORDS], theirs[:_MOST_WORDS])


def _words(text: str) -> list[_Word]:
    found = []
    for start, end, _ in hebrew.word_spans(text):
        word = look_up(text[start:end])
        side = f"{word.axis} {word.affirms}" if word.axis else ""
        found.append(_Word((start, end), word.concept, word.role if word.role in _TELLING_ROLES else side))
    return found


def _lacking(words: list[_Word], others: list[_Word], other_text: str) -> list[Span]:
    concepts = possible_concepts(other_text) | {""}
    more_often = Counter(word.stance for word in words if word.stance) - Counter(word.stance for word in others)
    return [word.span for word in words if word.concept not in concepts or word.stance in more_often]


def _moved(ours: list[_Word], theirs: list[_Word]) -> tuple[list[Span], list[Span]]:
    alignment = SequenceMatcher(None, [word[1:] for word in ours], [word[1:] for word in theirs], autojunk=False)
    changes = [edit[1:] for edit in alignment.get_opcodes() if edit[0] != "equal"]
    return (
        [word.span for start, end, _, _ in changes for word in ours[start:end]],
        [word.span for _, _, start, end in changes for word in theirs[start:end]],
    )
