"""Checks a draft against the library, in a fixed number of queries. It only reads: a draft is never written down."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import F, Q, QuerySet

from citations.mentions import Mention
from citations.models import CaseLaw, Citation, RulingText
from citations.parsing import split_key
from citations.resolution import Stored, fits, resolve
from citations.services.graph.resolving import stored_under
from citations.terms import NEGATIVE, UNSETTLING, Resolution
from citations.text import hebrew
from halachot import policy
from halachot.drafts.facts import Negative, StoredHalacha, StoredRuling, Target
from halachot.drafts.findings import DraftReport
from halachot.drafts.judging import judge
from halachot.drafts.reading import read_draft
from halachot.matching import CandidateHalacha
from halachot.models import Halacha
from halachot.policy.weighing import weigh
from halachot.services.cases.flags import gravest_of
from halachot.services.cases.identity import find_cases
from halachot.services.cases.search import cited_bearers
from halachot.services.drafts.family import family_facts
from halachot.services.evidence import dossiers
from halachot.services.rebuilding.stamps import thresholds
from halachot.terms import State

TREATED = Q(treatment__in=NEGATIVE) | Q(second_treatment__in=NEGATIVE) | Q(unread__gt="")
AGAINST = TREATED | Q(history__outcome__in=UNSETTLING)


def check_draft(text: str) -> DraftReport:
    """Raises InputError for a draft that is empty or past the limits."""
    draft = read_draft(text, _bearers)
    return judge(draft, _targets([cited.mention for cited in draft.citations]))


def _bearers(words: Collection[str]) -> list[Stored]:
    """Sifted here and not by the database, whose log would then hold words of the draft."""
    sought = set(words)
    rows = CaseLaw.objects.values_list("pk", "key", "venue", "level", "date", "party_names")
    stored = [Stored(*row) for row in rows if not sought.isdisjoint(hebrew.words(row[-1]))]
    unborne = sought.difference(*(hebrew.words(ruling.party_names) for ruling in stored))
    return stored + cited_bearers(unborne) if unborne else stored


def _targets(mentions: Sequence[Mention]) -> list[Target]:
    stored = stored_under(split_key(key)[0] for m in mentions for key in (m.key, *m.possible_keys) if key)
    resolved = [_resolve(mention, stored) for mention in mentions]
    rulings = _rulings({pk for _, ids in resolved for pk in ids})
    absent = _against_absent({m.key for m, (_, ids) in zip(mentions, resolved, strict=True) if m.key and not ids})
    return [
        Target(resolution, [rulings[pk] for pk in ids], [] if ids else absent.get(mention.key, []))
        for mention, (resolution, ids) in zip(mentions, resolved, strict=True)
    ]


def _resolve(mention: Mention, stored: dict[str, list[Stored]]) -> tuple[Resolution, list[int]]:
    if mention.key:
        return resolve(mention, stored[split_key(mention.key)[0]])
    ids = {one.id for key in mention.possible_keys for one in stored[split_key(key)[0]] if fits(key, one)}
    return Resolution.UNRESOLVED, sorted(ids)


def _rulings(ids: set[int]) -> dict[int, StoredRuling]:
    """Halachot are assessed afresh, and a negative that no rebuild has linked yet counts as well."""
    rows, texts = CaseLaw.objects.in_bulk(ids), dict(RulingText.objects.filter(pk__in=ids).values_list("pk", "text"))
    rulings = {
        pk: StoredRuling(pk, row.full_citation, texts.get(pk, ""), row.is_draft, row.by_ocr) for pk, row in rows.items()
    }
    cases = dossiers.load(Halacha.objects.with_marks().filter(ruling__in=ids))
    against = {case.halacha.pk: [weight for weight in case.assess().weights if weight.against] for case in cases}
    citing = CaseLaw.objects.in_bulk({weight.evidence.source.id for some in against.values() for weight in some})
    linked: dict[int, set[int]] = defaultdict(set)
    for case in cases:
        halacha = case.halacha
        negatives = [Negative(w, citing[w.evidence.source.id].full_citation) for w in against[halacha.pk]]
        rulings[halacha.ruling_id].halachot[halacha.pk] = _stored(halacha, negatives, case)
        linked[halacha.ruling_id].update(evidence.citation_id for evidence in case.evidence)
    # A negative that is linked to its siblings may be about a halacha that arrived after it.
    unlinked = {c.halacha.ruling_id for c in cases if c.halacha.assessment.state == State.UNASSESSED}
    for citation in _negatives(Citation.objects.filter(candidates__ruling__in=ids)).annotate(
        cited_id=F("candidates__ruling")
    ):
        if citation.cited_id in unlinked or citation.pk not in linked[citation.cited_id]:
            rulings[citation.cited_id].negatives.append(_negative(citation, _facts(rows[citation.cited_id])))
    return rulings


def _stored(halacha: Any, negatives: list[Negative], case: dossiers.Dossier) -> StoredHalacha:
    span = (halacha.quote_start, halacha.quote_end) if halacha.quote_found else None
    candidate = CandidateHalacha(halacha.pk, halacha.rule_statement, halacha.supporting_quote, span)
    marks = halacha.has_open_alert, case.scan_confirmed, halacha.quote_leads, halacha.paragraph
    return StoredHalacha(
        candidate, halacha.review_status, negatives, *marks, family=family_facts(halacha), cautions=case.cautions
    )


def _against_absent(keys: Collection[str]) -> dict[str, list[Negative]]:
    """The library may know that a ruling was overruled without holding it."""
    cases = find_cases(keys)
    against = {
        case: [one.weight for one in weighed if one.weight.against]
        for case, weighed in gravest_of(cases.values()).items()
    }
    citing = CaseLaw.objects.in_bulk({weight.evidence.source.id for weights in against.values() for weight in weights})
    return {
        key: [Negative(weight, citing[weight.evidence.source.id].full_citation) for weight in reversed(against[case])]
        for key, case in cases.items()
    }


def _negatives(citations: QuerySet[Citation]) -> QuerySet[Any]:
    live = citations.filter(AGAINST, retired=False).select_related("citing", "history")
    return live.defer("passage", "proposition").order_by("citing__date", "pk")


def _negative(citation: Citation, cited: policy.Ruling) -> Negative:
    """As the policy would weigh it for a halacha that it is not matched to."""
    outcome = citation.history.outcome if hasattr(citation, "history") else None
    read = {name: getattr(citation, name) for name in dossiers.CITATION}
    evidence = policy.LinkEvidence(
        _facts(citation.citing), citation.treatment, outcome=outcome, matched=bool(outcome), **read
    )
    return Negative(weigh(evidence, cited, thresholds()), citation.citing.full_citation)


def _facts(ruling: CaseLaw) -> policy.Ruling:
    return policy.Ruling(*(getattr(ruling, name) for name in dossiers.RULING))
