"""Two released migrations import these from here."""

from citations.services.search.inverted_index import create, drop

__all__ = ["create", "drop"]
