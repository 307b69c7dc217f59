"""What a halacha's family adds to the check of a draft."""

from collections.abc import Iterator
from dataclasses import dataclass

from citations.errors import gettext_noop
from halachot.drafts.differences import brief
from halachot.drafts.findings import Code, Finding
from halachot.matching import CandidateHalacha

_FALLEN = gettext_noop("The halacha restates a rule of %(origin)s, which was overruled according to %(by)s.")
_IN_DOUBT = gettext_noop("The halacha restates a rule of %(origin)s, which may have been overruled: see %(by)s.")
_MAY_BE_FALLEN = gettext_noop("The ruling may be cited here for a halacha that %(by)s treats as overruled: “%(rule)s”.")
_DOUBTED = gettext_noop("The same rule, as stated in %(ruling)s, has a negative treatment.")
_REJECTED = gettext_noop("The chair rejected this rule, as stated in %(ruling)s.")
RESTATES_APPROVED = gettext_noop("It restates a rule that is approved as stated in %(ruling)s.")


@dataclass(frozen=True, slots=True)
class FamilyFacts:
    """Rulings are given as they are cited."""

    falls: tuple[tuple[str, str], ...] = ()  # each overruled case, and the ruling that says so
    doubts: tuple[tuple[str, str], ...] = ()  # the same, of those that may have been overruled
    doubted_in: str = ""
    # Of a pending restatement whose family has been decided, the halacha that stands for it:
    approved_in: str = ""
    rejected_in: str = ""

    @property
    def is_decided(self) -> bool:
        return bool(self.approved_in or self.rejected_in)

    def may_be_meant(self, halacha: CandidateHalacha) -> Iterator[Finding]:
        """For a citation of its ruling that is about no halacha that can be told."""
        for _, by in self.falls[:1]:
            yield Finding(Code.NEGATIVE, _MAY_BE_FALLEN, {"by": by, "rule": brief(halacha.rule)}, halacha.id)

    def findings(self, halacha_id: int) -> Iterator[Finding]:
        for origin, by in self.falls:
            yield Finding(Code.OVERRULED, _FALLEN, {"origin": origin, "by": by}, halacha_id)
        for origin, by in self.doubts:
            yield Finding(Code.NEGATIVE, _IN_DOUBT, {"origin": origin, "by": by}, halacha_id)
        if self.doubted_in and not (self.falls or self.doubts):
            yield Finding(Code.NEGATIVE, _DOUBTED, {"ruling": self.doubted_in}, halacha_id)
        if self.rejected_in:
            yield Finding(Code.REJECTED, _REJECTED, {"ruling": self.rejected_in}, halacha_id)
