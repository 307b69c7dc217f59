from dataclasses import dataclass
from enum import StrEnum


class ProposalRole(StrEnum):
    HOLDING = "holding"
    INTERPRETIVE = "interpretive"
    PROCEDURAL = "procedural"
    APPLICATION = "application"
    OBITER = "obiter"


@dataclass(frozen=True, slots=True)
class Proposal:
    """A passage of a ruling that may be a halacha. The quote is the ruling's text from `start` to `end`."""

    start: int
    end: int
    quote: str
    rule_statement: str
    paragraph: str
    role: ProposalRole
    authorities: tuple[str, ...] = ()  # keys of the rulings that the passage follows, in its order
    quoted_by: tuple[int, ...] = ()  # ids of the later citations that quote it
