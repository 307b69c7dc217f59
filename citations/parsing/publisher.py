"""What a publisher adds to a ruling: its summary, lists, notes, notices and watermarks. None of it is the ruling."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from citations import vocabulary
from citations.parsing.caption_words import QUALIFIED_ROLE, TITLE, VERSUS_LINE, is_numbered, is_prose, title_of
from citations.text.plain import Plain
from citations.vocabulary import any_of


class AdditionKind(StrEnum):
    SUMMARY = "summary"
    LEGISLATION = "legislation"
    LITERATURE = "literature"
    CASES = "cases"
    LATER_APPEAL = "later_appeal"  # a note on another stage of the case
    NOTICE = "notice"
    WATERMARK = "watermark"


class Addition(NamedTuple):
    start: int
    end: int
    kind: AdditionKind


_WORDS = vocabulary.load("publisher")
_MARKS = _WORDS["watermarks"]
_HEADINGS = {heading: AdditionKind(kind) for kind, some in _WORDS["headings"].items() for heading in some}
_EARLY_HEADINGS = {
    heading: AdditionKind(kind) for kind, some in _WORDS["headings_before_the_body"].items() for heading in some
}
_HEADING = re.compile(rf"\s?({any_of([*_HEADINGS, *_EARLY_HEADINGS])})\s?(?::|$)")
_FORUMS = any_of(forum for some in _WORDS["notes"]["forums"].values() for forum in some)
_DECISIONS = any_of([*_WORDS["notes"]["judgments"], *_WORDS["notes"]["other_decisions"]])
NOTE = re.compile(
    rf"\s?(?P<decision>{_DECISIONS})\s(?P<forum>{_FORUMS})\s?(?:\((?P<result>[^()\n]{{0,80}})\))?\s?:"
    r"\s?(?P<citation>[^\n0-9]{0,40}[0-9]+[/-]+[0-9][^\n]*)"
)
_BEFORE_OPENING = re.compile(rf" (?={_DECISIONS}\s{_FORUMS}\s?[(:]|{any_of(_HEADINGS)}|{TITLE}\n)")
_NOTICE = re.compile(any_of(_WORDS["notices"]["lines"]))
_NUMBER = any_of(_MARKS["numbers"])
# The numbers in a row, then the docket that the last one may carry. A paragraph's number may be glued after them.
_WATERMARK = re.compile(
    rf"(?<![0-9])(?:0?{_NUMBER}0?)+(?:-[0-9]*/[0-9]*|-[0-9-]+|(?![0-9]))"
    rf"|(?<![^\n]){_NUMBER}+(?=[0-9]{{1,3}}[.)])|{any_of(_MARKS['phrases'])}"
)
_SIGNATURE = re.compile(r"[א-ת][א-ת'\". -]{2,30}[א-ת'] ")  # a judge's name, hidden with the number after it
_LETTER = re.compile(rf"(?:(?<=[^\s.]{{2}}\.)|(?<=\s\.)|(?<=:))[{_MARKS['letters']}](?!\S)")
_FEWEST_LETTERS = 3
_SECTIONS = re.compile(r":\s?סע'")  # "sections", in an entry of the list of legislation
_ENTRY = re.compile(r"[0-9]|^\s?(?:חוק|פקוד|תקנות|צו\s|כללי\s)")  # a year or a page, or a kind of statute
_LISTED = re.compile(r"\s?(?:\[[0-9]+\]|-\s)")
_CAPTION_LINE = re.compile(rf"\s?{QUALIFIED_ROLE}\s?:|{VERSUS_LINE}$")
_CLOSING = re.compile(r"\s?ני?ת(?:ן|נה)\s(?:\S+\s)?היום")  # "given today"
_LINE = re.compile("[^\n]+")
_WITHIN_LINE = re.compile("[^\r\n]+")
# Every addition has one of these, so a text with none needs no closer look.
_HINTS = ("רציו", "אוזכר", "נבו", "ניסוח ועריכה", "זה כפוף", "הושמטו", "העותומנית", "12-34-56", *_MARKS["numbers"])
_HEADING_HINT = re.compile(rf"{_DECISIONS}\s+{_FORUMS}\s*[(:]|{any_of(_EARLY_HEADINGS)}\s*[:\r\n]")
_WATERMARK_HINTS = [max(mark.split(), key=len) for mark in (*_MARKS["numbers"], *_MARKS["phrases"])]

_plain = lru_cache(maxsize=4)(Plain)  # most texts have nothing to blank, so each step asks for the same one


@lru_cache(maxsize=4)
def additions(text: str) -> tuple[Addition, ...]:
    """In order and apart. A watermark may stand inside a sentence; the rest are whole lines."""
    if not (_has_hint(text) or _HEADING_HINT.search(text)):
        return ()
    watermarks = _watermarks_of(text)
    plain = _plain(_blank(text, watermarks))
    notices = [Addition(*notice.span(), AdditionKind.NOTICE) for notice in _NOTICE.finditer(plain.text)]
    found = [
        Addition(plain.start(start), plain.end(end), kind)
        for start, end, kind in (*_blocks(_with_openings_apart(plain, text)), *notices)
    ]
    apart: list[Addition] = []
    for addition in sorted([*found, *watermarks]):
        if not apart or addition.start >= apart[-1].end:
            apart.append(addition)
    return tuple(apart)


@lru_cache(maxsize=4)
def blank_additions(text: str) -> str:
    """The ruling alone, at the same offsets: spaces stand for what the publisher added."""
    return _blank(text, additions(text))


@lru_cache(maxsize=4)
def plain_ruling(text: str) -> Plain:
    return _plain(blank_additions(text))


def without_watermarks(text: str) -> str:
    pieces, done = [], 0
    for watermark in _watermarks_of(text) if _has_hint(text) else ():
        pieces.append(text[done : watermark.start])
        done = watermark.end
    return "".join(pieces) + text[done:]


def lines_of(text: str, addition: Addition) -> list[str]:
    """For display: without its heading, and without the lines that only set its parts apart."""
    written = Plain(without_watermarks(text[addition.start : addition.end])).text
    heading = _HEADING.match(written)
    lines = (line.strip(" *") for line in written[heading.end() if heading else 0 :].split("\n"))
    return [line for line in lines if len(line) > 1]


def _has_hint(text: str) -> bool:
    return any(hint in text for hint in _HINTS)


def _blank(text: str, spans: tuple[Addition, ...]) -> str:
    pieces, done = [], 0
    for start, end, _kind in spans:
        pieces += [text[done:start], _WITHIN_LINE.sub(lambda line: " " * len(line[0]), text[start:end])]
        done = end
    return "".join(pieces) + text[done:]


@lru_cache(maxsize=4)
def _watermarks_of(text: str) -> tuple[Addition, ...]:
    plain = _plain(text)
    marks = _WATERMARK.finditer(plain.text) if any(hint in plain.text for hint in _WATERMARK_HINTS) else ()
    spans = [_with_signature(plain.text, mark) for mark in marks]
    if spans or _NOTICE.search(plain.text):
        letters = [letter.span() for letter in _LETTER.finditer(plain.text)]
        spans += letters if len(letters) >= _FEWEST_LETTERS else []
    return tuple(Addition(plain.start(start), plain.end(end), AdditionKind.WATERMARK) for start, end in sorted(spans))


def _with_signature(text: str, mark: re.Match[str]) -> tuple[int, int]:
    """A line such as `רות אלון 54678313-9001/20` is hidden as a whole."""
    line_start = text.rfind("\n", 0, mark.start()) + 1
    ends_line = text[mark.end() : mark.end() + 1] in ("", "\n")
    is_signature = ends_line and mark[0].startswith(_MARKS["numbers"][-1])
    if is_signature and _SIGNATURE.fullmatch(text, line_start, mark.start()):
        return line_start, mark.end()
    return mark.span()


def _with_openings_apart(plain: Plain, source: str) -> str:
    """The plain text. Lines of even length pass there for wrapped ones, which must not hide a heading or a title."""

    def space_or_break(space: re.Match[str]) -> str:
        return "\n" if "\n" in source[plain.start(space.start()) : plain.start(space.end())] else " "

    return _BEFORE_OPENING.sub(space_or_break, plain.text)


def _blocks(text: str) -> Iterator[Addition]:
    """The summary, the lists and the notes."""
    spans = [line.span() for line in _LINE.finditer(text)]
    lines = [text[start:end] for start, end in spans]
    at, in_body = 0, False
    while at < len(lines):
        kind = _kind_opened_by(lines[at], in_body)
        if kind is None:
            in_body = in_body or _opens_body(lines[at])
            at += 1
            continue
        stop = at + 1
        if kind is AdditionKind.SUMMARY:
            stop = _summary_stop(lines, stop)
        elif kind is not AdditionKind.LATER_APPEAL:
            while stop < len(lines) and _is_entry(lines[stop]):
                stop += 1
        yield Addition(spans[at][0], spans[stop - 1][1], kind)
        at = stop


def _opens_body(line: str) -> bool:
    return is_numbered(line) and (is_prose(line) or line.rstrip().endswith(":"))


def _kind_opened_by(line: str, in_body: bool = False) -> AdditionKind | None:
    if NOTE.match(line):
        return AdditionKind.LATER_APPEAL
    heading = _HEADING.match(line)
    if heading is None:
        return None
    stands_alone = not line[heading.end() :].strip()
    return _HEADINGS.get(heading[1]) or (_EARLY_HEADINGS[heading[1]] if stands_alone and not in_body else None)


def _is_entry(line: str) -> bool:
    if title_of(line) or _kind_opened_by(line) or _CAPTION_LINE.match(line):
        return False
    if _LISTED.match(line):
        return True
    is_paragraph = line.lstrip()[:1].isdigit()
    has_sentence_end = is_prose(line[-100:])
    return not is_paragraph and bool(_SECTIONS.search(line) or (_ENTRY.search(line) and not has_sentence_end))


def _summary_stop(lines: list[str], first: int) -> int:
    """The summary runs to the ruling's title. Where the ruling starts without one, only what is surely summary is."""
    paragraph = None
    for at in range(first, len(lines)):
        if _CLOSING.match(lines[at]):
            break
        if title_of(lines[at]) or _kind_opened_by(lines[at]):
            numbering_restarts = any(_is_first_paragraph(line) for line in lines[at + 1 : at + 5])
            if paragraph is None or numbering_restarts:
                return at
            break
        if paragraph is None and _is_first_paragraph(lines[at]):
            paragraph = at
    return _untitled_summary_stop(lines, first, paragraph)


def _untitled_summary_stop(lines: list[str], first: int, paragraph: int | None) -> int:
    """Starred lines; then, between lines that hold a full stop alone, the facts; then the holdings."""
    stop = first
    while stop < len(lines) and lines[stop].lstrip().startswith("*"):
        stop += 1
    stops = [at for at in range(stop, min(stop + 6, len(lines))) if lines[at].strip() == "."]
    if stop not in stops:
        return stop
    holdings = lines[stops[-1] + 2 : paragraph] if paragraph else []  # after the line that leads into them
    return stops[-1] + 2 + len(list(takewhile(_is_holding, holdings))) if paragraph else stops[-1] + 1


def _is_holding(line: str) -> bool:
    """A sentence, and not the heading with which the ruling may open."""
    return line.rstrip().endswith(".")


def _is_first_paragraph(line: str) -> bool:
    return line.lstrip().startswith("1.")
