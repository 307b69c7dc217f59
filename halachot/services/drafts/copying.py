"""A halacha as it goes into a decision: its quote, its citation, and every warning that must travel with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO, Any

from django.utils.translation import gettext as _

from halachot.models.choices import STATES, STATUSES
from halachot.services.exports.rows import AGAINST_STATES
from halachot.services.exports.word_digest import paragraph, write_document
from halachot.services.families.cautions import family_warning
from halachot.terms import RELIABLE


@dataclass(frozen=True, slots=True)
class Copied:
    quote: str  # empty if it has none; its rule statement is never given as the court's words
    docket: str
    parties: str
    details: str  # the pinpoint and the date
    warning: str  # in square brackets, or empty

    @property
    def text(self) -> str:
        citation = f"{self.docket} {self.parties}".strip() + self.details
        return f'"{self.quote}" ({citation}).' if self.quote else citation


def copied(halacha: Any) -> Copied:
    """For a halacha that came from `Halacha.objects.with_marks()`."""
    ruling, warnings = halacha.ruling, warnings_for(halacha)
    details = ruling.citation_at(halacha.paragraph).removeprefix(str(ruling))
    caution = _("Caution: %(warnings)s") % {"warnings": "; ".join(warnings)}
    warning = f"[{caution}]" if warnings else ""
    return Copied(halacha.supporting_quote, ruling.docket, ruling.parties, details, warning)


def warnings_for(halacha: Any) -> list[str]:
    state, status = halacha.assessment.state, halacha.review_status
    due = [
        (state in AGAINST_STATES, STATES[state]),
        (family_warning(halacha), family_warning(halacha)),
        (halacha.assessment.amended, _("Section amended")),
        (status not in RELIABLE, _("%(status)s: not to be relied on") % {"status": STATUSES[status]}),
        (halacha.has_open_alert, _("Open alert")),
        (halacha.supporting_quote and not halacha.quote_found, _("Quote not found")),
        (halacha.quote_fault == "disowned", _("The quote may not be the majority's own words")),
        (halacha.ruling.is_draft, _("Its ruling is a draft")),
        (halacha.ruling.by_ocr, _("Its ruling was read by OCR")),
    ]
    return [str(words) for is_due, words in due if is_due]


def write_docx(halachot: Sequence[Any], file: IO[bytes]) -> None:
    paragraphs = []
    for one in map(copied, halachot):
        paragraphs.append(paragraph("Normal", one.text))
        paragraphs += [paragraph("Warning", one.warning)] if one.warning else []
    write_document(paragraphs, file)
