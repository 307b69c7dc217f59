"""The places at which a sentence refers to a precedent: by its citation, or back to it, as הלכה זו ("this rule")."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from citations.mentions import Mention
from citations.treatment.lexicon import Term

NOUNS = ("rule", "ruling", "view")
DECISION = re.compile("פסק(?![הת])|החלט")  # "judgment" or "decision", but not "paragraph"
_REFERRING = frozenset({"citation", "there", *NOUNS})
_FURTHEST_NOUN = 14  # terms between "the rule" and the citation that says which
_LONGEST_NAME = 3  # words
_FURTHEST_RELATIVE = 6  # terms between "that was laid down" and the citation


class Clarity(IntEnum):
    """How surely words mean a precedent."""

    VAGUE = 0  # "the judgment", "there", "it"
    DEFINITE = 1  # "the rule"
    POINTED = 2  # "this rule", "the said judgment"
    NAMED = 3  # a citation


@dataclass(slots=True, eq=False)
class Reference:
    start: int  # among the terms
    end: int
    clarity: Clarity
    head: Term  # its noun, or else the citation itself
    mentions: list[Mention] = field(default_factory=list)
    preposition: str = ""  # the letter or the word that governs it; a subject has none
    is_that: bool = False  # אותו פסק דין ("that judgment") points further back than "this" does

    @property
    def is_this_rule(self) -> bool:
        return self.clarity is Clarity.POINTED and self.head.is_a("rule")

    @property
    def is_implied(self) -> bool:
        """Whether only a pronoun stands for it, with nothing in the sentence to go back to."""
        return self.start == self.end

    @property
    def is_place(self) -> bool:
        """Whether it only says where something was held: בעניין כהן ("in the Cohen case")."""
        return self.head.is_a("there") or (self.head.is_a("citation") and self.preposition == "ב")

    @property
    def is_where(self) -> bool:
        """The same, or בפסק הדין בעניין כהן ("in the judgment in the Cohen case")."""
        return self.is_place or (is_decision(self.head) and self.preposition == "ב")


def find_references(terms: Sequence[Term]) -> list[Reference]:
    """In order. "The rule that was laid down in X" is one reference, and so is "X and Y"."""
    references: list[Reference] = []
    for at, term in enumerate(terms):
        if _REFERRING.isdisjoint(term.kinds):
            continue
        if term.is_a("citation", "there"):
            if references and _goes_on_with_list(terms, references[-1], at):
                references[-1].end = at + 1
                references[-1].mentions += term.mentions
                continue
            start = _start_of_description(terms, at)
            while references and references[-1].end > start:
                references.pop()
            references.append(_reference(terms, start, at + 1, _clarity_of_case(terms[start], term)))
        elif reference := _reference_back(terms, at):
            references.append(reference)
    return references


def is_decision(term: Term) -> bool:
    """Whether a noun is "judgment" or "decision", which the one under review is too."""
    return term.is_a("ruling") and DECISION.search(term.text) is not None


def description_of(terms: Sequence[Term], reference: Reference) -> Sequence[Term]:
    """The words that say which rule is meant, if any do.

    "The rule *on the date of sale*", "X, *by which the lessee pays*", "as to *interest*, X is mistaken".
    """
    after = reference.end + (reference.end < len(terms) and terms[reference.end].is_a("comma"))
    for at in (*range(reference.start + 1, reference.end), after):
        if topic := _topic_at(terms, at):
            return topic
    if after < len(terms) and not reference.is_place:
        is_participle = terms[after].text.startswith("המ") and not terms[after].kinds
        if terms[after].is_a("that") or is_participle:
            return terms[after:]
    return _topic_at(terms, 0) if reference.start > 1 else ()


def _topic_at(terms: Sequence[Term], at: int) -> Sequence[Term]:
    if at + 1 >= len(terms) or terms[at + 1].is_a("this", "citation", "here"):
        return ()
    if not (terms[at].is_a("regarding") or (at == 0 and terms[at].text in ("אשר", "באשר"))):
        return ()
    ends = (place for place in range(at + 1, len(terms)) if terms[place].is_a("comma", "stop", "negation", "citation"))
    return terms[at + 1 : next(ends, len(terms))]


def _reference(terms: Sequence[Term], start: int, end: int, clarity: Clarity) -> Reference:
    is_that = terms[start].is_a("same") and start + 1 < end
    head = terms[start + 1] if is_that else terms[start]
    if start > 1 and terms[start - 1].text == "של" and terms[start - 2].is_a("aspect"):
        start -= 2  # "the force of this rule" stands for the rule
    elif start and terms[start - 1].text == "דינ":
        start -= 1  # and so does דין ("the fate of")
    preposition = terms[start].preposition
    if not preposition and start and _governs(terms[start - 1]) and not terms[start].is_joined:
        preposition = terms[start - 1].text
    elif not terms[start].prefix.startswith(("ו", "ש")) and start and terms[start - 1].kinds <= {"meets"}:
        preposition = (
            preposition or "של"
        )  # in יישום ההלכה ("the application of the rule") the subject is the first noun
    return Reference(start, end, clarity, head, list(terms[end - 1].mentions), preposition, is_that)


def _governs(term: Term) -> bool:
    """In "since X the map has changed", X is not the subject."""
    return term.is_a("particle") or term.text.endswith("מאז")


def _clarity_of_case(head: Term, case: Term) -> Clarity:
    if case.is_a("citation"):
        return Clarity.NAMED
    return Clarity.VAGUE if head is case else Clarity.POINTED  # "there", or "the rule laid down there"


def _reference_back(terms: Sequence[Term], at: int) -> Reference | None:
    noun = terms[at]
    if at and terms[at - 1].is_a("same") and not noun.preposition:  # אותה בדרך is "it, by way of"
        return _reference(terms, at - 1, at + 1, Clarity.POINTED)
    if at + 1 < len(terms) and terms[at + 1].is_a("this") and not terms[at + 1].prefix:
        return _reference(terms, at, at + 2, Clarity.POINTED)
    if _is_pointed_compound(terms[at : at + 3]):
        return _reference(terms, at, at + 3, Clarity.POINTED)
    is_definite = noun.prefix.endswith(("ה", "ב", "ל")) or noun.text.endswith("פסק")  # פסק הדין has its article inside
    if not is_definite:
        return None
    return _reference(terms, at, at + 1, Clarity.DEFINITE if noun.is_a("rule") else Clarity.VAGUE)


def _is_pointed_compound(terms: Sequence[Term]) -> bool:
    """As שיטת החישוב ההיא ("that method of calculation"), where one more noun stands before the "that"."""
    if len(terms) < 3 or terms[0].prefix.endswith("ה"):
        return False
    _, second, pointer = terms
    are_definite = second.text.startswith("ה") and pointer.text.startswith("ה")
    return are_definite and not second.kinds and pointer.is_a("this")


def _goes_on_with_list(terms: Sequence[Term], last: Reference, at: int) -> bool:
    between = terms[last.end : at]
    is_list = terms[at].is_joined or (terms[at].preposition == "" and bool(between))
    return last.clarity is Clarity.NAMED and is_list and all(term.is_a("comma") for term in between)


def _start_of_description(terms: Sequence[Term], case: int) -> int:
    """Back from a citation to the noun that it identifies: ההלכה שנקבעה ב§ ("the rule laid down in X")."""
    for at in range(case - 1, max(case - _FURTHEST_NOUN, 0) - 1, -1):
        term = terms[at]
        if term.is_a("stop", "turn", "that", "citation", "quotation", "see", "compare", "according"):
            break
        between = terms[at + 1 : case]
        names_it = terms[case].is_a("bracketed") and len(between) <= _LONGEST_NAME  # "the narrow approach (X)"
        if term.is_a(*NOUNS, "aspect") and (_binds(between) or (names_it and not any(t.kinds for t in between))):
            return at
    before = terms[case - 1] if case else None
    is_free_relative = before and before.is_relative and before.is_a("held", "dealt")  # את שנקבע ב§
    has_no_noun = case < 2 or terms[case - 2].is_a("particle", "this", "stop", "turn")
    has_no_noun = has_no_noun or terms[case - 2].text in ("מה", "ומה")  # "what was held there"
    if is_free_relative and has_no_noun:
        return case - 1
    if before and before.is_relative and before.is_a("held"):
        return _start_of_unknown_noun(terms, case - 2, otherwise=case)
    return _start_of_unknown_noun(terms, case - 1, otherwise=case) if terms[case].prefix == "שב" else case


def _start_of_unknown_noun(terms: Sequence[Term], last: int, otherwise: int) -> int:
    """Any definite noun stands for a rule in "*the threshold* that was set in X", and so do two: "*the road test*"."""
    last -= last > 0 and terms[last].is_a("comma")
    if last < 0 or terms[last].kinds or "ה" not in terms[last].text[:2]:
        return otherwise
    first = terms[last - 1] if last else None
    is_compound = first is not None and first.text.endswith("ת") and not first.kinds and not terms[last].is_joined
    return last - 1 if is_compound else last


def _binds(between: Sequence[Term]) -> bool:
    """Whether the words between a noun and a citation only tie them. In "this rule was X-ed in Y" they do not."""
    if not between:
        return True
    first = between[0]
    if first.is_a("this") and not any(term.is_relative for term in between[1:3]):
        return False
    if len(between) == 1 and first.text.startswith(("הע", "הנ")):
        return first.is_a("held")  # "the rule *arising* from X"
    if first.text in ("בית", "ועדת"):  # "the holding *of the district court* in X"
        return len(between) <= _LONGEST_NAME and not any(term.is_a("comma", "held") for term in between)
    if first.text == "של":
        return not any(term.is_a("comma") or term.is_joined for term in between)
    relative = next((term for term in reversed(between[-_FURTHEST_RELATIVE:]) if term.is_relative), None)
    return relative is not None and (
        relative.kinds <= {"held", "dealt", "stands", "lasts", "meets", "modal", "pronoun", "new_subject"}
    )
