"""Which negatives the chair's approval has answered.

An approval stores a token for each negative that her card showed: `<ruling id>:<treatment>`, with `?` after an
uncertain one or an unread discussion, and `by:<authority>` for whoever made an overruling, which is how another report
of it is known.
"""

from collections.abc import Iterable

from citations.parsing import split_key
from citations.terms import Treatment
from halachot.policy.weighing import Weight, read_treatment
from halachot.terms import Effect

UNNAMED = "by:"


def shown(weights: Iterable[Weight]) -> frozenset[str]:
    tokens = set()
    for weight in weights:
        if weight.against:
            tokens.add(_token(weight) + ("" if weight.effect == "negative" else "?"))
        set_aside = weight.evidence.correction and read_treatment(weight.evidence) == Treatment.OVERRULED
        if weight.treatment == Treatment.OVERRULED or set_aside:
            tokens |= _authorities(weight)
    return frozenset(tokens)


def was_shown(weight: Weight, answered: frozenset[str]) -> bool:
    """Confirming an uncertain negative after approving is her later word, so the approval does not answer it."""
    return _token(weight) in answered or (f"{_token(weight)}?" in answered and not weight.evidence.confirmed)


def is_another_report(weight: Weight, answered: frozenset[str]) -> bool:
    """A report that names no one may be of the overruling that she answered, and doubt never demotes."""
    if weight.evidence.confirmed:
        return False
    authorities = _authorities(weight)
    if authorities == {UNNAMED}:
        return any(token.startswith(UNNAMED) for token in answered)
    return not authorities.isdisjoint(answered)


def _token(weight: Weight) -> str:
    said = Effect.UNREAD if weight.effect == Effect.UNREAD else weight.treatment
    return f"{weight.evidence.source.id}:{said}"


def _authorities(weight: Weight) -> set[str]:
    evidence = weight.evidence
    names = [evidence.overruled_by] if evidence.reported else [evidence.source.key, *evidence.source.dockets]
    return {UNNAMED + (split_key(name)[0] if "|" in name else name) for name in names}
