"""Whether two rulings had a judge or a committee member in common."""

import re
from functools import lru_cache
from typing import NamedTuple

from citations.parsing.caption_words import WORDS
from citations.text import hebrew
from citations.text.brackets import without_brackets
from citations.vocabulary import any_of

# Also "the honourable", "Mr", "Ms", "Dr", "the deputy to the president", "senior".
_TITLE = re.compile(
    rf"[הול]?(?:{any_of([*WORDS['judges'], *WORDS['members']])}|כב'|כבוד|מר|גב'|ד\"ר|משנה|סגן|סגנית|בכיר)"
    r"(?:ה|ת|ית|ים)?"
)
_BEFORE_ROLE = re.compile(r",|\s[-–]\s")  # "רות אלון, יושבת ראש"


class _Name(NamedTuple):
    initial: str  # empty when only the surname is given
    surname: str


@lru_cache(4096)
def share_a_member(first_panel: str, second_panel: str) -> bool:
    """By surname and first initial, whatever the title: `השופטת ר' אלון` is `הנשיאה רות אלון`."""
    return any(_is_same(one, other) for one in _names(first_panel) for other in _names(second_panel))


def _is_same(one: _Name, other: _Name) -> bool:
    return one.surname == other.surname and (one.initial == other.initial or not (one.initial and other.initial))


def _names(panel: str) -> list[_Name]:
    names = []
    for member in without_brackets(panel).split(";"):
        written = (word for word in _BEFORE_ROLE.split(member)[0].split() if not _TITLE.fullmatch(word))
        if words := hebrew.words(" ".join(written)):
            names.append(_Name(words[0][0] if len(words) > 1 else "", words[-1]))
    return names
