"""All that the check of a draft is told about the library."""

from dataclasses import dataclass, field
from functools import cached_property

from citations.terms import Resolution
from citations.text.plain import Span
from halachot.drafts.differences import Nearest
from halachot.drafts.family import FamilyFacts
from halachot.drafts.fidelity import CitedText
from halachot.matching import CandidateHalacha, Precedent
from halachot.policy.facts import Caution
from halachot.policy.weighing import Weight

_WHOLE = 0.9  # the share of a quote that a quotation of all of it covers


@dataclass(frozen=True, slots=True)
class Negative:
    weight: Weight
    by: str  # the citing ruling, as it is cited

    @property
    def concerns_ruling(self) -> bool:
        """Case history, or a treatment that fits no single halacha."""
        evidence = self.weight.evidence
        return bool(evidence.outcome) or not (evidence.matched or evidence.confirmed)


@dataclass(frozen=True, slots=True)
class StoredHalacha:
    candidate: CandidateHalacha
    status: str
    negatives: list[Negative]
    has_open_alert: bool
    scan_confirmed: bool = False
    quote_leads: bool = False  # nobody has checked its rule statement, so only its quote is vouched for
    paragraph: str = ""
    family: FamilyFacts = field(default_factory=FamilyFacts)
    cautions: tuple[Caution, ...] = ()

    @property
    def overrulings(self) -> list[Negative]:
        return [negative for negative in self.negatives if negative.weight.overrules]


@dataclass(eq=False)
class StoredRuling:
    id: int
    citation: str
    text: str  # empty for a placeholder
    is_draft: bool
    by_ocr: bool = False
    halachot: dict[int, StoredHalacha] = field(default_factory=dict)
    negatives: list[Negative] = field(default_factory=list)  # those that are tied to none of its halachot

    def quoted_in(self, span: Span) -> list[StoredHalacha]:
        """The halachot whose quotes this passage of the text holds."""
        return [halacha for halacha in self.halachot.values() if _covers(span, halacha.candidate.span)]

    @cached_property
    def precedent(self) -> Precedent:
        return Precedent(self.text, [halacha.candidate for halacha in self.halachot.values()])

    @cached_property
    def original(self) -> CitedText:
        return CitedText(self.text)

    @cached_property
    def nearest(self) -> Nearest:
        return Nearest(self.text)


@dataclass(frozen=True, slots=True)
class Target:
    """What a citation of the draft leads to."""

    resolution: str
    rulings: list[StoredRuling]
    negatives: list[Negative]  # what the library's rulings say against a docket that it lacks

    @property
    def ruling(self) -> StoredRuling | None:
        """The one that is meant, if that is certain."""
        return self.rulings[0] if self.resolution == Resolution.RESOLVED else None


def _covers(passage: Span, quote: Span | None) -> bool:
    if quote is None:
        return False
    return min(passage[1], quote[1]) - max(passage[0], quote[0]) >= _WHOLE * (quote[1] - quote[0])
