"""Pending halachot from a ruling's own text and from what later rulings quote of it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from django.db.models import F, QuerySet

from citations.errors import InputError, gettext_noop
from citations.models import CaseLaw, Citation
from citations.parallel import chunked, ordered_map
from citations.services.locking import rulings_lock
from citations.terms import NEGATIVE, Voice
from halachot.models import Halacha, Quotation
from halachot.proposing import RulingProse
from halachot.proposing.reading import CheckedProposal, ProposingJob, read_ruling, read_rulings
from halachot.services.proposing.shelf import Shelf, find_origin_again

RULINGS_A_PROCESS = 20  # at a time


def propose_for_ruling(ruling: CaseLaw, actor_name: str, read: list[CheckedProposal] | None = None) -> list[Halacha]:
    """The new halachot. Running it again makes none, and nothing rejected comes back.

    `read` is what `read_ahead` gave for the ruling.
    """
    _require_text(ruling)
    if read is None:
        read = read_ruling(_jobs([ruling])[0])
    if not read:
        return []
    with rulings_lock([ruling.pk]):
        shelf, quotations = Shelf(ruling, actor_name), []
        for proposal, wording in read:
            if halacha := shelf.duplicate_of(proposal):
                find_origin_again(halacha, proposal)
            else:
                origin = Halacha.Origin.QUOTED if proposal.quoted_by else Halacha.Origin.TEXT
                halacha = shelf.hold(proposal, origin, wording)
            quotations += [Quotation(halacha=halacha, citation_id=pk) for pk in proposal.quoted_by]
        shelf.save()
        Quotation.objects.bulk_create(quotations, ignore_conflicts=True)
    return shelf.added


def read_ahead(ruling_ids: Iterable[int], processes: int) -> Iterator[tuple[CaseLaw, list[CheckedProposal] | None]]:
    """Each ruling in order, with what it proposes, read on other cores. That is None if the reading failed."""
    waiting: deque[list[CaseLaw]] = deque()

    def jobs() -> Iterator[list[ProposingJob]]:
        for ids in chunked(ruling_ids, RULINGS_A_PROCESS):
            stored = CaseLaw.objects.in_bulk(ids)
            waiting.append([stored[pk] for pk in ids if pk in stored])
            yield _jobs(waiting[-1])

    for results in ordered_map(read_rulings, jobs(), processes):
        yield from zip(waiting.popleft(), results, strict=True)


def oldest_first(rulings: QuerySet[CaseLaw]) -> QuerySet[CaseLaw]:
    """The order in which to propose, so that a ruling which repeats another finds the other's halacha."""
    return rulings.order_by(F("date").asc(nulls_last=True), "pk")


def read_prose(ruling: CaseLaw) -> RulingProse:
    _require_text(ruling)
    return RulingProse(ruling.text)


def _require_text(ruling: CaseLaw) -> None:
    if ruling.is_placeholder:
        raise InputError(gettext_noop("The library lacks the text of %(case)s. Import it first."), case=ruling.docket)


def _jobs(rulings: list[CaseLaw]) -> list[ProposingJob]:
    """With what other courts say of each in their own voice. A later stage of the same case quotes to review."""
    citations = (
        Citation.objects.in_text()
        .filter(target__in=rulings, voice=Voice.COURT, citing__is_draft=False)
        .exclude(treatment__in=NEGATIVE)
        .exclude(citing__litigation=F("target__litigation"))
    )
    passages: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for ruling_id, pk, passage in citations.order_by("pk").values_list("target", "pk", "passage"):
        passages[ruling_id][pk] = passage
    return [ProposingJob(ruling.text, passages[ruling.pk]) for ruling in rulings]
