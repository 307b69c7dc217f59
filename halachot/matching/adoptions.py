"""The halachot that a positive citation adopts. The further some words stand from it, the closer they must fit."""

from collections.abc import Iterator
from dataclasses import replace

from halachot.matching.asserting import asserts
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
    if choice.is_clear and substitutes(said, quote, chooser.is_used_elsewhere) and not breaks_off(said, quote):
        return choice._replace(is_clear=chooser.is_pinpointed(choice.nearest))
    return choice


def _matches(chooser: Chooser, said: Said) -> Iterator[Match]:
    proposition = Statement(said.proposition)
    whole = adoption(chooser, proposition)
    yield match_of(whole, proposition)
    yield from _of_clauses(chooser, proposition, whole)
    for line in said.sequel.splitlines():
        sentence = Statement(line)
        whole = _asserted(chooser, sentence)
        for match in (match_of(whole, sentence), *_of_clauses(chooser, sentence, whole)):
            yield replace(match, shared=line)
    for line in said.nearby.splitlines():
        sentence = Statement(line)
        if any(_only_repeats(sentence, halacha) for halacha in chooser.halachot):
            choice = _asserted(chooser, sentence)
            if _only_repeats(sentence, choice.nearest):
                yield replace(match_of(choice, sentence), shared=line)


def _asserted(chooser: Chooser, said: Statement) -> Choice:
    choice = adoption(chooser, said, SURE)
    return choice._replace(is_clear=choice.is_clear and asserts(said.words, choice.nearest.bag))


def _of_clauses(chooser: Chooser, said: Statement, whole: Choice) -> Iterator[Match]:
    """A sentence may adopt two rules, and a long quotation may hold one among much else."""
    parted = clauses(said.words)
    if len(parted) < 2:
        return
    is_asserted = True  # "and that" goes on under whatever the clause before it stood under
    for clause in map(Statement, parted[:_MOST_CLAUSES]):
        choice = adoption(chooser, clause, SURE)
        goes_on = clause.words[0].text == "וכי" or clause.words[0].lead == "וש"
        is_asserted = (is_asserted or not goes_on) and asserts(clause.words, choice.nearest.bag)
        # A clause of the rule that the whole states may resemble a sibling, and adopts only the former.
        by_whole = covered(clause.bag, whole.nearest.bag) if whole.is_clear else 0
        if is_asserted and covered(clause.bag, choice.nearest.bag) > by_whole:
            yield match_of(choice, clause)


def _only_repeats(sentence: Statement, halacha: Profile) -> bool:
    """Whether a sentence is the quote and little else: no "not" or "if" of its own."""
    if not halacha.is_repeated(sentence) or covered(sentence.bag, halacha.quote.bag) < _MOSTLY:
        return False
    return {word.role for word in sentence.words} <= _HARMLESS | {word.role for word in halacha.quote.words}
