"""Brings the families up to date: around a rebuild, and after each of the chair's actions. Call under no lock."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from django.db.models import Q

from citations.parallel import chunked
from citations.parsing import split_key
from citations.services.graph.staleness import IN_LIST
from citations.services.locking import rulings_lock
from halachot.models import Assessment, Halacha, RebuildRun
from halachot.services.evidence import dossiers, linking
from halachot.services.evidence.settling import settle
from halachot.services.families import falls
from halachot.services.families.arranging import arrange, unarranged
from halachot.services.families.doubt_alerts import raise_doubts
from halachot.services.families.placing import place_waiting, waiting
from halachot.services.families.reading import read_changed
from halachot.services.rebuilding.groups import matched_groups

FEW = 200  # halachot that an action of hers may wait for; more are a rebuild's work

_postponed: ContextVar[set[int] | None] = ContextVar("postponed", default=None)


class Fallen(NamedTuple):
    rulings: set[int]  # whose halachot gained or lost a fall
    alerts: int


class _ChangedOrigins:
    """The cases whose unread discussions a rebuild weighs again. When much has changed, that is all of them: `None`."""

    def __init__(self, is_every: bool = False) -> None:
        self.keys: set[str] | None = None if is_every else set()

    def add_cases(self, keys: Iterable[str]) -> None:
        if self.keys is not None:
            self.keys.update(keys)
            self.keys = self.keys if len(self.keys) <= IN_LIST else None

    def add_rulings(self, ruling_ids: Collection[int]) -> None:
        if len(ruling_ids) > IN_LIST:
            self.keys = None
        elif self.keys is not None:
            self.add_cases(falls.origins_near(ruling_ids))

    def add_families_of(self, halacha_ids: Collection[int]) -> None:
        """One member's arrival or leaving may give all the others another origin."""
        if len(halacha_ids) > IN_LIST:
            self.keys = None
        elif halacha_ids and self.keys is not None:
            families = Assessment.objects.filter(pk__in=halacha_ids).values("family")
            members = Assessment.objects.filter(Q(pk__in=halacha_ids) | Q(family__in=families))
            self.add_rulings(set(members.values_list("halacha__ruling", flat=True)))


def is_due() -> bool:
    return unarranged().exists() or bool(falls.unweighed_origins()) or falls.have_changed()


def before_settling(
    ruling_ids: Collection[int], run: RebuildRun | None, processes: int, cited: Collection[str]
) -> Fallen:
    """Finds the falls first, so that no restatement of a fallen rule is approved.

    `cited` are the keys of the citations that have arrived or changed since the last rebuild.
    """
    ids = set(unarranged().values_list("pk", flat=True))
    for chunk in chunked(ruling_ids, IN_LIST):
        ids.update(Halacha.objects.filter(ruling__in=chunk).values_list("pk", flat=True))
    origins = _ChangedOrigins(is_every=run is None or _follows_a_broken_run(run))
    origins.add_cases(split_key(key)[0] for key in cited if key)
    origins.add_families_of(ids)
    read_changed(ids, processes)
    place_waiting()
    moved = {*ids, *unarranged().values_list("pk", flat=True)}
    origins.add_families_of(moved)
    arrange(moved)
    origins.add_families_of(moved)
    unweighed = falls.unweighed_origins()
    origins.add_rulings({*ruling_ids, *unweighed})
    alerts = _assess(unweighed, run, processes)
    rulings = falls.update_falls(origins.keys)
    if rulings and (unweighed := falls.unweighed_doubts()):
        origins.add_rulings(unweighed)
        alerts += _assess(unweighed, run, processes)
        rulings |= falls.update_falls(origins.keys)
    is_quiet = not (ids or cited or origins.keys is None)
    alerts += _assess(rulings, run, processes)
    return Fallen(rulings, alerts + (raise_doubts(run) if rulings or not is_quiet else 0))


def after_settling(ruling_ids: Collection[int], run: RebuildRun) -> int:
    """Returns how many alerts it raised."""
    if not unarranged().exists():
        return 0
    origins = _ChangedOrigins()
    origins.add_rulings({*ruling_ids, *unarranged().values_list("halacha__ruling", flat=True)})
    rulings = falls.update_falls(origins.keys)
    alerts = _assess(rulings, run) + (raise_doubts(run) if rulings else 0)
    read_changed(unarranged().values_list("pk", flat=True))
    _regroup()
    return alerts


def after_action(ruling_ids: Collection[int], corrects_evidence: bool = False, cases: Collection[str] = ()) -> None:
    """What a decision, a rewording, a correction or a tie on these rulings' halachot means for their families.

    `cases` are those whose citations she corrected, stored or not.
    """
    if (postponed := _postponed.get()) is not None and not corrects_evidence:
        postponed.update(ruling_ids)
        return
    touched = unarranged().filter(halacha__placement__isnull=False)
    if not corrects_evidence or unarranged()[FEW:].exists():
        touched = touched.filter(halacha__ruling__in=ruling_ids)
    family_of = dict(touched.values_list("pk", "family"))
    was_reread = bool(read_changed(family_of))
    if was_reread and not waiting()[FEW:].exists():
        place_waiting()
    if was_reread or any(family_of.values()):
        arrange(family_of)
    if was_reread or corrects_evidence:
        if fallen := falls.update_falls({*cases, *falls.origins_near(ruling_ids)}):
            _assess(fallen, None)
            raise_doubts(None)
        arrange(unarranged().exclude(family=None).values_list("pk", flat=True)[:FEW])


@contextmanager
def once_for_all() -> Iterator[None]:
    """For an action on many halachot, so that a large family is arranged once and not after each."""
    ruling_ids: set[int] = set()
    token = _postponed.set(ruling_ids)
    try:
        yield
    finally:
        _postponed.reset(token)
    for chunk in chunked(ruling_ids, IN_LIST):
        after_action(chunk)


def _follows_a_broken_run(run: RebuildRun) -> bool:
    """A run that was killed may have taken the news, and not acted on it."""
    return RebuildRun.objects.filter(pk__lt=run.pk).order_by("-pk").values_list("ended_at", flat=True).first() is None


def _regroup() -> None:
    place_waiting()
    arrange(unarranged().values_list("pk", flat=True))


def _assess(ruling_ids: set[int], run: RebuildRun | None, processes: int = 1) -> int:
    alerts = 0
    for ids, matched in matched_groups(sorted(ruling_ids), False, processes):
        with rulings_lock(ids):
            linking.relink(ids, matched)
            alerts += settle(dossiers.load(Halacha.objects.filter(ruling__in=ids)), act=False, run=run).alerts
    return alerts
