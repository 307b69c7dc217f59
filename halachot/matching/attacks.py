"""The halachot that a negative or an unread discussion is about. In doubt it is about them all."""

from dataclasses import replace

from citations.passages import names_subject, without_savings
from halachot.matching.candidates import Profile
from halachot.matching.choice import DOMINANCE, FLOOR, SURE, Chooser
from halachot.matching.clauses import clauses
from halachot.matching.concepts import Bag, bag, covered
from halachot.matching.matches import Match, Said, match_of
from halachot.matching.wording import Statement

_FAINT = 0.1  # a fit below this is chance
_NAMED = 0.25  # the share of a rule that a discussion of it repeats


def attacks(chooser: Chooser, said: Said) -> list[Match]:
    """The halacha that a negative is about, and any other that one of its clauses states, which it only holds."""
    match = attack(chooser, said)
    proposition = Statement(said.proposition)
    stated = {halacha.id for halacha in chooser.halachot if halacha.is_repeated(proposition)}
    for words in clauses(proposition.words):
        choice = chooser.choose(bag(words), least=SURE)
        if choice.is_clear:
            stated.add(choice.nearest.id)
    if match.halacha_id is None:
        named = {halacha.id for halacha in chooser.halachot if _is_named(halacha, proposition.bag, None)}
        return [replace(match, among=tuple(sorted(stated | named))) if len(stated) > 1 else match]
    others = tuple(sorted(stated - {match.halacha_id}))
    return [match, Match(None, match.score, among=others)] if others else [match]


def attack(chooser: Chooser, said: Said) -> Match:
    """By the negative's own words, or else its pinpoint, the sentences around it, or the facts it recalls."""
    own = Statement(said.proposition)
    choice = chooser.choose(own.bag, negative=True)
    if choice.is_clear or _is_pinpointed_alone(chooser, own.bag, choice.nearest):
        return match_of(choice._replace(is_clear=True), own)
    around = Statement(without_savings(said.passage))
    wider = chooser.choose(around.bag, negative=True)
    names_no_other = wider.nearest.count_telling(own.bag) > 0 or not names_subject(said.proposition)
    if wider.is_clear and names_no_other and _hints_at(chooser, own.bag, wider.nearest):
        return match_of(wider, around)
    return match_of(choice._replace(is_clear=_recalls_facts(chooser, own.bag, choice.nearest)), own)


def unread(chooser: Chooser, said: Said) -> Match:
    """An unread discussion may be about several rules, so it is narrowed only to all those that it names."""
    match = attack(chooser, said)
    concepts = Statement(said.proposition).bag
    nearest = next((halacha for halacha in chooser.halachot if halacha.id == match.halacha_id), None)
    named = {halacha.id for halacha in chooser.halachot if _is_named(halacha, concepts, nearest)}
    if nearest is not None:
        if not named:
            return match
        named.add(nearest.id)
    return Match(None, match.score, among=tuple(sorted(named)))


def _recalls_facts(chooser: Chooser, said: Bag, halacha: Profile) -> bool:
    """Whether a negative retells the paragraph that holds this halacha alone: "there the permit was short"."""
    if not halacha.span or not halacha.count_telling(said) or halacha.score(said) < _FAINT:
        return False
    text = chooser.text
    home = text.paragraph(halacha.span[0])
    housed = [other for other in chooser.halachot if other.span and text.paragraph(other.span[0]) == home]
    if housed != [halacha] or not _hints_at(chooser, said, halacha):
        return False
    return {text.paragraph(fit.start) for fit in text.fits(said, FLOOR) if fit.weighty >= 2} == {home}


def _is_pinpointed_alone(chooser: Chooser, said: Bag, halacha: Profile) -> bool:
    """Whether a pinpoint holds this halacha alone, and the words point nowhere else."""
    pointed = list(filter(chooser.is_pinpointed, chooser.halachot))
    return pointed == [halacha] and _hints_at(chooser, said, halacha) and not any(chooser.text.fits(said, FLOOR))


def _hints_at(chooser: Chooser, said: Bag, halacha: Profile) -> bool:
    """Whether some words lean to this halacha at least as much as to any other, and not to two."""
    next_best = max((other.score(said) for other in chooser.halachot if other is not halacha), default=0)
    return next_best < _FAINT or next_best <= halacha.score(said) / DOMINANCE


def _is_named(halacha: Profile, said: Bag, nearest: Profile | None) -> bool:
    """Whether a text, however long, repeats enough of a rule to be speaking of it, in words not the nearest's."""
    explained = nearest.bag if nearest else {}
    rest = {concept: weight for concept, weight in said.items() if concept not in explained}
    wordings = (halacha.quote.bag, halacha.stated.bag)
    own = ({concept: weight for concept, weight in one.items() if concept not in explained} for one in wordings)
    return halacha.count_telling(rest) >= 2 and any(covered(one, rest) >= _NAMED for one in own)
