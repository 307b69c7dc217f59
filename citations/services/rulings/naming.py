"""Finds the rulings that a person means by an id or a citation."""

from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.models import CaseLaw
from citations.parsing import split_key
from citations.resolution import resolve
from citations.services.graph.resolving import stored_under
from citations.services.intake.importing import parse_case
from citations.services.locking import library_lock
from citations.services.rulings.placeholders import create_placeholder
from citations.terms import Resolution

UNCLEAR = gettext_noop("%(case)s does not pick out one stored ruling. Cite it as one of: %(rulings)s")


def look_up(cited: Mention) -> tuple[Resolution, list[CaseLaw]]:
    """How a citation stands to the library, and the rulings that it may mean."""
    base_key = split_key(cited.key)[0]
    resolution, ids = resolve(cited, stored_under([base_key])[base_key])
    return resolution, list(CaseLaw.objects.filter(pk__in=ids).order_by("pk"))


def rulings_named(case: str) -> list[CaseLaw]:
    """By id, or every decision that fits the citation."""
    if case.strip().isdecimal() and len(case) < 18:
        rulings = list(CaseLaw.objects.filter(pk=int(case)))
    else:
        resolution, rulings = look_up(parse_case(case))
        if resolution not in (Resolution.RESOLVED, Resolution.AMBIGUOUS):
            rulings = []
    if not rulings:
        raise InputError(gettext_noop("No stored ruling fits %(case)s."), case=case)
    return rulings


def ruling_or_placeholder(case: str) -> CaseLaw:
    """For case history whose later ruling may not be in the library."""
    cited = parse_case(case)
    with library_lock():
        resolution, rulings = look_up(cited)
        if resolution in (Resolution.MISSING, Resolution.OTHER_DATE):
            return create_placeholder(cited)
    if resolution != Resolution.RESOLVED:
        raise InputError(UNCLEAR, case=case, rulings="; ".join(ruling.full_citation for ruling in rulings))
    return rulings[0]
