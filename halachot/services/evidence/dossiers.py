"""Reads all that the policy needs about some halachot, in a fixed number of queries."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from django.db.models import QuerySet

from citations.models import Docket
from citations.parsing.panels import share_a_member
from citations.services.plain_rows import plain_rows
from citations.terms import Outcome, Resolution, Treatment
from halachot import policy
from halachot.models import Fall, Halacha, Link, ReviewEvent
from halachot.policy.facts import TOUCHED, Caution, FallenOrigin, SecondOpinion
from halachot.services.desk.ordering import Citers, citers_of
from halachot.services.evidence import corrected_citations
from halachot.services.evidence.scans import Confirmed
from halachot.services.rebuilding.stamps import thresholds
from halachot.services.second_reader import backlog
from halachot.services.statutes.cautions import cautions_on

RULING = [one.name for one in fields(policy.Ruling) if one.name != "dockets"]
CITATION = ["voice", "compare", "doubtful", "reported", "overruled_by", "resolution", "second_treatment", "unread"]
# In the order of policy.Evidence, after its source.
EVIDENCE = [
    *("citation__treatment", "pk", "citation", *(f"citation__{name}" for name in CITATION)),
    *("citation__history__outcome", "matched", "agrees", "correction", "corrected_treatment", "rules"),
    *("by_model", "citation__former_law", "touched", "citation__start"),
]


@dataclass(slots=True)
class Dossier:
    halacha: Halacha
    awaits_second_reader: bool
    citers: Citers
    evidence: list[policy.LinkEvidence] = field(default_factory=list)
    # The treatment, effect and reason that each link had when it was read. Emptied once the fresh ones are saved.
    stored_weights: dict[int, tuple[str, ...]] = field(default_factory=dict)
    scan_confirmed: bool = False
    approved_on_model: bool = False
    falls: tuple[FallenOrigin, ...] = ()
    cautions: tuple[Caution, ...] = ()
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
            wording_fault=halacha.standing_fault,
            scan_confirmed=self.scan_confirmed,
            awaits_second_reader=self.awaits_second_reader,
            comparison=halacha.comparison,
            approved_on_model=self.approved_on_model,
            falls=self.falls,
            cautions=self.cautions,
        )
        if self._last:
            return policy.conclude(subject, self._last.weights, thresholds())
        self._last = policy.assess(subject, self.evidence, thresholds())
        return self._last


def load(halachot: QuerySet[Halacha]) -> list[Dossier]:
    found = list(halachot.select_related("ruling").order_by("pk"))
    ruling_ids = {halacha.ruling_id for halacha in found}
    # Any discussion that the second reader has not read may hold a negative.
    awaiting = {precedent for _, precedent in backlog.unread_discussions(ruling_ids)}
    citers = citers_of(ruling_ids)
    dossiers = {
        one.pk: Dossier(one, one.ruling_id in awaiting or backlog.awaits_comparison(one), citers[one.ruling_id])
        for one in found
    }
    sources: dict[int, policy.Ruling] = {}
    rows = Link.objects.filter(halacha__in=dossiers).values_list(
        "halacha",
        "treatment",
        "effect",
        "reason",
        *(f"citation__citing__{name}" for name in RULING),
        *EVIDENCE,
        "second_opinion",
        "citation__target",
    )
    evidence_at = 4 + len(RULING)
    cited = {halacha.pk: halacha.ruling for halacha in found}
    for row in plain_rows(rows):
        source = sources.get(row[4]) or sources.setdefault(row[4], policy.Ruling(*row[4:evidence_at]))
        evidence, dossier, ruling = policy.LinkEvidence(source, *row[evidence_at:-2]), dossiers[row[0]], cited[row[0]]
        evidence.opinion = SecondOpinion(**json.loads(row[-2])) if row[-2] else None
        if row[-1] not in (None, ruling.id):  # its ruling is a placeholder beside the cited one
            evidence.resolution = Resolution.OTHER_DETAILS
        if evidence.touched:  # what was read of the citation is of another rule
            evidence.treatment, evidence.second_treatment, evidence.unread = Treatment.MENTIONED, "", TOUCHED
        evidence.shares_judge = share_a_member(source.panel, ruling.panel)
        dossier.evidence.append(evidence)
        dossier.stored_weights[evidence.link_id] = row[1:4]
    all_evidence = [evidence for dossier in dossiers.values() for evidence in dossier.evidence]
    corrected_citations.apply_to_links(all_evidence)
    _add_dockets(all_evidence)
    _add_confirmations(list(dossiers.values()), sources.values())
    _note_approvals_on_model(dossiers)
    _add_falls(dossiers)
    for pk, cautions in cautions_on(found).items():
        dossiers[pk].cautions = cautions
    return list(dossiers.values())


def _add_falls(dossiers: dict[int, Dossier]) -> None:
    falls = Fall.objects.filter(halacha__in=dossiers).order_by("effect", "key")  # which puts the gravest first
    read = falls.values_list("halacha", "key", "citation__citing__key", "citation", "effect", "doubts")
    for halacha_id, key, by, citation_id, effect, doubts in read:
        dossiers[halacha_id].falls += (FallenOrigin(key, by, citation_id, effect, tuple(doubts)),)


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


def _note_approvals_on_model(dossiers: dict[int, Dossier]) -> None:
    heard = [pk for pk, one in dossiers.items() if one.halacha.automatic and any(link.opinion for link in one.evidence)]
    approvals = ReviewEvent.objects.filter(halacha__in=heard, action=ReviewEvent.Action.AUTO_APPROVE)
    for pk in approvals.filter(snapshot__rests_on_model=True).values_list("halacha", flat=True):
        dossiers[pk].approved_on_model = True


def _add_dockets(evidence: list[policy.LinkEvidence]) -> None:
    overruled, reversed_on_appeal = Treatment.OVERRULED, Outcome.REVERSED
    overruling = {
        one.source.id: one.source
        for one in evidence
        if overruled in (one.treatment, one.second_treatment, one.corrected_treatment)
        or (one.opinion and one.opinion.treatment == overruled)
        or one.outcome == reversed_on_appeal
    }
    dockets = defaultdict(list)
    for ruling_id, key in Docket.objects.filter(ruling__in=overruling).values_list("ruling", "key"):
        dockets[ruling_id].append(key)
    for ruling_id, source in overruling.items():
        source.dockets = tuple(dockets[ruling_id])
