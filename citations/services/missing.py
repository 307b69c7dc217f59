"""The rulings that the library cites or needs, and lacks. Nothing is counted until the list is read."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from django.contrib.auth.models import User
from django.db.models import Count, Q, QuerySet

from citations.errors import InputError, gettext_noop
from citations.models import CaseLaw, Citation, Docket, MissingRuling
from citations.parallel import chunked
from citations.parsing import CourtCitation, classify, format_key, split_key
from citations.parsing.keys import KEY
from citations.permissions import MAINTAIN, require
from citations.resolution import resolve
from citations.services.importing import parse_case
from citations.services.resolving import stored_under
from citations.services.staleness import IN_LIST
from citations.terms import Resolution

LACKING = (Resolution.MISSING.value, Resolution.OTHER_DATE.value)
LONGEST_CITATION = 2000


@dataclass(slots=True)
class Row:
    key: str
    citing: int  # rulings
    halachot: int  # that wait for its text
    note: MissingRuling | None
    parties: str = ""
    dates: list[date] = field(default_factory=list)  # of the decisions wanted, where they are given
    stored: list[CaseLaw] = field(default_factory=list)  # the docket's other decisions

    @property
    def docket(self) -> str:
        return format_key(self.key)

    @property
    def court(self) -> CourtCitation:
        return classify(self.key)


def add_missing(citation: str, actor: User) -> MissingRuling:
    """Puts a ruling on the list, or back on it. One that the library holds is refused."""
    require(actor, MAINTAIN)
    cited = parse_case(citation[:LONGEST_CITATION].replace("\0", " "))
    details = {"cited_date": cited.cited_date, "parties": cited.parties}
    if not _still_lacking([MissingRuling(key=cited.key, **details)]):
        raise InputError(gettext_noop("%(case)s is already in the library."), case=format_key(cited.key))
    values = {name: value for name, value in details.items() if value}
    values |= {"added_by": actor.get_username(), "unobtainable_by": ""}
    return MissingRuling.objects.update_or_create(key=cited.key, defaults=values)[0]


def mark_unobtainable(key: str, actor: User, unobtainable: bool = True) -> None:
    require(actor, MAINTAIN)
    if not KEY.fullmatch(key):
        raise InputError(gettext_noop("This is not a row of the list. Reload the page."))
    MissingRuling.objects.update_or_create(
        key=key, defaults={"unobtainable_by": actor.get_username() if unobtainable else ""}
    )


def worklist(start: int, stop: int, *, unobtainable: bool = False, fits: Callable[[str], bool] = bool) -> list[Row]:
    """These places of the ranking, among the keys that fit."""
    notes = {note.key: note for note in MissingRuling.objects.all()}
    citing, halachot = _count_citing(), _count_halachot()
    asked = {note.key for note in _still_lacking([note for note in notes.values() if note.added_by])}
    given_up = {key for key, note in notes.items() if note.unobtainable_by}
    need = Counter(citing)
    need.update(halachot)
    need.update(asked)  # a person's request weighs as one citing ruling
    ranked = sorted(sorted(need), key=need.__getitem__, reverse=True)
    keys = islice((key for key in ranked if (key in given_up) == unobtainable and fits(key)), start, stop)
    rows = [Row(key, citing.get(key, 0), halachot.get(key, 0), notes.get(key)) for key in keys]
    _describe({row.key: row for row in rows})
    return rows


def _placeholders() -> QuerySet[CaseLaw]:
    return CaseLaw.objects.filter(fingerprint="")


def _wanting() -> tuple[QuerySet[Citation], QuerySet[Citation]]:
    """Citations of dockets that are not stored, which one index counts, and those of stored ones that lack a text."""
    textless = Q(resolution=Resolution.OTHER_DATE.value) | Q(target__in=_placeholders())
    return Citation.objects.filter(resolution=Resolution.MISSING.value), Citation.objects.filter(textless)


def _count_citing() -> dict[str, int]:
    counts: dict[str, int] = {}
    for citations in _wanting():
        counts.update(citations.values_list("key").annotate(Count("citing", distinct=True)))
    return counts


def _count_halachot() -> dict[str, int]:
    waiting = _placeholders().exclude(halachot=None)
    return dict(waiting.values_list("key").annotate(Count("halachot")))


def _still_lacking(notes: list[MissingRuling]) -> list[MissingRuling]:
    stored = stored_under(split_key(note.key)[0] for note in notes)
    ids = {ruling.id for rulings in stored.values() for ruling in rulings}
    textless = {
        pk
        for chunk in chunked(ids, IN_LIST)
        for pk in _placeholders().filter(pk__in=chunk).values_list("pk", flat=True)
    }

    def is_lacking(note: MissingRuling) -> bool:
        held = [r for r in stored[split_key(note.key)[0]] if r.id not in textless and not r.is_draft]
        return resolve(Citation(key=note.key, cited_date=note.cited_date), held)[0] in LACKING

    return list(filter(is_lacking, notes))


def _describe(rows: dict[str, Row]) -> None:
    """Adds what helps a person to find each ruling."""
    given = [(row.key, row.note.parties, row.note.cited_date, 1) for row in rows.values() if row.note]
    for docket in Docket.objects.filter(key__in=rows).select_related("ruling").order_by("ruling__date"):
        if docket.ruling.is_placeholder:
            given.append((docket.key, docket.ruling.parties, docket.ruling.date, 1))
        else:
            rows[docket.key].stored.append(docket.ruling)
    for citations in _wanting():
        cited = citations.filter(key__in=rows).values_list("key", "parties", "cited_date")
        given += cited.annotate(Count("pk")).order_by("key", "parties", "cited_date")
    parties: dict[str, Counter[str]] = {key: Counter() for key in rows}
    dates: dict[str, Counter[date]] = {key: Counter() for key in rows}
    for key, names, day, times in given:
        parties[key].update({names: times} if names else {})
        dates[key].update({day: times} if day else {})
    for key, row in rows.items():
        row.parties = max(parties[key], key=parties[key].__getitem__, default="")
        row.dates = sorted({day for day, _ in dates[key].most_common(3)} - {ruling.date for ruling in row.stored})
