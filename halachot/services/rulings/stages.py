"""Case history as a person enters it. Each decision is a stored ruling, or is given by its citation."""

from typing import Any

from django.contrib.auth.models import User

from citations.errors import InputError, gettext_noop
from citations.models import CaseHistory, CaseLaw
from citations.parsing import format_date, level_of
from citations.services.intake.importing import parse_case
from citations.services.locking import library_lock
from citations.services.rulings.dates import check_typed_date
from citations.services.rulings.naming import look_up, ruling_or_placeholder
from citations.terms import Level, Resolution
from halachot.models import Edit
from halachot.services.rulings.editing import edit_history

OWN_STAGE = gettext_noop("A ruling cannot review itself. For another decision in its docket, add that decision's date.")
LOWER_FORUM = gettext_noop(
    "%(later)s is of a lower forum than %(earlier)s, so it cannot have reviewed it. Check the direction."
)
EARLIER_DATE = gettext_noop(
    "%(later)s is dated before %(earlier)s, so it cannot have reviewed it. Check the direction and the dates."
)


def add_stage(later: CaseLaw | str, earlier: CaseLaw | str, outcome: str, actor: User) -> Edit | None:
    """A ruling that is given by its citation need not be in the library. Returns None if the entry is there already."""
    with library_lock():  # A refusal leaves no placeholder.
        if isinstance(later, str):
            check_typed_date(later)
            later = ruling_or_placeholder(later)
        values = _stage(later, earlier, outcome)
        return None if _is_recorded(later, values) else edit_history(later.pk, values, actor)


def correct_stage(entry: CaseHistory, earlier: CaseLaw | str, outcome: str, actor: User) -> Edit:
    later = entry.citation.citing
    return edit_history(later.pk, {**_stage(later, earlier, outcome), "id": entry.pk}, actor)


def remove_stage(entry: CaseHistory, actor: User) -> Edit:
    return edit_history(entry.citation.citing_id, {"id": entry.pk, "removed": True}, actor)


def _stage(later: CaseLaw, earlier: CaseLaw | str, outcome: str) -> dict[str, Any]:
    ruling = _named(earlier, later) if isinstance(earlier, str) else earlier
    if ruling == later:
        raise InputError(OWN_STAGE)
    _check_order(later, ruling)
    dated = f"{ruling.docket} ({format_date(ruling.date)})" if ruling.date else ruling.docket
    return {"earlier": earlier if isinstance(earlier, str) else dated, "earlier_id": ruling.pk, "outcome": outcome}


def _named(citation: str, later: CaseLaw) -> CaseLaw:
    """The stored ruling that a citation picks out, or else an unsaved one with what the citation tells."""
    check_typed_date(citation)
    cited = parse_case(citation)
    resolution, rulings = look_up(cited)
    if rulings == [later] and cited.cited_date in (None, later.date):
        return later
    if resolution == Resolution.RESOLVED and rulings != [later]:
        return rulings[0]
    return CaseLaw(key=cited.key, level=level_of(cited.key), date=cited.cited_date)


def _check_order(later: CaseLaw, earlier: CaseLaw) -> None:
    names = {"later": later.full_citation, "earlier": earlier.full_citation}
    if Level.UNKNOWN not in (later.level, earlier.level) and later.level < earlier.level:
        raise InputError(LOWER_FORUM, **names)
    if later.date and earlier.date and later.date < earlier.date:
        raise InputError(EARLIER_DATE, **names)


def _is_recorded(later: CaseLaw, values: dict[str, Any]) -> bool:
    entries = CaseHistory.objects.filter(citation__citing=later, citation__retired=False, outcome=values["outcome"])
    if values["earlier_id"]:
        return entries.filter(citation__target=values["earlier_id"], corrected=True).exists()
    cited = parse_case(values["earlier"])
    return entries.filter(citation__key=cited.key, citation__cited_date=cited.cited_date, corrected=True).exists()
