"""All that the policy is told."""

import datetime
from dataclasses import dataclass
from typing import Any

from citations.terms import Level, Resolution, Voice
from halachot.terms import Correction, Effect, Status

TOUCHED = "touched"  # beside the reader's reasons for an unread discussion, the matcher's one
_CONFIRMING = (Correction.CONFIRMED, Correction.ASSIGNED)


@dataclass(frozen=True, slots=True)
class Thresholds:
    auto_approve: bool = True
    min_cites: int = 2
    count_own: bool = True
    model_may_corroborate: bool = False


@dataclass(slots=True)
class Ruling:
    id: int
    key: str
    level: int = Level.UNKNOWN
    date: datetime.date | None = None
    litigation: str = ""  # shared by the decisions of one docket and the stages of one litigation
    is_own: bool = False
    is_draft: bool = False
    is_unsettled: bool = False  # reversed or remanded on appeal, even in part
    by_ocr: bool = False
    panel: str = ""
    dockets: tuple[str, ...] = ()  # needed only of a ruling that overrules


@dataclass(frozen=True, slots=True)
class FallenOrigin:
    """The halacha restates a rule that was overruled in another ruling, or may have been."""

    key: str  # of that ruling
    by: str  # the key of the ruling that says so
    citation_id: int = 0
    effect: str = Effect.NEGATIVE
    doubts: tuple[int, ...] = ()  # unless it is certain, each citation that may overrule it

    @property
    def is_certain(self) -> bool:
        return self.effect == Effect.NEGATIVE

    @property
    def tokens(self) -> set[str]:
        """As in `policy.answers`. To answer one doubt is not to answer the next, nor the overruling itself."""
        return {f"fell:{self.key}"} if self.is_certain else set(map(doubt_token, self.doubts))


def doubt_token(citation_id: int) -> str:
    return f"doubt:{citation_id}"


@dataclass(frozen=True, slots=True)
class Caution:
    """A section that the halacha construes was amended after its ruling, and she has not held it still good."""

    amendment_id: int
    section: str
    date: datetime.date
    is_superseded: bool = False  # as she has held

    @property
    def token(self) -> str:
        """As in `policy.answers`."""
        return f"amended:{self.amendment_id}"


@dataclass(slots=True)
class Subject:
    """The halacha under assessment."""

    ruling: Ruling
    status: str = Status.PENDING
    hold: str = ""
    automatic: bool = False  # its approval was the policy's, not a person's
    answered: frozenset[str] = frozenset()  # see policy.answers
    has_text: bool = True
    quote_found: bool = True
    rule_count: int = 1  # how many rules its quote joins
    quote_fault: str = ""
    wording_fault: str = ""  # empty once a person has confirmed the wording
    scan_confirmed: bool = False  # a person compared its quote and its ruling's details with the scan
    awaits_second_reader: bool = False  # which has yet to read a citation of its ruling, or its wording
    comparison: dict[str, Any] | None = None  # what the language model said of its wording, for the record
    approved_on_model: bool = False  # the model had decided a link when it was approved automatically
    falls: tuple[FallenOrigin, ...] = ()
    cautions: tuple[Caution, ...] = ()


@dataclass(frozen=True, slots=True)
class SecondOpinion:
    """What the language model found that a citing ruling does with one rule."""

    model: str
    treatment: str
    quote: str
    verified: bool  # it is sure, and its quote stands in the discussion as the majority's own
    contested: bool  # the first reader found a negative in the discussion, or left it unread
    bears: bool = False  # of the ruling's citations, this one shows the adoption or the negative
    placed: bool = True  # false for a negative that fits no single halacha
    partly: bool = False  # only a part of the rule is adopted
    reported: bool = False
    overruled_by: str = ""


@dataclass(slots=True)
class LinkEvidence:
    """One link, with what was read of its citation."""

    source: Ruling
    treatment: str
    link_id: int = 0
    citation_id: int = 0
    voice: str = Voice.COURT
    compare: bool = False
    doubtful: bool = False
    reported: bool = False
    overruled_by: str = ""
    resolution: str = Resolution.RESOLVED
    second_treatment: str = ""  # what the language model said of the citation as a whole
    unread: str = ""  # why its discussion needed a verdict, if none was recognised
    outcome: str | None = None  # set when this is case history and not treatment
    matched: bool = True  # false for a negative or an unread discussion that fits no single halacha
    agrees: bool = True
    correction: str = ""
    corrected_treatment: str = ""
    rules: str = ""  # the numbers of the rules that it adopts, when the halacha joins several and it does not adopt all
    by_model: bool = False  # only the language model tied the citation to this halacha
    former_law: bool = False  # its passage calls the rule the law as it stood before an amendment
    touched: bool = False  # the ruling states this rule apart from the citation, and gives no verdict on it
    start: int | None = None  # of the citation, in the ruling's text
    opinion: SecondOpinion | None = None
    predates_amendment: bool = False  # set by the policy
    decided_by_model: bool = False  # the policy has taken that opinion in place of the first reading
    shares_judge: bool = False  # with the cited ruling; it is only shown, and the source counts all the same
    scan_confirmed: bool = False  # a person compared its passage and its source's details with the scan

    @property
    def may_be_misread(self) -> bool:
        return self.source.by_ocr and not self.scan_confirmed

    @property
    def confirmed(self) -> bool:
        return self.correction in _CONFIRMING

    def adopts(self, rule_number: int) -> bool:
        """A link that the chair confirmed is about the whole halacha."""
        return not self.rules or self.confirmed or str(rule_number) in self.rules
