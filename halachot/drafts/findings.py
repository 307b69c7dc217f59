"""What the check of a draft says. Sentences are translated by whoever shows them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from citations.errors import gettext_noop
from citations.mentions import Mention
from citations.readers.gaps import GAP
from halachot.drafts.differences import Difference

Translate = Callable[[str], str]

_UNREAD = gettext_noop("These pages are pictures, so their citations were not checked: %(pages)s.")
_IF_MEANT = gettext_noop("If %(ruling)s is meant: %(finding)s")


class Code(StrEnum):
    """The worst first."""

    OVERRULED = "overruled"
    REJECTED = "rejected"
    MISQUOTED = "misquoted"
    NEGATIVE = "negative"
    WRONG_DATE = "wrong_date"
    AMBIGUOUS = "ambiguous"
    UNKNOWN = "unknown"
    UNREVIEWED = "unreviewed"
    OK = "ok"

    @property
    def rank(self) -> int:
        return list(Code).index(self)


LABELS = {
    Code.OVERRULED: gettext_noop("Overruled"),
    Code.REJECTED: gettext_noop("Rejected halacha"),
    Code.MISQUOTED: gettext_noop("Misquoted"),
    Code.NEGATIVE: gettext_noop("Negative"),
    Code.WRONG_DATE: gettext_noop("Another date"),
    Code.AMBIGUOUS: gettext_noop("Ambiguous citation"),
    Code.UNKNOWN: gettext_noop("Unknown ruling"),
    Code.UNREVIEWED: gettext_noop("Unreviewed"),
    Code.OK: gettext_noop("In order"),
}


@dataclass(frozen=True, slots=True)
class Finding:
    code: Code
    sentence: str
    values: dict[str, str] = field(default_factory=dict)
    halacha_id: int | None = None
    difference: Difference | None = None
    if_meant: str = ""  # the stored ruling that this is true of, when the citation may mean another

    def message(self, gettext: Translate, wrap: Translate = str) -> str:
        """`wrap` lets a page isolate the direction of each citation."""
        said = gettext(self.sentence) % {name: wrap(value) for name, value in self.values.items()}
        return gettext(_IF_MEANT) % {"ruling": wrap(self.if_meant), "finding": said} if self.if_meant else said

    def full_message(self, gettext: Translate) -> str:
        """With the difference in words, for plain text."""
        return " ".join([self.message(gettext), *(self.difference.sentences(gettext) if self.difference else [])])


@dataclass(frozen=True, slots=True)
class Checked:
    """One citation of the draft."""

    mention: Mention
    words: str  # as the draft has it
    findings: list[Finding]  # at least one, the worst first
    ruling_id: int | None = None
    halacha_id: int | None = None  # the one that it is cited for
    wanted: str = ""  # the citation to put on the list of missing rulings

    @property
    def code(self) -> Code:
        return self.findings[0].code


@dataclass(frozen=True, slots=True)
class Report:
    text: str
    own_keys: tuple[str, ...]
    citations: list[Checked]  # in the draft's order

    @property
    def findings(self) -> list[tuple[Checked, Finding]]:
        """The worst first, and then in the draft's order."""
        pairs = [(checked, finding) for checked in self.citations for finding in checked.findings]
        return sorted(pairs, key=lambda pair: pair[1].code.rank)

    @property
    def counts(self) -> dict[Code, int]:
        return dict(Counter(finding.code for _, finding in self.findings))

    def warning(self, gettext: Translate) -> str:
        """Empty unless part of the file could not be read."""
        pages = GAP.findall(self.text)
        return gettext(_UNREAD) % {"pages": ", ".join(pages)} if pages else ""

    def to_dict(self, gettext: Translate) -> dict[str, Any]:
        findings = [
            {
                "key": checked.mention.key,
                "code": finding.code.value,
                "message": finding.full_message(gettext),
                "citation": checked.words,
                "start": checked.mention.start,
                "end": checked.mention.end,
                "ruling_id": checked.ruling_id,
                "halacha_id": finding.halacha_id,
            }
            for checked, finding in self.findings
        ]
        counts = {code.value: count for code, count in self.counts.items()}
        return {
            "citations": len(self.citations),
            "counts": counts,
            "findings": findings,
            "warning": self.warning(gettext),
        }
