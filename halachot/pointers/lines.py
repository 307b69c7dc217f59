"""Turn pointer lines into claims. The writer writes prose; this builds the structure."""

import re
from dataclasses import dataclass
from enum import StrEnum

from citations.errors import InputError, gettext_noop
from citations.text.hebrew import INVISIBLE

_MARK = re.compile(f"[{INVISIBLE}]")
_BRACKETS = re.compile(r"\[([^\[\]]*+)\]")
_POINTER = re.compile("E[0-9]+")
_TAG = re.compile(r"\s*+E[0-9]++(?:\s*+,\s*+E[0-9]++)*+\s*+")
# What was meant for a tag: an E and a number in square brackets, even if one of the brackets is missing.
_ATTEMPT = re.compile(r"\[[^\[\]]*+\]?|(?<![^\W\d])E[0-9]++\]")
_NEAR_POINTER = re.compile(r"(?<![A-Za-z])[Ee][\s-]?\d")
_BLANK = rf"[\s{INVISIBLE}]"
# A number or letter is a bullet only before a space, so that "1.5 מטר" and "ת.א. 283/96" stay whole.
_BULLET = re.compile(rf"{_BLANK}*+(?:(?:•|[-*+](?![\d*])|(?:[0-9]{{1,3}}|[א-ת]|[יכ][א-ט])[.)](?!\S)){_BLANK}*+)?")
_TRAILING = re.compile(rf"(?:{_BLANK}|[,;\-‐-―־])*+")
_STOPS = ".!?:"


class ParseStatus(StrEnum):
    PARSED = "PARSED"
    NO_EVIDENCE_POINTER = "NO_EVIDENCE_POINTER"


@dataclass(frozen=True, slots=True)
class ParsedClaim:
    claim_text: str
    pointer_ids: list[str]
    parse_status: ParseStatus
    raw_line: str

    def to_dict(self) -> dict[str, str | list[str]]:
        return {
            "claim_text": self.claim_text,
            "pointer_ids": list(self.pointer_ids),
            "parse_status": self.parse_status.value,
            "raw_line": self.raw_line,
        }


def parse_pointer_claims(text: str | None) -> list[ParsedClaim]:
    """One claim for each line that says something."""
    return [claim for line in (text or "").splitlines() if (claim := _parse_line(line))]


def check_size(text: str, most_lines: int, most_characters: int) -> None:
    if len(text) > most_characters or sum(map(bool, text.splitlines())) > most_lines:
        message = gettext_noop("The limit is %(lines)s lines and %(characters)s characters at a time.")
        raise InputError(message, lines=most_lines, characters=most_characters)


def malformed_tags(claim: ParsedClaim) -> list[str]:
    """What looks like a tag and is not one, such as `[E2-E4]`. The parser leaves it in the claim's text."""
    return [attempt for attempt in _ATTEMPT.findall(_MARK.sub("", claim.claim_text)) if _NEAR_POINTER.search(attempt)]


def _parse_line(line: str) -> ParsedClaim | None:
    pointers: list[str] = []
    pieces = []
    position = 0
    for brackets in _BRACKETS.finditer(line):
        inside = _MARK.sub("", brackets[1])
        if _TAG.fullmatch(inside):
            pointers += _POINTER.findall(inside)
            pieces.append(line[position : brackets.start()])
            position = brackets.end()
    text = _tidy(_join([*pieces, line[position:]]))
    if not any(map(str.isalnum, text)):
        return None
    status = ParseStatus.PARSED if pointers else ParseStatus.NO_EVIDENCE_POINTER
    return ParsedClaim(text, pointers, status, line)


def _join(pieces: list[str]) -> str:
    """Close the gaps that tags left: one space between words, and none before punctuation."""
    kept: list[str] = []
    for piece in filter(None, map(str.strip, pieces)):
        if piece[0] == "." and kept and kept[-1][-1] in _STOPS:  # a stop on each side of the tag
            piece = piece[1:]
        if piece:
            kept.append(piece if piece[0] in f"{_STOPS},;) " else f" {piece}")
    return "".join(kept)


def _tidy(text: str) -> str:
    # The end is matched on the reversed text, because a pattern anchored at the end is quadratic.
    backwards = _after(_TRAILING, _after(_BULLET, text)[::-1])
    body = backwards.lstrip(_STOPS)
    stop = backwards[: len(backwards) - len(body)]
    return (stop + _after(_TRAILING, body))[::-1]


def _after(pattern: re.Pattern[str], text: str) -> str:
    return text[found.end() :] if (found := pattern.match(text)) else text
