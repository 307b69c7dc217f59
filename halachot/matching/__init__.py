"""Tie a citation to the halachot that it is about, and check a halacha's wording against its ruling."""

from halachot.matching.candidates import CandidateHalacha
from halachot.matching.matches import Match, Said
from halachot.matching.precedent import Precedent
from halachot.matching.quotes import locate_quote
from halachot.matching.similar import SimilarRules, similarity
from halachot.matching.wording import wording_fault

# Raise it when a change may give another result, so that the next rebuild matches again.
VERSION = 4

__all__ = [
    "VERSION",
    "CandidateHalacha",
    "Match",
    "Precedent",
    "Said",
    "SimilarRules",
    "locate_quote",
    "similarity",
    "wording_fault",
]
