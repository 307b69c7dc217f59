"""The people of a caption: the parties of each side, and the panel."""

import re
from itertools import dropwhile, takewhile
from typing import NamedTuple

from citations.parsing.caption_lines import COUNSEL, NAMES_A_FORUM, CaptionLine, Is, without_form_marks
from citations.parsing.caption_words import ROLE, WORDS
from citations.vocabulary import any_of

_SERIAL = re.compile(r"^\.?[0-9]{1,3}(?:\s?[.)]\s?|\s(?=[א-ת]))")
# A name ends at its lawyer, at its identity number (also masked, or with no label), and at a remark or a birth date.
_AFTER_NAME = re.compile(
    rf"(?:{COUNSEL}|(?<![א-ת.])(?:בעלת?\s)?{any_of(WORDS['identity_numbers'])}(?![א-ת])(?!\.\s?[א-ת])|(?<![א-ת])תז\s?[0-9x]"
    rf"|[0-9][0-9-]{{6,}}|[xX*]{{4,}}|[(-]\s?{any_of(WORDS['remarks'])}(?![א-ת])|(?<![א-ת])ילידת?\s).*"
)
_LAWYER = re.compile(r"""עוה?"ד(?![א-ת])|מפרקליטות""")
_LAWYER_TO_FOLLOW = re.compile(
    rf"""(?:{COUNSEL}|עוה?"ד|בא\sכוחו|ה?מתמחה|[\s:])+"""
)  # a label whose value is on another line
_JUDGE = re.compile(rf"(?<![א-ת])[הו]?{any_of(WORDS['judges'])}")
_MEMBER = re.compile(rf"{any_of(WORDS['judges'])}|(?!חבר[הת]\s(?!ה?ו?ועד))(?<![א-ת])ה?{any_of(WORDS['members'])}")
_PERSON = re.compile(r"[0-9. ]*(?:[א-ת]['.]\s?[א-ת]{2}|מר\s|גב')")  # an initial, "Mr", "Ms"
_CLERK = re.compile("מזכיר")  # a committee's secretary
_CHAIR = re.compile(r"""(?<![א-ת])ה?(?:יו"ר|יושבת?[\s-]ראש)""")
_HONOUR = re.compile(r"(?<![א-ת])כב(?:'|וד)\s?")
_PANEL_WORDS = re.compile(r"(?:[בל]פני|ה?הרכב|השופטים|חברי|הוו?עדה|ועדת|הערר|[\s:])+")  # a label, with no name
_MEMBERS_LABEL = re.compile(r"""(?:חבר|יו"ר|יושב|נציג|ה?שופט)[^:]{0,30}:\s?""")
_SIGNER = re.compile(  # רות אלון, שופטת
    r"""^ ?((?:[א-ת'".()-]+ ){1,3}[א-ת'"-]+ ?[,-] ?(?:שופטת?|(?:סג(?:ן|נית) |ס\. ?)?נשיאה?|יו"ר(?: הוו?עדה)?)) ?$""",
    re.MULTILINE,
)
_LAST_LINES = 600  # characters
_PARTY_LABELS = (Is.ROLE_LABEL, Is.MATTER_LABEL)


class People(NamedTuple):
    first: list[str]  # the names of the side that brought the proceeding
    second: list[str]
    panel: list[str]


def read_people(lines: list[CaptionLine]) -> People:
    """The sides are empty where the caption does not set one against the other."""
    first, second = _sides(lines)
    labels = [at for at, line in enumerate(lines) if line.kind in (*_PARTY_LABELS, Is.VERSUS)]
    parties_start = min([*first, *labels], default=len(lines))
    panel = _panel(lines[:parties_start]) or _labelled_panel(lines[max([*second, parties_start]) + 1 :])
    return People(_names(lines, first), _names(lines, second), panel)


def read_signers(body: str) -> list[str]:
    """The judges or chairs who sign the last lines, for a caption that names no panel."""
    return list(dict.fromkeys(_SIGNER.findall(without_form_marks(body[-_LAST_LINES:]))))


def bare_name(written: str) -> str:
    """`2. תמר דקלי, ת.ז. 000000018 (בעצמה)` gives `תמר דקלי`."""
    return _AFTER_NAME.sub("", _SERIAL.sub("", written)).lstrip(".").strip(" ,;:-_(")


def _names(lines: list[CaptionLine], places: list[int]) -> list[str]:
    names = (bare_name(lines[at].text) for at in places)
    return list(dict.fromkeys(name for name in names if re.search("[א-תA-Za-z]{2}", name)))


def _sides(lines: list[CaptionLine]) -> tuple[list[int], list[int]]:
    """Which lines name each side."""
    roles = [at for at, line in enumerate(lines) if line.kind is Is.ROLE_LABEL]
    versus = next((at for at, line in enumerate(lines) if line.kind is Is.VERSUS), None)
    if versus is not None:
        first = _first_side(lines, versus)
        if first:
            return first, _second_side(lines, versus)
    # "Against" is missing or out of place, so the second side starts at the first label of another role.
    other = next((at for at in roles if _role(lines[at]) != _role(lines[roles[0]])), None)
    if other is None:
        return [], []
    return _named_in(lines, roles[0], other), _named_in(lines, other, _parties_end(lines, other))


def _role(label: CaptionLine) -> str:
    role = re.search(ROLE, label.text)
    return role[0].removeprefix("ה")[:4] if role else ""


def _labels_trail(lines: list[CaptionLine], versus: int) -> bool:
    """Whether a role stands under its names, as the second side shows."""
    side = [line for line in lines[versus + 1 : _parties_end(lines, versus)] if line.kind in (Is.WORDS, Is.ROLE_LABEL)]
    label = next((line for line in side if line.kind is Is.ROLE_LABEL), None)
    if label is None or side[0] is label:
        return False
    return not label.text.endswith(":") or side[-1] is label


def _first_side(lines: list[CaptionLine], versus: int) -> list[int]:
    labels = [at for at in range(versus) if lines[at].kind in _PARTY_LABELS]
    roles = [at for at in labels if lines[at].kind is Is.ROLE_LABEL]
    stop = roles[-1] if roles and _labels_trail(lines, versus) else versus
    return (labels and _named_in(lines, labels[0], stop)) or _named_above(lines, labels[0] if labels else versus)


def _second_side(lines: list[CaptionLine], versus: int) -> list[int]:
    stop = _parties_end(lines, versus)
    if _labels_trail(lines, versus):
        stop = max(at for at in range(versus, stop) if lines[at].kind is Is.ROLE_LABEL)
    return _named_in(lines, versus, stop)


def _parties_end(lines: list[CaptionLine], start: int) -> int:
    ends = (at for at in range(start, len(lines)) if lines[at].kind in (Is.AFTER_PARTIES, Is.PANEL_LABEL))
    return next(ends, len(lines))


def _named_in(lines: list[CaptionLine], start: int, stop: int) -> list[int]:
    """The names between two places, without their lawyers'."""
    named, in_counsel = [], False
    for at in range(start + 1, stop):
        line, above = lines[at], lines[at - 1]
        if line.kind is Is.COUNSEL:
            in_counsel = _LAWYER_TO_FOLLOW.fullmatch(line.text) is not None
        elif line.kind is not Is.WORDS:
            in_counsel = False
        elif serial := _SERIAL.match(line.text):
            in_counsel = in_counsel and _LAWYER.match(line.text, serial.end()) is not None
            named += [] if in_counsel else [at]
        else:
            is_lawyer = _LAWYER.match(line.text) and above.kind in (Is.WORDS, Is.COUNSEL)
            if not (in_counsel or is_lawyer or ":" in bare_name(line.text)):
                named.append(at)
    return named


def _named_above(lines: list[CaptionLine], label: int) -> list[int]:
    """The name, or the numbered names, just above a label that is set under them."""
    named: list[int] = []
    for at in reversed(range(label)):
        line = lines[at]
        if line.kind is Is.COUNSEL:
            continue
        if line.kind is not Is.WORDS or _JUDGE.search(line.text) or _CHAIR.search(line.text):
            break
        if NAMES_A_FORUM.match(line.text) or (_MEMBER.search(line.text) and _SERIAL.match(line.text)):
            break
        named.insert(0, at)
        serial = _SERIAL.match(line.text)
        if serial is None or serial[0].strip(" .)") == "1":
            break
    return named


def _panel(letterhead: list[CaptionLine]) -> list[str]:
    """Those under the panel's label, and any judge or chair who is named before the parties."""
    titled = [
        line
        for line in takewhile(lambda line: not line.text.startswith(("ערעור", "בקש", "עתיר")), letterhead)
        if line.kind is Is.WORDS and (_JUDGE.search(line.text) or _CHAIR.search(line.text))
    ]
    labelled = _under_panel_label(letterhead) or _above_panel_label(letterhead)
    return _members([line for line in letterhead if line in titled or line in labelled])


def _labelled_panel(lines: list[CaptionLine]) -> list[str]:
    return _members([line for line in _under_panel_label(lines) if _MEMBER.search(line.text)])


def _under_panel_label(lines: list[CaptionLine]) -> list[CaptionLine]:
    """Where the first member has a title, a line without one or an initial may be a party, and is left out."""
    found: list[CaptionLine] = []
    is_open = has_titles = is_first = False
    for line in lines:
        if line.kind is Is.PANEL_LABEL or (line.kind is Is.OTHER_LABEL and _MEMBERS_LABEL.fullmatch(line.text)):
            is_open = is_first = True
        elif line.kind is not Is.WORDS or NAMES_A_FORUM.match(line.text):
            is_open = False
        elif is_open:
            is_titled = bool(_MEMBER.search(line.text) or _PERSON.match(line.text))
            has_titles, is_first = is_titled if is_first else has_titles, False
            if (is_titled or not has_titles) and not _CLERK.match(line.text):
                found.append(line)
    return found


def _above_panel_label(lines: list[CaptionLine]) -> list[CaptionLine]:
    """From the first judge down to a label that is set under the panel."""
    label = next((at for at, line in enumerate(lines) if line.kind is Is.PANEL_LABEL), 0)
    above = list(takewhile(lambda line: line.kind is Is.WORDS, reversed(lines[:label])))
    return list(dropwhile(lambda line: not _JUDGE.search(line.text), reversed(above)))


def _members(lines: list[CaptionLine]) -> list[str]:
    members = []
    for line in lines:
        written = _SERIAL.sub("", line.text)
        label = _MEMBERS_LABEL.match(written)
        members += _HONOUR.split(written[label.end() :] if label else written)
    names = (member.strip(" ,;:-").removeprefix("בפני ").removeprefix("לפני ") for member in members)
    return list(
        dict.fromkeys(name for name in names if re.search("[א-ת]{2}", name) and not _PANEL_WORDS.fullmatch(name))
    )
