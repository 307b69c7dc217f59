"""One sentence, read for what it says of precedents."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter, itemgetter

from citations.document import Document
from citations.document.runs import Run
from citations.terms import Treatment, Voice
from citations.treatment import overrulings
from citations.treatment.lexicon import Term, hidden_quotations, read_terms
from citations.treatment.references import NOUNS, Reference, find_references
from citations.treatment.uses import signals_in_force
from citations.treatment.verdicts import Verdict, find_verdicts

_HEAD = 3  # terms


@dataclass(eq=False)
class SentencePart:
    """The sentence outside its brackets, or one bracket."""

    terms: list[Term]
    references: list[Reference]
    verdicts: list[Verdict]
    in_bracket: bool

    @cached_property
    def signals(self) -> list[Term | None]:
        return signals_in_force(self.terms)

    def in_order(self) -> list[tuple[int, Verdict | Reference]]:
        """Its verdicts, and the references that have none, each after its offset."""
        judged = {verdict.target for verdict in self.verdicts}
        said: list[tuple[int, Verdict | Reference]] = [(verdict.span[1], verdict) for verdict in self.verdicts]
        said += [(self.terms[each.start].start, each) for each in self.references if each not in judged]
        return sorted(said, key=itemgetter(0))


class Sentence:
    def __init__(self, document: Document, index: int) -> None:
        self.document, self.index = document, index
        self.start, self.end = document.sentences[index]
        hidden = hidden_quotations(document, index)
        runs = [run for run in document.runs(index) if run.words]
        terms = {run: read_terms(document, run, hidden) for run in runs}
        for run in runs:
            if run.parent in terms:
                _lift_naming_bracket(terms[run], terms[run.parent])
        self.parts = [_read_part(document, run, terms[run]) for run in runs if terms[run]]
        self.terms = [term for part in self.parts if not part.in_bracket for term in part.terms]
        self.verdicts = [verdict for part in self.parts for verdict in part.verdicts if not verdict.is_loose]
        self._kinds = frozenset().union(*{term.kinds for term in self.terms})
        self._by_kinds: dict[tuple[str, ...], list[Term]] = {}
        self.opens_paragraph = not document.goes_on(index)
        self.is_question = bool(self.terms) and self.terms[-1].text == "?"
        self.is_heading = index in document.headings
        self.is_quotation = all(term.is_a("quotation", "comma", "stop", "citation") for term in self.terms)
        if document.opens_paragraph(index) and self.terms and len(self.terms[0].text) <= 2 and not self.terms[0].kinds:
            del self.terms[0]  # a paragraph's letter

    def has(self, *kinds: str) -> bool:
        return not self._kinds.isdisjoint(kinds)

    def find(self, *kinds: str, after: int = 0) -> Term | None:
        """The first term of these kinds, outside brackets, from an offset on."""
        if not self.has(*kinds):
            return None
        if kinds not in self._by_kinds:  # one sentence may be asked once for each of thousands of citations
            self._by_kinds[kinds] = [term for term in self.terms if term.is_a(*kinds)]
        return first_from(self._by_kinds[kinds], after)

    @cached_property
    def turns(self) -> list[Term]:
        """Its "but"s and "henceforth"s."""
        if not self.has("turn", "henceforth"):
            return []
        neighbours = zip([None, *self.terms], self.terms, [*self.terms[1:], None], strict=False)
        return [
            term
            for before, term, after in neighbours
            if term.is_a("turn", "henceforth") and _turns(before, term, after)
        ]

    def opening(self, *kinds: str) -> Term | None:
        """A term of these kinds with which the sentence opens, after at most a few idle words."""
        if not self.has(*kinds):
            return None
        for term in self.terms[:_HEAD]:
            if term.is_a(*kinds):
                return term
            if not term.is_a("filler", "comma", "particle"):
                break
        return None

    def is_in_paragraph_of(self, earlier: int) -> bool:
        return all(map(self.document.goes_on, range(earlier + 1, self.index + 1)))

    def is_forums_at(self, offset: int) -> bool:
        return self.document.speaker_at(offset).voice is Voice.COURT

    @cached_property
    def reports_another(self) -> bool:
        """Whether it opens with another's words, and not merely with what another did."""
        speaker = self.document.speaker_at(self.terms[0].start)
        return speaker.voice is not Voice.COURT and (speaker.marker is None or speaker.marker.has_words)


class Sentences(dict[int, Sentence]):
    """A ruling's sentences by their index, each read when it is first asked for."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def __missing__(self, index: int) -> Sentence:
        return self.setdefault(index, Sentence(self.document, index))


def _turns(before: Term | None, term: Term, after: Term | None) -> bool:
    """אלא with no ש after it means "rather": "not A but B". אך within a verb means "only": "one can but hope"."""
    if term.text == "אלא":
        return after is not None and after.is_relative
    is_in_verb_phrase = before is not None and before.is_a("modal") and after is not None and after.is_infinitive
    return not (term.is_a("mild_turn") and is_in_verb_phrase)


def first_from(terms: list[Term], offset: int) -> Term | None:
    at = bisect_left(terms, offset, key=attrgetter("start"))
    return terms[at] if at < len(terms) else None


def _lift_naming_bracket(bracket: list[Term], outer: list[Term]) -> None:
    """In "the narrow approach (X) was abandoned" the bracket names what the sentence speaks of, so it joins it."""
    if len(bracket) != 1 or not bracket[0].is_a("bracketed"):
        return
    place = sum(term.start < bracket[0].start for term in outer)
    noun = next((term for term in reversed(outer[max(0, place - _HEAD) : place]) if term.kinds), None)
    if noun and noun.mentions and not noun.mentions[0].key:  # a name that the parser did not tie to the bracket
        noun.mentions = [*noun.mentions, *bracket.pop().mentions]
    elif noun and noun.is_a(*NOUNS) and place < len(outer) and not outer[place].is_a("comma", "stop"):
        outer.insert(place, bracket.pop())


def _read_part(document: Document, run: Run, terms: list[Term]) -> SentencePart:
    references = find_references(terms)
    verdicts = [
        verdict
        for verdict in find_verdicts(terms, references)
        if verdict.treatment is not Treatment.OVERRULED or overrulings.attribute(document, verdict, terms, references)
    ]
    return SentencePart(terms, references, verdicts, in_bracket=run.parent is not None)
