"""Reads the first citation of a typed string, which may also be a key."""

from dataclasses import dataclass

from citations.mentions import Mention
from citations.parsing.dockets import WrittenDocket, find_dockets
from citations.parsing.finder import find_mentions
from citations.parsing.keys import KEY, format_key, tier_at
from citations.parsing.numbers import file_month_year
from citations.terms import Form
from citations.text.plain import Plain


@dataclass(frozen=True, slots=True)
class CourtCitation:
    tier: str = "unknown"  # where a missing ruling can be had: supreme, admin, skip or unknown
    court_prefix: str = ""
    case_number_raw: str = ""
    case_number_norm: str = ""
    file_number: str | None = None
    month: str | None = None
    year: str | None = None

    @property
    def fetchable(self) -> bool:
        return self.tier in ("supreme", "admin")


def classify(text: str | None) -> CourtCitation:
    source = _spelled_out(text)
    plain = Plain(source)
    docket = _first_docket(plain)
    if docket is None:
        return CourtCitation()
    tier = tier_at(docket.proceeding, docket.venue)
    type_end = docket.outer_start + len(docket.written_type)
    return CourtCitation(
        tier,
        source[plain.start(docket.outer_start) : plain.end(type_end)],
        source[plain.start(docket.start) : plain.end(docket.end)],
        docket.number,
        *((tier != "skip" and file_month_year(docket.number)) or ()),
    )


def case_number_from_citation(text: str | None) -> str:
    return classify(text).case_number_norm


def citation_dedup_key(text: str | None) -> str:
    docket = _first_docket(Plain(_spelled_out(text)))
    return docket.key if docket else ""


def first_citation(text: str | None) -> Mention | None:
    """With its date, venue and parties. For a key, the offsets are those of the key as lawyers write it."""
    return next((mention for mention in find_mentions(_spelled_out(text)) if mention.form is Form.FULL), None)


def _first_docket(plain: Plain) -> WrittenDocket | None:
    return next(find_dockets(plain.text), None)


def _spelled_out(text: str | None) -> str:
    if text and "|" in text and (key := KEY.fullmatch(Plain(text).text.strip())):
        return format_key(key[0])
    return text or ""
