"""Gathers what was found of a draft's citations, quotations and sentences.

A finding goes to the citation that it stands next to, and otherwise to its own passage. A citation is `ok` only when
nothing else is left there.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from citations.errors import gettext_noop
from citations.mentions import Mention
from citations.parsing import format_date, format_key
from citations.terms import Form, Resolution
from citations.text.plain import Span
from halachot.drafts.citing import CitationReading, read_citation
from halachot.drafts.facts import StoredRuling, Target
from halachot.drafts.family import RESTATES_APPROVED
from halachot.drafts.findings import WARNINGS, Checked, Code, DraftReport, Finding, SetAside
from halachot.drafts.placing import Placed, place_quotations
from halachot.drafts.quotations import Credit
from halachot.drafts.reading import Draft
from halachot.drafts.sentences import Restated, restated_halachot
from halachot.terms import Status

_OPENING = 60  # characters of a passage that are marked in the draft

_APPROVED = gettext_noop("It matches an approved halacha, with no negative treatment and no open alert.")
_PUBLISHED = gettext_noop("It matches a published halacha, with no negative treatment and no open alert.")
_OVERRULING = gettext_noop("It is cited as the ruling that overruled the halacha, and the library agrees.")
_BY_OCR = gettext_noop("The ruling was read by OCR, which may misread it. Check what is cited against the scan.")
_SCAN_CONFIRMED = gettext_noop("The ruling was read by OCR. The halacha's quote was confirmed against the scan.")


def judge(draft: Draft, targets: Sequence[Target]) -> DraftReport:
    """`targets` has one item for each of the draft's citations."""
    placed = list(place_quotations(draft.quotations, targets))
    sheet = _Sheet(draft, targets, placed)
    for one in placed:
        sheet.add_quotation(one)
    for restated in restated_halachot(draft, targets):
        sheet.add_sentence(restated)
    return DraftReport(draft.text, draft.document.caption.keys, sheet.checked(), sheet.set_aside)


class _Sheet:
    def __init__(self, draft: Draft, targets: Sequence[Target], placed: Sequence[Placed]) -> None:
        self._draft, self._targets = draft, targets
        self._exact = [one.quotation.span for one in placed if one.is_exact]
        quoted = defaultdict(list)
        for one in placed:
            for index in one.quotation.sources:
                if one.is_exact and one.ruling is targets[index].ruling:
                    quoted[index].append(one.quotation.text)
        self._readings = [read_citation(one, targets[at], quoted[at]) for at, one in enumerate(draft.citations)]
        self._keys = {
            ruling.id: cited.mention.key
            for cited, target in zip(draft.citations, targets, strict=True)
            for ruling in target.rulings
        }
        self._passages: dict[tuple[Span, StoredRuling | None], list[Finding]] = defaultdict(list)
        self._reported: dict[int, list[Span]] = defaultdict(list)  # where a halacha is said to be overruled
        self.set_aside: list[SetAside] = []
        for index, reading in enumerate(self._readings):
            self._note_overruling(index, reading)

    def add_quotation(self, placed: Placed) -> None:
        quotation, span = placed.quotation, placed.quotation.span
        near = [*quotation.sources, *self._outside(span, self._draft.beside(*span))]
        if placed.is_set_aside:
            is_partys = quotation.credit is Credit.PARTY
            beside = self._draft.citations[near[0]].mention.start if near else None
            self.set_aside.append(SetAside(quotation.text, span, is_partys, beside))
        if placed.finding is None:
            return
        finding, ruling = placed.finding, placed.ruling
        if ruling and quotation.credit is Credit.SURE and not self._citing(ruling, quotation.sources):
            finding = replace(finding, if_meant=ruling.citation)  # it is credited to one ruling, and near another
        elif ruling:
            near = self._citing(ruling, near)
        self._add(span, ruling, near, [finding])

    def add_sentence(self, restated: Restated) -> None:
        start, end = restated.span
        halacha_id = restated.halacha.candidate.id
        if any(first < end and start < last for first, last in self._reported[halacha_id]):
            return
        near = self._citing(restated.ruling, self._draft.beside(start, end))
        if any(self._has_told(index, restated) for index in near):
            return
        # Where a citation in the sentence was matched to a sound halacha, a lesser doubt about its twin is noise.
        is_grave = any(finding.code in WARNINGS for finding in restated.findings)
        if is_grave or not any(self._is_sound_within(index, restated.span) for index in self._draft.beside(start, end)):
            self._add(restated.span, restated.ruling, near, restated.findings)

    def checked(self) -> list[Checked]:
        citations = filter(None, map(self._citation, range(len(self._readings))))
        passages = (self._passage(span, ruling, findings) for (span, ruling), findings in self._passages.items())
        return sorted([*citations, *passages], key=lambda checked: checked.mention.start)

    def _add(self, span: Span, ruling: StoredRuling | None, near: list[int], findings: Iterable[Finding]) -> None:
        if not near:
            self._passages[span, ruling] += findings
            return
        may_be_another = ruling is not None and self._targets[near[0]].ruling is None
        meant = ruling.citation if ruling and may_be_another else ""
        self._readings[near[0]].findings += [replace(one, if_meant=one.if_meant or meant) for one in findings]

    def _citing(self, ruling: StoredRuling, indexes: Iterable[int]) -> list[int]:
        return [index for index in indexes if ruling in self._targets[index].rulings]

    def _outside(self, span: Span, indexes: Iterable[int]) -> list[int]:
        return [index for index in indexes if not span[0] <= self._draft.citations[index].mention.start < span[1]]

    def _has_told(self, index: int, restated: Restated) -> bool:
        """Whether the citation's own findings already say as much as this sentence's."""
        worst = min(finding.code.rank for finding in restated.findings)
        halacha_id = restated.halacha.candidate.id
        return any(one.halacha_id == halacha_id and one.code.rank <= worst for one in self._readings[index].findings)

    def _is_sound_within(self, index: int, span: Span) -> bool:
        reading = self._readings[index]
        is_within = span[0] <= self._draft.citations[index].mention.start < span[1]
        return is_within and reading.halacha is not None and not reading.findings

    def _note_overruling(self, index: int, reading: CitationReading) -> None:
        """In "the rule in X was overruled in Y", Y is cited for no halacha of its own."""
        discussion = self._draft.citations[index].called_overruled
        if not (reading.reports_overruling and reading.halacha and discussion):
            return
        self._reported[reading.halacha.candidate.id].append(discussion)
        overrulers = {negative.weight.evidence.source.id for negative in reading.halacha.overrulings}
        for other in self._draft.beside(*discussion):
            ruling, is_unmatched = self._targets[other].ruling, self._readings[other].halacha is None
            is_within = discussion[0] <= self._draft.citations[other].mention.start < discussion[1]
            if ruling and ruling.id in overrulers and is_unmatched and is_within:
                warnings = [one for one in self._readings[other].findings if one.code in WARNINGS]
                self._readings[other].findings = warnings or [Finding(Code.OK, _OVERRULING)]

    def _citation(self, index: int) -> Checked | None:
        cited, target, reading = self._draft.citations[index], self._targets[index], self._readings[index]
        ruling, findings = target.ruling, reading.findings
        if self._is_in_exact_quotation(cited.mention) and not any(one.code in WARNINGS for one in findings):
            return None  # the quoted court cites it, and the draft does not
        if ruling is None:
            is_lacking = target.resolution in (Resolution.MISSING, Resolution.OTHER_DATE)
            wanted = _full_citation(cited.mention) if is_lacking else ""
            return Checked(cited.mention, cited.words, _sorted(findings), wanted=wanted)
        findings = _concluded(reading, ruling)
        if cited.is_by_name:
            findings = [replace(finding, if_meant=finding.if_meant or ruling.citation) for finding in findings]
        halacha_id = reading.halacha.candidate.id if reading.halacha else None
        wanted = "" if ruling.text else _full_citation(cited.mention)
        return Checked(cited.mention, cited.words, _sorted(findings), ruling.id, halacha_id, wanted)

    def _is_in_exact_quotation(self, mention: Mention) -> bool:
        place = bisect_right(self._exact, (mention.start, len(self._draft.text))) - 1
        return place >= 0 and mention.outer_end <= self._exact[place][1]

    def _passage(self, span: Span, ruling: StoredRuling | None, findings: list[Finding]) -> Checked:
        start, end = span
        opening = self._draft.text[start : min(end, start + _OPENING)].partition("\n")[0]
        if start + len(opening) < end:
            opening = opening.rpartition(" ")[0] or opening
        stop, key = start + len(opening), self._keys[ruling.id] if ruling else ""
        place = Mention(start=start, end=stop, outer_start=start, outer_end=stop, form=Form.SHORT, key=key)
        words = " ".join(opening.split()) + ("…" if stop < end else "")
        findings = _sorted([replace(one, of_ruling=ruling.citation) if ruling else one for one in findings])
        return Checked(place, words, findings, ruling.id if ruling else None, findings[0].halacha_id, is_citation=False)


def _concluded(reading: CitationReading, ruling: StoredRuling) -> list[Finding]:
    """Its faults; or else why it is `ok`."""
    halacha = reading.halacha
    faults = [finding for finding in reading.findings if finding.code != Code.OK]
    if ruling.by_ocr and (faults or not (halacha and halacha.scan_confirmed)):
        faults.append(Finding(Code.UNREVIEWED, _BY_OCR))
    if faults or reading.findings or halacha is None:
        return faults or reading.findings
    if halacha.family.approved_in:
        return [Finding(Code.OK, RESTATES_APPROVED, {"ruling": halacha.family.approved_in}, halacha.candidate.id)]
    reasons = [_PUBLISHED if halacha.status == Status.PUBLISHED else _APPROVED]
    reasons += [_SCAN_CONFIRMED] if ruling.by_ocr else []
    return [Finding(Code.OK, reason, {}, halacha.candidate.id) for reason in reasons]


def _sorted(findings: list[Finding]) -> list[Finding]:
    """The worst first, and each sentence once."""
    distinct = {(finding.message(str), finding.difference): finding for finding in findings}
    return sorted(distinct.values(), key=lambda finding: finding.code.rank)


def _full_citation(mention: Mention) -> str:
    date = f"({format_date(mention.cited_date)})" if mention.cited_date else ""
    return " ".join(filter(None, [format_key(mention.key), mention.parties, date]))
