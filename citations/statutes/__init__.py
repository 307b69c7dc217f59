"""Reads references to legislation. Plain Python, linear in the text's length. docs/statutes.md has an example."""

from citations.statutes.reader import Legislation, StatuteReference, legislation_of, parse_sections
from citations.statutes.sections import Section

VERSION = 1

__all__ = ["VERSION", "Legislation", "Section", "StatuteReference", "legislation_of", "parse_sections"]
