"""Stores analysed files as rulings: all of a group, or none of it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePath
from typing import Any

from citations.analysis import READER_VERSION, Analysis, File
from citations.errors import InputError, gettext_noop, storable_text
from citations.likeness import Likeness, differences
from citations.mentions import Mention
from citations.models import CaseHistory, CaseLaw, Docket, Original, RulingText, Scan
from citations.parsing import split_key
from citations.readers.gaps import gap_warning
from citations.services.graph.arrivals import settle_arrivals
from citations.services.graph.resolving import add_citations
from citations.services.intake import originals, rows
from citations.services.intake.publishers_notes import record_later_appeals
from citations.services.intake.twins import Twins
from citations.services.locking import library_lock
from citations.services.rulings.duplicates import copy_of, surviving
from citations.services.rulings.placeholders import stands_for
from citations.services.search.indexing import index_rulings

NO_DOCKET = gettext_noop("No docket could be read from the ruling. Import it alone, and give its citation with --case.")
MAY_BE_A_COPY = gettext_noop(
    "It is nearly the same as %(ruling)s, which is stored, so it was not imported. "
    "Import it with --copy if it is that decision, or with --separate if it is another."
)
KEPT_APART = gettext_noop(
    "It is nearly the same as %(ruling)s, but has a negative treatment which that one lacks, so it was stored apart. "
    "If they are one decision, merge them from the list of likely duplicates."
)
READ_BY_OCR = gettext_noop(
    "It was read by OCR, and counts as a source only once a person has compared it with the scan, from its page."
)
TRUER_THAN_SCAN = gettext_noop(
    "It is nearly the same as %(ruling)s, which was read from a scan, so it was stored apart. "
    "To replace the scan's text, merge them from the list of likely duplicates."
)
WITHDRAWN = gettext_noop("It was withdrawn from the library as %(ruling)s. Take the withdrawal back on its page.")


class FileResult(StrEnum):
    ADDED = "added"
    UNCHANGED = "unchanged"  # this file, or the same ruling in another format, is already stored
    FAILED = "failed"


def summary(results: Counter[FileResult]) -> str:
    """The line with which a command that imports ends."""
    return "Rulings: " + ", ".join(f"{results[result]} {result}" for result in FileResult) + "."


@dataclass(slots=True)
class Receipt:
    name: str
    result: FileResult
    ruling: CaseLaw | None = None
    error: InputError | None = None
    warning: InputError | None = None
    resembles: CaseLaw | None = None  # the stored ruling on whose account it failed
    differences: list[tuple[str, str]] = field(default_factory=list)  # as that ruling and this file have them


@dataclass(slots=True)
class _Arrival:
    ruling: CaseLaw
    keys: list[str]
    analysis: Analysis


def store(files: list[File], own: bool = False, case: Mention | None = None, answer: str = "") -> list[Receipt]:
    """`case` is a person's word on the docket, and on the date and parties where it gives them.

    `answer` is her word, as a Likeness, on a file that may be a copy of a stored ruling.
    """
    with library_lock():
        shelf = _Shelf(files, case, answer)
        receipts = [shelf.place(file) for file in files]
        shelf.save()
        for file, receipt in zip(files, receipts, strict=True):
            if file.analysis and receipt.ruling:  # also a second copy, whose publisher may know of a later appeal
                record_later_appeals(receipt.ruling, file.analysis.later_appeals)
        if own:
            _mark_own([receipt.ruling for receipt in receipts if receipt.ruling and not receipt.ruling.is_own])
    return receipts


def _mark_own(rulings: list[CaseLaw]) -> None:
    ids = [ruling.pk for ruling in rulings if "is_own" not in ruling.corrected]
    CaseLaw.objects.filter(pk__in=ids).update(is_own=True)
    for ruling in rulings:
        ruling.is_own = ruling.pk in ids
    settle_arrivals(ids, ())


class _Shelf:
    """The stored rulings that a group of files may be, and the new ones that it brings."""

    def __init__(self, files: list[File], case: Mention | None, answer: str) -> None:
        self.case, self.answer = case, answer
        self.distinct: list[tuple[CaseLaw, CaseLaw]] = []
        self.arrivals: list[_Arrival] = []
        self.new_originals: list[Original] = []
        self.new_scans: list[Scan] = []
        self.twins = Twins()
        known = Original.objects.filter(sha256__in=[file.sha256 for file in files]).select_related("ruling")
        self.by_hash = {original.sha256: original.ruling for original in known}
        analyses = [file.analysis for file in files if file.analysis]
        same_texts = CaseLaw.with_removed.filter(fingerprint__in=[analysis.fingerprint for analysis in analyses])
        self.by_text = {ruling.fingerprint: surviving(ruling) for ruling in same_texts}
        self.by_docket: dict[str, list[CaseLaw]] = defaultdict(list)
        base_keys = {split_key(key)[0] for analysis in analyses for key in self._keys(analysis)}
        rulings: dict[int, CaseLaw] = {}
        for docket in Docket.objects.filter(base_key__in=base_keys).select_related("ruling").order_by("ruling"):
            self.by_docket[docket.base_key].append(rulings.setdefault(docket.ruling_id, docket.ruling))

    def place(self, file: File) -> Receipt:
        sha256, analysis = file.sha256, file.analysis
        if ruling := self.by_hash.get(sha256):
            originals.keep(sha256, file.data)  # in case it was lost or damaged
            return self._already_stored(file, ruling)
        if analysis is None:
            return Receipt(file.name, FileResult.FAILED, error=file.error)
        keys = self._keys(analysis)
        if ruling := self.by_text.get(analysis.fingerprint):
            receipt = self._already_stored(file, ruling)
        elif keys:
            receipt = self._place_text(file, analysis, keys)
        else:
            return Receipt(file.name, FileResult.FAILED, error=InputError(NO_DOCKET))
        if receipt.result == FileResult.ADDED:
            receipt.warning = gap_warning(analysis.text) or receipt.warning
        if receipt.result == FileResult.ADDED and receipt.ruling and analysis.ocr_lines:
            receipt.ruling.by_ocr = True
            receipt.warning = receipt.warning or InputError(READ_BY_OCR)
            self.new_scans.append(Scan(ruling=receipt.ruling, sha256=sha256, lines=analysis.ocr_lines))
        if receipt.ruling:
            originals.keep(sha256, file.data)
            self.by_hash[sha256] = receipt.ruling
            name = storable_text(PurePath(file.name).name)
            self.new_originals.append(Original(ruling=receipt.ruling, name=name, sha256=sha256))
        return receipt

    def save(self) -> None:
        for arrival in self.arrivals:
            if arrival.ruling.pk:
                arrival.ruling.save()
                arrival.ruling.dockets.all().delete()
        CaseLaw.objects.bulk_create([arrival.ruling for arrival in self.arrivals if not arrival.ruling.pk])
        Original.objects.bulk_create(self.new_originals)
        Scan.objects.bulk_create(self.new_scans)
        for ruling, other in self.distinct:
            ruling.distinct_from.add(other)
        if not self.arrivals:
            return
        RulingText.objects.bulk_create([RulingText(ruling=a.ruling, text=a.analysis.text) for a in self.arrivals])
        dockets = Docket.objects.bulk_create([d for a in self.arrivals for d in rows.dockets_of(a.ruling, a.keys)])
        self._save_citations()
        index_rulings((arrival.ruling, arrival.analysis.indexed) for arrival in self.arrivals)
        settle_arrivals([arrival.ruling.pk for arrival in self.arrivals], {docket.base_key for docket in dockets})

    def _save_citations(self) -> None:
        citations = [c for a in self.arrivals for c in rows.citations_of(a.ruling, a.keys, a.analysis)]
        entered = CaseHistory.objects.filter(citation__citing__in=[arrival.ruling for arrival in self.arrivals])
        by_people = set(entered.filter(from_publisher=False).values_list("citation__citing", "citation__key"))
        history = [
            CaseHistory(citation=rows.history_citation(a.ruling, r), outcome=r.outcome.value, read_key=r.key)
            for a in self.arrivals
            for r in a.analysis.reviews
            if (a.ruling.pk, r.key) not in by_people and not rows.is_own_docket(r.key, a.ruling, a.keys)
        ]
        add_citations(citations + [entry.citation for entry in history])
        CaseHistory.objects.bulk_create(history)

    def _keys(self, analysis: Analysis) -> list[str]:
        keys = list(analysis.caption.keys)
        return keys if self.case is None or self.case.key in keys else [self.case.key]

    def _siblings(self, keys: list[str]) -> list[CaseLaw]:
        return [ruling for key in keys for ruling in self.by_docket[split_key(key)[0]]]

    def _place_text(self, file: File, analysis: Analysis, keys: list[str]) -> Receipt:
        """A text that is not stored as it stands may still be a copy of one that is."""
        new = self._ruling_of(analysis, keys)
        copy = copy_of(new, analysis.text)
        likeness, near = self.twins.closest(copy, keys, self._siblings(keys))
        if near is None:
            return Receipt(file.name, FileResult.ADDED, self._arrive(new, analysis, keys))
        if likeness == Likeness.SAME:
            return self._already_stored(file, near)
        if self.answer == Likeness.DIFFERENT:
            ruling = self._arrive(new, analysis, keys)
            self.distinct.append((ruling, near))
            return Receipt(file.name, FileResult.ADDED, ruling)
        # A negative must not wait for an answer, nor be dropped by one. Nor should a true text give way to a scan's.
        is_truer = near.by_ocr and not analysis.ocr_lines
        if is_truer or self.twins.adds_negative(analysis, near):
            warning = InputError(TRUER_THAN_SCAN if is_truer else KEPT_APART, ruling=near.full_citation)
            return Receipt(file.name, FileResult.ADDED, self._arrive(new, analysis, keys), warning=warning)
        if self.answer == Likeness.SAME:
            return self._already_stored(file, near)
        error = InputError(MAY_BE_A_COPY, ruling=near.full_citation)
        found = differences(self.twins.copy_of(near), copy)
        return Receipt(file.name, FileResult.FAILED, error=error, resembles=near, differences=found)

    def _already_stored(self, file: File, ruling: CaseLaw) -> Receipt:
        if ruling.removed:
            error = InputError(WITHDRAWN, ruling=ruling.full_citation)
            return Receipt(file.name, FileResult.FAILED, error=error, resembles=ruling)
        if self.case and ruling.pk and not ruling.dockets.filter(base_key=split_key(self.case.key)[0]).exists():
            message = gettext_noop("This ruling is already stored as %(docket)s. Correct its docket on its page.")
            return Receipt(file.name, FileResult.FAILED, error=InputError(message, docket=ruling.docket))
        may_have_gaps = file.name.lower().endswith(".pdf")
        warning = gap_warning(self.twins.copy_of(ruling).text) if may_have_gaps else None
        return Receipt(file.name, FileResult.UNCHANGED, ruling, warning=warning)

    def _given(self) -> dict[str, Any]:
        given = {"date": self.case.cited_date, "parties": self.case.parties} if self.case else {}
        return {name: value for name, value in given.items() if value}

    def _ruling_of(self, analysis: Analysis, keys: list[str]) -> CaseLaw:
        details, given = rows.details_of(analysis.caption, keys[0]), self._given()
        return CaseLaw(key=keys[0], litigation=keys[0], **details | given, corrected=list(given))

    def _arrive(self, ruling: CaseLaw, analysis: Analysis, keys: list[str]) -> CaseLaw:
        """The new ruling, or the placeholder that was waiting for it."""
        details, given = rows.details_of(analysis.caption, keys[0]), self._given()
        waiting = [r for r in self._siblings(keys) if r.is_placeholder and stands_for(r, ruling, keys)]
        if waiting:
            ruling = waiting[0]
            if "dockets" in ruling.corrected:
                keys = list(dict.fromkeys([ruling.key, *keys, *ruling.dockets.values_list("key", flat=True)]))
            read = {name: value for name, value in details.items() if value or name == "level"}
            read = {name: value for name, value in read.items() if name not in ruling.corrected}
            for name, value in (read | given | {"key": keys[0]}).items():
                setattr(ruling, name, value)
            ruling.corrected = sorted({*ruling.corrected, *given})
        ruling.fingerprint, ruling.reader_version, ruling.needs_rebuild = analysis.fingerprint, READER_VERSION, True
        self.arrivals.append(_Arrival(ruling, keys, analysis))
        self.by_text[analysis.fingerprint], self.twins.arriving[analysis.fingerprint] = ruling, analysis
        for key in keys:
            self.by_docket[split_key(key)[0]].append(ruling)
        return ruling
