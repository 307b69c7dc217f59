"""Full citations: dockets joined with their details."""

import re
from dataclasses import dataclass
from datetime import date

from citations.mentions import Mention
from citations.parsing.caption_words import ROLE
from citations.parsing.details import read_full
from citations.parsing.dockets import WrittenDocket, find_dockets
from citations.parsing.keys import split_key
from citations.terms import Form

_MOST_REPEATS = 8
_ABOVE = re.compile('הנ"ל|לעיל')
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
    lists: list[list[WrittenDocket]] = []
    for docket in find_dockets(text):
        if docket.listed:
            lists[-1].append(docket)
        else:
            lists.append([docket])
    limits = [dockets[0].outer_start for dockets in lists[1:]] + [len(text)]
    citations = [_citation(text, dockets, limit) for dockets, limit in zip(lists, limits, strict=False)]
    _complete_repeats(text, citations)
    return citations


def _complete_repeats(text: str, citations: list[FullCitation]) -> None:
    """A docket that is "cited above" has the venue, date and parties that it was given there, if these agree."""
    earlier: dict[str, dict[tuple[str, date | None], Mention]] = {}
    for citation in citations:
        repeats = _ABOVE.search(text, citation.mentions[-1].end, citation.mentions[-1].outer_end)
        for mention in citation.mentions:
            above = earlier.setdefault(split_key(mention.key)[0], {})
            if not repeats:
                above.setdefault((mention.key, mention.cited_date), mention)
            elif len(above) <= _MOST_REPEATS:
                _complete(mention, [other for other in above.values() if mention.venue in ("", other.venue)])


def _complete(mention: Mention, fitting: list[Mention]) -> None:
    if len(fitting) == 1:
        mention.key, mention.venue = fitting[0].key, fitting[0].venue
        mention.cited_date = mention.cited_date or fitting[0].cited_date
        mention.parties = mention.parties or fitting[0].parties


def _citation(text: str, dockets: list[WrittenDocket], limit: int) -> FullCitation:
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
