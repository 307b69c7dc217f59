"""Where a halacha stands in the queue: its subject, its worth, and the doubt that it shares with others."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db.models import Count, F, Q

from citations.models import CaseLaw, Citation
from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from citations.services.plain_rows import plain_rows
from citations.subjects import WEIGHTS, Shown, read_subject
from halachot import worth
from halachot.models import Assessment, Halacha
from halachot.policy import Result
from halachot.services.rebuilding.stamps import thresholds
from halachot.terms import Effect, Fold, Hold


class Citers(NamedTuple):
    """Of a ruling, whichever of its rules they cite."""

    rulings: int = 0
    own: int = 0


class _Weighed(NamedTuple):
    """Columns of an assessment."""

    pk: int
    family: int | None
    fold: str
    own_citing: int
    cited: int
    family_worth: int


def citers_of(ruling_ids: Collection[int]) -> defaultdict[int, Citers]:
    """One index answers it, and no citation is read."""
    citations = Citation.objects.filter(target__in=ruling_ids).values_list("target")
    own = Count("citing", distinct=True, filter=Q(citing__in=CaseLaw.with_removed.filter(is_own=True)))
    counts = citations.annotate(rulings=Count("citing", distinct=True), own=own)
    return defaultdict(Citers, {ruling_id: Citers(*counted) for ruling_id, *counted in counts})


def shown_subject(halacha: Halacha) -> Shown:
    """The chair's word, or else the rule's. Empty when only its ruling's area is left to go by."""
    if halacha.corrected_subject:
        return Shown(halacha.corrected_subject, WEIGHTS["decisive"])
    rule, quote = halacha.rule_statement, halacha.supporting_quote
    return read_subject(quote if rule in quote else f"{rule}; {quote}", halacha.ruling.area)


def place_of(halacha: Halacha, result: Result, citers: Citers, is_unreviewed: bool) -> dict[str, Any]:
    """Columns of its assessment. `need` is without its family's worth."""
    citing = {weight.evidence.source.id: weight.evidence.source for weight in result.weights}
    own_citing, shown = sum(source.is_own for source in citing.values()), shown_subject(halacha)
    its_worth = worth.Worth(
        is_demoted=halacha.hold == Hold.DEMOTED,
        own_citing=own_citing,
        own_cite_ruling=bool(citers.own),
        citing=len(citing),
        has_against=any(fall.effect != Effect.UNREAD for fall in result.falls)
        or any(weight.against for weight in result.weights),
        sources=min(result.sources, thresholds().min_cites),
        is_sound=halacha.quote_found and not halacha.quote_fault,
        is_clear=worth.is_clear(halacha.leading_words, shown.score),
        names_subject=shown.score >= WEIGHTS["terms"],
        has_authority=bool(halacha.repeats_key or halacha.repeats_id),
        subject_score=shown.score,
        citing_ruling=citers.rulings,
        binds=halacha.ruling.is_binding,
    )
    return {
        "subject": shown.subject or halacha.ruling.area,
        "cited": len(citing),
        "own_citing": own_citing,
        "need": int(its_worth),
        "held_by": _shared_doubt(result) if is_unreviewed and not halacha.hold else None,
    }


def _shared_doubt(result: Result) -> int | None:
    """The first of the doubtful citations that hold it. With anything certain against it, it is an item of its own."""
    against = [weight for weight in result.weights if weight.against]
    if any(one.effect == Effect.NEGATIVE for one in against) or any(fall.is_certain for fall in result.falls):
        return None
    own = (weight.evidence.citation_id for weight in against)
    return min((*own, *(fall.citation_id for fall in result.falls)), default=None)


def weigh_families(halacha_ids: Iterable[int]) -> None:
    """Gives each listed member the worth of the others. Call under the library's lock, with whole families."""
    families = defaultdict(list)
    for ids in chunked(halacha_ids, IN_LIST):
        for row in map(
            _Weighed._make, plain_rows(Assessment.objects.filter(pk__in=ids).values_list(*_Weighed._fields))
        ):
            families[row.family or -row.pk].append(row)
    for members in families.values():
        own_citing, cited = sum(row.own_citing for row in members), sum(row.cited for row in members)
        for row in members:
            others = own_citing - row.own_citing, cited - row.cited, len(members) - 1
            due = worth.of_family(*others) if row.fold == Fold.LISTED else 0
            if due != row.family_worth:
                Assessment.objects.filter(pk=row.pk).update(need=F("need") - F("family_worth") + due, family_worth=due)
