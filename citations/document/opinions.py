"""The opinions of a panel's members, and which of them are in the minority."""

import re
from dataclasses import dataclass
from functools import cache

from citations import vocabulary

_WORD = re.compile("[א-ת-]+")
_COLON = re.compile(r":(?<!ראו:)(?<!להלן:)(?<!השוו:)(?<!\d:)")  # not after "see", "below", "compare" or a digit
_CLOSING = 900  # characters at a ruling's end in which its result is announced
_OPENING = 400
_LEAD = 80  # characters of a sentence ahead of "by a majority"


@dataclass(slots=True)
class Opinion:
    start: int
    end: int
    heading: str
    surname: str
    dissents: bool = False
    unplaced: bool = False  # the ruling is divided, and does not show this opinion to be of the majority


def find_opinions(text: str, body: int) -> list[Opinion]:
    """Each opinion that opens with its writer's name."""
    heads = [head for colon in _COLON.finditer(text, body + 1) if (head := _head(text, body, colon))]
    ends = [*(head.start("head") for head in heads[1:]), len(text)]
    opinions = [
        Opinion(head.start("head"), end, head["head"], re.split(r"[\s'׳]+", head["name"].strip())[-1])
        for head, end in zip(heads, ends, strict=False)
    ]
    if opinions:
        _mark_dissents(text, opinions)
    return opinions or _unnamed_dissent(text, body)


def _unnamed_dissent(text: str, body: int) -> list[Opinion]:
    """A minority opinion with no name at its head runs from where it shows itself to the closing lines."""
    patterns = _patterns()
    if not _may_dissent(text):
        return []
    shown = [patterns[name].search(text, body) for name in ("minority_heading", "outvoted", "regret")]
    first = min(filter(None, shown), key=re.Match.start, default=None)
    if first is None:
        return []
    start = max(body, first.start() - _CLOSING, text.rfind("\n", 0, first.start() + 1))
    end = min(_results(text, first.end()), default=len(text))
    return [Opinion(start, end, text[start : first.end()], "", dissents=True)]


def _may_dissent(text: str) -> bool:
    """A quick test for "minority", "my view", "my colleagues", "I am left" and "decisive"."""
    return any(
        sign in text
        for sign in ("מיעוט", "דעת יחיד", "דעתי", "חבריי", "חברותיי", "חברי הרוב", "ותרתי", "שארתי", "המכרעת")
    )


def _head(text: str, body: int, colon: re.Match[str]) -> re.Match[str] | None:
    start = max(body, colon.start() - 90)
    head = _patterns()["head"].search(text, start, colon.end())
    if not head or _patterns()["quoted"].search(head["head"]):
        return None
    before = text[max(body, head.start("head") - 12) : head.start("head")].rstrip(" ")
    return head if not before or before.endswith(("\n", ".", "ש ו פ ט", "ש ו פ ט ת", "א ה")) else None


def _mark_dissents(text: str, opinions: list[Opinion]) -> None:
    patterns, last = _patterns(), opinions[-1]
    results = _results(text, max(last.start, len(text) - 2 * _CLOSING))
    closing = ""
    if results:
        last.end = results[-1]
        closing = text[last.end : last.end + _CLOSING]
    surnames = {opinion.surname for opinion in opinions}
    is_split = bool(patterns["split"].search(closing))
    against = patterns["against"].search(closing)
    named = _named(surnames, re.split(r"\.\s|כאמור", closing[against.start() :])[0]) if against else set()
    if not named and is_split:
        named = _outside_majority(text, opinions, _named(surnames, closing))
    for opinion in opinions:
        said = text[opinion.start : opinion.end]
        outvoted = _may_dissent(said) and patterns["outvoted"].search(said)
        declared = patterns["minority"].search(opinion.heading) or outvoted
        lost = not closing and len(opinions) > 1 and patterns["regret"].search(said)
        opinion.dissents = opinion.surname in named or bool(declared or lost)


def _results(text: str, start: int) -> list[int]:
    """Where lines that announce a result begin."""
    patterns = _patterns()
    starts = [found.start() for found in patterns["result"].finditer(text, start)]
    for found in patterns["by_majority"].finditer(text, start):
        lead = max(start, found.start() - _LEAD)
        stop = max(text.rfind(mark, lead, found.start()) for mark in ".\n")
        if stop >= 0:
            starts.append(stop + 1)
    return sorted(starts)


def _named(surnames: set[str], said: str) -> set[str]:
    words = {*_WORD.findall(said), *_WORD.findall(said.replace("-", " "))}
    return surnames & (words | {each.removeprefix("ו") for each in words})


def _outside_majority(text: str, opinions: list[Opinion], majority: set[str]) -> set[str]:
    """Where the closing lines name no dissenter: whoever is not named, does not concur and is not joined."""
    joined, surnames = set(majority), {opinion.surname for opinion in opinions}
    for before, opinion in zip([None, *opinions], opinions, strict=False):
        opening = text[opinion.start + len(opinion.heading) : min(opinion.end, opinion.start + _OPENING)]
        if _patterns()["agrees"].search(opening) and not _patterns()["disagrees"].search(opening):
            with_whom = _named(surnames, opening) or ({opinions[0].surname} if before else set())
            if not majority or with_whom & majority or not _named(surnames, opening):
                joined |= {opinion.surname} | (set() if majority else with_whom)
    return surnames - joined


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    words = {name: pattern.replace("\\\n", "") for name, pattern in vocabulary.load("voices")["opinions"].items()}
    name = r"""(?P<name>(?:[א-ת]{1,2}['׳]\s?)*[א-ת'׳-]+(?: [א-ת'׳-]+){0,2})"""
    words["head"] = (
        rf"(?P<head>{words['title']}(?: \(בדימ[^)]*\))?,? {name}(?:, [^:\n]{{2,20}}|\s?[(–-][^:\n]{{2,25}})?\s?:)$"
    )
    return {name: re.compile(pattern) for name, pattern in words.items()}
