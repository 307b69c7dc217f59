"""Whether two passages of a ruling are about the same rule, by the words that they share."""

from collections.abc import Sequence

from citations.document import Document
from citations.text.hebrew import term as stem_of
from citations.text.hebrew import terms as stems_of
from citations.treatment.lexicon import Term
from citations.treatment.points import Point

_SHARE = 0.5
_LONGEST_STATEMENT = 2000  # characters


def speaks_of(document: Document, description: Sequence[Term], point: Point) -> bool:
    """Whether most of a description, as "on swimming pools", is in the words that stated a point's rule."""
    start, end = document.sentences[point.first][0], document.sentences[point.stated][1]
    stated = set(stems_of(document.plain_text(start, min(end, start + _LONGEST_STATEMENT))))
    described = {stem_of(term.text) for term in description if not term.kinds}
    return bool(described) and len(described & stated) >= _SHARE * len(described)
