"""Walks through a ruling, and gives each sentence to the points that it is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from citations.document import Document
from citations.mentions import Mention
from citations.terms import Form, Voice
from citations.text.empty_words import has_content
from citations.treatment import course
from citations.treatment.lexicon import Term
from citations.treatment.likeness import speaks_of
from citations.treatment.points import Discussion, Point
from citations.treatment.references import Clarity, Reference, description_of
from citations.treatment.sentences import Part, Sentence
from citations.treatment.uses import ASIDE, ASSERTING, Use, use_of

# For how many sentences after the last that spoke of it a case is still in the reader's mind.
_REACH_OF_AUTHORITY = 6
_REACH_OF_SUBJECT = 12
_REACH_WITHOUT_VERDICT = 40
_REACH_OF_VAGUE_WORDS = 2


def gather(document: Document) -> list[Discussion]:
    """One pass, which reads only the sentences that cite a case or follow one."""
    citing = sorted({document.sentence_at(m.outer_start) for m in document.mentions if document.is_cited(m)})
    walk, index = _Walk(document), 0
    for start in citing:
        if start < index:
            continue
        index = start
        walk.remembers(index)
        while index < len(document.sentences) and (index == start or walk.remembers(index)):
            walk.read(Sentence(document, index))
            index += 1
    return list(walk.discussions.values())


class _Walk:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._opinion_starts = {document.sentence_at(opinion.start) for opinion in document.opinions}
        self.discussions: dict[str, Discussion] = {}
        self._subject: list[Point] = []  # the cases that were last taken up
        self._authorities: list[Point] = []  # those cited in passing since

    def remembers(self, index: int) -> bool:
        """Forgets what lies too far back, and says whether anything is left."""
        if index in self._opinion_starts:
            self._subject, self._authorities = [], []
        self._authorities = [point for point in self._authorities if index - point.last <= _REACH_OF_AUTHORITY]
        self._subject = [point for point in self._subject if index - point.last <= _reach(point)]
        return bool(self._subject or self._authorities)

    def read(self, sentence: Sentence) -> None:
        if sentence.opening("closing"):
            self._subject, self._authorities = [], []
        earlier = [*self._subject, *self._authorities]
        named = {
            reference: self._points_named(sentence, part, reference)
            for part in sentence.parts
            for reference in part.references
            if reference.mentions
        }
        cited = [point for points in named.values() for point in points]
        opened = [point for point in cited if point.first == sentence.index]
        opened += self._further_rule(sentence) if not cited else []
        for point in earlier:
            if point not in opened:
                course.follow(self._document, point, sentence, opened)
        referred: list[Point] = []
        for part in sentence.parts:
            referred += self._hear(sentence, part, named, opened)
        for point in dict.fromkeys([*cited, *opened, *referred]):
            course.finish_sentence(self._document, point, sentence)
        for point in earlier:
            course.hear_opinion(self._document, point, sentence, is_spoken_of=point in referred or bool(opened))
        self._change_subject(sentence, list(dict.fromkeys([*cited, *opened])), referred)

    # The points that a sentence opens or returns to

    def _points_named(self, sentence: Sentence, part: Part, reference: Reference) -> list[Point]:
        use, shown_by = use_of(part.terms, reference, part.in_bracket)
        description = description_of(part.terms, reference)
        states_rule = bool(description) or _states_rule(sentence, part, reference, use)
        is_judged = any(verdict.target is reference for verdict in part.verdicts)
        points = []
        for mention in reference.mentions:
            discussion = self._discussion_of(mention)
            point = self._point_returned_to(discussion, sentence, description, states_rule, use)
            if point and sentence.index - point.last > _REACH_OF_SUBJECT and not is_judged:
                point = None  # a new passage, which she must be shown by itself
            if point is None:
                point = course.open_point(self._document, mention, use, shown_by, sentence, states_rule)
                discussion.points.append(point)
            else:
                point.mentions.append(mention)
                course.return_to(self._document, point, mention, use, sentence)
            points.append(point)
        return list(dict.fromkeys(points))

    def _point_returned_to(
        self, discussion: Discussion, sentence: Sentence, description: Sequence[Term], states_rule: bool, use: Use
    ) -> Point | None:
        """A mention that states no rule of its own is about the rule last quoted or described."""
        if not discussion.points:
            return None
        last = discussion.points[-1]
        if last.first == sentence.index or (sentence.is_quotation and last.stated >= sentence.index - 1):
            return last if not (use is Use.PASSING and last.use is Use.PASSING and not sentence.is_quotation) else None
        if use in ASIDE or use in ASSERTING or (last.is_left and not description) or sentence.has("the_rest"):
            return None
        if description:
            return self._point_described(discussion, description)
        is_near = last.is_open and sentence.index - last.last <= 1
        return (
            last
            if not states_rule and (last.awaits_verdict or is_near or (last.is_negative and last.is_open))
            else None
        )

    def _point_described(self, discussion: Discussion, description: Sequence[Term]) -> Point | None:
        recent = reversed(discussion.points[-_REACH_OF_SUBJECT:])
        return next((point for point in recent if speaks_of(self._document, description, point)), None)

    def _further_rule(self, sentence: Sentence) -> list[Point]:
        """ "It was further held that", "in that case it was also held": another rule, though nothing is cited."""
        held = sentence.find("held")
        latest = self._latest()
        if held is None or held.is_relative or len(latest) != 1 or not sentence.find("that", "quotation", "stop"):
            return []
        place = sentence.terms.index(held)
        around = sentence.terms[max(0, place - 2) : place + 2]
        is_near = sentence.index - latest[0].last <= _REACH_OF_VAGUE_WORDS and place <= 2
        words = next((term for term in around if term.is_a("there") or (is_near and term.is_a("further"))), None)
        if words is None or (latest[0].use is Use.PASSING and not words.is_a("there")):
            return []
        return [self._point_without_citation(latest[0], words, Use.REPORTS, sentence)]

    def _point_without_citation(self, sibling: Point, words: Term, use: Use, sentence: Sentence) -> Point:
        """The words that refer back become a short mention, so that the rule has a citation."""
        span = {"start": words.start, "end": words.end, "outer_start": words.start, "outer_end": words.end}
        mention = replace(sibling.mentions[0], form=Form.SHORT, pinpoint=(), **span)  # type: ignore[arg-type]
        point = course.open_point(self._document, mention, use, None, sentence, states_rule=True)
        self._discussion_of(sibling.mentions[0]).points.append(point)
        return point

    def _discussion_of(self, mention: Mention) -> Discussion:
        key = mention.key or self._document.plain_text(mention.start, mention.end)
        return self.discussions.setdefault(key, Discussion(key))

    # What the sentence says of them

    def _hear(
        self, sentence: Sentence, part: Part, named: dict[Reference, list[Point]], opened: list[Point]
    ) -> Iterator[Point]:
        """Takes a part's references and verdicts in the order of the text. Yields the points that it refers back to."""
        judged = {verdict.target for verdict in part.verdicts}
        events = [(verdict.span[1], verdict, verdict.target) for verdict in part.verdicts]
        events += [(part.terms[each.start].start, None, each) for each in part.references if each not in judged]
        for offset, verdict, reference in sorted(events, key=lambda event: event[0]):
            if reference in named:
                points = named[reference]
            elif reference and reference.clarity is Clarity.NAMED:
                continue  # a stage of this litigation
            else:
                points = self._meant(sentence, part, reference, offset, opened)
                if verdict and reference:
                    points = [self._rule_meant(point, sentence, part, reference, opened) for point in points]
            for point in points:
                if verdict:
                    is_heard = course.hear_verdict(self._document, point, verdict, sentence, self._is_unclear(point))
                else:
                    is_heard = reference not in named and course.hear_reference(
                        self._document, point, sentence, part, reference
                    )
                if verdict and reference and not is_heard and reference.end > reference.start:
                    is_heard = reference not in named and course.hear_reference(
                        self._document, point, sentence, part, reference
                    )
                if is_heard and reference not in named:
                    yield point
            if verdict and reference not in named:
                course.warn_others(
                    [p for p in (*self._subject, *self._authorities) if p not in points], points, verdict
                )

    def _meant(
        self, sentence: Sentence, part: Part, reference: Reference | None, offset: int, opened: list[Point]
    ) -> list[Point]:
        """What "this rule" means: a case cited earlier in the sentence, or else the one under discussion."""
        before = [point for point in opened if point.mentions[0].start < offset]
        if before and (part.in_bracket or reference is None or not _is_within_report(part, reference)):
            return before
        latest = self._latest()
        if reference is not None and reference.clarity is Clarity.VAGUE and not reference.head.is_a("there"):
            return [point for point in latest if sentence.index - point.last <= _REACH_OF_VAGUE_WORDS]
        return (opened or latest) if reference is None else latest

    def _latest(self) -> list[Point]:
        """A case that was taken up stays the subject past those cited in passing, until it has its verdict."""
        if not self._authorities or any(point.awaits_verdict and point.is_open for point in self._subject):
            return self._subject
        return self._authorities

    def _is_unclear(self, point: Point) -> bool:
        """Whether words that refer back may as well mean another case, cited since this one was last spoken of."""
        return any(other.first > point.last and other.is_open for other in self._authorities if point in self._subject)

    def _rule_meant(
        self, point: Point, sentence: Sentence, part: Part, reference: Reference, opened: list[Point]
    ) -> Point:
        """ "The holding on interest is mistaken" may be about an earlier rule of the case, or one not yet stated."""
        description = description_of(part.terms, reference)
        if not description or point in opened or not point.states_rule:
            return point
        described = self._point_described(self._discussion_of(point.mentions[0]), description)
        if described is None and len(self._latest()) == 1:
            described = self._point_without_citation(point, reference.head, Use.SPEAKS, sentence)
            opened.append(described)
        return described or point

    def _change_subject(self, sentence: Sentence, cited: list[Point], referred: list[Point]) -> None:
        taken_up = [point for point in cited if point.use is not Use.PASSING and point.use not in ASIDE]
        taken_up = taken_up or [point for point in cited if point.voice is not Voice.COURT]
        passing = [point for point in cited if point.use is Use.PASSING and point not in taken_up]
        still_spoken_of = [point for point in self._subject if point in referred]
        if taken_up and not still_spoken_of:
            self._subject, self._authorities = taken_up, []
        elif taken_up and all(point.mentions[0].key == still_spoken_of[0].mentions[0].key for point in taken_up):
            self._subject = taken_up
        if passing:
            self._authorities = passing


def _reach(point: Point) -> int:
    if point.awaits_verdict and point.voice is Voice.COURT:
        return _REACH_WITHOUT_VERDICT
    return _REACH_OF_SUBJECT if point.is_taken_up else _REACH_OF_AUTHORITY


def _states_rule(sentence: Sentence, part: Part, reference: Reference, use: Use) -> bool:
    if use is Use.PASSING:
        return True
    rest = part.terms[reference.end :]
    if use is Use.LEANS:
        return has_content(" ".join(term.text for term in sentence.terms if not term.kinds), 4) or sentence.has(
            "quotation"
        )
    opens_content = any(term.is_a("that", "quotation") or term.text == ":" for term in rest)
    is_argued = (
        any(term.is_a("that") for term in part.terms[: reference.start]) and len(rest) > 4 and use is not Use.SPEAKS
    )
    return (
        (opens_content and use is not Use.TELLS)
        or is_argued
        or (use is Use.REPORTS and any(t.is_relative for t in rest))
    )


def _is_within_report(part: Part, reference: Reference) -> bool:
    """In "in Y it was held that this rule is void" the rule is not Y's. After ", and" or "but" it is."""
    for term in reversed(part.terms[: reference.start + 1]):
        if term.is_a("turn", "stop") or (term.is_joined and term.is_a("we", "rule", "it", "negation", "must")):
            return False
        if term.is_a("citation"):
            return term.preposition == "ב" or term is part.terms[0]
    return False
