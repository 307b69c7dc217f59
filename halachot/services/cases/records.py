"""A case's report as plain data, for assistants."""

from typing import Any

from django.utils.translation import gettext

from citations.terms import Treatment
from halachot.models.reasons import LINK_REASONS
from halachot.services.cases.cited_rules import CitedRule
from halachot.services.cases.report import CaseReport, CitingPassage
from halachot.services.cases.search import FoundCase
from halachot.terms import Effect


def report_record(report: CaseReport, shown: slice) -> dict[str, Any]:
    """With this part of its passages."""
    return {
        "key": report.case.key,
        "keys": report.case.keys,
        "citation": report.title,
        "name": report.name,
        "flag": report.flag.kind.value,
        "reason": " ".join(filter(None, [report.flag.reason(gettext), gettext(report.qualification)])),
        "rulings_count": report.counts,
        "stored": [
            {"id": ruling.pk, "citation": ruling.full_citation, "has_text": not ruling.is_placeholder}
            for ruling in report.case.rulings
        ],
        "halachot": [
            {"id": halacha.pk, "review_status": halacha.review_status, "overruled": halacha.assessment.is_overruled}
            for halacha in report.halachot
        ],
        "years": [year._asdict() for year in report.years],
        "rules": list(map(_rule, report.rules)),
        "passages": list(map(_passage, report.passages(shown))),
        "passages_count": report.passage_count,
    }


def found_record(found: FoundCase) -> dict[str, Any]:
    flag = {"flag": found.flag.kind.value, "reason": found.flag.reason(gettext)}
    return {"key": found.case.key, "citation": found.case.full_citation, **flag}


def _rule(rule: CitedRule) -> dict[str, Any]:
    halachot = [halacha.pk for halacha in rule.halachot]
    return {"wording": rule.wording, "rulings": rule.rulings, "overruled": rule.is_overruled, "halachot": halachot}


def _passage(passage: CitingPassage) -> dict[str, Any]:
    citation, weight = passage.citation, passage.weighed.weight if passage.weighed else None
    return {
        "citing": citation.citing.key,
        "citing_citation": citation.citing.full_citation,
        "by_ocr": citation.citing.by_ocr,
        "voice": citation.voice,
        "treatment": Treatment(weight.treatment if weight else citation.treatment).value,
        "against": Effect(weight.effect).value if weight and weight.against else "",
        "reason": str(LINK_REASONS.get(weight.reason, "")) if weight else "",
        "corrected": passage.correction is not None,
        "passage": citation.passage,
    }
