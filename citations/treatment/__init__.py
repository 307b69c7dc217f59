"""Reads how a ruling treats each case that it cites: in whose voice, and with what stance."""

from citations.treatment.reader import VERSION, read_treatments, scan

__all__ = ["VERSION", "read_treatments", "scan"]
