"""The halachot that a positive citation adopts. The further some words stand from it, the closer they must fit."""

from collections.abc import Iterator
from dataclasses import replace

from halachot.matching.candidates import Profile
from halachot.matching.choice import SURE, Choice, Chooser
from halachot.matching.clauses import clauses
from halachot.matching.concepts import bag, covered, read
from halachot.matching.lexicon import Role
from halachot.matching.matches import Match, Said, match_of
from halachot.matching.wording import Statement, breaks_off, substitutes

_MOSTLY = 0.75  # the share of a sentence that must be the quote, so that no verdict hides in the rest
_MOST_CLAUSES = 12
_HARMLESS = {Role.NONE, Role.CLAUSE, Role.STOP, Role.IDIOM, Role.EVEN}


def adoptions(chooser: Chooser, said: Said) -> list[Match]:
    """One match for each halacha, that of the proposition first."""
    found: dict[int, Match] = {}
    for match in _matches(chooser, said):
        if match.halacha_id is not None:
            found.setdefault(match.halacha_id, match)
    reported = bag(read(f"{said.proposition}\n{said.sequel}"))
    halachot = {halacha.id: halacha for halacha in chooser.halachot}
    return [
        replace(match, rules=halachot[pk].rules_adopted(reported | bag(read(match.shared))))
        for pk, match in found.items()
    ]


def adoption(chooser: Chooser, said: Statement, least: float = 0.0) -> Choice:
    choice = chooser.choose(said.bag, least=least)
    quote = choice.nearest.quote
    # The same words about another thing are another rule, unless the judge points at this one's paragraph.
    if choice.is_clear and substitutes(said, quote) and not breaks_off(said, quote):
        return choice._replace(is_clear=chooser.is_pinpointed(choice.nearest))
    return choice


def _matches(chooser: Chooser, said: Said) -> Iterator[Match]:
    proposition = Statement(said.proposition)
    whole = adoption(chooser, proposition)
    yield match_of(whole, proposition)
    yield from _of_clauses(chooser, proposition, whole)
    for line in said.sequel.splitlines():
        sentence = Statement(line)
        if not any(word.role is Role.UNASSERTED for word in sentence.words):
            whole = adoption(chooser, sentence, SURE)
            for match in (match_of(whole, sentence), *_of_clauses(chooser, sentence, whole)):
                yield replace(match, shared=line)
    for line in said.nearby.splitlines():
        sentence = Statement(line)
        if any(_only_repeats(sentence, halacha) for halacha in chooser.halachot):
            choice = adoption(chooser, sentence, SURE)
            if _only_repeats(sentence, choice.nearest):
                yield replace(match_of(choice, sentence), shared=line)


def _of_clauses(chooser: Chooser, said: Statement, whole: Choice) -> Iterator[Match]:
    """A sentence may adopt two rules, and a long quotation may hold one among much else."""
    parted = clauses(said.words)
    for words in parted[:_MOST_CLAUSES] if len(parted) > 1 else ():
        clause = Statement(words)
        choice = adoption(chooser, clause, SURE)
        # A clause of the rule that the whole states may resemble a sibling, and adopts only the former.
        is_explained = whole.is_clear and covered(clause.bag, whole.nearest.bag) >= covered(
            clause.bag, choice.nearest.bag
        )
        if not is_explained:
            yield match_of(choice, clause)
    for halacha in chooser.halachot:
        if halacha.is_repeated(said) and halacha.quote.bag.keys() <= said.bag.keys():
            yield match_of(Choice(halacha, halacha.score(said.bag), 0, is_clear=True), said)


def _only_repeats(sentence: Statement, halacha: Profile) -> bool:
    """Whether a sentence is the quote and little else: no "not", "if" or "I am not persuaded" of its own."""
    if not halacha.is_repeated(sentence) or covered(sentence.bag, halacha.quote.bag) < _MOSTLY:
        return False
    return {word.role for word in sentence.words} <= _HARMLESS | {word.role for word in halacha.quote.words}
