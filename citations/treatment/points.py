"""A discussion, and its points: what a ruling says of one precedent, and of each of its rules."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from operator import attrgetter

from citations.mentions import Mention
from citations.terms import NEGATIVE, Treatment, Unread, Voice
from citations.text.plain import Span
from citations.treatment.sentences import Sentence
from citations.treatment.uses import ASIDE, ASSERTING, Use
from citations.treatment.verdicts import Verdict

NEAR, FAR = 2, 8  # sentences
_GRAVITY = [Treatment.DISTINGUISHED, Treatment.QUESTIONED, Treatment.CRITICIZED, Treatment.OVERRULED]


@dataclass(slots=True, eq=False)
class Point:
    """All that is said of one rule. Sentences are known by their index."""

    mentions: list[Mention]
    use: Use
    voice: Voice  # of whoever brought it up
    first: int  # the sentence that does
    stated: int  # the last sentence that sets out the rule
    last: int  # the last that speaks of it
    states_rule: bool = False
    cue: Span | None = None  # the words that show its use or its voice

    # What the sentences after it have shown so far.
    verdict: Verdict | None = None
    loose: Verdict | None = None  # a negative that may be about something else
    tone: Verdict | None = None  # a negative in words that are not known
    unexplained: tuple[Unread, Span] | None = None  # words after the last verdict that may undo it
    is_only_qualified: bool = False  # they are a "but" that neither refers to the rule nor objects to anything
    is_open: bool = True  # the subject has not changed, so a "however" would be about it
    is_left: bool = False  # the forum has said that it turns to another matter
    is_applied: bool = False  # the forum has gone on to its own case
    is_concluded: bool = False  # and has drawn a result
    is_leant_on: bool = False  # it has reasoned from the rule: "by this test, the appellant fails"
    is_opposed: bool = False  # another voice has spoken against it in words that are understood
    is_attacked: bool = False  # another voice has done more than lean on it
    other_spoke_last: bool = False
    told_facts: int | None = None  # the sentence that last told how things were "there"
    paragraphs: int = 0  # that have begun since the rule was stated
    is_interrupted: bool = False  # another voice has spoken since
    is_doubted: bool = False  # one of the strange sentences below may be a verdict
    strange_sentences: int = 0  # those between the rule and its application that are neither

    # The outcome.
    treatment: Treatment = Treatment.MENTIONED
    unread: Unread | None = None

    @property
    def key(self) -> str:
        return self.mentions[0].key

    @property
    def is_forums(self) -> bool:
        """Whether the forum itself brought it up."""
        return self.voice is Voice.COURT

    @property
    def is_taken_up(self) -> bool:
        """Whether the case is itself the subject, and not only an authority for it."""
        return self.use not in (*ASSERTING, *ASIDE) or not self.is_forums

    @property
    def is_under_discussion(self) -> bool:
        return self.is_taken_up or self.unexplained is not None

    @property
    def is_adopted(self) -> bool:
        return self.verdict is not None and not self.is_negative and self.unexplained is None

    @property
    def is_negative(self) -> bool:
        return self.verdict is not None and self.verdict.treatment in NEGATIVE

    @property
    def is_overruled(self) -> bool:
        return self.verdict is not None and self.verdict.treatment is Treatment.OVERRULED and not self.verdict.doubtful

    @property
    def awaits_verdict(self) -> bool:
        return self.is_taken_up and self.verdict is None and not self.is_concluded

    def has_verdict_in(self, sentence: Sentence) -> bool:
        return self.verdict is not None and self.verdict.span[0] >= sentence.start

    def is_being_reported_in(self, sentence: Sentence) -> bool:
        """Whether the sentence is part of what the cited case held."""
        return self.use is Use.REPORTS and sentence.index <= self.stated

    def give(self, verdict: Verdict) -> None:
        """A negative is never taken back, and only a graver or a surer one replaces it."""
        if self.verdict is None or not self.is_negative or _weight(verdict) > _weight(self.verdict):
            self.verdict = self.undone_by_another(verdict)

    def undone_by_another(self, verdict: Verdict) -> Verdict:
        """No case overrules itself: in "the holding *in X* is void", X is only where it was held."""
        if not self.key or verdict.overruled_by != self.key:
            return verdict
        lacks_doer = verdict.group.needs_doer and not verdict.is_own
        reported, doubtful = verdict.group.is_news or lacks_doer, verdict.doubtful or lacks_doer
        return replace(verdict, overruled_by="", reported=reported, doubtful=doubtful)

    def unsettle(self, why: Unread, words: Span) -> None:
        if self.unexplained is None or self.unexplained[0] is Unread.RAISED:
            self.unexplained = why, words

    def attack(self, words: Span) -> None:
        """Another voice speaks of it again, so that even the forum's own statement of it now needs a verdict."""
        self.is_attacked = self.other_spoke_last = True
        if self.is_forums and not self.is_negative:
            self.unsettle(Unread.RAISED, words)


@dataclass(slots=True)
class Discussion:
    """All that one ruling says of one precedent."""

    key: str  # of the precedent; for a short form that leads to no docket, its words
    points: list[Point] = field(default_factory=list)


def in_order(discussions: Iterable[Discussion]) -> list[Point]:
    return sorted((point for discussion in discussions for point in discussion.points), key=attrgetter("first"))


def _weight(verdict: Verdict) -> tuple[int, bool]:
    gravity = _GRAVITY.index(verdict.treatment) if verdict.treatment in NEGATIVE else -1
    return gravity, not verdict.doubtful
