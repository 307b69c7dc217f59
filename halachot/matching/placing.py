"""The one halacha that a negative is about, if its words or those around it show which."""

from citations.passages import names_subject, subjects_named, without_savings
from halachot.matching.candidates import Profile
from halachot.matching.choice import DOMINANCE, FLOOR, SURE, Choice, Chooser
from halachot.matching.clauses import sentences
from halachot.matching.concepts import Bag, bag, covered, read
from halachot.matching.matches import Match, Said, match_of
from halachot.matching.naming import FAINT
from halachot.matching.rivals import RivalFit
from halachot.matching.wording import Statement

_FAR_AHEAD = 1.8  # times the fit of any sibling
_RESTATED = 0.6  # the fit of a sentence of the ruling that a negative surely speaks of
_MOST_OF_SUBJECT = 0.5  # the share of a named subject that its halacha explains
_FEWEST_RESTATED = 4  # concepts that are not stock words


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
    found = _as_raised(chooser, said, own) or _as_named(chooser, said.proposition, choice)
    return found or _as_discussed(chooser, said, own) or match_of(choice, own)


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
        if names_no_other and leans and not passage_meant(chooser, own):
            return match_of(choice, raised)
    return None


def _as_discussed(chooser: Chooser, said: Said, own: Statement) -> Match | None:
    """The halacha whose paragraph the discussion as a whole takes issue with, far more than with any other.

    "They rely on X, which exempted nurseries. ... The court held that a paid nursery is a business, and cancelled it."
    """
    if passage_meant(chooser, own):
        return None
    reasoning = without_savings(f"{said.passage} {said.sequel}")
    whole = Statement(" ".join([*map(without_savings, said.nearby.splitlines()[-1:]), reasoning]))
    for text, around in ((own, own.bag), (whole, bag(read(reasoning)))):
        nearest = _far_ahead(chooser, text.bag)
        if nearest is None or not nearest.count_telling(around) or not _hints_at(chooser, around, nearest):
            continue
        if nearest.count_telling(own.bag) or not names_subject(said.proposition):
            return match_of(Choice(nearest, nearest.score(text.bag), 0, is_clear=True), text)
    return None


def _far_ahead(chooser: Chooser, said: Bag) -> Profile | None:
    """Of its siblings, and ahead of whatever else in the ruling may be a rule."""
    nearest = max(chooser.halachot, key=lambda halacha: halacha.score(said))
    score = nearest.score(said)
    if not nearest.span or score < FAINT or nearest.count_telling(said) < 2:
        return None
    if any(halacha.score(said) * _FAR_AHEAD > score for halacha in chooser.halachot if halacha is not nearest):
        return None
    text = chooser.text
    rivals = (fit for fit in text.fits(said, score / DOMINANCE) if text.may_be_rule(fit))
    is_rivalled = any(text.paragraph(fit.start) != text.paragraph(nearest.span[0]) for fit in rivals)
    return None if is_rivalled else nearest


def passage_meant(chooser: Chooser, said: Statement) -> RivalFit | None:
    """The sentence of the ruling, quoted by no halacha, that some words surely restate."""
    for words in sentences(said.words):
        for fit in chooser.text.fits(bag(words), _RESTATED):
            if fit.weighty >= _FEWEST_RESTATED:
                return fit
    return None


def _recalls_facts(chooser: Chooser, said: Bag, halacha: Profile) -> bool:
    """Whether a negative retells the paragraph that holds this halacha alone: "there the permit was short"."""
    if not halacha.span or not halacha.count_telling(said) or halacha.score(said) < FAINT:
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
    return next_best < FAINT or next_best <= halacha.score(said) / DOMINANCE
