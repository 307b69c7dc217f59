"""The halachot that a passage is drafted from. It only reads: her lines are never kept."""

from collections.abc import Sequence
from typing import Any

from citations.errors import InputError, gettext_noop
from citations.second_reader.language_model import required_model
from halachot.drafts.grounding import INSTRUCTIONS, Grounded, ground, question
from halachot.drafts.support import Authority
from halachot.models import Halacha
from halachot.services.search.results import Search
from halachot.terms import RELIABLE

MOST_FOUND = 10


def reliable(ids: Sequence[int]) -> list[Halacha]:
    """Those that are approved or published, each once, in the order given."""
    ids = list(dict.fromkeys(ids))
    found = Halacha.objects.with_marks().filter(review_status__in=RELIABLE).in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def find(query: str) -> list[Halacha]:
    return reliable(Search(query).halachot(slice(0, MOST_FOUND)).ids)


def verify_lines(lines: str, halachot: Sequence[Halacha]) -> Grounded:
    return ground(lines, _authorities(halachot))


def ask_model(topic: str, halachot: Sequence[Halacha]) -> str:
    """Lines from the configured model, which is sent the pack and the topic alone."""
    return required_model().ask(INSTRUCTIONS, question(_authorities(halachot), topic))


def _authorities(halachot: Sequence[Any]) -> list[Authority]:
    if not halachot:
        raise InputError(gettext_noop("Add at least one halacha to the evidence pack."))
    return [
        Authority(
            halacha.leading_words,
            halacha.supporting_quote if halacha.quote_found else "",
            halacha.ruling.citation_at(halacha.paragraph),
            is_overruled=halacha.assessment.is_overruled or halacha.has_fallen,
            is_doubted=halacha.has_open_alert
            or halacha.assessment.negatives > 0
            or halacha.has_family_negative
            or halacha.may_have_fallen
            or halacha.assessment.amended,
            key=halacha.ruling.key,
            by_ocr=halacha.ruling.by_ocr,
        )
        for halacha in halachot
    ]
