"""Halachot as plain dicts, in the form that `import_halachot` reads back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from citations.parallel import chunked
from citations.parsing.panels import share_a_member
from halachot.models import Alert, Halacha, Link
from halachot.models.choices import ALERT_KINDS, STATES
from halachot.models.reasons import LINK_REASONS
from halachot.services.families import cautions
from halachot.services.families.doubt_alerts import under_open_alerts
from halachot.services.statutes.constructions import standing
from halachot.terms import AlertKind, Effect, Standing, State

AGAINST_STATES = (State.OVERRULED, State.NEGATIVE, State.UNCERTAIN, State.UNREAD)

Record = dict[str, Any]


def export(halacha_ids: Iterable[int], with_links: bool = True) -> Iterator[Record]:
    """In the order given. Sentences are in the active language."""
    for ids in chunked(halacha_ids, 500):
        found = Halacha.objects.with_marks().in_bulk(ids)
        links, alerts = _links(ids) if with_links else None, defaultdict(list)
        for pk, kind in Alert.objects.filter(halacha__in=ids, acknowledged_at=None).values_list("halacha", "kind"):
            alerts[pk].append(kind)
        for pk in under_open_alerts(ids):
            alerts[pk].append(AlertKind.ORIGIN_DOUBTED.value)
        sections = defaultdict(list)
        for construction in standing().filter(halacha__in=ids).order_by("key"):
            sections[construction.halacha_id].append(str(construction.section))
        for pk in ids:
            if found[pk].ruling.removed:  # It left the library with its ruling.
                continue
            record = _described(found[pk]) | {"open_alerts": sorted(alerts[pk]), "sections": sections[pk]}
            yield record if links is None else record | {"links": links[pk]}


def warnings_of(record: Record) -> list[str]:
    """What a reader must know before relying on the halacha, in words."""
    negative = [str(STATES[record["state"]])] if record["state"] in AGAINST_STATES else []
    alerts = [f"{_('Open alert')}: {ALERT_KINDS[kind]}" for kind in dict.fromkeys(record["open_alerts"])]
    scanned = [_("Its ruling was read by OCR")] if record["by_ocr"] else []
    negative += [str(cautions.WARNINGS[record["family_caution"]])] if record["family_caution"] else []
    negative += [_("Section amended")] if record["amended"] else []
    return negative + alerts + scanned


def wording_warnings_of(record: Record) -> list[str]:
    if record["wording_standing"] == Standing.FAULTY:
        return [_("The rule statement differs from the quote")]
    if record["wording_confirmed"]:
        return []
    if record["quote_leads"]:
        return [_("The rule statement is an unchecked summary: rely on the quote")]
    return [_("Unchecked summary")]


def _described(halacha: Halacha) -> Record:
    return {
        "id": halacha.pk,
        "external_id": halacha.external_id,
        "case": halacha.ruling.key,
        "full_citation": halacha.ruling.full_citation,
        "pinpoint_citation": halacha.ruling.citation_at(halacha.paragraph),
        "ruling_id": halacha.ruling_id,
        "by_ocr": halacha.ruling.by_ocr,
        "rule_statement": halacha.rule_statement,
        "supporting_quote": halacha.supporting_quote,
        "wording_confirmed": halacha.wording_confirmed,
        "wording_standing": halacha.standing.value,
        "wording_confirmed_by": halacha.confirmed_by,
        "quote_leads": halacha.quote_leads,
        "quote_found": halacha.quote_found,
        "paragraph": halacha.paragraph,
        "role": halacha.role,
        "tags": halacha.tags,
        "review_status": halacha.review_status,
        "reviewer": halacha.reviewer,
        "reviewed_at": halacha.reviewed_at and halacha.reviewed_at.isoformat(),
        "state": halacha.assessment.state,
        "positive_sources": halacha.assessment.sources,
        "reasons": halacha.assessment.explanations,
        "overruled": halacha.assessment.is_overruled,
        "amended": halacha.assessment.amended,
        "family": halacha.assessment.family_id or halacha.pk,
        "family_caution": cautions.family_caution(halacha),
    }


def _links(halacha_ids: list[int]) -> dict[int, list[dict[str, Any]]]:
    citing = [f"citation__citing__{name}" for name in ("key", "date", "is_own", "by_ocr", "panel")]
    rows = Link.objects.filter(halacha__in=halacha_ids).order_by(*citing, "citation__start", "pk")
    links = defaultdict(list)
    for pk, cited_panel, key, date, own, by_ocr, panel, treatment, effect, reason, cue, touched in rows.values_list(
        "halacha", "halacha__ruling__panel", *citing, "treatment", "effect", "reason", "citation__cue", "touched"
    ):
        links[pk].append(
            {
                "citing": key,
                "citing_date": date and date.isoformat(),
                "own": own,
                "by_ocr": by_ocr,
                "same_judge": share_a_member(panel, cited_panel),
                "treatment": treatment,
                "counted": effect == Effect.COUNTS,
                "effect": effect,
                "reason": str(LINK_REASONS[reason]),
                "cue": "" if touched else cue,
            }
        )
    return links
