"""Reads again the halachot whose wording or ruling has changed, and leaves them to be placed."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from citations.models import Citation
from citations.parallel import chunked, ordered_map
from citations.parsing import split_key
from citations.services.locking import library_lock
from citations.terms import NEGATIVE, Voice
from halachot import families, matching
from halachot.families import footings
from halachot.families.founding import Rank
from halachot.families.rule import number_for
from halachot.families.traits import RuleInPlace, Traits, read_traits
from halachot.models import Assessment, Footing, Halacha, Placement
from halachot.models.family import KEY_COLUMNS
from halachot.services.families import placing
from halachot.services.rebuilding.stamps import digest

BATCH = 1000
READ_FROM = (
    *("pk", "rule_statement", "quote_start", "quote_end", "repeats_key", "repeats__ruling", "ruling"),
    *("ruling__key", "ruling__date", "ruling__removed", "ruling__fingerprint", "ruling__reader_version"),
)
TIE_BREAK_BYTES = 5
UNDATED = date.max.toordinal() << 8 * TIE_BREAK_BYTES  # the lowest seniority of a ruling with no date
WRITTEN = [field.name for field in Placement._meta.concrete_fields if not field.primary_key]


def read_changed(halacha_ids: Iterable[int], processes: int = 1) -> int:
    """Returns how many of these had changed."""
    handed_out: deque[list[Any]] = deque()

    def jobs() -> Iterator[list[RuleInPlace]]:
        for ids in chunked(sorted(halacha_ids), BATCH):
            if rows := changed_among(ids):
                handed_out.append(rows)
                yield _in_place(rows)

    count = 0
    for traits in ordered_map(read_traits, jobs(), processes):
        with library_lock():
            _save(handed_out.popleft(), traits)
        count += len(traits)
    return count


def changed_among(ids: list[int]) -> list[Any]:
    stamps = dict(Placement.objects.filter(pk__in=ids).values_list("pk", "stamp"))
    rows = Halacha.objects.filter(pk__in=ids).values_list(*READ_FROM, named=True)
    return [row for row in rows if stamps.get(row.pk) != _stamp(row)]


def _stamp(row: Any) -> str:
    return digest(families.VERSION, matching.VERSION, tuple(row))


def _in_place(rows: list[Any]) -> list[RuleInPlace]:
    """Each rule, with the cases that its ruling cites as authority around its quote."""
    cited = Citation.objects.in_text().filter(citing__in={row.ruling for row in rows}, voice=Voice.COURT, compare=False)
    cited = cited.exclude(treatment__in=NEGATIVE).exclude(base_key="").exclude(start=None).order_by("start", "pk")
    by_ruling = defaultdict(list)
    for citation in cited.values_list("pk", "citing", "start", "key", "base_key", "target", "proposition", named=True):
        by_ruling[citation.citing].append(citation)
    return [
        RuleInPlace(
            row.pk, row.rule_statement, split_key(row.ruling__key)[0], list(_nearby(row, by_ruling[row.ruling]))
        )
        for row in rows
    ]


def _nearby(row: Any, citations: list[Any]) -> Iterator[footings.Nearby]:
    for citation in citations:
        is_named = citation.key == row.repeats_key or citation.target == (row.repeats__ruling or 0)
        is_near = row.quote_start is None or (
            row.quote_start - footings.BEFORE <= citation.start <= row.quote_end + footings.AFTER
        )
        if is_named or is_near:
            yield footings.Nearby(citation.pk, citation.base_key, citation.proposition, is_named)


def _save(rows: list[Any], traits: dict[int, Traits]) -> None:
    former = Placement.objects.filter(pk__in=traits, founds=True)
    placing.unplace_juniors({Rank(one.seniority, one.pk): placing.keys_of(one) for one in former})
    placements = [_placement(row, traits[row.pk]) for row in rows]
    Placement.objects.bulk_create(placements, update_conflicts=True, update_fields=WRITTEN, unique_fields=["halacha"])
    Footing.objects.filter(halacha__in=traits).delete()
    cited = [(pk, citation, key) for pk, read in traits.items() for citation, key in read.footings]
    stored = set(Citation.objects.filter(pk__in=[citation for _, citation, _ in cited]).values_list("pk", flat=True))
    Footing.objects.bulk_create(Footing(halacha_id=h, citation_id=c, key=key) for h, c, key in cited if c in stored)
    Assessment.objects.filter(pk__in=traits, arranged=True).update(arranged=False)


def _placement(row: Any, traits: Traits) -> Placement:
    """A halacha whose ruling was withdrawn has no keys, so it meets no other."""
    day = (row.ruling__date or date.max).toordinal()
    tie_break = number_for(row.ruling__key + row.rule_statement, TIE_BREAK_BYTES)  # an id would follow arrival
    return Placement(
        halacha_id=row.pk,
        stamp=_stamp(row),
        terms="\n".join(traits.terms),
        cases="\n".join([split_key(row.ruling__key)[0], *(key for _, key in traits.footings)]),
        seniority=(day << 8 * TIE_BREAK_BYTES) + tie_break,
        founder=row.pk,
        **({} if row.ruling__removed else dict(zip(KEY_COLUMNS, traits.keys, strict=True))),
    )
