"""Makes two rulings one. Go through `editing`, which logs the step and holds back one that would remove a negative."""

from collections import defaultdict
from contextlib import suppress

from django.apps import apps
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Q
from rapidfuzz import fuzz

from citations.errors import InputError, gettext_noop
from citations.models import Candidate, CaseHistory, CaseLaw, Citation, CitationCorrection
from citations.services.graph.arrivals import match_again
from citations.services.intake.rows import dockets_of
from citations.services.rulings.editing import DETAILS, spelling_of
from citations.services.rulings.journal import Entry, Journal, changed_ids
from citations.services.rulings.removal import put_back, take_out
from citations.services.search.indexing import index_ruling
from halachot.models import Halacha, Link, ReviewEvent
from halachot.services.audit.events import event_for
from halachot.services.evidence.linking import pin_negatives
from halachot.services.rulings.relations import MOVED

SAME_PASSAGE = 80  # of 100


def check_merge(copy: CaseLaw, kept: CaseLaw) -> None:
    if copy == kept:
        raise InputError(gettext_noop("A ruling cannot be merged into itself."))
    if kept.is_placeholder and not copy.is_placeholder:
        raise InputError(gettext_noop("The ruling that is kept must be the one that has a text."))
    stages = CaseHistory.objects.filter(citation__retired=False, citation__citing__in=[copy, kept])
    if stages.filter(citation__target__in=[copy, kept]).exists():
        message = gettext_noop("One of these rulings reviews the other. Remove that case history first.")
        raise InputError(message)


def merge(copy: CaseLaw, kept: CaseLaw, actor: User, journal: Journal) -> set[int]:
    """Call under the library lock. Returns the rulings whose evidence it touched."""
    check_merge(copy, kept)
    linked = _rulings_linked_from(copy)
    # Each ruling's halachot gain rivals, which must not shake a negative off them.
    pin_negatives(copy.pk)
    pin_negatives(kept.pk)
    _merge_details(copy, kept, journal)
    _merge_dockets(copy, kept, journal)
    _retarget_peoples_citations(copy, kept, journal)
    _move_corrections(copy, kept, journal)
    _move_history(copy, kept, journal)
    _carry_answers(copy, kept, journal)
    for relation in MOVED:
        _move_rows(relation, copy, kept, journal)
    _log_moves(changed_ids(journal.entries, Halacha), copy, kept, actor)
    index_ruling(kept)
    return linked | take_out(copy, journal, kept)


def unmerge(copy: CaseLaw, actor: User, entries: list[Entry]) -> set[int]:
    kept = copy.merged_into
    assert kept
    if kept.removed:
        raise InputError(gettext_noop("%(ruling)s was merged or withdrawn since. Take that back first."), ruling=kept)
    linked = _rulings_linked_from(kept)
    affected = put_back(copy, entries)
    _log_moves(changed_ids(entries, Halacha), kept, copy, actor)
    return linked | affected


def _rulings_linked_from(ruling: CaseLaw) -> set[int]:
    """The chair may have linked one of its citations to a halacha of a ruling that it does not seem to cite."""
    return set(Link.objects.filter(citation__citing=ruling).values_list("halacha__ruling", flat=True))


def _merge_details(copy: CaseLaw, kept: CaseLaw, journal: Journal) -> None:
    """The kept ruling's details stand, unless they are empty or a person set the copy's. A scan's fill no gap."""
    row = CaseLaw.objects.filter(pk=kept.pk)
    by_a_person = set(copy.corrected) & set(DETAILS) - set(kept.corrected)
    empty = {name for name in DETAILS if not getattr(kept, name)} - {"is_draft", *kept.corrected}
    for name in sorted(by_a_person if copy.by_ocr else by_a_person | empty):
        if getattr(copy, name) != getattr(kept, name):
            journal.update(row, **{name: getattr(copy, name)})
    if by_a_person:
        journal.update(row, corrected=sorted({*kept.corrected, *by_a_person}))
    kept.refresh_from_db()


def _merge_dockets(copy: CaseLaw, kept: CaseLaw, journal: Journal) -> None:
    """Copies that share a docket are of joined cases. Otherwise the copy's docket was a mistake, and is dropped."""
    ours = set(kept.dockets.values_list("base_key", flat=True))
    theirs = dict(copy.dockets.values_list("key", "base_key"))
    if not ours.isdisjoint(theirs.values()):
        for docket in dockets_of(kept, [key for key, base_key in theirs.items() if base_key not in ours]):
            journal.create(docket)


def _retarget_peoples_citations(copy: CaseLaw, kept: CaseLaw, journal: Journal) -> None:
    """What people pointed at the copy. Whatever was read from a text is resolved again."""
    added = Citation.objects.filter(origin=Citation.Origin.PERSON, target=copy).exclude(citing=kept)
    journal.update(Candidate.objects.filter(citation__in=added), ruling_id=kept.pk)
    journal.update(added, target_id=kept.pk, key=kept.key, base_key=spelling_of(kept)["base_key"])
    entered = Citation.objects.filter(history__earlier=copy, history__corrected=True)
    journal.update(entered, **spelling_of(kept))
    reviewed = CaseHistory.objects.filter(citation__target=copy, earlier=None)
    journal.update(reviewed, earlier_id=kept.pk)


def _move_corrections(copy: CaseLaw, kept: CaseLaw, journal: Journal) -> None:
    """The chair's correction of a link goes to the same place in the kept text, or else takes its citation along."""
    journal.update(copy.citations.filter(origin=Citation.Origin.PERSON).exclude(target=kept), **_moved_to(kept))
    by_key = defaultdict(list)
    for citation in kept.citations.filter(origin=Citation.Origin.READER, retired=False):
        by_key[citation.base_key].append(citation)
    for citation in copy.citations.filter(corrections__isnull=False).distinct().order_by("pk"):
        same = _same_place(citation, by_key[citation.base_key])
        if same and not same.corrections.exists():
            journal.update(CitationCorrection.objects.filter(citation=citation), citation_id=same.pk)
            match_again([same.pk])
        elif citation.corrections.negative().exists():
            _take_along(citation, kept, journal, retired=False)
    corrected = Link.objects.exclude(correction="")
    read = copy.citations.filter(origin=Citation.Origin.READER, pk__in=corrected.values("citation"))
    for citation in read.order_by("pk"):
        links = corrected.filter(citation=citation)
        same = _same_place(citation, by_key[citation.base_key])
        if same and not corrected.filter(citation=same).exists():
            journal.delete(
                Link.objects.filter(citation=same, halacha__in=list(links.values_list("halacha", flat=True)))
            )
            journal.update(links, citation_id=same.pk)
            match_again([same.pk])
        else:
            _take_along(citation, kept, journal, retired=True)


def _take_along(citation: Citation, kept: CaseLaw, journal: Journal, retired: bool) -> None:
    """A retired citation keeps only its corrected links. Any other is still linked to its case's halachot."""
    row = Citation.objects.filter(pk=citation.pk)
    row.filter(target=kept).update(target=None, resolution="unresolved")
    journal.update(row, **_moved_to(kept), start=None, end=None, cue_start=None, retired=retired)


def _moved_to(kept: CaseLaw) -> dict[str, int | None]:
    """An offset into the copy's text means nothing in the kept one."""
    return {"citing_id": kept.pk, "passage_start": None}


def _same_place(citation: Citation, others: list[Citation]) -> Citation | None:
    """Of two mentions in one passage, the one that stands nearest to the same place in it."""

    def closeness(other: Citation) -> tuple[float, int]:
        return fuzz.ratio(citation.passage, other.passage), -abs(_offset(citation) - _offset(other))

    best = max(others, key=closeness, default=None)
    return best if best and closeness(best)[0] >= SAME_PASSAGE else None


def _offset(citation: Citation) -> int:
    return (citation.start or 0) - (citation.passage_start or 0)


def _move_history(copy: CaseLaw, kept: CaseLaw, journal: Journal) -> None:
    """What the copy did to earlier decisions, where the kept ruling does not say the same."""
    standing = CaseHistory.objects.filter(citation__retired=False).select_related("citation")
    for entry in standing.filter(citation__citing=copy):
        same = Q(citation__key=entry.citation.key, citation__target=entry.citation.target_id, outcome=entry.outcome)
        is_derived = (entry.implied or entry.presumed) and not entry.corrected
        is_repeated = is_derived or standing.filter(same, citation__citing=kept).exists()
        if not is_repeated or Link.objects.filter(citation=entry.citation).exclude(correction="").exists():
            is_doubtful = entry.citation.doubtful or (copy.by_ocr and not entry.corrected)  # OCR misreads digits
            journal.update(Citation.objects.filter(pk=entry.citation_id), citing_id=kept.pk, doubtful=is_doubtful)
            # Reading the kept text again would not find it.
            journal.update(CaseHistory.objects.filter(pk=entry.pk), corrected=True)


def _carry_answers(copy: CaseLaw, kept: CaseLaw, journal: Journal) -> None:
    """An approval that answered a negative of the copy still answers it, now that the kept ruling bears it."""
    moved = Link.objects.filter(citation__in=changed_ids(journal.entries, Citation), citation__citing=kept)
    for halacha in Halacha.objects.filter(pk__in=moved.values("halacha")):
        of_copy = [token.removeprefix(f"{copy.pk}:") for token in halacha.answered if token.startswith(f"{copy.pk}:")]
        if of_copy:
            answered = sorted({*halacha.answered, *(f"{kept.pk}:{treatment}" for treatment in of_copy)})
            Halacha.objects.filter(pk=halacha.pk).update(answered=answered)


def _move_rows(relation: str, copy: CaseLaw, kept: CaseLaw, journal: Journal) -> None:
    label, _, field = relation.rpartition(".")
    table = apps.get_model(label)._base_manager
    for pk in list(table.filter(**{field: copy}).values_list("pk", flat=True)):
        with suppress(IntegrityError), transaction.atomic():
            journal.update(table.filter(pk=pk), **{f"{field}_id": kept.pk})


def _log_moves(halacha_ids: set[int], old: CaseLaw, new: CaseLaw, actor: User) -> None:
    values = {
        "actor": actor,
        "actor_name": actor.get_username(),
        "reason": f"{old.full_citation} → {new.full_citation}",
    }
    for halacha in Halacha.objects.filter(pk__in=halacha_ids, ruling=new).order_by("pk"):
        event_for(halacha, ReviewEvent.Action.MERGE, halacha.review_status, **values).save()
