"""Gives each mention its voice and treatment."""

from collections import defaultdict
from dataclasses import replace

from citations.document import Document
from citations.mentions import Mention
from citations.terms import NEGATIVE, POSITIVE, Treatment, Voice
from citations.text.phrases import has_class
from citations.treatment.attribution import is_by_lesser_forum
from citations.treatment.cues import FAINT_SUPPORT, UPHELD, Cue
from citations.treatment.discussion import Discussion, Evidence
from citations.treatment.reliance import Use, Uses
from citations.treatment.verdicts import Verdict, overruled_by, suspicion, weigh

VERSION = 5  # raise it with any change here or in the vocabulary, so that a rebuild reads again
_AT_LENGTH = 2  # further sentences about a case, which make it explained rather than followed
_NEARBY = 4  # sentences
_BRIEF = 10  # words
_LONGEST_CUE = 200


def scan(text: str) -> list[Mention]:
    return read_treatments(Document(text))


def read_treatments(document: Document) -> list[Mention]:
    """A copy of each of the document's mentions, with its voice and treatment and the words that decided them."""
    read = {id(mention): replace(mention) for mention in document.mentions}
    if not any(map(document.is_cited, document.mentions)):
        return list(read.values())
    discussion = Discussion(document)
    for sentence in {document.sentence_at(m.outer_start) for m in document.mentions if document.is_cited(m)}:
        runs = document.runs(sentence)
        uses = Uses(runs)
        for run in runs:
            for at, cited in run.cited.items():
                for mention in filter(document.is_cited, cited):
                    is_rule = "הלכת" in document.plain_text(mention.start, mention.end)[:7]
                    _read(read[id(mention)], document, discussion.evidence(mention), uses.of(run, at, is_rule))
    mentions = list(read.values())
    _withhold_beside_negatives(document, mentions)
    return mentions


def _read(mention: Mention, document: Document, evidence: Evidence, use: Use) -> None:
    text = document.text
    mention.compare = use.compare
    if verdict := weigh(evidence):
        _record_negative(mention, document, verdict, evidence)
        return
    speaker = document.speaker_at(mention.start)
    own_voice = Voice.UNPLACED if document.is_unplaced(mention.start) else Voice.COURT
    mention.voice, mention.treatment = speaker.voice, Treatment.MENTIONED
    if speaker.voice in (Voice.PARTY, Voice.BELOW) and (agreement := _agreement(mention, document, evidence)):
        mention.voice, mention.treatment = own_voice, Treatment.FOLLOWED
        _quote(mention, text, agreement.span)
        return
    if speaker.voice is not Voice.COURT:
        _quote(mention, text, speaker.marker and (speaker.marker.start, speaker.marker.end))
        return
    mention.voice = own_voice
    upheld = next((cue for cue in evidence.cues if cue.stance == UPHELD and cue.kind not in FAINT_SUPPORT), None)
    suspect = suspicion(evidence)
    if upheld and not use.settled:
        use = Use(True, upheld.span)
    elif suspect:
        use = Use(False, suspect.span)
    elif evidence.sentences and not use.span and not document.voices.is_background(mention.start):
        use = Use(True, (mention.start, mention.end))  # it is set out at length, and nothing is said against it
    if use.as_authority:
        mention.treatment = Treatment.EXPLAINED if evidence.sentences >= _AT_LENGTH else Treatment.FOLLOWED
    _quote(mention, text, use.span)


def _agreement(mention: Mention, document: Document, evidence: Evidence) -> Cue | None:
    """The forum's "we agree" that ends the sentence after another's reliance on the case."""
    following = document.sentence_at(mention.start) + 1
    for cue in evidence.cues:
        is_whole = cue.kind == "agreed" and cue.found.end == len(cue.run.words) and len(cue.run.words) < _BRIEF
        if is_whole and not evidence.attacked and document.sentence_at(cue.offset) == following:
            return cue
    return None


def _record_negative(mention: Mention, document: Document, verdict: Verdict, evidence: Evidence) -> None:
    text = document.text
    mention.voice, mention.treatment, mention.doubtful = Voice.COURT, verdict.treatment, verdict.doubtful
    _quote(mention, text, verdict.cue.span)
    if verdict.treatment is Treatment.OVERRULED:
        mention.overruled_by = overruled_by(document, verdict, evidence)
        is_told = verdict.cue.kind == "reported" and not _is_own_opinion(verdict.cue, document)
        mention.reported = is_told or bool(mention.overruled_by)
        # A cited case's power is weighed when linking; that of a forum named only in words cannot be.
        if (mention.reported or verdict.cue.kind == "reported") and not evidence.overruling:
            mention.doubtful |= is_by_lesser_forum(verdict.cue)


def _is_own_opinion(cue: Cue, document: Document) -> bool:
    """Whether "it no longer stands" is what the forum itself thinks, and not news of what another did."""
    words, found = cue.run.words, cue.found
    if any(has_class(agent, words) for agent in ("overruler", "supreme", "statute")):
        return False
    if has_class("changed", words, found.start, found.end):  # "was cancelled, and so we hold" is still news
        return has_class("opines", words, 0, found.start)
    following = document.sentence_at(cue.offset) + 1
    goes_on = following < len(document.sentences) and not document.opens_paragraph(following)
    return has_class("opines", words) or (goes_on and has_class("opines", document.runs(following)[0].words))


def _quote(mention: Mention, text: str, span: tuple[int, int] | None) -> None:
    if span:
        mention.cue, mention.cue_start = text[span[0] : span[1]][:_LONGEST_CUE], span[0]


def _withhold_beside_negatives(document: Document, mentions: list[Mention]) -> None:
    """Setting out what a case held, in the paragraph that goes on to reject it, is no adoption."""
    negatives = defaultdict(list)
    for mention in mentions:
        if mention.treatment in NEGATIVE and mention.key:
            negatives[mention.key, document.sentence_at(mention.start)].append(mention)
    for mention in mentions:
        if mention.treatment not in POSITIVE or not negatives:
            continue
        own = document.sentence_at(mention.start)
        for sentence in range(own - _NEARBY, own + _NEARBY + 1):
            if (others := negatives.get((mention.key, sentence))) and not any(
                map(document.opens_paragraph, range(min(own, sentence) + 1, max(own, sentence) + 1))
            ):
                mention.treatment, mention.cue, mention.cue_start = (
                    Treatment.MENTIONED,
                    others[0].cue,
                    others[0].cue_start,
                )
