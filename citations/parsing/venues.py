"""Venues: one name for each district or town, however it is abbreviated."""

import re
from functools import lru_cache

from citations import vocabulary
from citations.text.plain import letters
from citations.vocabulary import any_of

_LONGEST = 40  # characters of a venue in a key

_WORDS = vocabulary.load("venues")
_SPELLINGS = {spelling: name for name, others in _WORDS["venues"].items() for spelling in (name, *others)}
_NAMES = {letters(spelling): name for spelling, name in _SPELLINGS.items()}
_DISTRICTS: dict[str, str] = {town: district for district, towns in _WORDS["districts"].items() for town in towns}
_OTHER_COMMITTEES = {
    name: re.compile(rf"(?<![א-ת])[לה]?{any_of(subjects)}(?![א-ת])")
    for name, subjects in _WORDS["other_committees"].items()
}
_FORUM_WORD = re.compile(f"ו?[בלה]?{any_of(_WORDS['forum_words'])}")
_WORD = re.compile("[א-ת][א-ת\"'.]*")
# Remarks that follow a type: "hereafter", "published", "above", "see", "Justice", "joined".
_NOT_A_PLACE = re.compile(r"[^א-ת\"'.,:\s-]|להלן|פורסם|הנ\"ל|לעיל|ראו|השופט|מאוחד")
# "The municipality of X", up to a date, a docket or the line's end.
_MUNICIPALITY = re.compile(r"עיריי?ת (?P<town>[א-ת\"'-]+(?: (?!מיום|ב?ערר|ב?תיק|ב$)[א-ת\"'-]+)?)")

_PLACE_SPELLINGS = {spelling.replace("-", " ") for spelling in _SPELLINGS} | {"תא", "חי", "ים"}
PLACE = any_of(_PLACE_SPELLINGS).replace(r"\s", r"(?:\s?-\s?|\s)") + "(?![א-ת])"


@lru_cache(maxsize=1024)
def known_venue(words: str) -> str:
    """The table's name for the place in these words: מחוזי ת"א and בתל-אביב both give תל אביב."""
    place = letters("".join(_place_words(words)))
    if place in _NAMES:
        return _NAMES[place]
    return _NAMES.get(place[1:], "") if place.startswith("ב") else ""


@lru_cache(maxsize=1024)
def read_venue(words: str) -> str:
    """For the brackets between a type and its number, where even a town that the table lacks is a venue."""
    if _NOT_A_PLACE.search(words):
        return ""
    subject = other_committee(words)
    if subject:
        words = _OTHER_COMMITTEES[subject].sub(" ", words)
    place = known_venue(words) or " ".join(_place_words(words))
    return _fitted(f"{subject} {place}")


def committee_district(venue: str) -> str:
    """A planning committee is known by its district, also when cited by a town: נתניה gives מרכז."""
    return _DISTRICTS.get(venue, venue)


def town_district(town_letters: str) -> str:
    """The letters in ערר נת/1/20 name a town and are no venue, unless they name a district, as חי and תא do."""
    venue = known_venue(town_letters)
    return venue if venue in _WORDS["districts"] else ""


def committee_venue(name: str, place: str) -> str:
    """The venue of the committee that has this name and sits at this place, which may be unknown.

    ועדת הערר לענייני ארנונה ("for municipal tax") at חיפה gives ארנונה חיפה, where the planning committee has חיפה.
    """
    subject = other_committee(name)
    if not subject or other_committee(place):
        return committee_district(place)
    if not place and (municipality := _MUNICIPALITY.search(name)):
        place = read_venue(municipality["town"])
    return _fitted(f"{subject} {place}")


def other_committee(words: str) -> str:
    """The subject of the appeals committee that these words name, unless it is a planning committee."""
    return next((name for name, subjects in _OTHER_COMMITTEES.items() if subjects.search(words)), "")


def _place_words(words: str) -> list[str]:
    return [word for word in _WORD.findall(words) if not _FORUM_WORD.fullmatch(word)]


def _fitted(venue: str) -> str:
    """Cut at a word's end, so that the venue reads back from a key as itself."""
    words = venue.split()
    while len(" ".join(words)) > _LONGEST:
        words.pop()
    return " ".join(words)
