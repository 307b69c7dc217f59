"""Imports rows of halachot. A row never undoes a decision, and importing it again changes nothing."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from django.contrib.auth.models import User
from django.db import transaction

from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.parallel import chunked
from citations.permissions import DECIDE
from citations.services.graph.staleness import mark_stale
from citations.services.intake.importing import parse_case
from citations.services.locking import library_lock
from halachot.models import Halacha, ReviewEvent
from halachot.services.audit.events import event_for
from halachot.services.evidence.settling import reassess
from halachot.services.intake.placing import Homes
from halachot.services.intake.row_details import differing_details
from halachot.services.records.creation import create_halachot
from halachot.services.records.rewording import reword
from halachot.services.search.indexing import index_halachot
from halachot.tables import BadRow, Row, comparable
from halachot.terms import Status

GROUP_ROWS = 200


class RowResult(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    FAILED = "failed"


@dataclass(slots=True)
class RowReceipt:
    line: int
    result: RowResult
    error: InputError | None = None


def import_rows(
    rows: Iterable[Row | BadRow], actor_name: str, actor: User | None = None, dry_run: bool = False
) -> list[RowReceipt]:
    """The caller holds a batch open meanwhile. In the browser, pass `actor`: only the chair may import a status."""
    receipts: list[RowReceipt] = []
    rows = list(rows)
    earlier = _Earlier({row.external_id for row in rows if isinstance(row, Row) and not row.is_number})
    for chunk in chunked(rows, GROUP_ROWS):
        with library_lock():
            group = _Group([row for row in chunk if isinstance(row, Row)], earlier, actor_name, actor, dry_run)
            receipts += [group.receive(row) for row in chunk]
            group.save()
            if dry_run:  # A group at a time, so that it never keeps the chair waiting for long.
                transaction.set_rollback(True)
    return receipts


def _wording(source: Row | Halacha | ReviewEvent) -> tuple[str, str]:
    return comparable(source.rule_statement), comparable(source.supporting_quote)


def _check_repeat(row: Row, first: Row) -> None:
    """Two rows of one halacha must agree, or each import would apply the one and then the other."""
    columns = list(differing_details(row, first))
    if row.review_status not in ("", first.review_status or Status.PENDING):
        columns.append("review_status")
    if columns:
        message = gettext_noop("This halacha is also on line %(line)s, with other values in: %(columns)s.")
        raise InputError(message, line=first.line, columns=", ".join(columns))


def _is_open_to_imports(halacha: Halacha) -> bool:
    """Her findings, and her corrections of its links, were about the halacha as it stands."""
    is_untouched = halacha.review_status == Status.PENDING and not (halacha.edited or halacha.confirmed_by)
    findings = halacha.events.filter(action__in=ReviewEvent.FINDINGS, undone_by=None)
    return is_untouched and not (halacha.links.exclude(correction="").exists() or findings.exists())


class _Earlier:
    """The file's earlier rows, which a dry run has not stored."""

    def __init__(self, external_ids: set[str]) -> None:
        self.external_ids = external_ids  # of all its rows
        self.taken: dict[tuple[str, ...], Row] = {}
        self.by_halacha: dict[int, Row] = {}
        self.by_id: dict[str, Row] = {}

    def check_id(self, row: Row) -> None:
        first = self.by_id.setdefault(row.external_id, row) if row.external_id else row
        if _wording(first) != _wording(row):
            message = gettext_noop('The id "%(id)s" is also on line %(line)s, with another wording.')
            raise InputError(message, id=row.external_id, line=first.line)


class _Group:
    """The stored halachot that some rows may be, and the new ones that they bring."""

    def __init__(self, rows: list[Row], earlier: _Earlier, actor_name: str, actor: User | None, dry_run: bool) -> None:
        self.earlier, self.actor_name, self.actor, self.dry_run = earlier, actor_name, actor, dry_run
        self.new: list[Halacha] = []
        self.first_rows: list[Row] = []  # the row that brought each of the new
        self.cases: dict[str, Mention] = {}
        for row in rows:
            with suppress(InputError):  # `_take` reports it
                self.cases[row.case] = parse_case(row.case)
        self.homes = Homes(cited.key for cited in self.cases.values())
        halachot = Halacha.objects.select_related("ruling")
        self.by_id = {h.external_id: h for h in halachot.filter(external_id__in=[row.external_id for row in rows])}
        # Every wording that a halacha has ever had, so that an old file does not bring back what she edited.
        self.by_wording: dict[tuple[int, str, str], list[Halacha]] = defaultdict(list)
        stored = {h.pk: self.by_id.get(h.external_id, h) for h in halachot.filter(ruling__in=self.homes.rulings)}
        self.by_number = {str(pk): halacha for pk, halacha in stored.items() if not halacha.external_id}
        columns = ("halacha", "new_status", "rule_statement", "supporting_quote")
        events = ReviewEvent.objects.filter(halacha__in=stored).only(*columns)
        self.statuses_had = {(event.halacha_id, event.new_status) for event in events}
        for pk, rule, quote in sorted({(event.halacha_id, *_wording(event)) for event in events if event.halacha_id}):
            self.by_wording[stored[pk].ruling_id, rule, quote].append(stored[pk])

    def receive(self, row: Row | BadRow) -> RowReceipt:
        if isinstance(row, BadRow):
            return RowReceipt(row.line, RowResult.FAILED, row.error)
        identity = (row.external_id, row.case, *_wording(row))
        try:
            if first := self.earlier.taken.get(identity):
                _check_repeat(row, first)
                return RowReceipt(row.line, RowResult.UNCHANGED)
            result, halacha = self._take(row)
        except InputError as error:
            return RowReceipt(row.line, RowResult.FAILED, error)
        self.earlier.taken[identity] = row
        if result == RowResult.ADDED:
            self.first_rows.append(row)
            return RowReceipt(row.line, result)
        try:
            if self._apply_details(halacha, row):
                result = RowResult.UPDATED
            self._check_status(halacha, row)
        except InputError as error:
            return RowReceipt(row.line, result if result == RowResult.UPDATED else RowResult.FAILED, error)
        return RowReceipt(row.line, result)

    def save(self) -> None:
        create_halachot(self.new, self.actor_name, self.actor)
        if not self.dry_run:  # whose ids may be given again
            self.earlier.by_halacha |= {halacha.pk: row for halacha, row in zip(self.new, self.first_rows, strict=True)}

    def _take(self, row: Row) -> tuple[RowResult, Halacha]:
        """Finds or adds the row's halacha, and applies its wording."""
        cited = self.cases.get(row.case) or parse_case(row.case)
        wording = _wording(row)
        alike = [halacha for ruling in self._rulings_of(cited) for halacha in self.by_wording[ruling, *wording]]
        alike.sort(key=lambda halacha: len(differing_details(row, halacha)))
        if same := [halacha for halacha in alike if not row.external_id or _is_exported_as(halacha, row.external_id)]:
            return RowResult.UNCHANGED, same[0]
        if row.is_number:
            numbered = self.by_number.get(row.external_id)
            if numbered and numbered.ruling in self.homes.in_docket(cited) and not alike:
                return self._update(numbered, row, cited), numbered
            if row.external_id in self.earlier.external_ids:
                return (RowResult.UNCHANGED, alike[0]) if alike else self._add(replace(row, external_id=""), cited)
        self.earlier.check_id(row)
        if halacha := self.by_id.get(row.external_id):
            return self._update(halacha, row, cited), halacha
        # The first release wrote the id `1.0` into a CSV file unguarded, which reads as `1`.
        if unguarded := [halacha for halacha in alike if halacha.external_id == f"{row.external_id}.0"]:
            return RowResult.UNCHANGED, unguarded[0]
        if unnamed := [halacha for halacha in alike if not halacha.external_id]:
            return self._name(unnamed[0], row.external_id), unnamed[0]
        return self._add(row, cited)

    def _rulings_of(self, cited: Mention) -> list[int]:
        """The docket's decisions, but for those that the row's date rules out."""
        docket = self.homes.in_docket(cited)
        return [ruling.pk for ruling in [r for r in docket if r.date and r.date == cited.cited_date] or docket]

    def _add(self, row: Row, cited: Mention) -> tuple[RowResult, Halacha]:
        status = row.review_status or Status.PENDING.value
        if status != Status.PENDING and self.actor and not self.actor.has_perm(DECIDE):
            raise InputError(gettext_noop("Only the chair may import a halacha with a status."))
        halacha = Halacha(
            ruling=self.homes.choose(cited, row.supporting_quote),
            rule_statement=row.rule_statement,
            supporting_quote=row.supporting_quote,
            role=row.role,
            tags=list(row.tags),
            paragraph=row.paragraph,
            origin=Halacha.Origin.IMPORTED,
            external_id=row.external_id or None,
            imported_case=row.case,
            review_status=status,
        )
        self.new.append(halacha)
        self.by_wording[halacha.ruling_id, *_wording(row)].append(halacha)
        if row.external_id:
            self.by_id[row.external_id] = halacha
        return RowResult.ADDED, halacha

    def _name(self, halacha: Halacha, external_id: str) -> RowResult:
        halacha.external_id, self.by_id[external_id] = external_id, halacha
        Halacha.objects.filter(pk=halacha.pk).update(external_id=external_id)
        return RowResult.UPDATED

    def _update(self, halacha: Halacha, row: Row, cited: Mention) -> RowResult:
        if halacha.ruling not in self.homes.in_docket(cited) and not _was_imported_as(halacha, cited):
            message = gettext_noop('The id "%(id)s" belongs to a halacha of another ruling, %(docket)s.')
            raise InputError(message, id=row.external_id, docket=halacha.ruling.docket)
        if _wording(row) == _wording(halacha):
            return RowResult.UNCHANGED
        if not _is_open_to_imports(halacha):
            raise InputError(
                gettext_noop('The wording of "%(id)s" differs, and was not applied: only the chair may change it now.'),
                id=row.external_id,
            )
        reassess([halacha.ruling_id], act=False)
        reword(halacha, row.rule_statement, row.supporting_quote)
        self._record(halacha)
        return RowResult.UPDATED

    def _apply_details(self, halacha: Halacha, row: Row) -> bool:
        """Returns whether anything changed."""
        if halacha.pk is None:
            first = next(first for new, first in zip(self.new, self.first_rows, strict=True) if new is halacha)
        else:
            first = self.earlier.by_halacha.setdefault(halacha.pk, row)
        if first is not row:
            _check_repeat(row, first)
            return False
        details = differing_details(row, halacha)
        if not details:
            return False
        if not _is_open_to_imports(halacha):
            message = gettext_noop("Not applied, since only the chair may change this halacha now: %(columns)s.")
            raise InputError(message, columns=", ".join(details))
        changes = [f"{column}: {getattr(halacha, column) or '-'} → {value}" for column, value in details.items()]
        for column, value in details.items():
            setattr(halacha, column, value)
        self._record(halacha, reason="; ".join(changes))
        return True

    def _check_status(self, halacha: Halacha, row: Row) -> None:
        """A status that the halacha once had is only that of an old file."""
        if row.review_status in ("", halacha.review_status) or (halacha.pk, row.review_status) in self.statuses_had:
            return
        raise InputError(
            gettext_noop("The status differs, and was not applied: a table gives a status only to a new halacha.")
        )

    def _record(self, halacha: Halacha, reason: str = "") -> None:
        halacha.save()
        index_halachot([halacha])
        action, status = ReviewEvent.Action.REWORD, halacha.review_status
        event_for(halacha, action, status, actor=self.actor, actor_name=self.actor_name, reason=reason).save()
        reassess([halacha.ruling_id], act=False)
        mark_stale([halacha.ruling_id])


def _is_exported_as(halacha: Halacha, row_id: str) -> bool:
    """In an export, the id of a halacha that has no external id is its own number."""
    return not halacha.external_id and row_id == str(halacha.pk)


def _was_imported_as(halacha: Halacha, cited: Mention) -> bool:
    """Its ruling's docket may have been corrected since."""
    return bool(halacha.imported_case) and parse_case(halacha.imported_case).key == cited.key
