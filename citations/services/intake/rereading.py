"""After an upgrade, reads again what an older reader read. Rows are updated in place, and corrections stay."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from citations.analysis import READER_VERSION, Analysis, analyse_texts
from citations.models import CaseHistory, CaseLaw, Citation, CitationCorrection, RulingText
from citations.parallel import chunked, ordered_map
from citations.parsing import Review
from citations.resolution import same_case
from citations.services.graph.arrivals import match_again, settle_arrivals
from citations.services.graph.rekeying import rekey
from citations.services.graph.resolving import add_citations, resolve_again
from citations.services.graph.staleness import mark_stale, recount_cited_by
from citations.services.intake import rows
from citations.services.intake.publishers_notes import record_later_appeals
from citations.services.locking import library_lock
from citations.services.search.indexing import index_rulings

NOT_READ = {"id", "citing", "origin", "resolution", "target", "second_treatment", "second_quote", "second_stamp"}
READ_EVEN_IF_EMPTY = {"is_draft", "level", "panel"}  # an older reader may have guessed them
READ_FIELDS = [field.name for field in Citation._meta.concrete_fields if field.name not in NOT_READ]


def outdated() -> QuerySet[CaseLaw]:
    # Two ranges can use the index, where "not equal" reads the whole table. A placeholder's version is empty.
    return CaseLaw.objects.filter(
        Q(reader_version__gt=READER_VERSION) | Q(reader_version__gt="", reader_version__lt=READER_VERSION)
    )


def reread_outdated(processes: int = 1) -> Iterator[tuple[int, Exception | None]]:
    """Yields each ruling's id, with the error that stopped its reading, if any."""
    ids = sorted(outdated().values_list("pk", flat=True))
    jobs = (dict(RulingText.objects.filter(pk__in=chunk).values_list("pk", "text")) for chunk in chunked(ids, 50))
    for analyses in ordered_map(analyse_texts, jobs, processes):
        with library_lock():
            read = {pk: analysis for pk, analysis in analyses.items() if isinstance(analysis, Analysis)}
            base_keys = {
                key for ruling in CaseLaw.objects.filter(pk__in=read) for key in apply_reading(ruling, read[ruling.pk])
            }
            settle_arrivals(read, base_keys)
        for pk, analysis in analyses.items():
            yield pk, analysis if isinstance(analysis, Exception) else None


def apply_reading(ruling: CaseLaw, analysis: Analysis) -> set[str]:
    """Call under the library lock, and then settle the base keys that it returns."""
    recount_cited_by([ruling.pk])  # under the keys that its citations had until now
    former = rekey(ruling, analysis.caption.keys)
    for name, value in rows.details_of(analysis.caption, ruling.key).items():
        if name not in ruling.corrected and (value or name in READ_EVEN_IF_EMPTY):
            setattr(ruling, name, value)
    ruling.reader_version = READER_VERSION
    ruling.save()
    index_rulings([(ruling, analysis.indexed)])
    dockets = dict(ruling.dockets.values_list("key", "base_key"))
    _update_citations(ruling, list(rows.citations_of(ruling, dockets, analysis)))
    _update_history(ruling, list(dockets), analysis)
    record_later_appeals(ruling, analysis.later_appeals)
    mark_stale(resolve_again(ruling.citations.all()))
    return former | set(dockets.values())


def _update_citations(ruling: CaseLaw, fresh: list[Citation]) -> None:
    """A citation is the same one while its span overlaps the old span."""
    old = list(ruling.citations.filter(origin=Citation.Origin.READER).order_by("retired", "start"))
    by_offset = {offset: c for c in reversed(old) for offset in range(c.start or 0, c.end or 0)}
    unchanged = {(c.start, c.key): c for c in reversed(old)}  # the dockets of a range share one span
    # Retiring all first frees each place for whichever row comes to hold it.
    ruling.citations.filter(origin=Citation.Origin.READER).update(retired=True)
    new, kept = [], set()
    for citation in fresh:
        span = range(citation.start or 0, citation.end or 0)
        overlapping = (unchanged.get((citation.start, citation.key)), *map(by_offset.get, span))
        same = next((one for one in overlapping if one and one.pk not in kept), None)
        if same is None:
            new.append(citation)
            continue
        kept.add(same.pk)
        values = {name: getattr(citation, name) for name in READ_FIELDS}
        if same.passage != citation.passage:
            values["second_stamp"] = ""
        Citation.objects.filter(pk=same.pk).update(**values)
    # A negative that the chair found must still reach the case's halachot, though this reader misses its citation.
    hers = CitationCorrection.objects.negative().values("citation")
    ruling.citations.filter(pk__in=hers, retired=True).update(retired=False, start=None, end=None, cue_start=None)
    match_again(kept)
    add_citations(new)


def _take_review(reviews: dict[str, Review], read_key: str) -> Review | None:
    """The one that an entry was read from, though an older reader may have missed its venue or its type."""
    key = read_key if read_key in reviews else next((key for key in reviews if same_case(key, read_key)), read_key)
    return reviews.pop(key, None)


def _update_history(ruling: CaseLaw, keys: list[str], analysis: Analysis) -> None:
    reviews = {r.key: r for r in analysis.reviews if not rows.is_own_docket(r.key, ruling, keys)}
    for entry in CaseHistory.objects.filter(
        citation__citing=ruling, implied=False, presumed=False, from_publisher=False
    ).select_related("citation"):
        review = _take_review(reviews, entry.read_key or entry.citation.key)
        if entry.corrected:
            continue
        if review is None:
            Citation.objects.filter(pk=entry.citation_id).update(retired=True)
            continue
        fresh = rows.history_citation(ruling, review)
        Citation.objects.filter(pk=entry.citation_id).update(**{name: getattr(fresh, name) for name in READ_FIELDS})
        CaseHistory.objects.filter(pk=entry.pk).update(read_key=review.key, outcome=review.outcome.value)
        match_again([entry.citation_id])
    for review in reviews.values():
        citation = rows.history_citation(ruling, review)
        add_citations([citation])
        CaseHistory.objects.create(citation=citation, outcome=review.outcome.value, read_key=review.key)
