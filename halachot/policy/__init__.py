"""The approval policy, as plain functions of the evidence. docs/policy.md says the same in a lawyer's words."""

from halachot.policy.assessment import Result, assess, conclude
from halachot.policy.facts import LinkEvidence, Ruling, Subject, Thresholds
from halachot.policy.rules import aggregate, approval_action

VERSION = 2

__all__ = [
    "VERSION",
    "LinkEvidence",
    "Result",
    "Ruling",
    "Subject",
    "Thresholds",
    "aggregate",
    "approval_action",
    "assess",
    "conclude",
]
