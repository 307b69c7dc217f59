"""Sentences and numbered paragraphs of a Hebrew ruling, as offsets into its text."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from citations.text.hebrew import INVISIBLE

BLANKS = " \t\r\n\f\xa0" + INVISIBLE
_GAP = rf"[ \t\r\xa0{INVISIBLE}]"
_LONGEST_BRACKET = 1500  # past this, an opening bracket is taken for a typing slip
_LONGEST_CAPTION = 6000

_PUNCTUATION = re.compile(r"[.?!\n()\[\]]")
_TAIL = re.compile(rf"""[.?!]*["”״']?(?=[\s{INVISIBLE}]|$)(?!\s*[,;)\]])""")
_RUN_TOGETHER = re.compile(r"(?<=[א-ת)]{3})\.(?=[א-ת]{2})")
# A stop after an initial, a dotted abbreviation (ע.פ.), "Prof.", "no." or a word of an English citation.
_ABBREVIATION = re.compile(
    r"(?:(?<![\w\"'״׳])[א-תA-Za-z]|\.[א-ת]{1,2}|\b(?:פרופ|vs|Inc|Ltd|Co|Corp|No|Rev|Cir|ed|al|pp|Dr|Mr|St|Supp)|\.\.)$"
)
LABEL = r"""\d{1,3}|[טיכלמנ]["״]?[א-ט]|[א-צ]['׳]?"""  # a paragraph's number, in digits or letters
_BARE_LABEL = re.compile(rf"{_GAP}*(?:{LABEL})(?:\.\d\d?)*")
_MARKER = re.compile(rf"(?<![^\s{INVISIBLE}.])({LABEL}) ?\.(?=[\s{INVISIBLE}]|[א-ת]{{2}})")
# "Section", "page" and the like: the number after one is a reference that happens to end a sentence.
_REFERENCE = re.compile(
    r"(?:סעיף|סעיפים|פי?סקה|פסקאות|תקנה|עמ'|עמוד|מס'|משיבה?|מבקשת?|מערערת?|נאשמת|נאשם|עוררת?|\d\.) ?$"
)
# In a text of one line, a heading stands between the stop and the next number.
_AFTER_STOP = r"""\.["”״]? +"""
_HEADING = re.compile(rf"{_AFTER_STOP}(?:[א-ת]+ ){{1,4}}$")
# "The respondent's reply" and the like, which would pass for a reference to a party by its number.
_PARTY_HEADING = re.compile(rf"{_AFTER_STOP}(?:תגובת|תשובת|טענות|טיעוני|נימוקי|עמדת) [א-ת]+ $")
_COLON = re.compile(":")
_JUDGE = r'(?:השופטת?|הנשיאה?|המשנה|היו"ר)'
# A judge's title, initial and surname with a colon, on a line of their own or after a signature.
_WRITER = rf"{_JUDGE} (?:[^\s:.]+ ){{0,2}}[א-ת]{{1,2}}['׳] ?[^\s:.,]+(?: [^\s:.,]+)? ?:"
_OPINION = re.compile(rf"\n{_GAP}*{_WRITER}{_GAP}*\n|(?:ש ו פ ט(?: ת)?|נ ש י א(?: ה)?)\s+(){_WRITER}")
_TITLE = r"(?:פסק[- –־]{1,3}דין|החלטה|החלטת ביניים|(?:גזר|הכרעת)[- ]דין|ה ח ל ט ה|פ ס ק[- ]+ד י ן)"
_TITLE_LINE = re.compile(rf"^{_GAP}*{_TITLE}(?: [א-ת]+)?{_GAP}*:?$", re.MULTILINE)
_TITLE_INLINE = re.compile(rf"(?<= ){_TITLE}(?= )(?! (?:בתיק|של|מיום|ש?ניתנ?[ןה]|ב[א-ת]*\"))")
_VERSUS = re.compile(r"\sנ\s*ג\s*ד\s")
_LETTER_VALUES = dict(zip("אבגדהוזחטיכלמנסעפצ", (*range(1, 10), *range(10, 100, 10)), strict=True))


class Paragraph(NamedTuple):
    start: int
    end: int
    number: str  # as the ruling writes it, without its stop; empty for an unnumbered one


def split_sentences(text: str) -> list[tuple[int, int]]:
    """Each sentence's span, without the blanks around it. A paragraph's number opens its first sentence."""
    return list(_trimmed(text, [0, *_sentence_ends(text), len(text)]))


def split_paragraphs(text: str) -> list[Paragraph]:
    """The ruling's own numbered paragraphs; outside them, each line is an unnumbered paragraph."""
    numbers = dict(_numbered(text))
    cuts = [0, *numbers, len(text)]
    paragraphs = []
    for start, end in pairwise(cuts):
        rest = start
        if start in numbers and start < end:
            rest = _heading_start(text, start, _opinion_start(text, start, end))
            paragraphs += [Paragraph(a, b, numbers[start]) for a, b in _trimmed(text, [start, rest])]
        lines = [found.end() + rest for found in re.finditer("\n", text[rest:end])]
        paragraphs += [Paragraph(a, b, "") for a, b in _trimmed(text, [rest, *lines, end])]
    return paragraphs


def body_start(text: str) -> int:
    """Where the caption ends: after the title ("judgment", "decision"), or 0 when there is none."""
    if title := _TITLE_LINE.search(text, 0, _LONGEST_CAPTION):
        return title.end()
    versus = _VERSUS.search(text, 0, _LONGEST_CAPTION // 2)
    if versus and ":" in text[: versus.start()]:
        title = _TITLE_INLINE.search(text, versus.end(), _LONGEST_CAPTION)
    return title.end() if title else 0


def _trimmed(text: str, cuts: list[int]) -> Iterator[tuple[int, int]]:
    for start, end in pairwise(cuts):
        piece = text[start:end].lstrip(BLANKS)
        if piece:
            first = end - len(piece)
            yield first, first + len(piece.rstrip(BLANKS))


def _sentence_ends(text: str) -> list[int]:
    ends = [0]
    brackets: list[int] = []
    line_start = 0
    for found in _PUNCTUATION.finditer(text):
        mark, at = found[0], found.start()
        if mark in "([":
            brackets.append(at)
        elif mark in ")]":
            if brackets and at - (opened := brackets.pop()) < _LONGEST_BRACKET:
                while ends[-1] > opened:
                    ends.pop()
        elif mark == "\n":
            if not _is_wrapped(text, line_start, at):
                ends.append(at)
                brackets.clear()
            line_start = at + 1
        elif at >= ends[-1] and (tail := _TAIL.match(text, at + 1) or _RUN_TOGETHER.match(text, at)):
            is_label = at - ends[-1] < 12 and _BARE_LABEL.fullmatch(text[ends[-1] : at].lstrip())
            if mark != "." or not (is_label or _ABBREVIATION.search(text, max(0, at - 5), at)):
                ends.append(tail.end())
    return ends


def _is_wrapped(text: str, start: int, end: int) -> bool:
    """Whether a line break only wraps a sentence at the page's edge."""
    if not 50 <= end - start <= 130:
        return False
    following = text[end + 1 : end + 60].partition("\n")[0].strip(BLANKS)
    goes_on = len(following) >= 45 or following.endswith(".")
    return goes_on and not text[start:end].rstrip(BLANKS).endswith((".", ":")) and not _MARKER.match(following)


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    """The markers that continue the ruling's count, so that a quoted section's number is passed over."""
    body = body_start(text)
    has_lines = text.count("\n", body) > 2
    last, in_digits = 0, True
    for marker in _MARKER.finditer(text, body):
        label, at = marker[1], marker.start()
        before = text[max(0, at - 14) : at]
        opens_line = at == 0 or "\n" in before[len(before.rstrip(BLANKS)) :]
        if not opens_line and (has_lines or (_REFERENCE.search(before) and not _ends_at(_PARTY_HEADING, text, at))):
            continue
        value = int(label) if label.isdigit() else sum(_LETTER_VALUES.get(letter, 0) for letter in label)
        after_stop = opens_line or before.rstrip(BLANKS).endswith((".", '."'))
        skips_one = value == last + 2 and (after_stop or _ends_at(_HEADING, text, at))
        continues = label.isdigit() == in_digits and (value == last + 1 or skips_one)
        if continues or (value == 1 and (last == 0 or _opens_opinion(text, at))) or (last == 0 and opens_line):
            last, in_digits = value, label.isdigit()
            yield at, re.sub("[\"״'׳]", "", label)


def _ends_at(heading: re.Pattern[str], text: str, at: int) -> bool:
    return bool(heading.search(text, max(0, at - 40), at))


def _opinion_start(text: str, start: int, end: int) -> int:
    """Where the next judge's opinion opens, which need not be numbered; `end` if none does."""
    for colon in _COLON.finditer(text, start, end):  # far quicker than trying the pattern at every letter
        if found := _OPINION.search(text, max(start, colon.start() - 70), min(end, colon.end() + 20)):
            return max(found.start(), found.start(1))
    return end


def _opens_opinion(text: str, at: int) -> bool:
    """Whether a judge's name and a colon stand just before: each opinion may count from 1."""
    before = text[max(0, at - 250) : at]
    return bool(re.search(rf"(?:^|[\n.]) ?{_JUDGE} [^:.\n]{{2,40}}:", before))


def _heading_start(text: str, start: int, end: int) -> int:
    """Where the short, unstopped lines that head the next paragraph begin."""
    lines = text[start:end].split("\n")
    while len(lines) > 1 and len(lines[-1]) < 70 and not lines[-1].rstrip(BLANKS).endswith((".", ")", '"')):
        end -= len(lines.pop()) + 1
    return end
