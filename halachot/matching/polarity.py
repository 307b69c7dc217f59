"""Whether two texts about the same thing say opposite things of it.

Counting "not"s would not do: "leave is refused where no question arises" and "leave is given only
where a question arises" agree. So each denial in one text is set against what the other says of the
same concept, with the place that each has in its sentence.
"""

from dataclasses import replace

from halachot.matching.lexicon import FREQUENCY
from halachot.matching.stance import NEAR, Clause, Denial, Place, Stance


def contradicts(first: Stance, second: Stance) -> bool:
    return (
        any(_refuted(denial, first, second) for denial in first.denials)
        or any(_refuted(denial, second, first) for denial in second.denials)
        or _refuses_what_allows(first, second)
        or _refuses_what_allows(second, first)
    )


def concedes_exception(first: Stance, second: Stance) -> bool:
    return _concedes_exception(first, second) or _concedes_exception(second, first)


def denies_outright(first: Stance, second: Stance) -> bool:
    """Whether one text affirms the very word that follows a "not" of the other."""
    return any(
        _refuted(replace(denial, subjects=denial.subjects[:1]), own, other)
        for own, other in ((first, second), (second, first))
        for denial in own.denials
    )


def _concedes_exception(own: Stance, other: Stance) -> bool:
    """Whether a text holds "even if" in the very case that the other excepts with "unless"."""
    conceded = [(c, uses[0]) for c, uses in own.uses.items() if uses[0].place is Place.CONCESSION and c in other.uses]
    excepted = [
        concept
        for concept, ours in conceded
        if (theirs := other.uses[concept][0]).place is Place.CONDITION
        and theirs.frame.has_exception
        and (ours.negative, ours.frame.denies) == (theirs.negative, theirs.frame.denies)
    ]
    return len(excepted) >= NEAR


def _refuses_what_allows(own: Stance, other: Stance) -> bool:
    """Whether a text refuses on the very condition on which the other allows: "not if" against "not unless"."""
    if all(denial.is_opposite or denial.is_local for denial in own.denials):
        return False  # "exempt if" refuses nothing; its clash with "liable if" is found by the pair of opposites
    refusing = _conditions(own, refusing=True)
    return len(refusing) > NEAR and len(refusing & _conditions(other, refusing=False)) > NEAR


def _conditions(stance: Stance, refusing: bool) -> set[str]:
    return {
        concept
        for concept, uses in stance.uses.items()
        if uses[0].place is Place.CONDITION
        and not uses[0].negative
        and uses[0].frame.refuses == refusing
        and not any(use.place is Place.MAIN for use in uses)
    }


def _refuted(denial: Denial, own: Stance, other: Stance) -> bool:
    """Whether the other text plainly affirms the first thing denied that both texts speak of."""
    shared = [
        (distance, other.uses[subject])
        for distance, subject in enumerate(denial.subjects)
        if subject in other.uses and all(use.negative for use in own.uses[subject])
    ]
    if any(all(use.negative for use in uses) for _, uses in shared[:NEAR]) or _is_echoed(denial, other):
        return False
    for distance, uses in shared:
        if not any(use.negative for use in uses):
            alike = [use for use in uses if use.place is denial.clause.place] or uses
            return (
                _reaches(denial, distance, other)
                and all(_clash(denial, use) for use in alike)
                and not _follows_from_condition(denial, own, other)
            )
    return False


def _is_echoed(denial: Denial, other: Stance) -> bool:
    """Whether the other text has this denial too: "and not Y" in both, or "X is not Y" and "Y, and not X"."""
    if denial.is_contrast:
        contrasted = (set(found.subjects) for found in other.denials if found.is_contrast)
        return any(len(subjects.intersection(denial.subjects)) >= NEAR for subjects in contrasted)
    return any(
        denial.after in found.subjects and not found.is_local and found.clause.place is not Place.CONCESSION
        for found in other.denials
    )


def _reaches(denial: Denial, distance: int, other: Stance) -> bool:
    """Whether a concept this far from its "not" is still evidence against the other text."""
    if distance == 0 or denial.is_local:
        return distance == 0
    # The other text's own denial may be this one in different words.
    if not denial.is_contrast and other.denies:
        return False
    return distance < NEAR or denial.after in other.uses


def _follows_from_condition(denial: Denial, own: Stance, other: Stance) -> bool:
    """Whether a text denies a result because it also denies a condition on which the other allows it."""
    return denial.clause.place is Place.MAIN and any(
        use.place is Place.CONDITION and not use.negative and not use.frame.refuses
        for reason in own.denials
        if reason is not denial and reason.clause is not denial.clause and reason.clause.place is not Place.CONCESSION
        for subject in reason.subjects[:1]
        for use in other.uses.get(subject, ())
    )


def _clash(denial: Denial, use: Clause) -> bool:
    """Whether a denial and an affirming use of its subject cannot both stand."""
    denied, ours, theirs = denial.clause, denial.clause.frame, use.frame
    if denial.subjects == [FREQUENCY]:
        return True
    if denied.place is Place.CONCESSION:
        return use.place is Place.CONDITION or (use.place is Place.MAIN and theirs.limited)
    if denial.is_local:
        return denied.place is use.place and ours.refuses == theirs.refuses and not ours.relents
    if denied.place is not use.place:
        # "No question arises here" applies the rule "only where one arises", and not "refused where one arises".
        return use.place is Place.CONDITION and theirs.refuses
    if denied.place is Place.CONDITION:
        return (ours.denies and not ours.rare) == theirs.refuses
    if ours.relents or ours.rare:
        return not (theirs.limited or theirs.relents or theirs.rare)
    # A flat "does not" and "does only rarely" are one rule.
    return ours.limited or not theirs.rare
