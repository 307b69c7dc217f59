"""Cut from a citing ruling, for each mention, its context and the proposition that it is cited for."""

from citations.passages.attacked import names_subject, subjects_named, without_savings
from citations.passages.cutting import Passage, cut_passages

__all__ = ["Passage", "cut_passages", "names_subject", "subjects_named", "without_savings"]
