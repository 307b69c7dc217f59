"""The words within one sentence that say who is speaking."""

import re
from functools import cache
from typing import NamedTuple

from citations import vocabulary
from citations.terms import Voice
from citations.treatment.phrases import Found, Phrasebook
from citations.treatment.wording import Run, Wording

_VOICES = {
    "party": Voice.PARTY,
    "reliance": Voice.PARTY,
    "claim": Voice.PARTY,
    "below": Voice.BELOW,
    "narration": Voice.BELOW,
    "dissent": Voice.DISSENT,
    "court": Voice.COURT,
    "maxim": Voice.COURT,
    "turning": Voice.COURT,
}
_COMMITTEE = re.compile(r"ועדת ה?ערר|ועדה לעררים|^\s*ערר")
_DISTRICT = re.compile(r"המחוזי|לעני?ינים מי?נהליים")


class Marker(NamedTuple):
    kind: str  # a list of voices.toml
    voice: Voice
    start: int
    end: int


def marker_phrases(caption: str) -> Phrasebook:
    """The markers for a ruling with this caption: a committee cites the district court, and never reviews it."""
    forum = caption[:120]
    if "העליון" not in forum and _DISTRICT.search(forum) and not _COMMITTEE.search(forum[:30]):
        return _phrases("@local_forum|@committee_forum")
    if "העליון" not in forum and _COMMITTEE.search(forum):
        return _phrases("@local_forum")
    return _phrases("@local_forum|@committee_forum|@district_forum")


def find_markers(wording: Wording, sentence: int, phrases: Phrasebook, history: set[str]) -> list[Marker]:
    """The sentence's markers in order. Those in a quotation belong to whoever is quoted, and are left out."""
    run = wording.runs(sentence)[0]
    matches = run.find(phrases)
    endorsed = [found for found in matches if found.phrase.label == "endorsement"]
    claims = [found for found in matches if found.phrase.label == "claim"]
    markers = []
    for found in matches:
        kind = found.phrase.label
        start, end = run.span(found)
        if kind == "continuation" and found.start <= wording.opens_paragraph(sentence):
            markers.append(Marker(kind, Voice.COURT, start, end))
        if kind not in _VOICES or wording.is_quoted(start):
            continue
        if kind in ("party", "reliance") and _is_aside(run, found):
            continue
        if kind == "party" and any("judge" in each.classes for each in run.words[found.end : found.end + 2]):
            continue
        if kind == "party" and any(claim.start <= found.start < claim.end for claim in claims):
            continue
        if _VOICES[kind] is not Voice.COURT and any(_endorses(run, each, found) for each in endorsed):
            kind = "court" if kind != "narration" else "maxim"
        elif kind in ("below", "narration") and _speaks_in_precedent(run, found, history):
            continue
        markers.append(Marker(kind, _VOICES[kind], start, end))
    if markers and (markers[-1].kind in ("reliance", "claim") or _concedes(run)):
        markers += _rejoinder(run, markers[-1])
    return markers


def _speaks_in_precedent(run: Run, found: Found, history: set[str]) -> bool:
    """Whether the forum is the author of a cited case: "in X the district court held"."""
    relies = any("relies" in each.classes for each in run.words[found.start : found.end])
    for at, mentions in run.cited.items():
        near = found.start - 5 <= at <= found.end and "ב§" in run.words[at].forms
        if near and mentions[0].key not in history and not (relies and at >= found.start):
            return True
    return any("there" in each.classes for each in run.words[max(0, found.start - 2) : found.end + 1])


def _endorses(run: Run, endorsement: Found, marker: Found) -> bool:
    afterwards = endorsement.start > marker.start and run.words[endorsement.start].text == "ובצדק"  # "and rightly"
    is_adverb = run.words[endorsement.start].text.startswith("ב")
    return afterwards or (-4 if is_adverb else 0) <= marker.start - endorsement.end <= 3


def _is_aside(run: Run, found: Found) -> bool:
    """Whether the party appears only in a relative clause: "X, to which the appellant referred, ..."."""
    before = run.words[: found.start]
    named = any(at < found.start for at in run.cited) or any("ruling" in each.classes for each in before[-4:])
    return named and "pronoun" in before[-1].classes


def _concedes(run: Run) -> bool:
    return any("granted" in each.classes for each in run.words[:5])


def _rejoinder(run: Run, marker: Marker) -> list[Marker]:
    """In "the appellant relies on X, but ...", what follows the "but" is the forum's answer."""
    for each, (start, end) in zip(run.words, run.spans, strict=True):
        if start > marker.end and ("but" in each.classes or (marker.kind == "claim" and "therefore" in each.classes)):
            return [Marker("court", Voice.COURT, start, end)]
    return []


@cache
def _phrases(forums_below: str) -> Phrasebook:
    markers = vocabulary.load("voices")["markers"]
    return Phrasebook({kind: listed.replace("FORUM", forums_below) for kind, listed in markers.items()})
