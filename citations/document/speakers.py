"""The words within one sentence that say who is speaking."""

import re
from functools import cache
from typing import NamedTuple

from citations import vocabulary
from citations.document.prose import Prose
from citations.document.runs import Run, is_governed, is_in_stated_rule
from citations.terms import Voice
from citations.text.phrases import Found, Phrasebook, has_class

_VOICES = {
    "party": Voice.PARTY,
    "reliance": Voice.PARTY,
    "claim": Voice.PARTY,
    "about party": Voice.PARTY,
    "about reliance": Voice.PARTY,
    "about below": Voice.BELOW,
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
    kind: str  # a list of voices.toml, after "about" where no words of the speaker follow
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


def find_markers(prose: Prose, sentence: int, phrases: Phrasebook, history: set[str]) -> list[Marker]:
    """The sentence's markers in order. Those in a quotation belong to whoever is quoted, and are left out."""
    run = prose.runs(sentence)[0]
    matches = run.find(phrases)
    endorsed = [found for found in matches if found.phrase.label == "endorsement" and not _is_denied(run, found)]
    claims = [found for found in matches if found.phrase.label == "claim"]
    markers = []
    for found in matches:
        kind = found.phrase.label
        start, end = run.span(found)
        if kind == "unlisted" and _is_subject(run, found, matches):
            kind = "party"
        if kind == "continuation" and found.start <= prose.opens_paragraph(sentence):
            markers.append(Marker(kind, Voice.COURT, start, end))
        if kind not in _VOICES or prose.is_quoted(start) or is_in_stated_rule(run, found.start):
            continue
        if kind in ("party", "reliance") and _is_aside(run, found):
            continue
        if kind == "party" and _is_given_to(run, found):
            continue
        if kind == "reliance" and _is_denied(run, found):  # "he cannot lean on X" is the forum's verdict
            continue
        if kind in ("party", "below", "reliance") and not _reports(run, found):
            kind = "about " + kind
        if kind.endswith("party") and any("judge" in each.classes for each in run.words[found.end : found.end + 2]):
            continue
        if kind.endswith("party") and any(claim.start <= found.start < claim.end for claim in claims):
            continue
        if _VOICES[kind] is not Voice.COURT and any(_endorses(run, each, found) for each in endorsed):
            kind = "court" if kind != "narration" else "maxim"
        elif _VOICES[kind] is Voice.BELOW and _speaks_in_precedent(run, found, history):
            continue
        markers.append(Marker(kind, _VOICES[kind], start, end))
    if markers and (markers[-1].kind in ("reliance", "claim") or _concedes(run) or _only_tells(run, markers[-1])):
        markers += _rejoinder(run, markers[-1])
    return markers


def _speaks_in_precedent(run: Run, found: Found, history: set[str]) -> bool:
    """Whether the forum is the author of a cited case: "in X the district court held"."""
    if any(each.text in ("אחר", "אחרת") for each in run.words[found.start : found.end - 1]):
        return True  # "another committee held"
    relies = any("relies" in each.classes for each in run.words[found.start : found.end])
    for at, mentions in run.cited.items():
        near = found.start - 5 <= at <= found.end and "ב§" in run.words[at].forms
        if near and mentions[0].key not in history and not ((relies or _is_denied(run, found)) and at >= found.end - 1):
            return True
    return any("there" in each.classes for each in run.words[max(0, found.start - 2) : found.end + 1])


def _endorses(run: Run, endorsement: Found, marker: Found) -> bool:
    is_praise = run.words[endorsement.start].text in ("ובצדק", "ויפה")  # "and rightly", "and did well"
    afterwards = endorsement.start > marker.start and (is_praise or endorsement.start < marker.end)
    is_adverb = run.words[endorsement.start].text.startswith("ב")
    return afterwards or (-4 if is_adverb else 0) <= marker.start - endorsement.end <= 3


def _is_subject(run: Run, found: Found, matches: list[Found]) -> bool:
    """Whether a party is the subject of its clause, and no other marker has the same words."""
    first = run.words[found.start]
    if not first.text.lstrip("ו").startswith("ה") or is_governed(run.words, found.start):
        return False
    is_close = sum(not each.is_filler for each in run.words[found.start : found.end]) <= 3
    if not is_close or (found.start and run.words[found.start - 1].text.startswith("ב")):
        return False
    if any(other.phrase.label == "court" and other.start < found.start for other in matches):
        return False
    others = (other for other in matches if other is not found and other.phrase.label != "continuation")
    return not any(other.start < found.end and found.start - 2 < other.end for other in others)


def _is_given_to(run: Run, found: Found) -> bool:
    """Whether the party is no subject, as in "a chance was given to the appellants to argue"."""
    first = run.words[found.start]
    return "party" in first.classes and first.text.startswith("ל")


def _is_denied(run: Run, found: Found) -> bool:
    return any("not" in each.classes for each in run.words[max(0, found.start - 1) : found.end])


def _reports(run: Run, found: Found) -> bool:
    """Whether the speaker's own words follow, unlike in "the appellant did not argue so"."""
    words = run.words
    if _is_denied(run, found):
        return False
    if found.start > 5 and words[found.start - 1].text == "," and found.end - found.start == 1 and not run.cited:
        return False  # a passing ", so he says,"
    if words[found.start].text.lstrip("וש").startswith(("ל", "אליבא")) or any(
        at >= found.start - 3 for at in run.cited
    ):
        return True  # "in his submission", or a case that he cites
    if has_class("grounds", words, found.end):
        return True
    following = words[found.end - 1 : found.end + 9]
    return any("that" in each.classes or each.text == ":" for each in following) or any(
        each.text.startswith("ש") for each in following[1:2]
    )


def _is_aside(run: Run, found: Found) -> bool:
    """Whether the party appears only in a relative clause: "X, to which the appellant referred, ..."."""
    before = run.words[: found.start]
    named = any(at < found.start for at in run.cited) or has_class("ruling", before)
    return named and any("pronoun" in each.classes for each in before[-2:])


def _only_tells(run: Run, marker: Marker) -> bool:
    """Whether the sentence tells what the instance below did, and reports none of its words."""
    turn = next((at for at, each in enumerate(run.words) if "but" in each.classes), 0)
    goes_on = has_class("that", run.words, 0, turn) or has_class("held", run.words, turn + 1, turn + 3)
    return marker.voice is Voice.BELOW and turn > 0 and not goes_on


def _concedes(run: Run) -> bool:
    return any("granted" in each.classes for each in run.words[:5])


def _rejoinder(run: Run, marker: Marker) -> list[Marker]:
    """In "the appellant relies on X, but ...", what follows the "but" is the forum's answer."""
    for at, (each, (start, end)) in enumerate(zip(run.words, run.spans, strict=True)):
        gives_reason = marker.kind == "claim" and "therefore" in each.classes
        objects = marker.kind == "reliance" and "although" in each.classes and run.words[at - 1].text == ","
        if start > marker.end and ("but" in each.classes or gives_reason or objects):
            return [Marker("court", Voice.COURT, start, end)]
    return []


@cache
def _phrases(forums_below: str) -> Phrasebook:
    markers = vocabulary.load("voices")["markers"]
    return Phrasebook({kind: listed.replace("FORUM", forums_below) for kind, listed in markers.items()})
