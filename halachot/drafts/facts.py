"""All that the check of a draft is told about the library."""

from dataclasses import dataclass, field
from functools import cached_property

from halachot.drafts.differences import Nearest
from halachot.drafts.fidelity import Original
from halachot.matching import Candidate, Precedent
from halachot.policy.weighing import Weight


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
    candidate: Candidate
    status: str
    negatives: list[Negative]
    has_open_alert: bool
    scan_confirmed: bool = False


@dataclass
class StoredRuling:
    id: int
    citation: str
    text: str  # empty for a placeholder
    is_draft: bool
    by_ocr: bool = False
    halachot: dict[int, StoredHalacha] = field(default_factory=dict)
    negatives: list[Negative] = field(default_factory=list)  # those that are tied to none of its halachot

    @cached_property
    def precedent(self) -> Precedent:
        return Precedent(self.text, [halacha.candidate for halacha in self.halachot.values()])

    @cached_property
    def original(self) -> Original:
        return Original(self.text)

    @cached_property
    def nearest(self) -> Nearest:
        return Nearest(self.text)


@dataclass(frozen=True, slots=True)
class Target:
    """What a citation of the draft leads to."""

    resolution: str
    rulings: list[StoredRuling]
    negatives: list[Negative]  # what the library's rulings say against a docket that it lacks
