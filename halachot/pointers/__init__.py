"""Pointer lines: claims in prose that point at numbered evidence, as in `The claim. [E12]`."""

from halachot.pointers.evidence import Evidence, EvidencePack, evidence_id
from halachot.pointers.lines import ParsedClaim, ParseStatus, check_size, parse_pointer_claims
from halachot.pointers.verifier import ClaimVerdict, Fault, FaultCode, Verification, VerifiedClaim, verify

Verdict = ClaimVerdict  # its name in the first release

__all__ = [
    "ClaimVerdict",
    "Evidence",
    "EvidencePack",
    "Fault",
    "FaultCode",
    "ParseStatus",
    "ParsedClaim",
    "Verdict",
    "Verification",
    "VerifiedClaim",
    "check_size",
    "evidence_id",
    "parse_pointer_claims",
    "verify",
]
