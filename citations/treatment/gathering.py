"""Walks through a ruling, and gives each sentence to the points that it is about."""

from collections.abc import Iterator

from citations.document import Document
from citations.mentions import Mention
from citations.terms import Treatment, Unread
from citations.treatment import hearing, openings, shape
from citations.treatment.attention import Attention
from citations.treatment.lexicon import phrases_of
from citations.treatment.points import NEAR, Discussion, Point
from citations.treatment.references import Clarity, Reference, description_of
from citations.treatment.sentences import Sentence, SentencePart, Sentences
from citations.treatment.tone import adverse_tone
from citations.treatment.uses import Use
from citations.treatment.verdicts import Verdict

# The groups whose words matter once every subject has been left.
_RECALLING = ("rule", "there", "same", "closing", "new_law")


def gather(sentences: Sentences) -> list[Discussion]:
    """One pass, which reads only the sentences that cite a case or may go on about one."""
    document = sentences.document
    citing = {document.sentence_at(mention.outer_start) for mention in document.mentions if document.is_cited(mention)}
    if not citing:
        return []
    opinions = {document.sentence_at(opinion.start) for opinion in document.opinions}
    walk = _Walk(document)
    for index in range(min(citing), len(document.sentences)):
        if index in opinions:
            walk.attention.clear()
        if index in citing or not walk.attention.is_empty:
            walk.attention.forget_distant(index)
            if index in citing or _may_go_on(walk.attention, document, index):
                walk.read(sentences[index])
    return list(walk.discussions.values())


def _may_go_on(attention: Attention, document: Document, index: int) -> bool:
    if not attention.is_idle(index) or index in document.headings:
        return True
    return not attention.is_empty and phrases_of(_RECALLING).may_match(document.sentence_text(index))


class _Walk:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.discussions: dict[str, Discussion] = {}
        self.attention = Attention()
        # Of the sentence in hand.
        self._named: dict[Reference, list[Point]] = {}
        self._opened: list[Point] = []

    def read(self, sentence: Sentence) -> None:
        if sentence.opening("closing"):
            self.attention.clear()
        earlier = self.attention.points
        cited = self._take_citations(sentence)
        for point in earlier:
            shape.follow(point, sentence, self._opened)
        referred = [point for part in sentence.parts for point in self._hear(sentence, part)]
        cited = list(dict.fromkeys([*cited, *self._opened]))
        for point in dict.fromkeys([*cited, *referred]):
            shape.follow_to_end(point, sentence)
        for point in earlier:
            if point not in referred and not self._opened:
                shape.follow_opinion(point, sentence)
        self.attention.turn_to(cited, referred)

    def _take_citations(self, sentence: Sentence) -> list[Point]:
        """The points that the sentence names, be they new or old."""
        self._named = {}
        for part in sentence.parts:
            for reference in part.references:
                points = [
                    openings.point_of(self._discussion_of(mention), mention, reference, sentence, part)
                    for mention in reference.mentions
                ]
                if reference.clarity is Clarity.NAMED:  # a stage of this litigation names no point at all
                    self._named[reference] = list(dict.fromkeys(points))
        cited = [point for points in self._named.values() for point in points]
        self._opened = [point for point in cited if point.first == sentence.index]
        if not cited and len(latest := self.attention.latest or self.attention.last_cited) == 1:
            further = self._further_rule(latest[0], sentence)
            self._opened = [further] if further else []
        return cited

    def _further_rule(self, last: Point, sentence: Sentence) -> Point | None:
        discussion = self._discussion_of(last.mentions[0])
        for part in sentence.parts:
            for reference in part.references:
                if point := openings.rule_of_same_case(discussion, last, reference, sentence, part):
                    self._named[reference] = [point]
                    return point
        return openings.further_rule(discussion, last, sentence)

    def _discussion_of(self, mention: Mention) -> Discussion:
        key = mention.key or self._document.plain_text(mention.start, mention.end)
        return self.discussions.setdefault(key, Discussion(key))

    def _hear(self, sentence: Sentence, part: SentencePart) -> Iterator[Point]:
        """Takes a part's verdicts and references in the order of the text. Yields the points that it refers back to."""
        for offset, said in part.in_order():
            if isinstance(said, Verdict):
                yield from self._hear_verdict(said, offset, sentence, part)
            elif said in self._named:
                for point in self._named[said]:
                    if point.use is Use.SPEAKS and sentence.is_forums_at(offset):
                        point.tone = point.tone or adverse_tone(part.terms, said)
            else:
                meant = self._meant(said, offset, sentence, part)
                if meant is self.attention.latest and said.head.is_a("rule"):
                    meant = self.attention.awaiting_or_latest
                yield from (point for point in meant if hearing.hear_reference(point, said, sentence, part))

    def _hear_verdict(self, verdict: Verdict, offset: int, sentence: Sentence, part: SentencePart) -> Iterator[Point]:
        target = verdict.target
        if target in self._named:
            for point in self._named[target]:
                hearing.hear_verdict(point, verdict, sentence, has_rival=False)
            return
        points = [
            self._rule_meant(point, target, sentence, part) for point in self._meant(target, offset, sentence, part)
        ]
        for point in points:
            if hearing.hear_verdict(point, verdict, sentence, self.attention.has_rival(point)) or (
                target and not target.is_implied and hearing.hear_reference(point, target, sentence, part)
            ):
                yield point
        if verdict.treatment is Treatment.OVERRULED and any(point.is_negative for point in points):
            for other in self.attention.points:  # "this rule is void" may have meant any case that is still open
                if other not in points and other.is_open and other.key != verdict.overruled_by:
                    other.unsettle(Unread.SPOKEN_OF, verdict.span)

    def _meant(self, reference: Reference | None, offset: int, sentence: Sentence, part: SentencePart) -> list[Point]:
        """What "this rule" means: a case cited earlier in the sentence, or else the one under discussion."""
        cited_before = [point for point in self._opened if point.mentions[0].start < offset]
        if reference is None:
            keys = {point.key for point in self._opened}
            awaiting = [point for point in self.attention.latest if point.awaits_verdict and point.key in keys]
            return cited_before or [*awaiting, *self._opened] or self.attention.latest
        if cited_before and (part.in_bracket or not _is_within_report(part, reference)):
            return cited_before
        restated = [point for point in self._opened if point.use is Use.PASSING and point.key in self._keys_in_mind()]
        if restated and reference.head.is_a("ruling", "there"):
            return restated  # "from that judgment we also learn that ... (X, para. 2)"
        if reference.clarity is Clarity.VAGUE and not reference.head.is_a("there"):
            return [point for point in self.attention.latest if sentence.index - point.last <= NEAR]
        return self.attention.latest

    def _keys_in_mind(self) -> set[str]:
        return {point.key for point in self.attention.latest}

    def _rule_meant(self, point: Point, reference: Reference | None, sentence: Sentence, part: SentencePart) -> Point:
        """A verdict on "the holding on interest" may be of an earlier rule of the case, or of one not yet stated."""
        if reference is None or point in self._opened or not point.states_rule:
            return point
        description = description_of(part.terms, reference)
        if not description or not reference.head.is_a("rule"):
            return point
        discussion = self._discussion_of(point.mentions[0])
        described = openings.point_described(discussion, description, sentence)
        if described is None and len(self.attention.latest) == 1:
            described = openings.open_without_citation(discussion, point, reference.head.span, Use.SPEAKS, sentence)
            self._opened.append(described)
        return described or point


def _is_within_report(part: SentencePart, reference: Reference) -> bool:
    """In "in Y it was held that this rule is void" the rule is not Y's. After "and we" or "but" it is."""
    for term in reversed(part.terms[: reference.start + 1]):
        if term.is_a("turn", "stop") or (term.is_joined and term.is_a("we", "rule", "it", "negation", "must")):
            return False
        if term.is_a("citation"):
            return term.preposition == "ב" or term is part.terms[0]
    return False
