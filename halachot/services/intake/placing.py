"""Which of a docket's decisions an imported halacha belongs to. Its quote settles what its citation leaves open."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from django.db.models import Exists, OuterRef, QuerySet

from citations.errors import InputError
from citations.mentions import Mention
from citations.models import CaseLaw, Docket
from citations.parsing import split_key
from citations.resolution import resolve
from citations.services.graph.resolving import stored_under
from citations.services.graph.staleness import mark_stale
from citations.services.intake.importing import parse_case
from citations.services.locking import library_lock
from citations.services.rulings.duplicates import surviving
from citations.services.rulings.naming import UNCLEAR
from citations.services.rulings.placeholders import create_placeholder, drop_placeholder, stands_for
from citations.terms import Resolution
from halachot.matching import locate_quote
from halachot.models import Halacha, RebuildRun, ReviewEvent
from halachot.services.audit.actors import POLICY
from halachot.services.audit.events import event_for


class Homes:
    """The stored rulings under some keys, read once. Use it under the library lock."""

    def __init__(self, keys: Iterable[str]) -> None:
        keys = set(keys)
        self.stored = stored_under(split_key(key)[0] for key in keys)
        # Where the halachot of a mistyped docket went, so that the same rows do not bring it back.
        mistyped = CaseLaw.with_removed.filter(key__in=keys, fingerprint="").exclude(merged_into=None)
        self.corrected = {one.key: surviving(one).pk for one in mistyped}
        ids = [ruling.id for rulings in self.stored.values() for ruling in rulings]
        self.rulings = CaseLaw.objects.select_related("body").in_bulk([*ids, *self.corrected.values()])

    def in_docket(self, cited: Mention) -> list[CaseLaw]:
        stored = self._resolve(replace(cited, cited_date=None, parties="", venue=""))[1]
        corrected = self.rulings.get(self.corrected.get(cited.key, 0))
        return stored or ([corrected] if corrected else [])

    def choose(self, cited: Mention, quote: str) -> CaseLaw:
        resolution, named = self._resolve(cited)
        docket = self.in_docket(cited)
        if resolution == Resolution.RESOLVED and (len(docket) == 1 or cited.cited_date == named[0].date is not None):
            return named[0]
        holders = _holding(named, quote) or _holding(docket, quote)
        waiting = [ruling for ruling in named if ruling.is_placeholder and ruling.date == cited.cited_date]
        if len(holders) == 1:
            return holders[0]
        if resolution == Resolution.RESOLVED or (len(waiting) == 1 and not holders):
            return (waiting or named)[0]
        if resolution in (Resolution.MISSING, Resolution.OTHER_DATE):
            return self._place(cited)
        choices = "; ".join(ruling.full_citation for ruling in holders or named)
        raise InputError(UNCLEAR, case=named[0].docket, rulings=choices)

    def _resolve(self, cited: Mention) -> tuple[Resolution, list[CaseLaw]]:
        resolution, ids = resolve(cited, self.stored[split_key(cited.key)[0]])
        return resolution, [self.rulings[pk] for pk in ids]

    def _place(self, cited: Mention) -> CaseLaw:
        ruling = create_placeholder(cited)
        self.rulings[ruling.pk] = ruling
        self.stored |= stored_under([split_key(cited.key)[0]])
        return ruling


def strays() -> QuerySet[Halacha]:
    """Halachot whose quote is not in their ruling, when its docket has changed and holds another decision."""
    own = Docket.objects.filter(ruling=OuterRef(OuterRef("ruling"))).values("base_key")
    siblings = (
        Docket.objects.filter(base_key__in=own).exclude(ruling=OuterRef("ruling")).exclude(ruling__fingerprint="")
    )
    stale = CaseLaw.objects.filter(needs_rebuild=True).values("pk")
    return Halacha.objects.filter(Exists(siblings), ruling__in=stale, quote_start=None).exclude(imported_case="")


def rehome_strays(run: RebuildRun | None) -> set[int]:
    """Moves each to where it would have gone had the rulings come first. Returns the rulings that gained one."""
    gained = set()
    for pk in list(strays().values_list("pk", flat=True)):
        with suppress(InputError), library_lock():
            halacha = Halacha.objects.select_related("ruling").get(pk=pk)
            old, new = halacha.ruling, _better_home(halacha)
            if new is None:
                continue
            Halacha.objects.filter(pk=pk).update(ruling=new)
            reason = f"{old.full_citation} → {new.full_citation}"
            status = halacha.review_status
            event_for(halacha, ReviewEvent.Action.MOVE, status, actor_name=POLICY, reason=reason, run=run).save()
            mark_stale([old.pk, new.pk])
            gained.add(new.pk)
            if old.is_placeholder and not old.halachot.exists():
                drop_placeholder(old)
    return gained


def _better_home(halacha: Halacha) -> CaseLaw | None:
    cited, old = parse_case(halacha.imported_case), halacha.ruling
    if not old.dockets.filter(base_key=split_key(cited.key)[0]).exists():  # Its docket was corrected since.
        cited = replace(cited, key=old.key, cited_date=old.date)
    is_dated = old.date is not None and cited.cited_date == old.date and not old.is_placeholder
    if is_dated or _holding([old], halacha.supporting_quote):
        return None
    others = [r for r in Homes([cited.key]).in_docket(cited) if r.pk != old.pk and not r.is_placeholder]
    better = _holding(others, halacha.supporting_quote)
    if not better and old.is_placeholder:
        better = [r for r in others if stands_for(old, r, list(r.dockets.values_list("key", flat=True)))]
    return better[0] if len(better) == 1 else None


def _holding(rulings: list[CaseLaw], quote: str) -> list[CaseLaw]:
    return [ruling for ruling in rulings if quote and ruling.text and locate_quote(ruling.text, quote)]
