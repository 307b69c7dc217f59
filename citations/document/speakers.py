"""The words within one sentence that say who is speaking."""

import re
from enum import StrEnum
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from citations import vocabulary
from citations.document.prose import Prose
from citations.document.runs import Run, is_governed, is_in_stated_rule
from citations.document.speech import is_anothers_reliance, is_anothers_speech, opens_report
from citations.terms import Voice
from citations.text.phrases import Found, Phrasebook, has_class


class MarkerKind(StrEnum):
    """The lists of voices.toml that give a voice, and the two things that do so without any phrase."""

    PARTY = "party"
    RELIANCE = "reliance"
    CLAIM = "claim"
    BELOW = "below"
    NARRATION = "narration"
    DISSENT = "dissent"
    COURT = "court"
    VERDICT = "verdict"
    MAXIM = "maxim"
    TURNING = "turning"
    HEADING = "heading"
    OPINION = "opinion"


_VOICES = {
    **dict.fromkeys((MarkerKind.PARTY, MarkerKind.RELIANCE, MarkerKind.CLAIM), Voice.PARTY),
    **dict.fromkeys((MarkerKind.BELOW, MarkerKind.NARRATION), Voice.BELOW),
    **dict.fromkeys((MarkerKind.COURT, MarkerKind.VERDICT, MarkerKind.MAXIM, MarkerKind.TURNING), Voice.COURT),
    MarkerKind.DISSENT: Voice.DISSENT,
}
_AUXILIARY = ("continuation", "speech", "leaning", "named_below", "vindication")  # lists that take no words away
_MAXIM_WORDS = 4  # up to its "that"
_COMMITTEE = re.compile(r"ועדת ה?ערר|ועדה לעררים|^\s*ערר")
_DISTRICT = re.compile(r"המחוזי|לעני?ינים מי?נהליים")


class Marker(NamedTuple):
    kind: MarkerKind
    voice: Voice
    start: int
    end: int
    has_words: bool = True  # the speaker's own words follow, unlike in "the appellant did not argue so"
    is_passing: bool = False  # the party is only spoken of, so the floor stays with whoever held it


class Markers:
    """Each sentence's markers, found when they are first asked for."""

    def __init__(self, prose: Prose, history: set[str]) -> None:
        self._prose, self._history = prose, history
        self._book = _book(_forums_below(prose.plain_text(0, prose.body)))
        self._matches: dict[int, list[Found]] = {}
        self._markers: dict[int, list[Marker]] = {}

    def of(self, sentence: int) -> list[Marker]:
        """In order. Those in a quotation belong to whoever is quoted, and are left out."""
        if sentence not in self._markers:
            run, matches = self._prose.runs(sentence)[0], self._matches_in(sentence)
            unquoted = [found for found in matches if not self._prose.is_quoted(run.span(found)[0])]
            markers = [marker for found in unquoted if (marker := _marker(run, found, matches, self._history))]
            markers += self._unlisted_speakers(sentence, unquoted, markers) + self._vindications(sentence, unquoted)
            markers.sort(key=attrgetter("start"))
            markers = _outside_argument(run, _outside_holding(run, _outside_maxim(run, markers)))
            self._markers[sentence] = markers + (_rejoinder(run, markers[-1], matches) if markers else [])
        return self._markers[sentence]

    def continues(self, sentence: int) -> bool:
        """Whether the sentence opens with "further" or the like, and so goes on with the last speaker."""
        is_lettered = self._prose.opens_paragraph(sentence) and self._prose.sentence_text(sentence)[0].isalpha()
        opening = 1 if is_lettered else 0  # a paragraph's letter is a word, and its number is none
        return any(found.start <= opening for found in _labelled("continuation", self._matches_in(sentence)))

    def _unlisted_speakers(self, sentence: int, matches: list[Found], markers: list[Marker]) -> list[Marker]:
        """The first "(someone) added that" or "(someone) relied on X" which no other marker accounts for."""
        run = self._prose.runs(sentence)[0]
        for found in _labelled("speech", matches) + _labelled("leaning", matches):
            start, end = run.span(found)
            if any(_accounts_for(each, start, end) for each in markers):
                continue
            if _is_denied(run, found) or any(_endorses(run, each, found) for each in _labelled("endorsement", matches)):
                continue
            below = any(each.start <= found.end for each in _labelled("named_below", matches))
            leans = found.phrase.label == "leaning"
            is_anothers = is_anothers_reliance if leans else is_anothers_speech
            if is_anothers(self._prose, sentence, found, names_forum_below=below):
                kind = MarkerKind.RELIANCE if leans else MarkerKind.PARTY
                kind = MarkerKind.BELOW if below else kind
                return [Marker(kind, _VOICES[kind], start, end)]
        return []

    def _vindications(self, sentence: int, matches: list[Found]) -> list[Marker]:
        """After "the appellant says that the appraiser erred", "the appraiser acted properly" is the answer."""
        found = next(iter(_labelled("vindication", matches)), None)
        if found is None or found.start > 0 or not self._prose.goes_on(sentence):
            return []
        run, before = self._prose.runs(sentence)[0], self._prose.runs(sentence - 1)[0].words
        that = next((at for at, each in enumerate(before) if "that" in each.classes), 0)
        is_complained_of = any(run.words[0].text in each.forms for each in before[that:])
        if is_complained_of and has_class("appellant", before, 0, that):
            return [Marker(MarkerKind.VERDICT, Voice.COURT, *run.span(found))]
        return []

    def _matches_in(self, sentence: int) -> list[Found]:
        if sentence not in self._matches:
            self._matches[sentence] = self._prose.runs(sentence)[0].find(self._book)
        return self._matches[sentence]


def _marker(run: Run, found: Found, matches: list[Found], history: set[str]) -> Marker | None:
    label = found.phrase.label
    if label == "unlisted" and _is_subject(run, found, matches):
        label = MarkerKind.PARTY
    if label not in _VOICES or is_in_stated_rule(run, found.start):
        return None
    kind = MarkerKind(label)
    voice = _VOICES[kind]
    if voice is Voice.COURT:
        return Marker(kind, voice, *run.span(found))
    if _is_no_speaker(run, found, kind, matches):
        return None
    if any(_endorses(run, each, found) for each in _labelled("endorsement", matches)):
        return Marker(
            MarkerKind.MAXIM if kind is MarkerKind.NARRATION else MarkerKind.VERDICT, Voice.COURT, *run.span(found)
        )
    if voice is Voice.BELOW and _speaks_in_precedent(run, found, history):
        return None
    has_words = kind not in (MarkerKind.PARTY, MarkerKind.BELOW, MarkerKind.RELIANCE) or _reports(run, found)
    is_passing = voice is Voice.PARTY and not has_words and _is_spoken_of(run, found)
    return Marker(kind, voice, *run.span(found), has_words, is_passing)


def _accounts_for(marker: Marker, start: int, end: int) -> bool:
    """Whether a marker has these very words, or already gives them to another speaker than the forum."""
    reports_them = marker.has_words and marker.voice is not Voice.COURT
    return marker.start < end and (reports_them or start < marker.end)


def _is_spoken_of(run: Run, found: Found) -> bool:
    """As in "the contract that the appellants present", or "the respondent did not ask to examine them"."""
    said = run.words[found.start : found.end]
    is_subordinate = said[0].text.startswith("שה")  # "that the"
    are_both_sides = said[0].text == "הצדדימ"  # "the parties argued at length", which is the view of neither
    return is_subordinate or are_both_sides or any(each.text == "לא" for each in said)


def _is_no_speaker(run: Run, found: Found, kind: MarkerKind, matches: list[Found]) -> bool:
    """Whether the words of a marker are used in another way."""
    if any(other.start < found.end <= other.end for other in _labelled("no_speaker", matches)):
        return True
    if _is_participle(run, found):
        return True
    if kind is MarkerKind.RELIANCE:  # "he cannot lean on X" is the forum's verdict
        return _is_aside(run, found) or _is_denied(run, found) or _is_barred(run, found) or _is_of_a_paper(run, found)
    if kind is not MarkerKind.PARTY:
        return False
    first = run.words[found.start]
    is_recipient = "party" in first.classes and first.text.startswith("ל")  # "it was given to the appellant to argue"
    quotes_judge = any("judge" in each.classes for each in run.words[found.end : found.end + 2])  # "as Justice X said"
    is_in_claim = any(claim.start <= found.start < claim.end for claim in _labelled(MarkerKind.CLAIM, matches))
    return is_recipient or quotes_judge or is_in_claim or _is_aside(run, found)


def _is_barred(run: Run, found: Found) -> bool:
    """As in "the appellant shall not be able to rely on ...", where the denial stands before the modal verb."""
    before = [each.text.lstrip("ו") for each in run.words[max(0, found.start - 2) : found.start]]
    return before[:1] == ["לא"] and before[-1] in ("יוכל", "תוכל", "יוכלו")


def _is_of_a_paper(run: Run, found: Found) -> bool:
    """In "show the objectors any opinion on which it relies", the verb has a subject of its own and no case."""
    has_relative_clause = any("pronoun" in each.classes for each in run.words[found.start + 1 : found.end])
    is_object = found.start > 0 and run.words[found.start - 1].text.startswith("ל")
    return has_relative_clause and is_object and not run.cited and not has_class("ruling", run.words, 0, found.end)


def _is_participle(run: Run, found: Found) -> bool:
    """Whether המבקש is "who seeks", and not "the applicant": "an appraiser who seeks to rely on data must ..."."""
    said = run.words[found.start : found.end]
    is_infinitive = len(said) == 2 and said[1].text.startswith("ל")
    return is_infinitive and found.start > 0 and said[0].text in ("המבקש", "המבקשת", "המבקשימ")


def _outside_maxim(run: Run, markers: list[Marker]) -> list[Marker]:
    """In "it is settled that leave is refused unless the applicant argues ...", the party is part of the rule."""
    if not markers or markers[0].kind not in (MarkerKind.MAXIM, MarkerKind.TURNING):
        return markers
    rest = [(each, start) for each, (start, _) in zip(run.words, run.spans, strict=True) if start > markers[0].start]
    if not any("that" in each.classes for each, _ in rest[:_MAXIM_WORDS]):
        return markers
    turns = (start for each, start in rest if each.is_break and each.text != "אלא")  # "except" goes on with the rule
    end = next(turns, run.spans[-1][1])
    return [marker for marker in markers if marker.voice is Voice.COURT or marker.start > end]


def _outside_holding(run: Run, markers: list[Marker]) -> list[Marker]:
    """In "the committee thought that there is nothing in it", the verdict is the committee's own."""
    if len(markers) < 2 or markers[0].kind is not MarkerKind.BELOW or not markers[0].has_words:
        return markers
    rest = [(each, start) for each, (start, _) in zip(run.words, run.spans, strict=True) if start >= markers[0].end]
    if not rest or not opens_report(rest[0][0]):
        return markers
    end = next((start for each, start in rest if each.is_break or each.text == ","), run.spans[-1][1])
    return [each for each in markers if each.kind in (MarkerKind.BELOW, MarkerKind.COURT) or each.start > end]


def _outside_argument(run: Run, markers: list[Marker]) -> list[Marker]:
    """Once a party argues, what follows of the instance below, of the law or of the result is what the party says.

    Only the first person, or a verdict after a "but", takes the floor back.
    """
    at = next((at for at, marker in enumerate(markers) if marker.kind is MarkerKind.PARTY and marker.has_words), None)
    if at is None:
        return markers
    buts = [start for each, (start, _) in zip(run.words, run.spans, strict=True) if "but" in each.classes]
    turn = next((start for start in buts if start > markers[at].end), run.spans[-1][1])
    return markers[: at + 1] + [
        marker
        for marker in markers[at + 1 :]
        if marker.kind is MarkerKind.COURT
        or (marker.kind in (MarkerKind.VERDICT, MarkerKind.TURNING) and marker.start >= turn)
    ]


def _rejoinder(run: Run, marker: Marker, matches: list[Found]) -> list[Marker]:
    """In "the appellant relies on X, but ...", what follows the "but" is the forum's answer."""
    if marker.voice is Voice.COURT or not _invites_answer(run, marker, matches):
        return []
    for at, (each, (start, end)) in enumerate(zip(run.words, run.spans, strict=True)):
        gives_reason = marker.kind is MarkerKind.CLAIM and "therefore" in each.classes
        objects = marker.kind is MarkerKind.RELIANCE and "although" in each.classes and run.words[at - 1].text == ","
        if start > marker.end and ("but" in each.classes or gives_reason or objects):
            return [Marker(MarkerKind.VERDICT, Voice.COURT, start, end)]
    return []


def _invites_answer(run: Run, marker: Marker, matches: list[Found]) -> bool:
    """Whether a "but" after the marker would be the forum's, and no turn within the speaker's own words."""
    if marker.kind is MarkerKind.CLAIM or (marker.kind is MarkerKind.RELIANCE and marker.has_words):
        return True
    last = sum(start < marker.end for start, _ in run.spans)  # the place after the marker's last word
    following = [each for each in run.words[last : last + 1] if each.text != ","]
    if any("granted" in each.classes for each in run.words[: min(last, 5)] + following):
        return True  # "true, the appellant argues ..., but"
    but = next((at for at, each in enumerate(run.words) if "but" in each.classes), 0)
    reports_words = has_class("that", run.words, 0, but) or has_class("held", run.words, but + 1, but + 3)
    asks = any(found.end == last for found in _labelled("request", matches))
    return (marker.voice is Voice.BELOW or asks) and not reports_words


def _speaks_in_precedent(run: Run, found: Found, history: set[str]) -> bool:
    """Whether the forum is the author of a cited case: "in X the district court held"."""
    said = run.words[found.start : found.end]
    if any(each.text in ("אחר", "אחרת") for each in said[:-1]):
        return True  # "another committee held"
    acts_on_case = any("relies" in each.classes for each in said) or _is_denied(run, found)  # "it relied on X"
    for at, mentions in run.cited.items():
        is_place = found.start - 5 <= at <= found.end and "ב§" in run.words[at].forms
        if is_place and mentions[0].key not in history and not (acts_on_case and at >= found.end - 1):
            return True
    return any("there" in each.classes for each in run.words[max(0, found.start - 2) : found.end + 1])


def _endorses(run: Run, endorsement: Found, marker: Found) -> bool:
    """Whether "rightly" or the like is said of this speaker."""
    if _is_denied(run, endorsement):
        return False
    first = run.words[endorsement.start].text
    is_praise = first in ("ובצדק", "ויפה")  # "and rightly", "and did well", which may come much later
    if endorsement.start > marker.start and (is_praise or endorsement.start < marker.end):
        return True
    if any(map(opens_report, run.words[marker.end : endorsement.start])):
        return False  # "it argues that it acted rightly"
    if first == "בצדק" and endorsement.end == len(run.words) and 0 <= endorsement.start - marker.end <= 3:
        return True  # "it rejected the claim rightly"
    earliest = -4 if first.startswith("ב") or first == "כראוי" else 0  # an adverb may also follow its verb
    return earliest <= marker.start - endorsement.end <= 3


def _is_subject(run: Run, found: Found, matches: list[Found]) -> bool:
    """Whether a party is the subject of its clause, and no other marker has the same words."""
    is_definite = run.words[found.start].text.lstrip("ו").startswith("ה")
    is_governed_noun = is_governed(run.words, found.start) or (
        found.start > 0 and run.words[found.start - 1].text.startswith("ב")
    )
    is_close = sum(not each.is_filler for each in run.words[found.start : found.end]) <= 3
    if not is_definite or is_governed_noun or not is_close:
        return False
    if any(
        other.phrase.label in (MarkerKind.COURT, MarkerKind.VERDICT) and other.start < found.start for other in matches
    ):
        return False
    others = (other for other in matches if other is not found and other.phrase.label not in _AUXILIARY)
    return not any(other.start < found.end and found.start - 2 < other.end for other in others)


def _is_denied(run: Run, found: Found) -> bool:
    return any("not" in each.classes for each in run.words[max(0, found.start - 1) : found.end])


def _reports(run: Run, found: Found) -> bool:
    """Whether the speaker's own words follow."""
    words = run.words
    is_passing = found.start > 5 and words[found.start - 1].text == "," and found.end - found.start == 1
    if _is_denied(run, found) or (is_passing and not run.cited):  # ", so he says,"
        return False
    is_attribution = words[found.start].text.lstrip("וש").startswith(("ל", "אליבא"))  # "in his submission"
    cites = any(at >= found.start - 3 for at in run.cited)
    if is_attribution or cites or has_class("grounds", words, found.end):
        return True
    following = words[found.end - 1 : found.end + 9]
    has_short_that = any(each.text.startswith("ש") for each in following[1:2])
    return has_short_that or any("that" in each.classes or each.text == ":" for each in following)


def _is_aside(run: Run, found: Found) -> bool:
    """Whether the party appears only in a relative clause: "X, to which the appellant referred, ..."."""
    before = run.words[: found.start]
    names_case = any(at < found.start for at in run.cited) or has_class("ruling", before)
    return names_case and any("pronoun" in each.classes for each in before[-2:])


def _labelled(label: str, matches: list[Found]) -> list[Found]:
    return [found for found in matches if found.phrase.label == label]


def _forums_below(caption: str) -> str:
    """The classes of the forums that this one reviews: a committee cites the district court, and never reviews it."""
    forum = caption[:120]
    if "העליון" not in forum and _DISTRICT.search(forum) and not _COMMITTEE.search(forum[:30]):
        return "@local_forum|@committee_forum"
    if "העליון" not in forum and _COMMITTEE.search(forum):
        return "@local_forum"
    return "@local_forum|@committee_forum|@district_forum"


@cache
def _book(forums_below: str) -> Phrasebook:
    lists = vocabulary.load("voices")["markers"]
    return Phrasebook({name: [each["phrase"].replace("FORUM", forums_below) for each in lists[name]] for name in lists})
