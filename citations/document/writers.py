"""The lines that head a ruling's opinions: "Justice A. Ron:", "The appraiser B. Gal (dissenting)"."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from citations import vocabulary
from citations.text.phrases import Found, Phrasebook, TextWord, phrasebook, tokenise
from citations.text.plain import Span

_MOST_NAME_WORDS = 4
_MOST_JOINED_WORDS = 6  # the names after "with the concurrence of"
_LONGEST_HEADING = 120  # characters
_LOOK_AHEAD = 400  # characters
# A heading opens a line or, in a text of one line, follows a stop or a signature. It ends with a colon, with its
# line, or at a paragraph's number. A stop stands in it only after an initial.
_CANDIDATE = re.compile(
    r"(?:\n|\. |ש ו פ ט (?:ת )?|נ ש י א (?:ה )?)"
    r"(?!ש ו פ ט|נ ש י א)(?=((?:[^\n:.0-9]{1,120}+(?:(?<![א-ת]{2})\.)?){1,4}+)(?::|\n|(?<= )\d{1,3}\. ))"
)
_FIRST_SENTENCE = re.compile(r"[^\n]*[א-ת)\"]{2}\.")
_CLOSES = re.compile("הוחלט|ניתן היום|ניתנה היום")  # "it was decided", "given today"


class Side(Enum):
    MAJORITY = auto()
    MINORITY = auto()
    UNPLACED = auto()  # the ruling is divided, and does not show on which side the opinion is


class Writer(NamedTuple):
    """The heading of an opinion."""

    start: int
    end: int
    surname: str  # as `TextWord.text` spells it; empty where only a role or a side is given
    roles: frozenset[str]
    side: Side | None  # as the heading declares it
    is_of_panel: bool  # the caption has the surname


def find_writers(text: str, body: int) -> list[Writer]:
    """`text` is plain, and its caption ends at `body`."""
    titled = [(start, end) for start, end in _candidates(text, body) if _has_title(text[start:end])]
    caption = {each.text for each in tokenise(text, 0, body)[0]} if titled else set()
    found: list[Writer] = []
    for start, end in titled:
        is_apart = not found or found[-1].end <= start
        if is_apart and (writer := _read(text, start, end, caption)):
            found.append(writer)
    ends = [*(writer.start for writer in found[1:]), len(text)]
    return [writer for writer, end in zip(found, ends, strict=False) if not _is_signature(text, writer, end)]


def named_roles(matches: list[Found]) -> frozenset[str]:
    """Of matches in the text's order, the roles. "Deputy president" does not also name the president."""
    roles, resume = set(), 0
    for found in matches:
        if found.phrase.label in vocabulary.load("opinions")["roles"] and found.start >= resume:
            roles.add(found.phrase.label)
            resume = found.end
    return frozenset(roles)


def _candidates(text: str, body: int) -> Iterator[Span]:
    opening = "\n" + text[body : body + _LOOK_AHEAD].lstrip()
    if first := _CANDIDATE.match(opening):  # the title may run straight into the first heading
        start = body + text[body : body + 1].isspace()
        yield start, start + len(first[1].rstrip())
    for candidate in _CANDIDATE.finditer(text, body + 1):
        yield candidate.start(1), candidate.start(1) + len(candidate[1].rstrip())


def _has_title(line: str) -> bool:
    return len(line) <= _LONGEST_HEADING and _titles().may_match(line)


def _read(text: str, start: int, end: int, caption: set[str]) -> Writer | None:
    words, _ = tokenise(text, start, end)
    titles = _titles().find(words)
    labels = {found.phrase.label for found in titles}
    joined = min((found.start for found in titles if found.phrase.label == "joined"), default=len(words))
    titled = {at for found in titles for at in range(found.start, found.end)}
    names = [at for at, each in enumerate(words) if at not in titled and len(each.text) > 1]
    own_names = [words[at] for at in names if at < joined]
    has_initial = any(len(each.text) == 1 and each.text.isalpha() for each in words)
    is_of_panel = bool(own_names) and own_names[-1].text in caption
    # A surname may also be a verb, as in "Justice G. Kara".
    telling = [found for found in phrasebook("opinions", "telling").find(words) if found.start in names]
    is_told = any(not (found.start == names[-1] and has_initial and len(names) == 1) for found in telling)
    is_too_long = len(own_names) > _MOST_NAME_WORDS or len(names) - len(own_names) > _MOST_JOINED_WORDS
    if not titles or is_too_long or is_told or text[start] in '"([' or _opens_with_preposition(words, titles):
        return None
    side = Side.MINORITY if "minority" in labels else Side.MAJORITY if "majority" in labels else None
    roles = named_roles([found for found in titles if found.start < joined])
    has_colon = text.startswith((":", " :"), end)
    holds_office = "member" in labels or bool(roles - {"appraiser", "architect"})
    opens_with_title = titles[0].start == 0
    if own_names:
        is_sure = is_of_panel or (opens_with_title and (has_initial or (holds_office and has_colon) or bool(side)))
        is_writer = is_sure or (has_colon and opens_with_title and not caption)
    else:
        is_writer = bool(side) or (holds_office and has_colon)
    if not is_writer:
        return None
    end = text.index(":", end) + 1 if has_colon else end
    return Writer(start, end, own_names[-1].text if own_names else "", roles, side, is_of_panel)


def _opens_with_preposition(words: list[TextWord], titles: list[Found]) -> bool:
    """As "in the opinion of Justice Ron:" does, which leads into a quotation."""
    return titles[0].start == 0 and words[0].text.startswith(("ל", "ב", "ו")) and words[0].text != "במיעוט"


def _is_signature(text: str, writer: Writer, end: int) -> bool:
    """A name with no colon heads an opinion only if a sentence of that opinion follows it."""
    if text[writer.end - 1] == ":":
        return False
    following = _FIRST_SENTENCE.search(text, writer.end, min(end, writer.end + 10 * _LOOK_AHEAD))
    return following is None or bool(_CLOSES.search(following[0][:40]))


@cache
def _titles() -> Phrasebook:
    listed = vocabulary.load("opinions")
    return Phrasebook(listed["roles"] | listed["headings"])
