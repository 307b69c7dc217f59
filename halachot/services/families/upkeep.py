"""Brings the families up to date: around a rebuild, and after each of the chair's actions. Call under no lock."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from citations.services.locking import rulings_lock
from halachot.models import Halacha, RebuildRun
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


def is_due() -> bool:
    return unarranged().exists() or bool(falls.unweighed_origins()) or falls.have_changed()


def before_settling(ruling_ids: Collection[int], run: RebuildRun | None, processes: int, has_news: bool) -> Fallen:
    """Finds the falls first, so that no restatement of a fallen rule is approved.

    `has_news` says that a citation has arrived or changed since the last rebuild.
    """
    ids = set(unarranged().values_list("pk", flat=True))
    for chunk in chunked(ruling_ids, IN_LIST):
        ids.update(Halacha.objects.filter(ruling__in=chunk).values_list("pk", flat=True))
    read_changed(ids, processes)
    _regroup()
    alerts = _assess(falls.unweighed_origins(), run, processes)
    is_quiet = run is not None and not (ids or has_news or _follows_a_broken_run(run))
    rulings = falls.update_falls(() if is_quiet else None)
    if rulings and (unweighed := falls.unweighed_doubts()):
        alerts += _assess(unweighed, run, processes)
        rulings |= falls.update_falls(None)
    alerts += _assess(rulings, run, processes)
    return Fallen(rulings, alerts + (raise_doubts(run) if rulings or not is_quiet else 0))


def after_settling(run: RebuildRun) -> int:
    """Returns how many alerts it raised."""
    if not unarranged().exists():
        return 0
    rulings = falls.update_falls(None)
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
