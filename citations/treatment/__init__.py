"""Reads how a ruling treats each case that it cites: in whose voice, and with what stance."""

from citations.treatment.parts import Part
from citations.treatment.reader import VERSION, read_treatments
from citations.treatment.structure import Structure

__all__ = ["VERSION", "Part", "Structure", "read_treatments"]
