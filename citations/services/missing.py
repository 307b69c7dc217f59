"""The rulings that the library cites or needs, and lacks. Nothing is counted until the list is read."""

import heapq
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, islice
from operator import itemgetter
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, Value

from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.models import CaseHistory, CaseLaw, Citation, Docket, MissingRuling, ScopeEntry
from citations.parallel import chunked
from citations.parsing import CourtCitation, citation_dedup_key, classify, find_mentions, format_key, split_key, tier_of
from citations.parsing.keys import KEY
from citations.parsing.proceedings import proceeding_of
from citations.permissions import MAINTAIN, require
from citations.resolution import resolve
from citations.services.graph.resolving import stored_under
from citations.services.graph.staleness import IN_LIST
from citations.services.intake.importing import parse_case
from citations.services.search.sought_docket import as_committee_number
from citations.terms import Form, Resolution

LACKING = (Resolution.MISSING.value, Resolution.OTHER_DATE.value)
LONGEST_CITATION = 2000
LONGEST_PASTE = 20_000
FIRST_KEYS = 3000
SAMPLE = 50  # citations of a key that are read for its parties and dates


class _Ranked(NamedTuple):
    rank: tuple[int, int]  # by the scope, and then by the whole library; the lowest is the most needed
    key: str
    citing: int
    halachot: int
    in_scope: int


@dataclass(slots=True)
class MissingRow:
    key: str
    citing: int  # rulings
    halachot: int  # that wait for its text
    note: MissingRuling | None
    in_scope: int = 0  # own decisions and rulings that cite it on the scope's subjects, and halachot on them
    parties: str = ""
    dates: list[date] = field(default_factory=list)  # of the decisions wanted, where they are given
    stored: list[CaseLaw] = field(default_factory=list)  # the docket's other decisions

    @property
    def docket(self) -> str:
        return format_key(self.key)

    @property
    def court(self) -> CourtCitation:
        return classify(self.key)


def citations_in(pasted: str) -> list[Mention]:
    """Each ruling that the text cites, once."""
    if len(pasted) > LONGEST_PASTE:
        message = gettext_noop("The text is longer than the limit of %(limit)s characters.")
        raise InputError(message, limit=f"{LONGEST_PASTE:,}")
    text = pasted.replace("\0", " ")
    found: dict[tuple[str, date | None], Mention] = {}
    for mention in find_mentions(text):
        if mention.form is Form.FULL:
            found.setdefault((mention.key, mention.cited_date), mention)
    return list(found.values()) or [parse_case(text)]  # which also reads a key, and refuses anything else


def add_missing(citation: str | Mention, actor: User) -> MissingRuling:
    """Puts a ruling on the list, or back on it. One that the library holds is refused."""
    require(actor, MAINTAIN)
    cited = parse_case(citation) if isinstance(citation, str) else citation
    details = {"cited_date": cited.cited_date, "parties": cited.parties}
    if not _still_lacking([MissingRuling(key=cited.key, **details)]):
        raise InputError(gettext_noop("%(case)s is already in the library."), case=format_key(cited.key))
    values = {name: value for name, value in details.items() if value}
    values |= {"added_by": actor.get_username(), "unobtainable_by": ""}
    return MissingRuling.objects.update_or_create(key=cited.key, defaults=values)[0]


def mark_unobtainable(key: str, actor: User, unobtainable: bool = True) -> None:
    require(actor, MAINTAIN)
    if not (KEY.fullmatch(key) and key.isprintable()):
        raise InputError(gettext_noop("This is not a row of the list. Reload the page."))
    MissingRuling.objects.update_or_create(
        key=key, defaults={"unobtainable_by": actor.get_username() if unobtainable else ""}
    )


def worklist(start: int, stop: int, *, unobtainable: bool = False, tier: str = "", query: str = "") -> list[MissingRow]:
    """These places of the ranking. A query is a citation, or part of a docket's number or type."""
    notes = {note.key: note for note in MissingRuling.objects.all()}
    given_up = MissingRuling.objects.exclude(unobtainable_by="").values("key")
    chosen = Q(*_key_parts(query[:LONGEST_CITATION])) & (Q(key__in=given_up) if unobtainable else Q())
    asked = _still_lacking(list(MissingRuling.objects.filter(chosen).exclude(added_by="")))

    def is_shown(key: str) -> bool:
        is_given_up = key in notes and bool(notes[key].unobtainable_by)
        return is_given_up == unobtainable and (not tier or tier_of(key) == tier)

    ranked = _ranked(chosen, {note.key for note in asked})
    places = islice((place for place in ranked if is_shown(place.key)), start, stop)
    rows = {one.key: MissingRow(one.key, one.citing, one.halachot, notes.get(one.key), one.in_scope) for one in places}
    _describe(rows)
    return list(rows.values())


def _key_parts(query: str) -> list[Q]:
    docket = split_key(citation_dedup_key(query))[0].lstrip("|")
    words = re.findall(r"[\w-]+", re.sub("[\"״']", "", query).replace("/", "-"))
    parts = docket.split("|") if docket else [proceeding_of(word).designator or word for word in words]
    return [Q(key__contains=part) | as_committee_number(part, "key") for part in parts[:10]]


def _ranked(chosen: Q, asked: set[str]) -> Iterator[_Ranked]:
    """Most keys are only cited. One index counts those, and few of them leave the database."""
    subjects, citations = ScopeEntry.subjects(), Citation.objects.filter(chosen)
    absent = citations.filter(resolution=Resolution.MISSING.value)
    citing, halachot = _count_for_placeholders(chosen)
    in_scope, waiting_in_scope = _scope_of_placeholders(chosen, subjects)
    for some in (
        citations.filter(resolution=Resolution.OTHER_DATE.value),
        absent.filter(key__in=MissingRuling.objects.values("key")),
    ):
        for key, count, of_scope in _count_citing(some, subjects):
            citing[key], in_scope[key] = max(citing[key], count), max(in_scope[key], of_scope)
    # A person's request, and a halacha that waits for its ruling's text, each weigh as one citing ruling.
    need = citing + halachot + Counter(asked)
    in_scope += waiting_in_scope
    scope_need = in_scope + Counter(asked if subjects else ())
    few = sorted(
        _Ranked((-scope_need[key], -need[key]), key, citing[key], halachot[key], in_scope[key]) for key in need
    )
    most = _count_citing(absent, subjects).order_by(*(["-in_scope"] if subjects else []), "-count", "key")
    # The second query runs only if the first does not fill the page.
    counted = chain(most[:FIRST_KEYS], most[FIRST_KEYS:])
    rest = (_Ranked((-of_scope, -n), key, n, 0, of_scope) for key, n, of_scope in counted if key not in need)
    return heapq.merge(few, rest, key=itemgetter(0))


def _is_in_scope(subjects: list[str]) -> Q:
    """Of citations. A leading case on leave to appeal, cited in every planning ruling, is not thereby planning law."""
    return Q(subject__in=subjects) | Q(citing__in=CaseLaw.objects.filter(is_own=True))


def _count_citing(citations: QuerySet[Citation], subjects: list[str], by: str = "key") -> QuerySet[Any, Any]:
    """The citing rulings of each, and how many of them cite it within the scope."""
    in_scope = Count("citing", distinct=True, filter=_is_in_scope(subjects)) if subjects else Value(0)
    return citations.values_list(by).annotate(count=Count("citing", distinct=True), in_scope=in_scope)


def _placeholders() -> QuerySet[CaseLaw]:
    return CaseLaw.objects.filter(fingerprint="")


def _scope_of_placeholders(chosen: Q, subjects: list[str]) -> tuple[Counter[str], Counter[str]]:
    """As `_count_for_placeholders`, within the scope."""
    if not subjects:
        return Counter(), Counter()
    placeholders = _placeholders().filter(chosen)
    cited = Citation.objects.filter(_is_in_scope(subjects), target__in=placeholders)
    citing = Counter(dict(cited.values_list("target__key").annotate(Count("citing", distinct=True))))
    return citing, Counter(
        placeholders.filter(halachot__assessment__subject__in=subjects).values_list("key", flat=True)
    )


def _count_for_placeholders(chosen: Q) -> tuple[Counter[str], Counter[str]]:
    """The citing rulings and the halachot of those that are stored without a text."""
    cited = _count_citing(Citation.objects.filter(target=OuterRef("pk")), [], by="target").values("count")
    counts = _placeholders().filter(chosen).annotate(cited=Subquery(cited), waiting=Count("halachot"))
    citing, halachot = Counter[str](), Counter[str]()
    for key, rulings, waiting in counts.values_list("key", "cited", "waiting"):
        citing[key] += rulings or 0
        halachot[key] += waiting
    # A later appeal is needed by each ruling whose publisher notes it.
    noted = CaseHistory.objects.filter(
        from_publisher=True, citation__retired=False, citation__citing__in=_placeholders().filter(chosen)
    )
    citing.update(key for key, _earlier in noted.values_list("citation__citing__key", "earlier").distinct())
    return citing, halachot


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


def _describe(rows: dict[str, MissingRow]) -> None:
    """Adds what helps a person to find each ruling."""
    given = [(row.key, row.note.parties, row.note.cited_date) for row in rows.values() if row.note]
    for docket in Docket.objects.filter(key__in=rows).select_related("ruling").order_by("ruling__date"):
        if docket.ruling.is_placeholder:
            given.append((docket.key, docket.ruling.parties, docket.ruling.date))
        else:
            rows[docket.key].stored.append(docket.ruling)
    given += _cited_as(list(rows.values()))
    parties: dict[str, Counter[str]] = {key: Counter() for key in rows}
    dates: dict[str, Counter[date]] = {key: Counter() for key in rows}
    for key, names, day in given:
        parties[key].update([names] if names else [])
        dates[key].update([day] if day else [])
    for key, row in rows.items():
        row.parties = max(parties[key], key=parties[key].__getitem__, default="")
        row.dates = sorted({day for day, _ in dates[key].most_common(3)} - {ruling.date for ruling in row.stored})


def _cited_as(rows: list[MissingRow]) -> list[tuple[str, str, date | None]]:
    """One query, which reads a sample of each key: the first rows may be cited thousands of times."""
    samples = []
    for row in rows:
        wanting = LACKING if row.stored else (*LACKING, Resolution.RESOLVED.value)
        sample = Citation.objects.filter(resolution__in=wanting, key=row.key).values("pk")[:SAMPLE]
        samples.append(Citation.objects.filter(pk__in=sample).values_list("key", "parties", "cited_date"))
    return list(samples[0].union(*samples[1:], all=True)) if samples else []
