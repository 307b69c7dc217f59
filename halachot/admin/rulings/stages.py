"""A litigation's case history as a chain, from its first decision to its last."""

from typing import NamedTuple

from citations.models import CaseHistory, CaseLaw
from citations.terms import UNSETTLING, Outcome


class Stage(NamedTuple):
    entry: CaseHistory
    continues: bool  # its earlier decision is the one with which the stage before it ended
    unsettles: bool


def stages_of(ruling: CaseLaw) -> list[Stage]:
    """Ordered by what reviewed what, since a ruling that is known by its citation alone may have no date."""
    standing = CaseHistory.objects.filter(citation__citing__litigation=ruling.litigation, citation__retired=False)
    left = _without_repeating_notes(list(standing.select_related("citation__citing", "citation__target")))
    left.sort(key=lambda entry: (entry.citation.citing.level, str(entry.citation.citing.date), entry.pk))
    stages, reached = [], None
    while left:
        still_to_come = {entry.citation.citing_id for entry in left}
        ready = [entry for entry in left if entry.citation.target_id not in still_to_come] or left
        onward = [entry for entry in ready if reached and entry.citation.target_id == reached]
        entry = (onward or ready)[0]
        left.remove(entry)
        stages.append(Stage(entry, bool(onward), entry.outcome in UNSETTLING))
        reached = entry.citation.citing_id
    return stages


def _without_repeating_notes(entries: list[CaseHistory]) -> list[CaseHistory]:
    """A publisher's note that gives no outcome says nothing new once the later ruling has been read."""
    read = {(one.citation.citing_id, one.citation.target_id) for one in entries if not one.from_publisher}

    def repeats(entry: CaseHistory) -> bool:
        is_bare_note = entry.from_publisher and entry.outcome == Outcome.UNDECIDED
        return is_bare_note and (entry.citation.citing_id, entry.citation.target_id) in read

    return [entry for entry in entries if not repeats(entry)]
