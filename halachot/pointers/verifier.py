"""Check parsed claims against their evidence pack.

It checks that a claim points at evidence that exists, and that whatever it quotes is there. It cannot
check that the evidence supports the claim.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from citations.errors import gettext_noop
from citations.text.hebrew import words
from citations.text.quotations import quoted_texts
from halachot.pointers.evidence import Evidence, EvidencePack
from halachot.pointers.lines import ParsedClaim, malformed_tags

_OMISSION = re.compile(r"\.{3,}|…|\[[^\[\]]*+\]")


class FaultCode(StrEnum):
    NO_POINTER = "no_pointer"
    UNKNOWN_POINTER = "unknown_pointer"
    REPEATED_POINTER = "repeated_pointer"
    MALFORMED_TAG = "malformed_tag"
    MISSING_QUOTATION = "missing_quotation"
    # Found only in drafting, where the evidence is halachot.
    CHANGED = "changed"
    OTHER_CASE = "other_case"
    UNSUPPORTED_SENTENCE = "unsupported_sentence"


_MESSAGES = {
    FaultCode.NO_POINTER: gettext_noop("The line points at no evidence. End it with a tag such as [E1]."),
    FaultCode.UNKNOWN_POINTER: gettext_noop("There is no evidence %(detail)s."),
    FaultCode.REPEATED_POINTER: gettext_noop("The line points at %(detail)s more than once."),
    FaultCode.MALFORMED_TAG: gettext_noop("%(detail)s is not a tag. Write [E2] or [E2, E3]."),
    FaultCode.MISSING_QUOTATION: gettext_noop("The evidence lacks the quotation: %(detail)s"),
    FaultCode.CHANGED: gettext_noop("%(detail)s seems not to say this."),
    FaultCode.OTHER_CASE: gettext_noop("The evidence does not cite %(detail)s."),
    FaultCode.UNSUPPORTED_SENTENCE: gettext_noop("The evidence has nothing like the words: %(detail)s"),
}


class ClaimVerdict(StrEnum):
    GROUNDED = "GROUNDED"
    HYBRID = "HYBRID"
    UNGROUNDED = "UNGROUNDED"


@dataclass(frozen=True, slots=True)
class Fault:
    code: FaultCode
    detail: str = ""  # the pointer, tag or quotation at fault

    def translated(self, gettext: Callable[[str], str]) -> str:
        return gettext(_MESSAGES[self.code]) % {"detail": self.detail}


@dataclass(frozen=True, slots=True)
class VerifiedClaim:
    claim: ParsedClaim
    evidence: tuple[Evidence, ...]  # what its known pointers lead to, each once
    faults: tuple[Fault, ...]

    @property
    def holds(self) -> bool:
        return not self.faults

    @property
    def evidence_ids(self) -> list[str]:
        return [item.id for item in self.evidence]


@dataclass(frozen=True, slots=True)
class Verification:
    claims: tuple[VerifiedClaim, ...]

    @property
    def held(self) -> int:
        return sum(claim.holds for claim in self.claims)

    @property
    def verdict(self) -> ClaimVerdict:
        if not self.held:
            return ClaimVerdict.UNGROUNDED
        return ClaimVerdict.GROUNDED if self.held == len(self.claims) else ClaimVerdict.HYBRID


def verify(claims: Iterable[ParsedClaim], pack: EvidencePack) -> Verification:
    spell = cache(_spell)
    return Verification(tuple(_verify_claim(claim, pack, spell) for claim in claims))


def _verify_claim(claim: ParsedClaim, pack: EvidencePack, spell: Callable[[str], str]) -> VerifiedClaim:
    uses = Counter(claim.pointer_ids)
    evidence = tuple(filter(None, map(pack.get, uses)))
    faults = [Fault(FaultCode.MALFORMED_TAG, tag) for tag in malformed_tags(claim)]
    if not uses and not faults:
        faults.append(Fault(FaultCode.NO_POINTER))
    faults += [Fault(FaultCode.UNKNOWN_POINTER, pointer) for pointer in uses if not pack.get(pointer)]
    faults += [Fault(FaultCode.REPEATED_POINTER, pointer) for pointer, count in uses.items() if count > 1]
    if evidence:
        faults += [
            Fault(FaultCode.MISSING_QUOTATION, quotation)
            for quotation in dict.fromkeys(quoted_texts(claim.claim_text))
            if not any(_contains(spell(item.text), quotation) for item in evidence)
        ]
    return VerifiedClaim(claim, evidence, tuple(faults))


def _contains(spelt: str, quotation: str) -> bool:
    """Whether the words are there in order. An ellipsis or a bracketed change may stand for any words."""
    position = 0
    for piece in filter(str.strip, map(_spell, _OMISSION.split(quotation))):
        # A quotation may begin after the prefix of a word, as it does after ש ("that").
        found = re.compile(" ו?(?:כש|[שמ])?[בכלמה]?" + re.escape(piece[1:])).search(spelt, position)
        if not found:
            return False
        position = found.end() - 1
    return True


def _spell(text: str) -> str:
    return f" {' '.join(words(text))} "
