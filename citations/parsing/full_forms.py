"""Full citations: dockets joined with their details."""

import re
from dataclasses import dataclass

from citations.mentions import Mention
from citations.parsing.caption_bounds import ROLE
from citations.parsing.details import read_full
from citations.parsing.dockets import Docket, find_dockets
from citations.terms import Form

_PARTY_IN = re.compile(rf"{ROLE}(?:\s[0-9,-]+)?\sב-?$")
_PEOPLE = re.compile("ה[א-ת]+ים")  # a definite plural
_PROCEEDING = re.compile("עניין|ענין|הלכ|פרש|פסק|החלט|תיק|הליך|הליכ|ערעור|ערר|עתיר|תביע|בקש[הת]")


@dataclass(slots=True)
class FullCitation:
    """One docket or a list of them, and the names by which the text may refer to it again."""

    mentions: list[Mention]
    sides: tuple[str, ...]
    aliases: tuple[str, ...]


def find_full_citations(text: str) -> list[FullCitation]:
    lists: list[list[Docket]] = []
    for docket in find_dockets(text):
        if docket.listed:
            lists[-1].append(docket)
        else:
            lists.append([docket])
    limits = [dockets[0].outer_start for dockets in lists[1:]] + [len(text)]
    return [_citation(text, dockets, limit) for dockets, limit in zip(lists, limits, strict=False)]


def _citation(text: str, dockets: list[Docket], limit: int) -> FullCitation:
    outer_start = dockets[0].outer_start
    details = read_full(text, outer_start, dockets[-1].outer_end, limit)
    parties = " נ' ".join(details.sides)
    mentions = [
        Mention(
            start=docket.start,
            end=docket.end,
            outer_start=outer_start,
            outer_end=details.end,
            form=Form.FULL,
            key=docket.key,
            venue=docket.venue,
            cited_date=details.cited_date,
            parties=parties,
            pinpoint=details.pinpoint,
        )
        for docket in dockets
    ]
    aliases = details.aliases if details.sides else _of_the_case(text, outer_start, details.aliases)
    return FullCitation(mentions, details.sides, aliases)


def _of_the_case(text: str, start: int, aliases: tuple[str, ...]) -> tuple[str, ...]:
    """After a docket with no parties an alias may name people: "the appellants in ע"א 1/20 (hereafter: Cohen)"."""
    if aliases and _PARTY_IN.search(text, max(0, start - 30), start):
        return tuple(alias for alias in aliases if _PROCEEDING.search(alias))
    return tuple(alias for alias in aliases if _PROCEEDING.search(alias) or not _PEOPLE.fullmatch(alias))
