from citations.models.batch import ImportBatch
from citations.models.citation import Candidate, Citation
from citations.models.cited_key import CaseName, CitedKey, Recount, TallyMark
from citations.models.correction import CitationCorrection
from citations.models.history import CaseHistory
from citations.models.incoming import IncomingContent, IncomingFile
from citations.models.missing import MissingRuling
from citations.models.ruling import CaseLaw, Docket, Original, RulingText
from citations.models.scan import Confirmation, Scan
from citations.models.scope import ScopeEntry
from citations.models.search_entry import RulingEntry
from citations.models.second_reading import SecondReading
from citations.models.worker import Worker

__all__ = [
    "Candidate",
    "CaseHistory",
    "CaseLaw",
    "CaseName",
    "Citation",
    "CitationCorrection",
    "CitedKey",
    "Confirmation",
    "Docket",
    "ImportBatch",
    "IncomingContent",
    "IncomingFile",
    "MissingRuling",
    "Original",
    "Recount",
    "RulingEntry",
    "RulingText",
    "Scan",
    "ScopeEntry",
    "SecondReading",
    "TallyMark",
    "Worker",
]
