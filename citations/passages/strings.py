"""Group mentions into strings of citations, which stand together behind one proposition."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from citations import vocabulary
from citations.document import Document
from citations.mentions import Mention
from citations.terms import POSITIVE
from citations.text.brackets import outermost
from citations.text.empty_words import has_content
from citations.text.hebrew import INVISIBLE
from citations.vocabulary import any_of

_LONGEST_JOINT = 80  # characters between two citations of one string
_WORDY_BRACKET = 6  # content words before a citation that make its bracket a statement of its own
_PREFIX = re.compile(r"(?<![א-ת])(?:[וש]?בפי?סקה \d{1,3} )?[ובלמשכה]{1,3}-?$")  # with any "in paragraph 4 of"
_ENDS_QUOTATION = re.compile(r"""["״”][\s.,]*$""")
# With no date or bracket to close it, a party's name takes in the sentence: "X v. the tenants denies payment for ...".
_RUNS_ON = re.compile(r"\sנ['׳](?P<name>(?: [א-ת]+){2})(?: [א-ת]+){5,}$")


@dataclass(slots=True)
class CitationString:
    start: int
    end: int
    follows: bool  # it comes after its proposition, in brackets or under a signal, and is not part of the clause
    keys: set[str] = field(default_factory=set)
    is_adopted: bool = False


def find_strings(document: Document, mentions: Sequence[Mention]) -> list[CitationString]:
    """The strings, in order and without overlap. Each takes in its brackets and signals."""
    strings: list[CitationString] = []
    text = document.text
    brackets = iter(outermost(document.brackets))
    bracket = next(brackets, None)
    for mention in sorted(mentions, key=lambda mention: mention.outer_start):
        while bracket and bracket[1] <= mention.outer_start:
            bracket = next(brackets, None)
        last = strings[-1] if strings else None
        if last and mention.outer_start < last.end:
            last.end = max(last.end, mention.outer_end)
        else:
            string = _string_at(text, mention, bracket, last.end if last else 0)
            if last and _joins(document, last, string):
                last.end = string.end
            else:
                strings.append(string)
        strings[-1].keys.add(mention.key)
        strings[-1].is_adopted |= mention.treatment in POSITIVE
    return strings


def _string_at(text: str, mention: Mention, bracket: tuple[int, int] | None, floor: int) -> CitationString:
    start, end = mention.outer_start, mention.outer_end
    if bracket and floor <= bracket[0] < start and not has_content(text[bracket[0] : start], _WORDY_BRACKET):
        return CitationString(bracket[0], max(end, bracket[1]), follows=True)
    reach = max(floor, start - _LONGEST_JOINT)
    if signal := _signal().search(text, reach, start):
        return CitationString(signal.start(), end, follows=True)
    if prefix := _PREFIX.search(text, max(floor, start - 16), start):
        start = prefix.start()
    if _ENDS_QUOTATION.search(text, max(reach, start - 4), start):
        return CitationString(start, end, follows=True)
    opens_sentence = not text[max(0, start - 4) : start].rpartition("\n")[2].rpartition(".")[2].strip()
    runs_on = _RUNS_ON.search(text, mention.end, end) if opens_sentence else None
    return CitationString(start, runs_on.end("name") if runs_on else end, follows=False)


def _joins(document: Document, last: CitationString, string: CitationString) -> bool:
    if string.start - last.end > _LONGEST_JOINT:
        return False
    joint = document.plain_text(last.end, string.start)
    is_list = joint.strip(" ,ו") == "" or joint.lstrip().startswith(";")
    return "\n" not in joint and not re.search(r"\.\s", joint) and not has_content(joint, 2 if is_list else 1)


@cache
def _signal() -> re.Pattern[str]:
    """A signal such as "see" with the words that may join it, up to the citation."""
    data = vocabulary.load("propositions")
    signals, joiners = (any_of(data[name]) for name in ("signals", "signal_joiners"))
    return re.compile(rf"(?<![א-ת])ו?{signals}(?:[\s,:]+ו?(?:{signals}|{joiners}))*[\s,:{INVISIBLE}]+ב?$")
