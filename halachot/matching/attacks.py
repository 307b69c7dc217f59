"""The halachot that a negative or an unread discussion is about. In doubt it is about them all."""

from dataclasses import replace

from citations.passages import names_subject, subjects_named, without_savings
from halachot.matching.candidates import Profile
from halachot.matching.choice import DOMINANCE, FLOOR, SURE, Choice, Chooser
from halachot.matching.clauses import clauses, sentences
from halachot.matching.concepts import Bag, bag, covered, read
from halachot.matching.matches import Match, Said, match_of
from halachot.matching.rivals import RivalFit
from halachot.matching.wording import Statement

_FAINT = 0.1  # a fit below this is chance
_NAMED = 0.25  # the share of a rule that a discussion of it repeats
_RESTATED = 0.6  # the fit of a sentence of the ruling that a negative surely speaks of
_MOST_OF_SUBJECT = 0.5  # the share of a named subject that its halacha explains
_FEWEST_RESTATED = 4  # concepts that are not stock words


def attacks(chooser: Chooser, said: Said) -> list[Match]:
    """The halacha that a negative is about, and any other that one of its clauses states, which it only holds."""
    match = attack(chooser, said)
    proposition = Statement(said.proposition)
    stated = _stated_in(chooser, proposition)
    if match.halacha_id is None:
        named = {halacha.id for halacha in chooser.halachot if _is_named(halacha, proposition.bag, None)}
        if stated and len(stated | named) > 1:
            return [replace(match, among=tuple(sorted(stated | named)))]
        return _unplaced(chooser, said, match)
    others = tuple(sorted(stated - {match.halacha_id}))
    if others and _is_either(chooser, said.proposition, match.halacha_id):
        return [Match(None, match.score, among=tuple(sorted({match.halacha_id, *others})))]
    return [match, Match(None, match.score, among=others)] if others else [match]


def attack(chooser: Chooser, said: Said) -> Match:
    """By its own words, or else its pinpoint, the sentences around it, the facts it recalls, or what was raised."""
    own = Statement(said.proposition)
    choice = chooser.choose(own.bag, negative=True)
    if choice.score < SURE and _names_another(chooser, choice, said.proposition):
        return match_of(choice._replace(is_clear=False), own)
    if choice.is_clear or _is_pinpointed_alone(chooser, own.bag, choice.nearest):
        return match_of(choice._replace(is_clear=True), own)
    around = Statement(without_savings(said.passage))
    wider = chooser.choose(around.bag, negative=True)
    names_no_other = wider.nearest.count_telling(own.bag) > 0 or not names_subject(said.proposition)
    if wider.is_clear and names_no_other and _hints_at(chooser, own.bag, wider.nearest):
        return match_of(wider, around)
    if _recalls_facts(chooser, own.bag, choice.nearest):
        return match_of(choice._replace(is_clear=True), own)
    return _as_raised(chooser, said, own) or _as_named(chooser, said.proposition, choice) or match_of(choice, own)


def unread(chooser: Chooser, said: Said) -> list[Match]:
    """An unread discussion may be about several rules, so it is narrowed only to all those that it names.

    Once a sentence states one rule, the words of its application are not added up to name another.
    """
    whole = Statement(said.proposition)
    match = _first_stated(chooser, said.proposition)
    texts = [bag(words) for words in sentences(whole.words)] if match else [whole.bag]
    match = match or attack(chooser, said)
    nearest = next((halacha for halacha in chooser.halachot if halacha.id == match.halacha_id), None)
    held = {halacha.id for halacha in chooser.halachot if any(_is_named(halacha, text, nearest) for text in texts)}
    held |= _stated_in(chooser, whole)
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


def _stated_in(chooser: Chooser, said: Statement) -> set[int]:
    """The halachot that a text repeats, or that one of its clauses states."""
    choices = (chooser.choose(bag(words), least=SURE) for words in clauses(said.words))
    repeated = {halacha.id for halacha in chooser.halachot if halacha.is_repeated(said)}
    return repeated | {choice.nearest.id for choice in choices if choice.is_clear}


def _is_either(chooser: Chooser, proposition: str, nearest: int) -> bool:
    """Whether another sentence states a sibling. Which of two stated rules fits better says nothing of the verdict."""
    stated = (_stated_in(chooser, Statement(words)) for words in sentences(read(proposition)))
    return any(halachot and nearest not in halachot for halachot in stated)


def _as_named(chooser: Chooser, proposition: str, whole: Choice) -> Match | None:
    """The rule that a long verdict names in a few words, which are lost among its reasons and its facts.

    "... and overruled X insofar as it denies a refund". The verdict as a whole must lean to the same rule.
    """
    found = None
    for subject in map(Statement, subjects_named(proposition)):
        choice = chooser.choose(subject.bag, negative=True)
        if choice.is_clear and choice.nearest is not whole.nearest:
            return None
        if choice.is_clear and _alone_explains(chooser, choice.nearest, subject.bag):
            found = match_of(choice, subject)
    return found


def _alone_explains(chooser: Chooser, halacha: Profile, subject: Bag) -> bool:
    """Whether it has most of some words, and more of them than any sibling or any other sentence of the ruling."""
    share = covered(subject, halacha.bag)
    return share >= _MOST_OF_SUBJECT and share > _share_of_others(chooser, halacha, subject)


def _names_another(chooser: Chooser, choice: Choice, proposition: str) -> bool:
    """Whether a sibling or another sentence of the ruling has more of every subject that the last sentence names.

    A fair fit stands if it restates the rule, and does not only share a word or two with the facts.
    """
    halacha, verdict = choice.nearest, proposition.rpartition(". ")[2]
    subjects = [bag(read(subject)) for subject in subjects_named(verdict)]
    if choice.score >= FLOOR and choice.weighty >= _FEWEST_RESTATED:
        return False
    beaten = (_share_of_others(chooser, halacha, subject) > covered(subject, halacha.bag) for subject in subjects)
    return bool(subjects) and all(beaten)


def _share_of_others(chooser: Chooser, halacha: Profile, subject: Bag) -> float:
    others = [other.bag for other in chooser.halachot if other is not halacha]
    others += [fit.concepts for fit in chooser.text.fits(subject, 0)]
    return max((covered(subject, other) for other in others), default=0)


def _as_raised(chooser: Chooser, said: Said, own: Statement) -> Match | None:
    """The rule for which the case was raised earlier, if the reasoning around the verdict leans to it too.

    "They relied on X, whereby hopes are not valued. ... X is law no more, and hopes will be valued."
    """
    reasoning = Statement(without_savings(f"{said.passage} {said.sequel}"))
    for line in reversed(said.nearby.splitlines()):
        raised = Statement(without_savings(line))
        choice = chooser.choose(raised.bag, negative=True, least=FLOOR)
        halacha = choice.nearest
        if not choice.is_clear or halacha.count_telling(reasoning.bag) < 2:
            continue
        names_no_other = halacha.count_telling(own.bag) > 0 or not names_subject(said.proposition)
        leans = _hints_at(chooser, own.bag, halacha) and _hints_at(chooser, reasoning.bag, halacha)
        if names_no_other and leans and not _passage_meant(chooser, own):
            return match_of(choice, raised)
    return None


def _unplaced(chooser: Chooser, said: Said, match: Match) -> list[Match]:
    """It holds every halacha, unless it repeats another passage of the ruling: then only those akin to that."""
    own = Statement(said.proposition)
    meant = _passage_meant(chooser, own)
    if meant is None:
        return [match]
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


def _passage_meant(chooser: Chooser, said: Statement) -> RivalFit | None:
    """The sentence of the ruling, quoted by no halacha, that some words surely restate."""
    for words in sentences(said.words):
        for fit in chooser.text.fits(bag(words), _RESTATED):
            if fit.weighty >= _FEWEST_RESTATED:
                return fit
    return None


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
