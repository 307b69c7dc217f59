"""The halachot that a negative or an unread discussion holds. In doubt it holds them all."""

import re
from dataclasses import replace

from citations.passages import without_savings
from halachot.matching.candidates import Profile
from halachot.matching.choice import DOMINANCE, SURE, Chooser
from halachot.matching.clauses import sentences
from halachot.matching.concepts import Bag, bag, count_weighty, read
from halachot.matching.matches import Match, Said, match_of
from halachot.matching.naming import FAINT, is_named, leant_to, spoken_of, stated_in
from halachot.matching.placing import attack, passage_meant
from halachot.matching.wording import Statement

_WORD = re.compile(r"\w+")
_SENTENCE = re.compile(r".+?(?:\. |$)")
_SAYS_MUCH = 6  # concepts that are not stock words
_MUCH_OF_MATTER = 3  # concepts that are not stock words


def attacks(chooser: Chooser, said: Said) -> list[Match]:
    """The halacha that a negative is about, and any other that it may be about, which it only holds."""
    match, proposition = attack(chooser, said), Statement(said.proposition)
    stated = stated_in(chooser, proposition)
    verdict = said.proposition.rpartition(". ")[2]
    paragraph, verdict_ends = _paragraph_of(verdict, said.unjudged)
    described = spoken_of(chooser, paragraph[:verdict_ends])
    if len(described) == 1 and match.halacha_id not in described:  # the verdict is of the rule last described
        stated |= set() if match.halacha_id is None else {match.halacha_id}
        return _with_held(Match(min(described), match.score), tuple(sorted(stated - described)))
    if match.halacha_id is None:
        named = {halacha.id for halacha in chooser.halachot if is_named(halacha, proposition.bag, None)}
        if stated and len(stated | named) > 1:
            return [replace(match, among=tuple(sorted(stated | named)))]
        return _unplaced(chooser, said, match)

    nearest = next(halacha for halacha in chooser.halachot if halacha.id == match.halacha_id)
    reported = set() if nearest.id in stated else spoken_of(chooser, said.passage)
    others = tuple(sorted((stated | reported | _named_beside(chooser, nearest, proposition.bag)) - {nearest.id}))
    is_either = len(reported) > 1 or (bool(others) and _is_either(chooser, said.proposition, nearest.id))
    if is_either or _is_of_another_matter(chooser, nearest, verdict, paragraph):
        return [Match(None, match.score, among=tuple(sorted({nearest.id, *others})))]
    return _with_held(match, others)


def _with_held(match: Match, others: tuple[int, ...]) -> list[Match]:
    return [match, Match(None, match.score, among=others)] if others else [match]


def _paragraph_of(verdict: str, paragraphs: str) -> tuple[str, int]:
    """With the place at which the verdict's sentence ends in it."""
    words = set(_WORD.findall(verdict))
    for paragraph in reversed(paragraphs.splitlines() if words else []):
        for sentence in _SENTENCE.finditer(paragraph):
            if words <= set(_WORD.findall(sentence[0])):
                return paragraph, sentence.end()
    return "", 0


def _named_beside(chooser: Chooser, nearest: Profile, said: Bag) -> set[int]:
    """The siblings that a negative names in other words than the nearest's, or whose own words fit it better."""
    fit = max(nearest.score(said), FAINT)
    return {one.id for one in chooser.halachot if is_named(one, said, nearest) or one.score(said) > fit}


def _is_of_another_matter(chooser: Chooser, nearest: Profile, verdict: str, paragraph: str) -> bool:
    """Whether the verdict or its paragraph leans to a sibling, or they say much and nothing of this rule."""
    own, around = bag(read(verdict)), bag(read(without_savings(paragraph)))
    for said in (own, around):
        leaning = leant_to(chooser, said)
        if any(one.score(said) > DOMINANCE * nearest.score(said) for one in chooser.halachot if one.id in leaning):
            return True
    return count_weighty(own.values()) >= _SAYS_MUCH and not nearest.count_telling(own | around)


def unread(chooser: Chooser, said: Said) -> list[Match]:
    """An unread discussion may be about several rules, so it is narrowed only to all those that it names.

    Once a sentence states one rule, the words of its application are not added up to name another.
    """
    whole = Statement(said.proposition)
    match = _first_stated(chooser, said.proposition)
    texts = [bag(words) for words in sentences(whole.words)] if match else [whole.bag]
    match = match or attack(chooser, said)
    nearest = next((halacha for halacha in chooser.halachot if halacha.id == match.halacha_id), None)
    held = {halacha.id for halacha in chooser.halachot if any(is_named(halacha, text, nearest) for text in texts)}
    held |= stated_in(chooser, whole)
    if nearest is None:
        return [replace(match, among=tuple(sorted(held)))] if held else _unplaced(chooser, said, match)
    held.add(nearest.id)
    return [match] if len(held) == 1 else [Match(None, match.score, among=tuple(sorted(held)))]


def _first_stated(chooser: Chooser, discussion: str) -> Match | None:
    """The first rule that a sentence states, other than to leave it standing."""
    for sentence in map(Statement, sentences(read(without_savings(discussion)))):
        choice = chooser.choose(sentence.bag, least=SURE)
        if choice.is_clear:
            return match_of(choice, sentence)
    return None


def _is_either(chooser: Chooser, proposition: str, nearest: int) -> bool:
    """Whether another sentence states a sibling. Which of two stated rules fits better says nothing of the verdict."""
    stated = (stated_in(chooser, Statement(words)) for words in sentences(read(proposition)))
    return any(halachot and nearest not in halachot for halachot in stated)


def _unplaced(chooser: Chooser, said: Said, match: Match) -> list[Match]:
    """It holds every halacha, unless it repeats another passage of the ruling: then only those akin to that."""
    own = Statement(said.proposition)
    meant = passage_meant(chooser, own)
    if meant is None:
        return [replace(match, among=_not_ruled_out(chooser, said))]
    spoken_of = bag(read(without_savings(said.passage))) | own.bag | meant.concepts
    akin = tuple(
        halacha.id
        for halacha in chooser.halachot
        if halacha.span is None
        or chooser.text.paragraph(halacha.span[0]) == chooser.text.paragraph(meant.start)
        or chooser.is_pinpointed(halacha)
        or halacha.count_telling(spoken_of) >= 2
    )
    return [replace(match, among=akin)] if akin else []


def _not_ruled_out(chooser: Chooser, said: Said) -> tuple[int, ...]:
    """A discussion that has much of one halacha's matter is not about one of which it has nothing. Empty for all."""
    discussion = bag(read(f"{said.proposition} {said.passage} {said.sequel}"))
    if all(halacha.count_telling(discussion) < _MUCH_OF_MATTER for halacha in chooser.halachot):
        return ()
    with_raised = discussion | bag(read(said.nearby))
    return tuple(halacha.id for halacha in chooser.halachot if halacha.count_telling(with_raised))
