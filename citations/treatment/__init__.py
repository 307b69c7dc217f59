"""Reads all that a ruling says of each precedent, and gives a verdict on each rule or leaves it unread."""

from citations.treatment.points import Discussion, Point
from citations.treatment.reader import VERSION, read_discussions, read_treatments, scan

__all__ = ["VERSION", "Discussion", "Point", "read_discussions", "read_treatments", "scan"]
