"""Where a ruling's caption ends: at its title, or where prose begins, whichever comes first."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from citations.parsing.caption_words import (
    FORUM,
    PANEL_LABEL,
    QUALIFIED_ROLE,
    ROLE,
    SUBJECT,
    TITLE,
    VERSUS,
    VERSUS_LINE,
    ends_sentence,
    is_numbered,
    is_prose,
    kind_of,
    title_of,
)
from citations.parsing.publisher import blank_additions, plain_ruling
from citations.terms import Kind

_LONGEST = 60_000  # characters; a caption may list hundreds of parties
_HEAD = 1500  # by here a caption has shown what it is
_NEAR = 4  # lines

_LINE = re.compile("[^\n]+")
_LABELLED = re.compile(rf"\s?(?:{PANEL_LABEL}|{QUALIFIED_ROLE}\s?:|{ROLE}\s?$|{VERSUS_LINE}$)")
_LABEL_IN_LINE = re.compile(rf"{PANEL_LABEL}|{ROLE}(?:\s[0-9,-]+)?\s?:|בשם\s[^:]{{1,60}}:")
# Only a caption has these lines: "against", "on behalf of X:", "date of the hearing:".
_ONLY_IN_CAPTION = re.compile(rf"{VERSUS_LINE}$|\s?(?:בשם\s[^:]{{1,120}}|תארי(?:ך|כי)\sה?(?:ישיב|דיו)\S+\s?):")
_ATTENDANCE = re.compile(rf"""\s?(?:ב"כ|בשם|מטעם|ע"י|נוכחים|עו"ד|ו?{ROLE}\s(?:[0-9]\s)?(?:-|בעצמ|ו?ב"כ|ובא))""")
_LETTERHEAD = re.compile(rf"\s?(?:מדינת ישראל\s)?(?:בפני\s)?ב?(?:{FORUM}|בתי[\s-]המשפט)")
_FORUM_OR_DOCKET = re.compile(rf"{FORUM}|[0-9][/-][0-9]")
_SUBJECT = re.compile(rf"\s?\(?(?:{SUBJECT})")
_FULL_STOP = re.compile(r"(?<=[א-ת]{3})\.\s")
_VERSUS = re.compile(f"(?=נ)(?:{VERSUS})")
# In a ruling that is one long line the title is told from "appeal against a judgment of..." by its neighbours.
_TITLE_IN_LINE = re.compile(
    rf"(?=[הפג])(?<!\sעל\s)(?<!מתן\s)(?<!\sשל\s)(?<!גד\s)(?<![\s(][ובלה])(?<!\sו[בלה])(?!(?:פסק|גזר|הכרעת)[\s-]הדין){TITLE}"
    r"(?![םןתו](?![א-ת]{2})|\s?(?:של\s|מיום|בתיק|שני?תנ?[הן]))"
)


class Bounds(NamedTuple):
    """Offsets in the plain text."""

    details_end: int = 0  # where the title starts, if it closes the caption
    end: int = 0
    kind: Kind | None = None


def caption_end(text: str) -> int:
    """Where the ruling's body may start. 0 for a text that has no caption."""
    plain = plain_ruling(text)
    return plain.end(find_bounds(plain.text).end)


def ruling_body(text: str) -> str:
    """The forum's words after the caption, without what a publisher added."""
    return blank_additions(text)[caption_end(text) :].strip()


@lru_cache(maxsize=4)
def find_bounds(text: str) -> Bounds:
    """`text` is plain, and without a publisher's additions."""
    lines = list(_LINE.finditer(text, 0, _LONGEST))
    if _is_run_together(lines):
        return _bounds_in_one_line(text)
    bounds = _bounds_in_lines(lines)
    head = [line[0] for line in lines if line.start() < min(bounds.end, _HEAD)]
    has_labels = any(map(_LABELLED.match, head))
    has_letterhead = any(map(_LETTERHEAD.match, head[:_NEAR]))
    has_title_and_case = bounds.kind and _FORUM_OR_DOCKET.search(text, 0, min(bounds.end, _HEAD))
    return bounds if has_labels or has_letterhead or has_title_and_case else Bounds()


def _is_run_together(lines: list[re.Match[str]]) -> bool:
    """The caption and the body's opening are one line, as a spreadsheet's cell keeps them."""
    for line in lines[:3]:
        labels = list(islice(_LABEL_IN_LINE.finditer(line[0], 0, _HEAD), 2))
        if len(labels) > 1 or (labels and len(lines) == 1):
            return not any(title_of(later[0]) for later in lines[:_NEAR])
    return False


def _bounds_in_lines(lines: list[re.Match[str]]) -> Bounds:
    texts = [line[0] for line in lines]
    kind, labelled = None, False
    for at, line in enumerate(texts):
        following = texts[at + 1 : at + 1 + _NEAR]
        if title := title_of(line):
            heads_caption = not labelled and _caption_goes_on(following, _LABELLED)
            if not heads_caption:
                return Bounds(lines[at].start(), lines[at].end(), title)
            kind = title
        elif _LABELLED.match(line) and not _ends_a_sentence(line, following):
            labelled = True
        elif is_prose(line) and not _belongs_to_caption(line, texts[at + 1 : at + 1 + 3 * _NEAR]):
            return _untitled(lines, at, kind)
    return _untitled(lines, len(lines), kind)


def _ends_a_sentence(labelled_line: str, following: list[str]) -> bool:
    """A long line that opens with a role is a speaker's words, unless more of the caption follows."""
    is_speech = is_prose(labelled_line) and len(labelled_line.split()) > 20
    return is_speech and not _caption_goes_on(following, _LABELLED)


def _untitled(lines: list[re.Match[str]], prose: int, kind: Kind | None) -> Bounds:
    """The caption ends with its last line of details. The headings after that are the body's."""
    labelled = [at for at in range(prose) if _LABELLED.match(lines[at][0]) or _ATTENDANCE.match(lines[at][0])]
    stop = labelled[-1] + 1 if labelled else prose
    while stop < prose and _is_detail(lines[stop][0], above=lines[stop - 1][0]):
        stop += 1
    end = lines[stop - 1].end() if stop else 0
    return Bounds(end, end, kind)


def _is_detail(line: str, above: str) -> bool:
    """The value of the label above it, or a numbered name, a docket or a date."""
    awaits_value = _LABELLED.fullmatch(above.rstrip()) or above.rstrip().endswith(":")
    return bool(awaits_value or re.search("[0-9]", line))


def _belongs_to_caption(line: str, following: list[str]) -> bool:
    """Whether a line that reads as a sentence is a long name, who attended, or what the proceeding is."""
    if _caption_goes_on(following, _ONLY_IN_CAPTION):
        return True
    is_subject = _SUBJECT.match(line) and not _FULL_STOP.search(line.rstrip())
    is_people = _ATTENDANCE.match(line) and len(line.split()) < 20
    is_short_remark = len(line.split()) < 9 and not is_numbered(line)
    is_list_of_names = not (ends_sentence(line) or _FULL_STOP.search(line) or line.rstrip().endswith(":"))
    if not (is_subject or is_people or is_short_remark or is_list_of_names):
        return False
    for later in following:
        if title_of(later):
            return True
        if is_prose(later) and not (_ATTENDANCE.match(later) or _SUBJECT.match(later)):
            break
    return False


def _caption_goes_on(following: list[str], mark: re.Pattern[str]) -> bool:
    """Whether a line with this mark comes before a title, and before any prose but the proceeding's subject."""
    for line in following:
        if mark.match(line):
            return True
        if title_of(line) or (is_prose(line) and not _SUBJECT.match(line)):
            break
    return False


def _bounds_in_one_line(text: str) -> Bounds:
    labels = list(_LABEL_IN_LINE.finditer(text, 0, _HEAD))
    versus = _VERSUS.search(text, labels[0].start(), _HEAD * 2)
    title = _TITLE_IN_LINE.search(text, (versus or labels[0]).end(), _HEAD * 4)
    if title:
        last_label = max(label.end() for label in _LABEL_IN_LINE.finditer(text, 0, title.start() + 1))
        if len(_FULL_STOP.findall(text, last_label, title.start())) < 2:
            return Bounds(title.start(), title.end(), kind_of(title))
    # With no title, the last name cannot be told from the first words of the body.
    stop = _FULL_STOP.search(text, labels[0].end(), _HEAD)
    end = max(label.end() for label in labels if stop is None or label.end() <= stop.start())
    return Bounds(end, end)
