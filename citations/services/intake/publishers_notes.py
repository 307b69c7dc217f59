"""Stores a publisher's notes on later appeals as case history. The later ruling is awaited, if it is not stored."""

from citations.analysis import READER_VERSION
from citations.mentions import Mention
from citations.models import CaseHistory, CaseLaw, Citation
from citations.parsing import number_of, split_key
from citations.parsing.later_appeals import LaterAppeal
from citations.resolution import resolve
from citations.services.graph.arrivals import settle_arrivals
from citations.services.graph.resolving import add_citations, stored_under
from citations.services.graph.staleness import mark_stale
from citations.services.rulings.placeholders import create_placeholder
from citations.terms import Form, Resolution


def record_later_appeals(ruling: CaseLaw, appeals: list[LaterAppeal]) -> None:
    """Call under the library lock. A note is recorded once, so one that a person corrected or removed stays so."""
    for appeal in appeals:
        read_key = f"{appeal.key} {appeal.outcome}"
        if CaseHistory.objects.filter(earlier=ruling, from_publisher=True, read_key=read_key).exists():
            continue
        later = _later_ruling(appeal)
        if later.pk == ruling.pk:
            continue
        citation = Citation(
            citing=later,
            origin=Citation.Origin.HISTORY,
            reader_version=READER_VERSION,
            key=ruling.key,
            base_key=split_key(ruling.key)[0],
            number=number_of(ruling.key),
            venue=ruling.venue,
            cited_date=ruling.date,
            doubtful=appeal.doubtful or ruling.by_ocr,
            passage=appeal.words,
        )
        add_citations([citation])
        CaseHistory.objects.create(
            citation=citation, earlier=ruling, outcome=appeal.outcome.value, read_key=read_key, from_publisher=True
        )
        mark_stale([ruling.pk])
        settle_arrivals([later.pk], {citation.base_key})


def _later_ruling(appeal: LaterAppeal) -> CaseLaw:
    cited = Mention(
        start=0,
        end=0,
        outer_start=0,
        outer_end=0,
        form=Form.FULL,
        key=appeal.key,
        venue=appeal.venue,
        cited_date=appeal.date,
    )
    base_key = split_key(appeal.key)[0]
    resolution, ids = resolve(cited, stored_under([base_key])[base_key])
    if resolution == Resolution.RESOLVED:
        return CaseLaw.objects.get(pk=ids[0])
    placeholder = create_placeholder(cited)
    placeholder.level = int(appeal.level)
    placeholder.save(update_fields=["level"])
    return placeholder
