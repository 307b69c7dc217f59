"""Finds every mention of a ruling in a text."""

from operator import attrgetter

from citations.mentions import Mention
from citations.parsing.caption_bounds import caption_end
from citations.parsing.details import pinpoint_before
from citations.parsing.full_forms import find_full_citations
from citations.parsing.ibid import find_ibids
from citations.parsing.page_numbers import blank_page_numbers
from citations.parsing.publisher import blank_additions, plain_ruling
from citations.parsing.short_forms import find_named

_START = attrgetter("start")


def find_mentions(text: str) -> list[Mention]:
    """Full citations and short forms in text order, without their voice and treatment."""
    plain = plain_ruling(blank_page_numbers(blank_additions(text)))
    body = caption_end(text)
    citations = find_full_citations(plain.text)
    mentions = [mention for citation in citations for mention in citation.mentions]
    mentions = sorted(mentions + find_named(plain.text, citations, plain.offset(body)), key=_START)
    mentions = sorted(mentions + find_ibids(plain.text, mentions), key=_START)
    floor = 0
    for mention in mentions:
        mention.pinpoint = mention.pinpoint or pinpoint_before(plain.text, floor, mention.outer_start)
        floor = mention.outer_end
        mention.in_caption = plain.start(mention.start) < body
        mention.start, mention.outer_start = plain.start(mention.start), plain.start(mention.outer_start)
        mention.end, mention.outer_end = plain.end(mention.end), plain.end(mention.outer_end)
    return mentions
