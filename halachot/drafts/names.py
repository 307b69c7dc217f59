"""Cases that a text calls only by their usual name, as in הלכת דולב ("the Dolev rule") or פס"ד סביוני."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from citations import vocabulary
from citations.mentions import Mention
from citations.parsing import find_mentions
from citations.parsing.leads import EVERYDAY_LEADS, TYPE_LEADS, WORD, Lead, find_leads
from citations.parsing.litigants import bears_name
from citations.parsing.names import fold
from citations.parsing.short_forms import short_form
from citations.resolution import Stored
from citations.terms import Form, Level
from citations.text import hebrew
from citations.text.plain import Plain

FindBearers = Callable[[Collection[str]], Sequence[Stored]]  # the rulings that have one of these words in a party

_LONGEST_NAME = 3  # words
_MOST_BEARERS = 12  # more would tell the chair nothing
_NAME = re.compile(rf"{WORD.pattern}(?:[ -]{WORD.pattern}){{0,{_LONGEST_NAME - 1}}}")
_NOT_NAMES = frozenset(map(fold, vocabulary.load("case_names")["not_names"]))
_IBID = re.compile(r"ו?שם\b")


@dataclass(frozen=True, slots=True)
class NameLead:
    """A lead such as הלכת, and the words after it, the first few of which may be a name."""

    start: int
    lead: str
    names: list[tuple[str, int]]  # the first word, the first two and so on, each with its end
    mention: Mention | None  # the unresolved short form that the parser saw here

    @property
    def first_word(self) -> str:
        return next(iter(hebrew.words(self.names[0][0])), "")


def find_namings(text: str, mentions: Sequence[Mention]) -> Iterator[NameLead]:
    """Those that the text itself does not explain. After an everyday word, only what the parser read as a case."""
    plain = Plain(text)
    unresolved = {mention.start: mention for mention in mentions if not (mention.key or mention.possible_keys)}
    explained = {
        offset
        for mention in mentions
        if mention.start not in unresolved
        for offset in range(mention.outer_start, mention.outer_end)
    }
    for lead in find_leads(plain.text):
        start, words = plain.start(lead.start), _NAME.match(plain.text, lead.end)
        needs_parser = lead.words in EVERYDAY_LEADS or lead.words in TYPE_LEADS
        if words is None or plain.start(lead.end) in explained or (needs_parser and start not in unresolved):
            continue
        if start not in unresolved and not _may_be_a_name(plain.text, lead):
            continue
        ends = [word.end() for word in WORD.finditer(plain.text, *words.span())]
        names = [(plain.text[lead.end : end], plain.end(end)) for end in ends]
        yield NameLead(start, lead.words, names, unresolved.get(start))


def _may_be_a_name(plain: str, lead: Lead) -> bool:
    """Not a definite noun, a word such as חלקי ("partial"), or the first word of the next line."""
    word = lead.next_word
    return not (word.startswith("ה") or fold(word) in _NOT_NAMES or "\n" in plain[lead.start : lead.end])


def with_named_cases(
    text: str, mentions: Sequence[Mention], find_bearers: FindBearers
) -> tuple[list[Mention], set[int]]:
    """The mentions, with each name that the library knows given its docket; and where those names start."""
    namings = list(find_namings(text, mentions))
    words = {naming.first_word for naming in namings}
    by_word = _by_word(find_bearers(words), words) if namings else {}
    named = {naming.start: one for naming in namings if (one := _mention(naming, by_word.get(naming.first_word, [])))}
    merged = sorted([*(one for one in mentions if one.start not in named), *named.values()], key=attrgetter("start"))
    for place in range(1, len(merged)):
        before, mention = merged[place - 1], merged[place]
        if before.start in named and _IBID.match(text, mention.start):
            merged[place] = named[mention.start] = _pointing_at(mention, before)
    return merged, set(named)


def calls_by_name(text: str, party_names: str) -> bool:
    """Whether a text names a case of these parties, and does not itself say which case it means."""
    is_led = any(bears_name(party_names, lead.next_word) for lead in find_leads(Plain(text).text))
    namings = find_namings(text, find_mentions(text)) if is_led else ()
    return any(bears_name(party_names, naming.names[0][0]) for naming in namings)


def _by_word(rulings: Iterable[Stored], words: set[str]) -> dict[str, list[Stored]]:
    found = defaultdict(list)
    for ruling in rulings:
        for word in words.intersection(hebrew.words(ruling.party_names)):
            found[word].append(ruling)
    return found


def _mention(naming: NameLead, likely: list[Stored]) -> Mention | None:
    """By the longest name that some ruling bears. One that the parser read is never cut shorter."""
    shortest = naming.mention.end if naming.mention else 0
    for name, end in reversed(naming.names):
        ends_in_a_name = end == shortest or any(bears_name(one.party_names, name.split()[-1]) for one in likely)
        bearers = [one for one in likely if bears_name(one.party_names, name)] if ends_in_a_name else []
        if bearers and end >= shortest:
            return _of_bearers(naming, end, bearers)
    return None


def _of_bearers(naming: NameLead, end: int, bearers: list[Stored]) -> Mention | None:
    if naming.lead == "הלכת":  # only the Supreme Court lays down a halacha that goes by a name
        bearers = [one for one in bearers if one.level == Level.SUPREME] or bearers
    keys = tuple(dict.fromkeys(one.key for one in bearers))
    if len(keys) > _MOST_BEARERS and naming.mention is None:
        return None
    seen = naming.mention or short_form(naming.start, end, [])
    mention = replace(seen, end=end, outer_end=max(end, seen.outer_end), form=Form.SHORT)
    return replace(mention, key=keys[0]) if len(keys) == 1 else replace(mention, possible_keys=keys[:_MOST_BEARERS])


def _pointing_at(ibid: Mention, named: Mention) -> Mention:
    return replace(ibid, key=named.key, possible_keys=named.possible_keys, venue="", cited_date=None, parties="")
