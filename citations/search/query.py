"""What a person typed into the search box: a question, quoted phrases and a citation. Nothing is an operator."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

from citations import vocabulary
from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.parsing import first_citation
from citations.parsing.keys import KEY, format_key
from citations.search.concepts import Clause, Concept, concepts_of
from citations.search.terms import skeleton
from citations.text import hebrew

LONGEST = 500  # characters
MOST_WORDS = 40
SHORTEST_STEM = 3

# A quotation mark inside a word, as in תמ"א (a national outline plan), opens and closes nothing.
QUOTED = re.compile(r'(?<!\w)(?:[והבלמכש]{1,2}-)?["“”„״](?=\S)(.+?)["“”״](?!\w)')
NUMBERED = re.compile(r"\S*\d[/.:-]\d\S*")  # such as 38/3, whose parts mean nothing apart


@dataclass(frozen=True)
class ExactPhrase:
    """These words in this order, in either spelling. The first may have a prefix."""

    words: tuple[str, ...]

    @cached_property
    def openings(self) -> frozenset[str]:
        return frozenset(skeleton(prefix + self.words[0]) for prefix in _prefixes())

    @cached_property
    def rest(self) -> list[str]:
        return list(map(skeleton, self.words[1:]))

    @cached_property
    def tail(self) -> str:
        """What an entry's words hold wherever they hold the phrase."""
        return " ".join([skeleton(self.words[0])[-1], *self.rest, ""])

    @property
    def clauses(self) -> list[Clause]:
        # The index holds a very short word only together with its prefix.
        is_short = len(hebrew.spelling(self.words[0])) < SHORTEST_STEM
        first = self.openings if is_short else frozenset({skeleton(self.words[0])})
        return [first, *(frozenset({word}) for word in self.rest)]

    def is_in(self, words: str) -> bool:
        at = words.find(self.tail)
        while at >= 0:
            if words[words.rfind(" ", 0, at) + 1 : at + 1] in self.openings:
                return True
            at = words.find(self.tail, at + 1)
        return False


@dataclass(frozen=True)
class Query:
    concepts: tuple[Concept, ...] = ()
    phrases: tuple[ExactPhrase, ...] = ()

    @property
    def clauses(self) -> list[Clause]:
        """A match is complete when it holds a term of every clause, and every phrase."""
        of_concepts = [clause for concept in self.concepts for clause in concept.clauses]
        return list(dict.fromkeys(of_concepts + self.phrase_clauses))

    @property
    def typed_clauses(self) -> list[Clause]:
        """The same with no synonyms, for an action on matches that nobody has read."""
        of_words = [word.terms for concept in self.concepts for word in concept.words]
        return list(dict.fromkeys(of_words + self.phrase_clauses))

    @property
    def phrase_clauses(self) -> list[Clause]:
        return [clause for phrase in self.phrases for clause in phrase.clauses]

    def has_phrases_in(self, words: str) -> bool:
        return all(phrase.is_in(words) for phrase in self.phrases)


def split_citation(text: str) -> tuple[Mention | None, str]:
    """The first citation, with its parties and date, and the rest of the text."""
    text = " ".join(text.split())
    if len(text) > LONGEST:
        raise InputError(gettext_noop("A search may have up to %(limit)s characters."), limit=LONGEST)
    text = format_key(text) if KEY.fullmatch(text) else text
    cited = first_citation(text)
    if cited is None:
        return None, text
    before = re.sub(r"(?<!\w)[והבלמכש]{1,3}-?$", "", text[: cited.outer_start])  # its prefix
    return cited, f"{before} {text[cited.outer_end :]}"


def parse(text: str) -> Query:
    unquoted = QUOTED.sub(" ", text)
    phrases = [tuple(hebrew.words(phrase)) for phrase in (*QUOTED.findall(text), *NUMBERED.findall(unquoted))]
    words = hebrew.words(NUMBERED.sub(" ", unquoted))
    if len(words) + sum(map(len, phrases)) > MOST_WORDS:
        raise InputError(gettext_noop("A search may have up to %(limit)s words."), limit=MOST_WORDS)
    return Query(tuple(concepts_of(words)), tuple(map(ExactPhrase, filter(None, phrases))))


@cache
def _prefixes() -> list[str]:
    slots = [["", *slot] for slot in vocabulary.load("hebrew")["prefixes"].values()]
    return list(map("".join, product(*slots)))
