"""Case history as a person enters it, by the citations of its decisions."""

from django.contrib.auth.models import User
from django.db import transaction

from citations.errors import InputError, gettext_noop
from citations.models import CaseHistory, CaseLaw
from citations.services.intake.importing import parse_case
from citations.services.rulings.naming import look_up, ruling_or_placeholder
from halachot.models import Edit
from halachot.services.rulings.editing import edit_history

OWN_STAGE = gettext_noop("A ruling cannot review itself. For another decision in its docket, add that decision's date.")


def add_stage(later: CaseLaw | str, earlier: str, outcome: str, actor: User) -> Edit:
    """A `later` ruling that is given by its citation need not be in the library."""
    with transaction.atomic():  # so that a refusal leaves no placeholder
        ruling = ruling_or_placeholder(later) if isinstance(later, str) else later
        return edit_history(ruling.pk, _stage(ruling, earlier, outcome), actor)


def correct_stage(entry: CaseHistory, earlier: str, outcome: str, actor: User) -> Edit:
    later = entry.citation.citing
    return edit_history(later.pk, {**_stage(later, earlier, outcome), "id": entry.pk}, actor)


def remove_stage(entry: CaseHistory, actor: User) -> Edit:
    return edit_history(entry.citation.citing_id, {"id": entry.pk, "removed": True}, actor)


def _stage(later: CaseLaw, earlier: str, outcome: str) -> dict[str, str]:
    cited = parse_case(earlier)
    if look_up(cited)[1] == [later] and cited.cited_date in (None, later.date):
        raise InputError(OWN_STAGE)
    return {"earlier": earlier, "outcome": outcome}
