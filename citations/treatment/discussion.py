"""Follows which case is under discussion from sentence to sentence, and gathers what is said of each."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field

from citations.document import Document
from citations.document.runs import Run
from citations.mentions import Mention
from citations.terms import Voice
from citations.text.phrases import class_end, has_class
from citations.treatment.attribution import is_answer, is_beside_the_point, is_within_holding
from citations.treatment.cues import UPHELD, Cue, Strength, find_cues
from citations.treatment.targets import Targets, Topic, is_plural

_REACH = 3  # sentences after the last one that spoke of the case
_LONGEST_DISCUSSION = 8
_LONGEST_CHAIN = 300  # words; a longer chain of "there" is weighed in parts, so that the work stays linear
_MOST_CASES = 6
_AGENT_REACH = 4  # words between a case and the verb "cancelled", for it to be the one that cancelled
# A quick test for "the rule", "this judgment", "that holding" and "was cancelled".
_MAY_POINT_BACK = re.compile(
    "הלכה|תקדים|(?:דין|פסיקה|קביעה|כלל|גישה|עמדה|פרשנות|דברים) (?:ז[והא]|אל[הו]|האמור)"
    "|אות[והםן] [פקכגעמ]|הנזכר|בוטל|נהפ|שונת|הוחלפ|נזנח"
)


@dataclass(slots=True)
class Evidence:
    """What a ruling says about the case of one mention."""

    cues: list[Cue] = field(default_factory=list)
    earlier_hints: list[Cue] = field(default_factory=list)  # from the mention of the same case just before
    words: int = 0  # in which the cues were looked for
    sentences: int = 0  # how many more go on about it
    overruling: Mention | None = None  # the mention of the case that overruled it
    overrules: bool = False
    argued: bool = False  # a party brought the case up earlier, and the forum comes back to it
    is_partys: bool = False  # a party brings it up here
    attacked: bool = False  # by a party or the instance below


class Discussion:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._targets = Targets(document)
        self._topic: Topic | None = None
        self._lately_named: deque[tuple[int, Mention]] = deque(maxlen=_MOST_CASES)
        self._argued: set[str] = set()
        self._of_several: list[Cue] = []  # the last sentence's cues about "these cases"
        self._evidence: defaultdict[int, Evidence] = defaultdict(Evidence)
        citing = {self._document.sentence_at(m.outer_start) for m in self._document.mentions if document.is_cited(m)}
        for sentence in range(len(document.sentences)):
            if self._topic and not self._lasts(self._topic, sentence):
                self._topic = None
            if sentence in citing or self._topic:
                attentive = bool(self._topic and self._topic.in_focus)
                attentive = attentive or bool(_MAY_POINT_BACK.search(document.sentence_text(sentence)))
                if attentive or sentence in citing:
                    self._read(sentence, attentive)

    def evidence(self, mention: Mention) -> Evidence:
        return self._evidence[id(mention)]

    def _lasts(self, topic: Topic, sentence: int) -> bool:
        reach = _REACH if topic.in_focus else 1
        if self._document.opens_paragraph(sentence) or self._document.voices.opens_section(sentence):
            topic.in_focus = False
        return sentence - topic.touched <= reach and sentence - topic.opened <= _LONGEST_DISCUSSION

    def _read(self, sentence: int, attentive: bool) -> None:
        runs = self._document.runs(sentence)
        main = runs[0]
        places = self._targets.named(main)
        if self._topic and not places and any(class_end("there", main.words, at) > at + 1 for at in range(4)):
            self._topic.in_focus = True  # "in that case ..." takes up a case that was only listed
        self._open_evidence(main, places)
        for run in runs:
            if (attentive or places) if run is main else _may_comment(run):
                for cue in find_cues(run):
                    self._assign(cue, sentence)
        for mention in (mention for run in runs for cited in run.cited.values() for mention in cited):
            if self._document.is_cited(mention) and self._document.speaker_at(mention.start).voice is Voice.PARTY:
                self._argued.add(mention.key)
        self._move_topic(sentence, runs, places)

    def _open_evidence(self, main: Run, places: list[int]) -> None:
        """Starts the evidence of each case that the sentence names, from what was said just before."""
        last = self._topic.mentions[0] if self._topic and self._topic.in_focus else None
        for at in places:
            for mention in self._targets.cases(main, at):
                goes_on = last and main.words[at].text == "שמ" and self.evidence(last).words < _LONGEST_CHAIN  # "there"
                if last and last.key == mention.key and goes_on:
                    self._evidence[id(mention)] = self.evidence(last)
                elif last and last.key == mention.key:
                    faint = [cue for cue in self.evidence(last).cues if cue.strength <= Strength.HINT]
                    self.evidence(mention).earlier_hints = faint
                evidence = self.evidence(mention)
                evidence.cues += self._of_several
                evidence.words += len(main.words)
                evidence.argued |= bool(mention.key) and mention.key in self._argued
                evidence.is_partys |= self._document.speaker_at(mention.start).voice is Voice.PARTY
        self._of_several = []

    def _move_topic(self, sentence: int, runs: list[Run], places: list[int]) -> None:
        main, topic = runs[0], self._topic
        if places:
            self._lately_named += [(sentence, mention) for at in places for mention in self._targets.cases(main, at)]
            standing = [at for at in places if not self.evidence(main.cited[at][0]).overrules] or places
            self._topic = Topic(self._targets.string(main, standing[-1]), sentence, sentence, in_focus=True)
            return
        if topic and topic.in_focus:
            goes_on = _speaks_of(topic, runs)
            for mention in topic.mentions:
                self.evidence(mention).words += len(main.words)
                self.evidence(mention).sentences += goes_on
            if goes_on:
                topic.touched = sentence
                return
        if bracketed := self._targets.bracketed(sentence, len(main.words)):
            self._topic = Topic(bracketed, sentence, sentence, in_focus=False)

    def _assign(self, cue: Cue, sentence: int) -> None:
        mentions = self._targets.of(cue, sentence, self._topic)
        outlasts_holding = _outlasts_holding(cue, mentions)
        is_firm = cue.strength > Strength.HINT or (cue.strength is Strength.HINT and cue.found.end in cue.run.cited)
        if cue.stance == "overruled" and is_firm and (cue.reference or mentions):
            self._note_overruler(cue, mentions)
        if cue.stance == "overruled" and _is_of_earlier_rule(cue):
            for mention in cue.run.cited[max(cue.run.cited)]:
                self.evidence(mention).overrules = True
        if not mentions or (self._document.is_quoted(cue.span[0]) and not self._document.is_quoted(mentions[0].start)):
            return
        speaker = self._document.speaker_at(cue.offset)
        if cue.is_negative and is_plural(cue):
            mentions = mentions + [m for at, m in self._lately_named if sentence - at <= _REACH and m not in mentions]
            if cue.strength > Strength.HINT and speaker.voice is Voice.COURT:
                self._of_several.append(cue)
        answers = is_answer(self._document, cue, speaker, mentions[0])
        if cue.is_attack and cue.strength > Strength.HINT and speaker.voice is not Voice.COURT and not answers:
            for mention in mentions:
                self.evidence(mention).attacked = True
        if not outlasts_holding or is_beside_the_point(self._document, cue, speaker, mentions[0]):
            return
        tells_reliance = cue.strength is Strength.HINT and cue.holds_citation
        is_reply = answers and not tells_reliance and (speaker.carried or cue.strength > Strength.TRACE)
        cue.is_own = speaker.voice is Voice.COURT or is_reply
        for evidence in map(self.evidence, mentions):
            if speaker.voice is Voice.COURT or tells_reliance or (answers and not evidence.attacked):
                evidence.cues.append(cue)

    def _note_overruler(self, cue: Cue, overruled: list[Mention]) -> None:
        """Marks the case that did the overruling, which the same words must not count against."""
        keys = {mention.key for mention in overruled}
        others = [(abs(at - cue.found.start), at) for at, cited in cue.run.cited.items() if cited[0].key not in keys]
        if others and cue.kind != "sure":
            distance, at = min(others)
            if overruled or (cue.kind == "reported" and distance <= _AGENT_REACH):
                overruling = cue.run.cited[at][0]
                self.evidence(overruling).overrules = True
                for mention in overruled:
                    self.evidence(mention).overruling = overruling
        elif self._topic and not overruled and not cue.run.cited and cue.kind == "reported":
            # "There the earlier rule was cancelled", unless the case under discussion is that earlier rule.
            evidence = self.evidence(self._topic.mentions[0])
            fading = [c for c in evidence.cues if c.stance == "overruled" and c.strength is Strength.HINT]
            evidence.overrules |= all(other.run is cue.run for other in fading)


def _outlasts_holding(cue: Cue, mentions: list[Mention]) -> bool:
    """What a cited case held is not the forum's own stand; but it may report what that case did to another."""
    if cue.stance in (UPHELD, "guards") or not is_within_holding(cue):
        return True
    if cue.stance == "overruled" and cue.reference:
        cue.kind = "reported" if cue.kind == "sure" else cue.kind
        return True
    is_by_another = any(cited[0] not in mentions for cited in cue.run.cited.values())
    if cue.stance == "criticized" and cue.reference and is_by_another and cue.strength > Strength.HINT:
        cue.stance, cue.kind, cue.strength = "overruled", "reported", Strength.LIKELY  # "Y held that X is wrong"
        return True
    cue.strength = min(cue.strength, Strength.HINT)
    return cue.is_of_citation


def _is_of_earlier_rule(cue: Cue) -> bool:
    """Whether a case that was just named did something to "the old rule", which is given no citation."""
    run, end = cue.run, cue.found.end
    is_after = bool(run.cited) and max(run.cited) < cue.found.start
    return is_after and not cue.reference and has_class("old_rule", run.words, end - 1, end + 2)


def _may_comment(bracket: Run) -> bool:
    """Whether a bracket says more than "see": it has other words, and a citation in it or just before it."""
    has_case = bracket.cited or (bracket.parent is not None and bracket.place - 1 in bracket.parent.cited)
    return bool(has_case) and any(len(each.text) > 3 and each.text not in ("וראו", "למשל") for each in bracket.words)


def _speaks_of(topic: Topic, runs: list[Run]) -> bool:
    keys = {mention.key for mention in topic.mentions}
    words = runs[0].words
    return any(m.key in keys for run in runs for cited in run.cited.values() for m in cited) or (
        has_class("precedent", words) or has_class("there", words)
    )
