"""What the check of a draft says. Sentences are translated by whoever shows them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from citations.errors import gettext_noop
from citations.mentions import Mention
from citations.readers.gaps import GAP
from citations.text.plain import Span
from halachot.drafts.differences import Difference, brief

Translate = Callable[[str], str]

_UNREAD = gettext_noop("These pages are pictures, so their citations were not checked: %(pages)s.")
_IF_MEANT = gettext_noop("If %(ruling)s is meant: %(finding)s")
_OF_RULING = gettext_noop("Of %(ruling)s: %(finding)s")
_STATES = gettext_noop("The words “%(words)s” state a halacha of this ruling. %(finding)s")
_PARTYS = gettext_noop(
    "Taken for the words of a party, a witness or the instance below, and not verified: “%(quotation)s”."
)
_DOCUMENTS = gettext_noop("Taken for the words of a statute, a plan or a document, and not verified: “%(quotation)s”.")


class Code(StrEnum):
    """The worst first."""

    OVERRULED = "overruled"
    REJECTED = "rejected"
    MISQUOTED = "misquoted"
    NEGATIVE = "negative"
    AMENDED = "amended"
    WRONG_DATE = "wrong_date"
    AMBIGUOUS = "ambiguous"
    UNKNOWN = "unknown"
    UNREVIEWED = "unreviewed"
    OK = "ok"

    @property
    def rank(self) -> int:
        return list(Code).index(self)


WARNINGS = (Code.OVERRULED, Code.REJECTED, Code.NEGATIVE, Code.AMENDED)  # the law that is cited may be bad

LABELS = {
    Code.OVERRULED: gettext_noop("Overruled"),
    Code.REJECTED: gettext_noop("Rejected halacha"),
    Code.MISQUOTED: gettext_noop("Misquoted"),
    Code.NEGATIVE: gettext_noop("Negative"),
    Code.AMENDED: gettext_noop("Section amended"),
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
    passage: str = ""  # the draft's words that it is about, when they are not the citation's proposition
    of_ruling: str = ""  # the ruling that it is about, when no citation stands near

    def message(self, gettext: Translate, wrap: Translate = str) -> str:
        """`wrap` lets a page isolate the direction of each citation."""
        said = gettext(self.sentence) % {name: wrap(value) for name, value in self.values.items()}
        if self.passage:
            said = gettext(_STATES) % {"words": wrap(self.passage), "finding": said}
        if self.of_ruling:
            said = gettext(_OF_RULING) % {"ruling": wrap(self.of_ruling), "finding": said}
        return gettext(_IF_MEANT) % {"ruling": wrap(self.if_meant), "finding": said} if self.if_meant else said

    def full_message(self, gettext: Translate) -> str:
        """With the difference in words, for plain text."""
        return " ".join([self.message(gettext), *(self.difference.sentences(gettext) if self.difference else [])])


@dataclass(frozen=True, slots=True)
class Checked:
    """One citation of the draft; or the opening words of a passage at fault, with no citation next to it."""

    mention: Mention
    words: str  # as the draft has it
    findings: list[Finding]  # at least one, the worst first
    ruling_id: int | None = None
    halacha_id: int | None = None  # the one that it is cited for
    wanted: str = ""  # the citation to put on the list of missing rulings
    is_citation: bool = True

    @property
    def code(self) -> Code:
        return self.findings[0].code


@dataclass(frozen=True, slots=True)
class SetAside:
    """A quotation that is in no cited ruling, and that the draft gives as another's words. It is no finding."""

    quotation: str
    span: Span
    is_partys: bool
    beside: int | None  # the start of the citation next to it

    def message(self, gettext: Translate, wrap: Translate = str) -> str:
        return gettext(_PARTYS if self.is_partys else _DOCUMENTS) % {"quotation": wrap(brief(self.quotation))}


@dataclass(frozen=True, slots=True)
class DraftReport:
    text: str
    own_keys: tuple[str, ...]
    checked: list[Checked]  # in the draft's order
    set_aside: list[SetAside] = field(default_factory=list)

    @property
    def citations(self) -> list[Checked]:
        return [checked for checked in self.checked if checked.is_citation]

    @property
    def findings(self) -> list[tuple[Checked, Finding]]:
        """The worst first, and then in the draft's order."""
        pairs = [(checked, finding) for checked in self.checked for finding in checked.findings]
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
            "set_aside": [
                {"message": one.message(gettext), "start": one.span[0], "end": one.span[1]} for one in self.set_aside
            ],
            "warning": self.warning(gettext),
        }
