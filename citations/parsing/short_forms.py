"""Short forms that name a case: עניין X, הלכת X, פרשת X, and any declared alias."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from citations import vocabulary
from citations.mentions import Mention
from citations.parsing.details import PINPOINT, read_short
from citations.parsing.full_forms import FullCitation
from citations.parsing.leads import EVERYDAY_LEADS, TYPE_LEADS, WORD, Lead, find_leads
from citations.parsing.names import GENERIC, Bearers, Name, Names, fold, longest_in, name_of
from citations.parsing.proceedings import PREFIX
from citations.terms import Form
from citations.text.plain import letters
from citations.vocabulary import any_of

_WORDS = vocabulary.load("case_names")
_NOT_NAMES = frozenset(map(fold, _WORDS["not_names"] + _WORDS["after_a_name"] + _WORDS["not_aliases"]))
_NAMING_LEADS = EVERYDAY_LEADS | {"הלכת", "פרשת"}  # after these, even an unknown word may name a case
HOLDING = any_of(_WORDS["holding_verbs"]) + "(?![א-ת])"

_NEXT_WORD = re.compile(rf"(?:\s?-\s?|\.?\s)({WORD.pattern})")
_PREFIXED = re.compile(rf"(?<![א-ת]){PREFIX}-?$")
_CITED_AFTER = re.compile(rf'"?(?:,?\s\(?{PINPOINT}|,?\s(?:הנ"ל|לעיל))')
_HELD_AFTER = re.compile(rf",?\s(?:שם\s)?{HOLDING}")
_CITED_BEFORE = re.compile(  # "held in", "see", "the judgment in", or an opening bracket
    rf"(?:(?:{HOLDING}|הדין|דינ[וה]|ההלכה)\sב|(?:ראו|ראה|השוו)(?:\sגם|\sלמשל)?[:,]?\s|[(;]\s?)$"
)
_CITATION_FOLLOWS = re.compile(r"""\s?\([א-ת]+"[א-ת]\s?[0-9(]""")
_DEFINITE_NOUN = re.compile(r"\sה(?!וא|יא|נזכר|אמור)[א-ת]{3}")
_CLOSED = re.compile(r"[);]")
_JUST_BEFORE_ITS_CITATION = re.compile(r'"?,?\s?[(\[-]?\s?ב?')
# "The judgment" as an alias is not meant in "the judgment in the matter of X" or "the judgment of the court".
_QUALIFIED = re.compile(r"""\s(?:של\s|ב(?:עניין|ענין|פרשת)\s|(?:שניתן\s)?ב-?[א-ת]+"[א-ת]\s[0-9(])""")


class _Occupied:
    """The stretches of text that full citations take up."""

    def __init__(self, citations: list[FullCitation], length: int) -> None:
        self.firsts = [citation.mentions[0] for citation in citations]
        self._starts = [mention.outer_start for mention in self.firsts] + [length]

    def covers(self, offset: int) -> bool:
        place = bisect_right(self._starts, offset) - 1
        return place >= 0 and offset < self.firsts[place].outer_end

    def next_start(self, offset: int) -> int:
        return self._starts[min(bisect_right(self._starts, offset), len(self.firsts))]

    def next_citation(self, offset: int) -> Mention | None:
        place = bisect_right(self._starts, offset)
        return self.firsts[place] if place < len(self.firsts) else None


def find_named(text: str, citations: list[FullCitation]) -> list[Mention]:
    names, occupied = Names(citations), _Occupied(citations, len(text))
    found = [*_led(text, names, occupied), *_bare(text, names, occupied)]
    found.sort(key=lambda mention: (mention.start, -mention.end))
    mentions: list[Mention] = []
    for mention in found:
        if not mentions or mention.start >= mentions[-1].end:
            mentions.append(mention)
    for mention, following in zip(mentions, [*mentions[1:], None], strict=False):
        limit = occupied.next_start(mention.start)
        add_pinpoint(text, mention, min(limit, following.start) if following else limit)
    return mentions


def short_form(start: int, end: int, candidates: Iterable[Mention]) -> Mention:
    """Resolved if there is exactly one candidate."""
    mention = Mention(start=start, end=end, outer_start=start, outer_end=end, form=Form.SHORT)
    match list(candidates):
        case [full]:
            mention.key, mention.possible_keys = full.key, full.possible_keys
            mention.venue, mention.cited_date, mention.parties = full.venue, full.cited_date, full.parties
        case several:
            keys = (key for full in several for key in (full.key, *full.possible_keys) if key)
            mention.possible_keys = tuple(dict.fromkeys(keys))[:12]
    return mention


def add_pinpoint(text: str, mention: Mention, limit: int) -> None:
    details = read_short(text, mention.end, limit)
    mention.outer_end, mention.pinpoint = details.end, details.pinpoint
    mention.cited_date = details.cited_date or mention.cited_date


def _words_at(text: str, start: int, limit: int, most: int) -> tuple[Name, list[int]]:
    """The words that may make up a name, and where each ends."""
    words: list[str] = []
    ends: list[int] = []
    word = WORD.match(text, start, limit := min(limit, start + 150))
    while word and len(words) < most:
        words.append(fold(word[word.lastindex or 0]))
        ends.append(word.end())
        word = _NEXT_WORD.match(text, word.end(), limit)
    return tuple(words), ends


def _led(text: str, names: Names, occupied: _Occupied) -> Iterator[Mention]:
    for lead in find_leads(text):
        first = fold(lead.next_word)
        known = names.opens_a_name(first)
        if (not known and (first in _NOT_NAMES or lead.words not in _NAMING_LEADS)) or occupied.covers(lead.start):
            continue
        words, ends = _words_at(text, lead.end, occupied.next_start(lead.start), names.most_words)
        if not words or not _PREFIXED.search(text, max(0, lead.start - 5), lead.start):
            continue
        named = names.longest(words) if known else None
        if named and _means_the_case(text, lead, words[: named[0]], ends[named[0] - 1], names, named[1]):
            end = ends[named[0] - 1]
            bearers = names.declared.get(name_of(text[lead.start : end]), named[1])
            yield short_form(lead.start, end, _narrowed(text, end, _of_type(lead.words, bearers), occupied))
        elif size := _unknown_name(text, lead, words, ends):
            named = names.longest_misspelled(words[:size])
            end = ends[named[0] - 1 if named else size - 1]
            cases = list(named[1].cases.values()) if named else _introduced(text, end, occupied)
            if cases and not named:
                names.declare(text[lead.start : end], cases[0])
            yield short_form(lead.start, end, cases)


def _means_the_case(text: str, lead: Lead, name: Name, end: int, names: Names, bearers: Bearers) -> bool:
    """A party's name may also be an everyday word, as in לעניין שלום הציבור ("as regards the public peace")."""
    if name in names.declared:
        return True
    if len(name) == 1 and name[0] in _NOT_NAMES:
        return False
    as_regards = lead.words in EVERYDAY_LEADS and text.endswith("ל", 0, lead.start) and _DEFINITE_NOUN.match(text, end)
    return (bearers.prominent and not (as_regards and len(name) == 1)) or _reads_as_a_case(text, lead, end)


def _reads_as_a_case(text: str, lead: Lead, end: int) -> bool:
    if lead.words == "הלכת" or _CITED_AFTER.match(text, end):
        return True
    before = _CITED_BEFORE.search(text, max(0, lead.start - 16), lead.start)
    if before and before[0].endswith("ב"):
        return bool(text[end : end + 1] in ",.;:)" or text.startswith(" כי ", end))
    if _CITATION_FOLLOWS.match(text, end):
        return lead.words == "פרשת" or text.endswith("ב", 0, lead.start)
    if before:
        return bool(_CLOSED.match(text, end) or text.startswith(".", end))
    return text.endswith("ב", 0, lead.start) and _HELD_AFTER.match(text, end) is not None


def _unknown_name(text: str, lead: Lead, words: Name, ends: list[int]) -> int:
    """How many of these words name a case that the text never cites by that name. A definite noun names none."""
    if words[0] in _NOT_NAMES or not words[0].isalpha() or lead.words not in _NAMING_LEADS:
        return 0
    for size in range(1, min(len(words), 3) + 1):
        word = words[size - 1]
        if word in _NOT_NAMES or word.isdigit():
            break
        if word.startswith("ה") and not _CITED_AFTER.match(text, ends[size - 1]):
            break
        if word not in GENERIC and _reads_as_a_case(text, lead, ends[size - 1]):
            return size
    return 0


def _introduced(text: str, end: int, occupied: _Occupied) -> list[Mention]:
    """The citation with no parties that directly follows a name: הלכת X (ע"א 1/20)."""
    full = occupied.next_citation(end - 1)
    adjacent = full and not full.parties and _JUST_BEFORE_ITS_CITATION.fullmatch(text, end, full.outer_start)
    return [full] if full and adjacent else []


def _of_type(lead: str, bearers: Bearers) -> list[Mention]:
    """דנ"א X is the further hearing in X's case, even where the text cites only the appeal."""
    cases = list(bearers.cases.values())
    if lead not in TYPE_LEADS:
        return cases
    return [case for case in cases if letters(case.key.partition("(")[0]) == letters(lead)]


def _narrowed(text: str, end: int, cases: list[Mention], occupied: _Occupied) -> list[Mention]:
    """Of several cases with one name, the one that is cited in full right after it."""
    full = occupied.next_citation(end - 1) if len(cases) > 1 else None
    if full and _JUST_BEFORE_ITS_CITATION.fullmatch(text, end, full.outer_start):
        return [case for case in cases if case.key == full.key] or cases
    return cases


def _bare(text: str, names: Names, occupied: _Occupied) -> Iterator[Mention]:
    """Aliases with no lead, in one pass: it stops wherever the first letters of any of them stand."""
    if not names.bare:
        return
    openings = {spelling[:3] for spelling in names.bare_spellings}
    openings |= {spelling[1:4] for spelling in names.bare_spellings if spelling.startswith("ה") and len(spelling) > 3}
    classes = ["[" + re.escape("".join(sorted(set(column)))) + "]" for column in zip(*openings, strict=False)]
    for opening in re.finditer(f"{classes[0]}(?={''.join(classes[1:])})", text):
        start = opening.start()
        prefix = _PREFIXED.search(text, max(0, start - 5), start)
        if prefix is None or occupied.covers(start):
            continue
        words, ends = _words_at(text, start, occupied.next_start(start), names.most_words)
        named = longest_in(names.bare, words)
        if not named and words and prefix[0].endswith(("ב", "ל", "כ")):  # these swallow the article
            named = longest_in(names.bare, ("ה" + words[0], *words[1:]))
            named = named if named and named[0] > 1 else None  # one word alone may as well be indefinite
        if named and not _QUALIFIED.match(text, ends[named[0] - 1]):
            cases = [case for case in named[1].cases.values() if case.start < start]
            if cases:
                yield short_form(start, ends[named[0] - 1], cases)
