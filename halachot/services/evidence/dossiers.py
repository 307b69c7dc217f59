"""Reads all that the policy needs about some halachot, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from django.db.models import QuerySet

from citations.models import Candidate, Citation, Docket
from citations.services import second_reading
from citations.terms import Outcome, Resolution, Treatment
from halachot import policy
from halachot.models import Halacha, Link
from halachot.services.evidence.scans import Confirmed
from halachot.services.rebuilding.stamps import thresholds

RULING = [one.name for one in fields(policy.Ruling) if one.name != "dockets"]
CITATION = ["voice", "compare", "doubtful", "reported", "overruled_by", "resolution", "second_treatment", "unread"]
# In the order of policy.Evidence, after its source.
EVIDENCE = [
    *("citation__treatment", "pk", "citation", *(f"citation__{name}" for name in CITATION)),
    *("citation__history__outcome", "matched", "agrees", "correction", "corrected_treatment", "rules"),
]


@dataclass(slots=True)
class Dossier:
    halacha: Halacha
    awaits_second_reader: bool
    evidence: list[policy.Evidence] = field(default_factory=list)
    stored_weights: dict[int, tuple[str, ...]] = field(default_factory=dict)  # treatment, effect and reason, by link
    scan_confirmed: bool = False
    _last: policy.Result | None = None

    def assess(self) -> policy.Result:
        halacha = self.halacha
        subject = policy.Subject(
            ruling=policy.Ruling(*(getattr(halacha.ruling, name) for name in RULING)),
            status=halacha.review_status,
            hold=halacha.hold,
            automatic=halacha.automatic,
            answered=frozenset(halacha.answered),
            has_text=not halacha.ruling.is_placeholder,
            quote_found=halacha.quote_found,
            rule_count=halacha.rule_count,
            quote_fault=halacha.quote_fault,
            wording_fault="" if halacha.wording_confirmed else halacha.wording_fault,
            scan_confirmed=self.scan_confirmed,
            awaits_second_reader=self.awaits_second_reader,
        )
        if self._last:
            return policy.conclude(subject, self._last.weights, thresholds())
        self._last = policy.assess(subject, self.evidence, thresholds())
        return self._last


def load(halachot: QuerySet[Halacha]) -> list[Dossier]:
    found = list(halachot.select_related("ruling").order_by("pk"))
    awaiting = _awaiting_second_reader({halacha.ruling_id for halacha in found})
    dossiers = {halacha.pk: Dossier(halacha, halacha.ruling_id in awaiting) for halacha in found}
    sources: dict[int, policy.Ruling] = {}
    rows = Link.objects.filter(halacha__in=dossiers).values_list(
        "halacha",
        "treatment",
        "effect",
        "reason",
        *(f"citation__citing__{name}" for name in RULING),
        *EVIDENCE,
        "citation__target",
    )
    evidence_at = 4 + len(RULING)
    for row in rows:
        source = sources.get(row[4]) or sources.setdefault(row[4], policy.Ruling(*row[4:evidence_at]))
        evidence, dossier = policy.Evidence(source, *row[evidence_at:-1]), dossiers[row[0]]
        if row[-1] not in (None, dossier.halacha.ruling_id):  # its ruling is a placeholder beside the cited one
            evidence.resolution = Resolution.OTHER_DETAILS
        dossier.evidence.append(evidence)
        dossier.stored_weights[evidence.link_id] = row[1:4]
    _add_dockets([evidence for dossier in dossiers.values() for evidence in dossier.evidence])
    _add_confirmations(list(dossiers.values()), sources.values())
    return list(dossiers.values())


def _add_confirmations(dossiers: list[Dossier], sources: Iterable[policy.Ruling]) -> None:
    scanned = {source.id for source in sources if source.by_ocr}
    scanned |= {dossier.halacha.ruling_id for dossier in dossiers if dossier.halacha.ruling.by_ocr}
    if not scanned:
        return
    confirmed = Confirmed(scanned)
    for dossier in dossiers:
        dossier.scan_confirmed = confirmed.has_quote(dossier.halacha)
        for evidence in dossier.evidence:
            evidence.scan_confirmed = confirmed.has_evidence(evidence)


def _awaiting_second_reader(ruling_ids: set[int]) -> set[int]:
    """Any citation that the second reader has not read may be a negative."""
    stamp = second_reading.stamp()
    if not stamp:
        return set()
    candidates = Candidate.objects.filter(ruling__in=ruling_ids, citation__origin=Citation.Origin.READER)
    return set(candidates.exclude(citation__second_stamp=stamp).values_list("ruling", flat=True))


def _add_dockets(evidence: list[policy.Evidence]) -> None:
    overruling = {
        one.source.id: one.source
        for one in evidence
        if Treatment.OVERRULED in (one.treatment, one.second_treatment, one.corrected_treatment)
        or one.outcome == Outcome.REVERSED
    }
    dockets = defaultdict(list)
    for ruling_id, key in Docket.objects.filter(ruling__in=overruling).values_list("ruling", "key"):
        dockets[ruling_id].append(key)
    for ruling_id, source in overruling.items():
        source.dockets = tuple(dockets[ruling_id])
