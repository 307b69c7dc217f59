"""Cut from a citing ruling, for each mention, its context and the proposition that it is cited for."""

from citations.passages.cutting import Passage, cut_passages

__all__ = ["Passage", "cut_passages"]
