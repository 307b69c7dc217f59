"""Where the name of a law ends, and which law it is."""

import re
from collections.abc import Container
from functools import cache
from typing import NamedTuple

from citations import vocabulary
from citations.statutes.phrases import words
from citations.statutes.sections import skeleton

KIND = "חוק|פקודת|פקודה|תקנות"  # law, ordinance, regulations
LONGEST_NAME = 150
MOST_WORDS = 12
_LONGEST_RUN_ON = 7  # letters of a skeleton; a shorter one may begin another name

_YEAR = r",? ?-? ?(?:ה?'?תש[א-ת]?\"[א-ת] ?-? ?(?:\d{4}-?)?|(?<=[, ])(?:19|20)\d\d(?!\d))"
_EDITION = re.compile(r" ?[\[(](?:נוסח|תיקון|מס')[^\])]{0,40}[\])]")  # "[new version]", "(amendment no. 43)"
# A name runs over no other law or section, and over a comma only in a list: "A, B and C".
_NAME = (
    rf"(?:{KIND})(?:[- ]יסוד ?:)?"
    r"(?:(?!סעי[פף]|(?<!לתיקון )(?:חוק |פקודת |תקנות ))[א-ת \"'-]|,(?= [א-ת]+ ו)|"
    r" ?[\[(](?!להלן)[^\[\]()]{2,80}[\])]){3,70}?"
)
_WITH_YEAR = re.compile(rf"({_NAME}){_YEAR}")
_TO_THE_END = re.compile(rf"({_NAME})(?:{_YEAR})?\.?$")
_TRAILER = re.compile(rf"(?:{_EDITION.pattern})?(?:{_YEAR})?")
_WORD = re.compile(r"[ ,:(-]{0,3}([אבגדהוזחטיכלמנסעפצקרשת\"]+[ךםןףץ]?)\)?")  # a final letter ends a word
_OPENING = re.compile(rf"({KIND})[ -]?([א-ת\"]*)")
_MAY_BE_LISTED = re.compile(rf'{KIND}|[א-ת]+"[א-ת]')
_DEFINITE_WORDS = re.compile(r"(?: ו?ה[א-ת]+){0,2}(?: \((?!להלן|ראו)[א-ת ,-]{3,60}\))?")
_CLAUSE_ENDS = re.compile(r" ?(?:[,.;:()\[\n-]|$)")


class Named(NamedTuple):
    law: str
    end: int


@cache
def known_laws() -> dict[str, str]:
    """By the skeleton of each of their names."""
    laws = vocabulary.load("statutes")["laws"]
    return {skeleton(name): law["name"] for law in laws for name in (law["name"], *law.get("also", ()))}


def planning_law() -> str:
    return vocabulary.load("statutes")["laws"][0]["name"]


def formal_name(text: str, at: int, to_the_end: bool = False) -> Named | None:
    """A name that its year closes, as in "חוק הגליל, התשמ"ח-1988"; or the end does, of a citation that was typed."""
    found = (_TO_THE_END if to_the_end else _WITH_YEAR).match(text, at, at + LONGEST_NAME)
    if not found or stands_alone(text, at, is_closed=True):
        return None
    name = " ".join(_EDITION.sub("", found[1]).split()).strip(" -")
    return Named(known_laws().get(skeleton(name), name), found.end())


def listed_name(text: str, at: int, names: Container[str]) -> Named | None:
    """The longest of these skeletons that the words at this place spell. Its `law` is the skeleton."""
    if not _MAY_BE_LISTED.match(text, at):
        return None
    spelled, longest = "", None
    for _ in range(MOST_WORDS):
        word = _WORD.match(text, at)
        if not word:
            break
        letters, at = skeleton(word[1]), word.end()
        if not letters:
            continue
        if spelled + letters in names:
            has_stray_bracket = word[0].endswith(")") and "(" not in text[max(at - 80, 0) : at]
            longest = Named(spelled + letters, at - has_stray_bracket)
        elif not longest:  # the next word may be run on to it
            starts = (spelled + letters[:size] for size in range(len(letters) - 1, 1, -1))
            run_on = next((one for one in starts if len(one) > _LONGEST_RUN_ON and one in names), None)
            longest = Named(run_on, at) if run_on else None
        spelled += letters
    return longest and Named(longest.law, past_year(text, longest.end))


def past_year(text: str, at: int) -> int:
    trailer = _TRAILER.match(text, at)
    return trailer.end() if trailer else at


def stands_alone(text: str, at: int, is_closed: bool = False) -> bool:
    """Whether the "חוק" here is "the Law", as in "לחוק קובע", and does not open a name, as in "לחוק הגליל"."""
    opening = _OPENING.match(text, at)
    if not opening or opening[1] == "פקודת":
        return False
    following = opening[2]
    if not following or opening[1] == "פקודה" or following in words("no_names") or following in ("זה", "אלה", "אלו"):
        return True
    if is_closed or following in words("name_openers"):
        return False
    if not following.startswith("ה") or following.endswith("ו"):  # the second is a verb, as "התקיימו"
        return True
    is_named_elsewhere = f" {opening[1]} {following}" in text[max(at - 20_000, 0) : at + 20_000]
    return not (is_named_elsewhere or _CLAUSE_ENDS.match(text, _definite_end(text, opening.end())))


def guessed_name(text: str, at: int) -> Named | None:
    """Of a law that is neither listed nor given with its year: its first word, and the definite ones after it."""
    opening = _OPENING.match(text, at)
    if not opening or not opening[2]:
        return None
    end = opening.end()
    if opening[2] in words("name_openers") and (complement := _WORD.match(text, end)):
        end = complement.end(1)
    end = _definite_end(text, end)
    return Named(text[at:end], end)


def _definite_end(text: str, at: int) -> int:
    found = _DEFINITE_WORDS.match(text, at)
    return at if not found or not words("no_names").isdisjoint(found[0].split()) else found.end()
