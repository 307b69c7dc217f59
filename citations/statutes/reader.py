"""Finds a ruling's references to legislation, and says whose section each is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from citations import vocabulary
from citations.document import Document, document_of
from citations.errors import InputError, gettext_noop
from citations.statutes import names
from citations.statutes.laws import Laws, declared_at, nearest
from citations.statutes.numbers import HEAD, Listed, Numbered, read_numbers
from citations.statutes.phrases import phrases
from citations.statutes.sections import PLAN, Section
from citations.text.plain import Plain

LONGEST_CITATION = 250
NEARBY = 1500  # characters within which a bare section may be of the law before it
PER_PLANNING_PHRASE = 15_000  # characters; a long ruling that says it once is about something else
THIRD_SCHEDULE = "תוספת השלישית"

_ORDINALS = "ראשונה|שנייה|שניה|שלישית|רביעית|חמישית|שישית|שביעית|שמינית"
_PLAN = r"(?:תמ\"א|תו?כנית ה?מתאר ה?ארצית)(?: מס')?[ /-]{0,3}(\d\d?(?!\d)(?:/?[א-ד](?![א-ת]))?)"
_OPENS = re.compile(rf"(?P<head>{HEAD})(?= ?\d)|{_PLAN}|תוספת ה(?:{_ORDINALS})")
MAY_REFER = re.compile(r"סעי[פף]|סע?['׳’]|תקנ[הו]|תק['׳]|תמ\W{1,2}א|ארצית|תוספת\s+ה")  # a quick test, on any text
_OF = re.compile(r"(?: הנ\"ל| האמור)?,? ?(?:[לב]פרק \S{1,4} )?(?:של |[לב]-?)(?P<same>אות[והן] )?ה?")
_A_PLAN = re.compile(_PLAN)
_PART = re.compile(rf"תוספת(?: ?ה?(?P<ordinal>{_ORDINALS}))?|תיקון(?: (?:מס' ?|מספר )?(?P<amendment>\d+))?")
_SECTION_ALIAS = re.compile(r'(?<!להלן: )(?<!להלן: ")סעיף ה[א-ת]+')  # as "the exemption section", once declared
_THE_LAW = re.compile(names.KIND)
# "of the contract", "in the plan", "above". "לפיו" (by which) and the like go on with the sentence.
_OF_ANOTHER = re.compile(
    r" ?(?:ל(?!פי|א |אחר|עניין|ענין|גבי|בין|צורך|רבות|סעי|פני|בדו|מקר|אור)[א-ת]{2}|של ה|"
    r"ב(?:חוות|חוזה|הסכם|תו?כנית|תקנון|כתב|תצהיר|פסק|החלט|שומ|סיכומ))"
)
_NO_SECTION = gettext_noop(
    "No law or section was recognised in “%(text)s”. Write it as a ruling would: סעיף 197 לחוק התכנון והבנייה."
)


class StatuteReference(NamedTuple):
    start: int
    end: int
    sections: tuple[Section, ...]


class _Place(NamedTuple):
    """Where numbers are cited. With no `within`, nothing says whose they are."""

    start: int
    listed: Listed
    within: Section | None
    is_regulation: bool = False
    is_of_another: bool = False  # of a contract, a plan, a pleading or the ruling itself


class Legislation:
    """The legislation of one ruling. With `is_planning`, the caller knows it for a planning ruling."""

    def __init__(self, document: Document, is_planning: bool = False, is_typed: bool = False) -> None:
        self.document = document
        self._plain = Plain(document.text)
        self._text = self._plain.text
        self._laws = Laws(self._text)
        self._is_typed = is_typed
        planning_phrases = len(phrases("planning").findall(self._text))
        self._is_planning = is_planning or planning_phrases > len(self._text) // PER_PLANNING_PHRASE
        self._owners: dict[str, list[tuple[int, Section | None]]] = defaultdict(list)  # by number
        self._parts: dict[str, Section] = {}  # the last schedule, and the last amending law
        self._aliases: dict[str, tuple[Section, ...]] = {}  # as "סעיף הפטור"
        self._places = []
        for place in self._find(self._text):
            self._places.append(place)
            for item in place.listed.items if place.within or place.is_of_another else ():
                self._owners[item.number].append((place.start, place.within))

    @cached_property
    def references(self) -> list[StatuteReference]:
        """In order, with the offsets of the stored text."""
        found = self._resolve(self._text, self._places)
        return [StatuteReference(self._plain.start(start), self._plain.end(end), of) for start, end, of in found]

    def sections_in(self, passage: str, offset: int) -> list[Section]:
        """Of words that are not the ruling's, such as a rule statement, read as if they stood at this offset."""
        text, place = Plain(passage).text, self._plain.offset(offset)
        _ = self.references  # which declare the aliases
        found = self._resolve(text, list(self._find(text, place)), place)
        return [section for reference in found for section in reference.sections]

    def law_after(self, text: str, at: int, offset: int) -> Section | None:
        """The law of "תיקון 116 לחוק", where `at` is the end of the number."""
        place = self._plain.offset(offset)
        found = self._within(text, at, place)
        law = self._the_law("חוק", place)
        return found[0] if found else Section(law) if law else None

    def _find(self, text: str, said_at: int | None = None) -> Iterator[_Place]:
        end = 0
        for opening in _OPENS.finditer(text):
            start = opening.start()
            if start < end:
                continue
            place = start if said_at is None else said_at
            if opening["head"]:
                found = self._numbered(text, opening, place)
            else:
                whole = self._source(text, start, place)
                found = _Place(start, Listed([], whole[1]), whole[0]) if whole else None
            if found:
                end = found.listed.end
                yield found

    def _numbered(self, text: str, head: re.Match[str], place: int) -> _Place | None:
        listed = read_numbers(text, head.end())
        if not listed.items:
            return None
        if within := self._within(text, listed.end, place, listed.items[0].number):
            return _Place(head.start(), Listed(listed.items, within[1]), within[0])
        is_of_another = bool(_OF_ANOTHER.match(text, listed.end))
        is_plural = head[0] in ("סעיפים", "תקנות")
        own = read_numbers(text, head.end(), True) if is_plural else read_numbers(text, head.end(), most=1)
        return _Place(head.start(), own, None, head[0].startswith("תק"), is_of_another)

    def _within(self, text: str, at: int, place: int, number: str = "") -> tuple[Section, int] | None:
        of = _OF.match(text, at)
        return self._source(text, of.end(), place, number, bool(of["same"])) if of else None

    def _source(
        self, text: str, at: int, place: int, number: str = "", is_same: bool = False
    ) -> tuple[Section, int] | None:
        """The plan, schedule or law that is named here, and where its name ends."""
        if plan := _A_PLAN.match(text, at):
            return Section(f"{PLAN} {plan[1].replace('/', '')}"), plan.end()
        if part := _PART.match(text, at):
            return self._part(text, part, place)
        named = names.formal_name(text, at, to_the_end=True) if self._is_typed else None
        if named := named or self._laws.named_at(text, at, place):
            return Section(named.law), named.end
        word = _THE_LAW.match(text, at)
        if not word:
            return None
        law = self._laws.last_named(word[0], place) if is_same else self._the_law(word[0], place, number)
        return (Section(law), word.end()) if law else None

    def _the_law(self, word: str, place: int, number: str = "") -> str | None:
        if declared := self._laws.declared(word, place):
            return declared
        earlier_place, earlier = self._owners[number][-1] if self._owners.get(number) else (0, None)
        if earlier and not earlier.part and earlier.law[:3] == word[:3] and 0 <= place - earlier_place < NEARBY:
            return earlier.law
        return names.planning_law() if word == "חוק" and self._is_planning else self._laws.last_named(word, place)

    def _part(self, text: str, part: re.Match[str], place: int) -> tuple[Section, int] | None:
        word = part[0][:5]
        ordinal = (part["ordinal"] or "").replace("שניה", "שנייה")
        name = f"תוספת ה{ordinal}" if ordinal else f"תיקון {part['amendment']}" if part["amendment"] else ""
        of, last = _OF.match(text, part.end()), self._parts.get(word)
        law = self._source(text, of.end(), place) if of and not _PART.match(text, of.end()) else None
        if not name and not law and _OF_ANOTHER.match(text, part.end()):  # an addendum to a contract
            return None
        if last and name in ("", last.part) and (not law or law[0] == last.whole_law):
            return last, law[1] if law else part.end()
        is_planning_law = law[0].law == names.planning_law() if law else self._is_planning
        name = name or (THIRD_SCHEDULE if word == "תוספת" and is_planning_law else "")
        owner = law[0].law if law else names.planning_law() if is_planning_law else self._the_law("חוק", place)
        if not owner or not (name or law or word == "תיקון"):
            return None
        self._parts[word] = Section(owner, name or word)
        return self._parts[word], law[1] if law else part.end()

    def _resolve(self, text: str, places: list[_Place], said_at: int | None = None) -> list[StatuteReference]:
        found: list[StatuteReference] = []
        before: _Place | None = None
        for place in places:
            within = place.within or self._owner(text, place, before, place.start if said_at is None else said_at)
            if place.listed.items:
                before = place._replace(within=within)
            if within:
                numbered = (replace(within, number=number, subsections=under) for number, under in place.listed.items)
                sections = tuple(dict.fromkeys(numbered)) or (within,)
                found.append(StatuteReference(place.start, place.listed.end, sections))
                aliases = declared_at(text, place.listed.end)
                self._aliases |= {alias: sections for alias in aliases if alias.startswith("סעיף ה")}
        for alias in _SECTION_ALIAS.finditer(text) if self._aliases else ():
            if alias[0] in self._aliases:
                found.append(StatuteReference(*alias.span(), self._aliases[alias[0]]))
        return sorted(found, key=lambda reference: reference.start)

    def _owner(self, text: str, bare: _Place, before: _Place | None, place: int) -> Section | None:
        """Whose a bare "סעיף 197" is: the ruling must show it to be a law's."""
        first = bare.listed.items[0]
        if bare.is_of_another or phrases("papers").search(text, max(bare.start - 30, 0), bare.start):
            return None
        if text is self._text and (law := self._laws.just_named(text, bare.start)):
            return Section(law)
        if first.number in self._owners:
            return nearest(self._owners[first.number], place)
        if bare.is_regulation:
            law = self._laws.last_named("תקנות", place)
            return Section(law) if law else None
        if self._is_planning and _is_planning_section(first.number):
            return Section(names.planning_law())
        is_near = before is not None and bare.start - before.listed.end < NEARBY
        if before and is_near:
            return before.within if _looks_enacted(first) else None
        has_a_letter = not first.number[-1].isdigit()
        law = self._the_law("חוק", place) if has_a_letter else None
        return Section(law) if law else None


def _is_planning_section(number: str) -> bool:
    digits = int(re.split(r"\D", number)[0])
    return any(low <= digits <= high for low, high in vocabulary.load("statutes")["planning_sections"])


def _looks_enacted(item: Numbered) -> bool:
    """A statute has "64ג" and "225(ב)"; a contract or a plan has "12" and "7.2"."""
    return "." not in item.number and bool(item.subsections or not item.number.isdigit())


@lru_cache(2)
def legislation_of(text: str, is_planning: bool = False) -> Legislation:
    return Legislation(document_of(text), is_planning)


def parse_sections(citation: str) -> list[Section]:
    """Of a citation that a person typed, which may be of a whole law. Raises InputError if it names none."""
    text = " ".join(Plain(citation).text.split())
    if len(text) <= LONGEST_CITATION:
        legislation = Legislation(Document(text), is_planning=True, is_typed=True)
        sections = [section for reference in legislation.references for section in reference.sections]
        if sections:
            return list(dict.fromkeys(sections))
        if whole := legislation.law_after(f"ל{text}", 0, 0) if _THE_LAW.match(text.removeprefix("ה")) else None:
            return [whole]
    raise InputError(_NO_SECTION, text=text[:LONGEST_CITATION])
