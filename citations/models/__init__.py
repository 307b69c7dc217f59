from citations.models.batch import ImportBatch
from citations.models.citation import Candidate, Citation
from citations.models.history import CaseHistory
from citations.models.ruling import CaseLaw, Docket, Original, RulingText
from citations.models.second_reading import SecondReading

__all__ = [
    "Candidate",
    "CaseHistory",
    "CaseLaw",
    "Citation",
    "Docket",
    "ImportBatch",
    "Original",
    "RulingText",
    "SecondReading",
]
