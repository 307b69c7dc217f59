"""Sums the citations of each key. A rebuild stores the sums, and a page adds what has arrived or changed since."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from operator import itemgetter
from typing import Any

from django.db.models import Case, F, Max, Q, QuerySet, TextField, Value, When
from django.db.models.functions import Substr

from citations.analysis import READER_VERSION
from citations.models import Citation, CitedKey, Recount, TallyMark
from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from citations.services.locking import library_lock
from citations.services.plain_rows import plain_rows
from citations.terms import POSITIVE, Form, Resolution
from halachot import cases, policy
from halachot.cases.spellings import Fit, shared_number
from halachot.cases.tally import CountedCitation, Naming, Tally
from halachot.policy.weighing import weigh
from halachot.services.cases.identity import CitedCase
from halachot.services.cases.name_index import index_names
from halachot.services.evidence.dossiers import RULING
from halachot.services.rebuilding.stamps import digest, thresholds
from halachot.terms import Effect

MOST_READ_AFRESH = 200  # citations of a key; one with more has its tally stored
KEYS_AT_ONCE = 500
SUMMED = ["citing", "name", "parties", "date", "name_words", "followers", "tally"]

_ANY_CASE = policy.Ruling(0, "")
_SHORT_FORM = Case(
    When(form=Form.SHORT, then=Substr("passage", F("start") - F("passage_start") + 1, F("end") - F("start"))),
    default=Value(""),
    output_field=TextField(),
)
_COLUMNS: tuple[Any, ...] = (
    *("key", "pk", "passage_start", "treatment", "voice", "compare", "parties", "cited_date", _SHORT_FORM),
    *(f"citing__{name}" for name in RULING),
)


def refresh_tallies(full: bool = False) -> set[str]:
    """Returns the keys of the citations that had arrived or changed, with an empty one for any that has no key.

    Each group of keys is a transaction. The mark moves last, so a run that is killed leaves its work due.
    """
    mark = None if full else _mark()
    since, last = mark or 0, Citation.objects.aggregate(last=Max("pk"))["last"] or 0
    if since == last and not Recount.objects.exists():
        return set()
    with library_lock():
        last = Citation.objects.aggregate(last=Max("pk"))["last"] or 0
        keys = set(Citation.objects.filter(pk__gt=since).values_list("key", flat=True))
        keys.update(Recount.objects.values_list("key", flat=True))
        if mark is None:
            keys.update(CitedKey.objects.values_list("key", flat=True))
        # From here on, a change to any of these citations asks for a recount.
        TallyMark.objects.update_or_create(pk=1, defaults={"last_seen": last})
    for some in chunked(sorted(keys - {""}), KEYS_AT_ONCE):
        with library_lock():
            _save(some, mark, last)
    TallyMark.objects.update(stamp=_stamp(), last_summed=last)
    return keys


def tally_of(case: CitedCase) -> Tally:
    """As the library now stands, whenever the last rebuild was."""
    mark = _mark()
    tallies = _tallies(case.keys, mark)
    arrived = Citation.objects.filter(base_key__in=case.base_keys, pk__gt=mark or 0).values_list("key", "parties")
    changed = Recount.objects.filter(base_key__in=case.base_keys).values_list("key", Value(""))
    spellings = {key for key, parties in (*arrived, *changed) if case.fit(key, parties) is Fit.SAME}
    if new_spellings := spellings - tallies.keys():
        tallies |= _tallies(sorted(new_spellings), mark)
    largest, *others = sorted(tallies.values(), key=lambda tally: len(tally.uses), reverse=True)
    for other in others:
        largest.absorb(other)
    return largest


def _stamp() -> str:
    return digest(cases.VERSION, READER_VERSION, policy.VERSION, thresholds().min_cites, thresholds().count_own)


def _mark() -> int | None:
    """The last citation that the stored sums hold; None when they cannot be used."""
    return TallyMark.objects.filter(stamp=_stamp()).values_list("last_summed", flat=True).first()


def _save(keys: list[str], mark: int | None, last: int) -> None:
    tallies = _tallies(keys, mark, up_to=last)
    records = [_record(key, tally) for key, tally in tallies.items() if tally.uses]
    CitedKey.objects.bulk_create(records, update_conflicts=True, update_fields=SUMMED, unique_fields=["key"])
    index_names(records)
    CitedKey.objects.filter(key__in=[key for key, tally in tallies.items() if not tally.uses]).delete()
    Recount.objects.filter(key__in=keys).delete()


def _record(key: str, tally: Tally) -> CitedKey:
    return CitedKey(
        key=key,
        number=shared_number(key),
        citing=tally.citing,
        name=tally.name[:120],
        parties=tally.parties,
        date=tally.date,
        name_words=tally.name_words,
        followers="\n".join(sorted(tally.followers)[: thresholds().min_cites + 1]),  # one may be its own litigation
        tally=tally.stored() if len(tally.uses) > MOST_READ_AFRESH else None,
    )


def _tallies(keys: list[str], mark: int | None, up_to: int | None = None) -> dict[str, Tally]:
    """`up_to` is the last citation that a rebuild sums. It sorts into rules only what it will store."""
    records = CitedKey.objects.filter(key__in=[] if mark is None else keys, tally__isnull=False)
    stored = {key: Tally(tally) for key, tally in records.values_list("key", "tally")}
    tallies = {key: stored.get(key) or Tally() for key in keys}
    # Naming every resolution lets the database use the index of the missing rulings.
    unsummed = [Q(resolution__in=list(Resolution), key__in=[key for key in keys if key not in stored])]
    if stored:
        changed = _forget_changed(stored)
        unsummed.append(Q(pk__in=_ids(stored, Citation.objects.filter(pk__gt=mark))))
        unsummed.append(Q(pk__in=_ids(stored, Citation.objects.filter(citing__in=changed))))
    citations = Citation.objects.in_text() if up_to is None else Citation.objects.in_text().filter(pk__lte=up_to)
    rows = sorted(
        (row for some in unsummed for row in plain_rows(citations.filter(some).values_list(*_COLUMNS))),
        key=itemgetter(1),
    )
    following, in_force = {}, thresholds()
    for key, pk, *read in rows:
        if pk not in tallies[key].uses:
            use, naming = _read(in_force, pk, *read)
            tallies[key].add(use, naming)
            if use.follower:
                following[pk] = tallies[key]
    is_page = up_to is None
    _sort_into_rules({pk: tally for pk, tally in following.items() if is_page or len(tally.uses) > MOST_READ_AFRESH})
    return tallies


def _ids(keys: Collection[str], citations: QuerySet[Citation]) -> QuerySet[Citation, Any]:
    return citations.filter(key__in=keys).values("pk")


def _forget_changed(stored: dict[str, Tally]) -> QuerySet[Recount, Any]:
    recounts = Recount.objects.filter(key__in=stored)
    changed = defaultdict(set)
    for key, citing_id in recounts.values_list("key", "citing_id"):
        changed[key].add(citing_id)
    for key, ruling_ids in changed.items():
        stored[key].forget(ruling_ids)
    return recounts.values("citing_id")


def _read(
    in_force: policy.Thresholds, pk: int, passage: int | None, treatment: str, voice: str, compare: bool, *rest: Any
) -> tuple[CountedCitation, Naming]:
    naming, source = Naming(*rest[:3]), policy.Ruling(*rest[3:])
    evidence = policy.LinkEvidence(source, treatment, voice=voice, compare=compare)
    follows = treatment in POSITIVE and weigh(evidence, _ANY_CASE, in_force).effect == Effect.COUNTS
    day = source.date.toordinal() if source.date else 0
    return CountedCitation(
        pk, source.id, day, -pk if passage is None else passage, source.litigation if follows else ""
    ), naming


def _sort_into_rules(tallies: dict[int, Tally]) -> None:
    for pk, proposition in propositions(tallies).items():
        tallies[pk].cited_for(pk, proposition)


def propositions(citation_ids: Iterable[int]) -> dict[int, str]:
    found: dict[int, str] = {}
    for ids in chunked(sorted(citation_ids), IN_LIST):
        found |= Citation.objects.filter(pk__in=ids).order_by("pk").values_list("pk", "proposition")
    return found
