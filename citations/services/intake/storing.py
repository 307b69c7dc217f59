"""Stores analysed files as rulings: all of a group, or none of it."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePath

from citations.analysis import READER_VERSION, Analysis, File
from citations.errors import InputError, gettext_noop, storable_text
from citations.mentions import Mention
from citations.models import CaseHistory, CaseLaw, Docket, Original, RulingText
from citations.parsing import split_key
from citations.readers.identity import same_text
from citations.services.graph.arrivals import settle_arrivals
from citations.services.graph.resolving import add_citations
from citations.services.intake import originals, rows
from citations.services.locking import library_lock
from citations.services.rulings.placeholders import stands_for
from citations.services.search.indexing import index_rulings

NO_DOCKET = gettext_noop("No docket could be read from the ruling. Import it alone, and give its citation with --case.")


class Result(StrEnum):
    ADDED = "added"
    UNCHANGED = "unchanged"  # this file, or the same ruling in another format, is already stored
    FAILED = "failed"


@dataclass(slots=True)
class Receipt:
    name: str
    result: Result
    ruling: CaseLaw | None = None
    error: InputError | None = None


@dataclass(slots=True)
class _Arrival:
    ruling: CaseLaw
    keys: list[str]
    analysis: Analysis


def store(files: list[File], own: bool = False, case: Mention | None = None) -> list[Receipt]:
    """`case` is a person's word on the docket, and on the date and parties where it gives them."""
    with library_lock():
        shelf = _Shelf(files, case)
        receipts = [shelf.place(file) for file in files]
        shelf.save()
        if own:
            _mark_own([receipt.ruling for receipt in receipts if receipt.ruling and not receipt.ruling.is_own])
    return receipts


def _mark_own(rulings: list[CaseLaw]) -> None:
    ids = [ruling.pk for ruling in rulings if "is_own" not in ruling.corrected]
    CaseLaw.objects.filter(pk__in=ids).update(is_own=True)
    settle_arrivals(ids, ())


class _Shelf:
    """The stored rulings that a group of files may be, and the new ones that it brings."""

    def __init__(self, files: list[File], case: Mention | None) -> None:
        self.case = case
        self.arrivals: list[_Arrival] = []
        self.new_originals: list[Original] = []
        self.new_texts: dict[str, str] = {}
        known = Original.objects.filter(sha256__in=[file.sha256 for file in files]).select_related("ruling")
        self.by_hash = {original.sha256: original.ruling for original in known}
        analyses = [file.analysis for file in files if file.analysis]
        self.by_text = {
            r.fingerprint: r for r in CaseLaw.objects.filter(fingerprint__in=[a.fingerprint for a in analyses])
        }
        self.by_docket: dict[str, list[CaseLaw]] = defaultdict(list)
        base_keys = {split_key(key)[0] for analysis in analyses for key in self._keys(analysis)}
        rulings: dict[int, CaseLaw] = {}
        for docket in Docket.objects.filter(base_key__in=base_keys).select_related("ruling").order_by("ruling"):
            self.by_docket[docket.base_key].append(rulings.setdefault(docket.ruling_id, docket.ruling))

    def place(self, file: File) -> Receipt:
        sha256, analysis = file.sha256, file.analysis
        if ruling := self.by_hash.get(sha256):
            originals.keep(sha256, file.data)  # in case it was lost
            return self._already_stored(file, ruling)
        if analysis is None:
            return Receipt(file.name, Result.FAILED, error=file.error)
        keys = self._keys(analysis)
        if ruling := self.by_text.get(analysis.fingerprint) or self._twin(analysis, keys):
            receipt = self._already_stored(file, ruling)
        elif keys:
            receipt = Receipt(file.name, Result.ADDED, self._arrive(analysis, keys))
        else:
            return Receipt(file.name, Result.FAILED, error=InputError(NO_DOCKET))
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
        by_people = set(entered.values_list("citation__citing", "citation__key"))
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

    def _twin(self, analysis: Analysis, keys: list[str]) -> CaseLaw | None:
        """The same ruling, stored from another format."""
        caption = analysis.caption
        for ruling in self._siblings(keys):
            other_day = ruling.date and caption.date and ruling.date != caption.date and "date" not in ruling.corrected
            if ruling.is_placeholder or other_day or ruling.key not in keys or ruling.is_draft != caption.is_draft:
                continue
            if same_text(self.new_texts.get(ruling.fingerprint) or ruling.text, analysis.text):
                return ruling
        return None

    def _already_stored(self, file: File, ruling: CaseLaw) -> Receipt:
        if self.case and ruling.pk and not ruling.dockets.filter(base_key=split_key(self.case.key)[0]).exists():
            message = gettext_noop("This ruling is already stored as %(docket)s. Correct its docket on its page.")
            return Receipt(file.name, Result.FAILED, error=InputError(message, docket=ruling.docket))
        return Receipt(file.name, Result.UNCHANGED, ruling)

    def _arrive(self, analysis: Analysis, keys: list[str]) -> CaseLaw:
        details = rows.details_of(analysis.caption, keys[0])
        given = {"date": self.case.cited_date, "parties": self.case.parties} if self.case else {}
        given = {name: value for name, value in given.items() if value}
        ruling = CaseLaw(key=keys[0], litigation=keys[0], **details | given, corrected=list(given))
        waiting = [r for r in self._siblings(keys) if r.is_placeholder and stands_for(r, ruling, keys)]
        if waiting:
            ruling = waiting[0]
            if "dockets" in ruling.corrected:
                keys = list(dict.fromkeys([ruling.key, *keys, *ruling.dockets.values_list("key", flat=True)]))
            read = {name: value for name, value in details.items() if value and name not in ruling.corrected}
            for name, value in (read | given | {"key": keys[0]}).items():
                setattr(ruling, name, value)
            ruling.corrected = sorted({*ruling.corrected, *given})
        ruling.fingerprint, ruling.reader_version, ruling.needs_rebuild = analysis.fingerprint, READER_VERSION, True
        self.arrivals.append(_Arrival(ruling, keys, analysis))
        self.by_text[analysis.fingerprint], self.new_texts[analysis.fingerprint] = ruling, analysis.text
        for key in keys:
            self.by_docket[split_key(key)[0]].append(ruling)
        return ruling
