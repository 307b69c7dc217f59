"""Find a ruling's halachot: in its own wording, and in what later rulings quote from it."""

from halachot.proposing.pointed import INSTRUCTIONS, RulingEvidence
from halachot.proposing.proposal import Proposal, ProposalRole
from halachot.proposing.reading import propose
from halachot.proposing.ruling import RulingProse

__all__ = ["INSTRUCTIONS", "Proposal", "ProposalRole", "RulingEvidence", "RulingProse", "propose"]
