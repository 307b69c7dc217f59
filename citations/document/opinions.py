"""A ruling's opinions, and the side of each. In a divided ruling the majority is shown, and never assumed."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from citations import vocabulary
from citations.document.parts import Part
from citations.document.prose import Prose
from citations.document.writers import Side, Writer, named_roles
from citations.terms import Level
from citations.text.phrases import Found, Phrasebook, phrasebook

_CLOSING = 8  # sentences at an opinion's end, among which the panel's result may stand
_OPENING = 4  # sentences in which a member says whom she joins
_REPORT_REACH = 3  # sentences for which a report of another body's division goes on
_SMALLEST_PANEL = 3


@dataclass(frozen=True, slots=True)
class Opinion:
    start: int
    end: int
    heading: str  # empty for an opinion that opens with no name
    surname: str
    side: Side  # of an undivided ruling, always the majority

    @property
    def dissents(self) -> bool:
        return self.side is Side.MINORITY

    @property
    def unplaced(self) -> bool:
        return self.side is Side.UNPLACED


@dataclass(slots=True, eq=False)
class _Draft:
    """An opinion while it is being placed."""

    writer: Writer
    sentences: range

    @property
    def member(self) -> str:
        """The same for two opinions of one writer."""
        return self.writer.surname or str(self.writer.start)


def find_opinions(prose: Prose, headings: dict[int, Part | None]) -> list[Opinion]:
    """In order. The panel's closing lines belong to none."""
    body = prose.plain_text(prose.body, len(prose.text))
    sentences = map(prose.sentence_text, prose.sentences_in(prose.body, len(prose.text)))
    if not body.strip() or not (prose.writers or any(map(_signs_book().may_match, sentences))):
        return []
    panel = _Panel(prose, headings)
    if not panel.is_divided():
        return [panel.opinion(draft, Side.MAJORITY) for draft in panel.drafts if prose.writers]
    if len(panel.drafts) == 1 and panel.drafts[0].writer.side is None:
        return panel.without_headings()
    sides = panel.sides()
    return [panel.opinion(draft, sides.get(draft.member, Side.UNPLACED)) for draft in panel.drafts]


class _Panel:
    def __init__(self, prose: Prose, headings: dict[int, Part | None]) -> None:
        self._prose = prose
        self._said = _own_statements(prose)
        writers = [writer for writer in prose.writers if not _reports_below(prose, writer, headings)]
        self.drafts = _drafts(prose, writers)
        self._closing = self._take_closing()

    def opinion(self, draft: _Draft, side: Side) -> Opinion:
        writer, last = draft.writer, draft.sentences.stop - 1
        end = max(writer.end, self._prose.sentences[last][1])
        return Opinion(writer.start, end, self._prose.plain_text(writer.start, writer.end), writer.surname, side)

    def is_divided(self) -> bool:
        if any(draft.writer.side for draft in self.drafts) or self._is_split():
            return True
        everywhere = range(len(self._prose.sentences))
        if self._saying(everywhere, "outvoted") or any(map(self._disagrees, self.drafts)):
            return True
        is_unanimous = bool(self._saying(self._closing, "unanimous"))
        has_sign = bool(self._saying(everywhere, "divided", "minority", "wishing"))
        return has_sign and not is_unanimous and not self._sits_alone()

    def _sits_alone(self) -> bool:
        """A committee's caption may name only its chair, but a court's names every judge."""
        caption = self._prose.caption
        is_one_judge = bool(caption.panel) and ";" not in caption.panel and caption.level > Level.COMMITTEE
        return is_one_judge and len(self.drafts) == 1

    def without_headings(self) -> list[Opinion]:
        """Where one opinion ends and the next begins is unknown, so only a dissent that shows itself is placed."""
        whole = self.opinion(self.drafts[0], Side.UNPLACED)
        shown = self._saying(self.drafts[0].sentences, "outvoted", "wishing")
        if not shown:
            return [whole]
        first = self._prose.first_in_line(shown[0], self.drafts[0].sentences.start)
        start = self._prose.sentences[first][0]
        dissent = Opinion(start, whole.end, "", "", Side.MINORITY)
        return [Opinion(whole.start, start, whole.heading, whole.surname, Side.UNPLACED), dissent]

    def sides(self) -> dict[str, Side]:
        """The side of each member who can be placed."""
        members = {draft.member for draft in self.drafts}
        majority, minority = self._named_in_closing()
        is_minority_named = bool(minority)
        majority |= {draft.member for draft in self.drafts if draft.writer.side is Side.MAJORITY}
        minority |= {draft.member for draft in self.drafts if self._declares_dissent(draft)}
        half = max(len(members), _SMALLEST_PANEL) / 2
        for lead, camp in self._camps().items():
            if lead in minority:
                minority |= camp - majority
            elif lead in majority or len(camp) > half:
                majority |= camp - minority
        rest = members - majority - minority
        if minority and (is_minority_named or len(members) <= _SMALLEST_PANEL) and len(minority) < half:
            majority |= rest
        elif self._is_split() and not minority and len(rest) == 1 and len(majority) > half:
            minority |= rest
        elif self._is_split() and not minority and not rest:
            return {}  # there is a dissent, and it hides in an opinion that seems to be of the majority
        both = majority & minority
        return dict.fromkeys(majority - both, Side.MAJORITY) | dict.fromkeys(minority - both, Side.MINORITY)

    def _take_closing(self) -> range:
        """Cuts the lines that give the panel's result off the opinion that they follow."""
        for draft in reversed(self.drafts):
            tail = draft.sentences[-_CLOSING - self._signatures(draft) :]
            personal = self._saying(tail, "outvoted", "wishing", "colleague", "agrees", "disagrees")
            announcing = self._saying(tail, "result", "unanimous", "divided")
            first = next((at for at in announcing if at > max(personal, default=draft.sentences.start)), None)
            if first is not None:
                closing, draft.sentences = range(first, tail.stop), range(draft.sentences.start, first)
                return closing
        return range(0)

    def _signatures(self, draft: _Draft) -> int:
        """How many of its last lines have no stop, as the names under a ruling."""
        unstopped = (self._prose.sentence_text(at)[-1] != "." for at in reversed(draft.sentences))
        return next((count for count, is_name in enumerate(unstopped) if not is_name), 0)

    def _is_split(self) -> bool:
        return bool(self._saying(self._closing, "divided", "minority", "against"))

    def _saying(self, sentences: range, *labels: str) -> list[int]:
        return sorted({at for label in labels for at in self._said[label] if at in sentences})

    def _declares_dissent(self, draft: _Draft) -> bool:
        return draft.writer.side is Side.MINORITY or bool(self._saying(draft.sentences, "outvoted"))

    def _disagrees(self, draft: _Draft) -> bool:
        """With a colleague: "my view is different" is also said of a party's argument."""
        opening = range(0) if draft is self.drafts[0] else draft.sentences[:_OPENING]
        disagreeing = self._saying(draft.sentences, "disagrees")
        is_shared = len(self.drafts) > 1
        return any(at in opening or (is_shared and at in self._said["colleague"]) for at in disagreeing)

    def _camps(self) -> dict[str, set[str]]:
        """Each writer whom others join, with all who stand with that opinion."""
        camps: dict[str, set[str]] = {}
        is_disputed = False
        for draft in self.drafts:
            agreeing = self._saying(draft.sentences[:_OPENING], "agrees")
            if self._disagrees(draft) or self._declares_dissent(draft):
                is_disputed = True
            elif agreeing:
                first = self._said["agrees"][agreeing[0]][0]
                named = self._named(agreeing[0], first.end, None) - {draft.member}
                # A bare "I agree" joins the first opinion, unless there are already two to choose from.
                leads = named or (set() if is_disputed else {self.drafts[0].member} - {draft.member})
                if len(leads) == 1:
                    lead = leads.pop()
                    camps.setdefault(lead, {lead}).add(draft.member)
        return camps

    def _named_in_closing(self) -> tuple[set[str], set[str]]:
        """The majority and the minority: "as stated by A, with whom B concurs, against the dissent of C"."""
        majority: set[str] = set()
        minority: set[str] = set()
        for sentence in self._saying(self._closing, "result", "divided", "minority", "against"):
            matches = self._prose.runs(sentence)[0].find(_book())
            opposed = [found.start for found in matches if found.phrase.label in ("minority", "against")]
            if not opposed:
                majority |= self._named(sentence, 0, None)
                continue
            resumed = [found.start for found in matches if found.phrase.label in ("adopting", "divided")]
            end = next((at for at in resumed if at > opposed[0]), None)
            before, dissenters = self._named(sentence, 0, opposed[0]), self._named(sentence, opposed[0], end)
            if dissenters:
                majority |= before | (self._named(sentence, end, None) if end else set())
            minority |= dissenters or (before if len(before) == 1 and not resumed else set())
        return majority, minority

    def _named(self, sentence: int, start: int, end: int | None) -> set[str]:
        """The members whom these words of a sentence name, by surname or by a role that only one of them has."""
        main, *brackets = self._prose.runs(sentence)
        words = main.words[start:end]
        words += [each for run in brackets if start < run.place <= (end or len(main.words)) for each in run.words]
        forms = {form for each in words for form in each.forms}
        named = {draft.member for draft in self.drafts if draft.writer.surname in forms}
        for role in named_roles(phrasebook("opinions", "roles").find(words)):
            holders = {draft.member for draft in self.drafts if role in draft.writer.roles}
            named |= holders if len(holders) == 1 else set()
        return named


def _drafts(prose: Prose, writers: list[Writer]) -> list[_Draft]:
    """Sentences before the first heading are an opinion too: in a committee, the chair's."""
    opening = prose.sentences_in(prose.body, writers[0].start if writers else len(prose.text))
    if not writers or any(prose.sentence_text(at).endswith(".") for at in opening):
        start = prose.sentences[opening.start][0]
        roles = frozenset(() if any("chair" in writer.roles for writer in writers) else ["chair"])
        writers = [Writer(start, start, "", roles, None, False), *writers]
    ends = [*(writer.start for writer in writers[1:]), len(prose.text)]
    return [_Draft(writer, prose.sentences_in(writer.start, end)) for writer, end in zip(writers, ends, strict=True)]


def _reports_below(prose: Prose, writer: Writer, headings: dict[int, Part | None]) -> bool:
    """Whether a heading such as "The minority opinion" stands in the account of the decision under review."""
    if writer.side is None or writer.is_of_panel or writer.start <= prose.body + 1 or not prose.writers:
        return False
    discussion = next((at for at, part in headings.items() if part is Part.DISCUSSION), 0)
    return prose.sentence_at(writer.start) < discussion


def _own_statements(prose: Prose) -> defaultdict[str, dict[int, list[Found]]]:
    """For each list of statements, its matches by sentence; without those quoted, or told of another body."""
    said: defaultdict[str, dict[int, list[Found]]] = defaultdict(dict)
    reported = -_REPORT_REACH - 1  # the last sentence that told of another body's division
    headings = {prose.sentence_at(writer.start) for writer in prose.writers}
    for sentence in prose.sentences_in(prose.body, len(prose.text)):
        if sentence in headings or not _telling_book().may_match(prose.sentence_text(sentence)):
            continue
        runs = prose.runs(sentence)
        matches = [(run.span(found)[0], found) for run in runs for found in run.find(_book())]
        matches = [(at, found) for at, found in matches if not prose.is_quoted(at)]
        announces = any(found.phrase.label == "result" and found.start <= 3 for _, found in matches)
        announces = announces and not any(run.cited for run in runs[:1] if min(run.cited, default=9) <= 3)
        others = [at for at, found in matches if found.phrase.label == "elsewhere"]
        cites = any(run.cited for run in runs)
        for at, found in matches:
            label = found.phrase.label
            is_others = any(other < at for other in others) or (cites and not announces)
            goes_on = sentence - reported <= _REPORT_REACH and not announces
            if label in ("divided", "minority", "unanimous") and (is_others or goes_on):
                reported = sentence
            elif label != "result" or (announces and not is_others):
                said[label].setdefault(sentence, []).append(found)
    return said


@cache
def _book() -> Phrasebook:
    return phrasebook("opinions", "statements")


@cache
def _signs_book() -> Phrasebook:
    """The lists that can show a ruling with no headings to be divided."""
    statements = vocabulary.load("opinions")["statements"]
    return Phrasebook({name: statements[name] for name in ("divided", "minority", "against", "outvoted", "wishing")})


@cache
def _telling_book() -> Phrasebook:
    """Without the lists that matter only beside the others, and are far more common."""
    statements = vocabulary.load("opinions")["statements"]
    return Phrasebook({name: statements[name] for name in statements.keys() - {"elsewhere", "adopting", "colleague"}})
