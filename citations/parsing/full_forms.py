"""Full citations: dockets joined with their details."""

from dataclasses import dataclass

from citations.mentions import Mention
from citations.parsing.details import read_full
from citations.parsing.dockets import Docket, find_dockets
from citations.terms import Form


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
    return FullCitation(mentions, details.sides, details.aliases)
