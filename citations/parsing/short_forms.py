"""Short forms that name a case: עניין X, הלכת X, פרשת X, and any declared alias."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from citations import vocabulary
from citations.mentions import Mention
from citations.parsing.bare_names import find_bare_names
from citations.parsing.details import PINPOINT, read_short
from citations.parsing.full_forms import FullCitation
from citations.parsing.leads import EVERYDAY_LEADS, HOLDING, TYPE_LEADS, WORD, Lead, find_leads
from citations.parsing.names import GENERIC, Bearers, Name, Names, fold, longest_in, name_of
from citations.parsing.proceedings import PREFIX
from citations.terms import Form
from citations.text.plain import letters

_WORDS = vocabulary.load("case_names")
_NOT_NAMES = frozenset(map(fold, _WORDS["not_names"] + _WORDS["after_a_name"] + _WORDS["not_aliases"]))
_NAMING_LEADS = EVERYDAY_LEADS | {"הלכת", "פרשת"}  # after these, even an unknown word may name a case

_NEXT_WORD = re.compile(rf"(?:\s?-\s?|\.?\s)({WORD.pattern})")
_PREFIXED = re.compile(rf"(?<![א-ת])(?:{PREFIX}|[וש]?כב)-?$")  # also "as in"
_CITED_AFTER = re.compile(rf'"?(?:,?\s\(?{PINPOINT}|,?\s(?:הנ"ל|לעיל))')
_HELD_AFTER = re.compile(rf",?\s(?:שם\s)?{HOLDING}")
_CITED_BEFORE = re.compile(  # "held in", "see", "the judgment in", or an opening bracket
    rf"(?:(?:{HOLDING}|הדין|דינ[וה]|ההלכה)\sב|(?:ראו|ראה|השוו)(?:\sגם|\sלמשל)?[:,]?\s|[(;]\s?)$"
)
_CITATION_FOLLOWS = re.compile(r"""\s?\([א-ת]+"[א-ת]\s?[0-9(]""")
_DEFINITE_NOUN = re.compile(r"\sה(?!וא|יא|נזכר|אמור)[א-ת]{3}")
_JUST_BEFORE_ITS_CITATION = re.compile(r'"?,?\s?[(\[-]?\s?ב?')
# "The judgment" as an alias is not meant in "the judgment in the matter of X" or "the judgment of the court".
_QUALIFIED = re.compile(r"""\s(?:של\s|ב(?:עניין|ענין|פרשת)\s(?!ז[הו]\b)|(?:שניתן\s)?ב-?[א-ת]+"[א-ת]\s[0-9(])""")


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


def find_named(text: str, citations: list[FullCitation], body: int) -> list[Mention]:
    """`body` is where the caption ends."""
    names, occupied = Names(citations), _Occupied(citations, len(text))
    found = [*_led(text, names, occupied), *_bare(text, names, occupied)]
    for (start, end), cases in find_bare_names(text, citations, body):
        if not occupied.covers(start) and end <= occupied.next_start(start):
            found.append(short_form(start, end, cases))
    found.sort(key=lambda mention: (mention.start, -mention.end))  # of equals, a declared alias stays first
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
    """The names that follow a lead, such as עניין ("the matter of")."""
    for lead in find_leads(text):
        first = fold(lead.next_word)
        is_known = names.opens_a_name(first)
        may_be_unknown_name = first not in _NOT_NAMES and lead.words in _NAMING_LEADS
        if not (is_known or may_be_unknown_name) or occupied.covers(lead.start):
            continue
        words, ends = _words_at(text, lead.end, occupied.next_start(lead.start), names.most_words)
        starts_a_word = _PREFIXED.search(text, max(0, lead.start - 5), lead.start)
        if not words or not starts_a_word:
            continue
        mention = _by_known_name(text, lead, words, ends, names, occupied) if is_known else None
        mention = mention or _by_longer_name(text, lead, words, ends, names)
        mention = mention or _by_unknown_name(text, lead, words, ends, names, occupied)
        if mention:
            yield mention


def _by_known_name(
    text: str, lead: Lead, words: Name, ends: list[int], names: Names, occupied: _Occupied
) -> Mention | None:
    named = names.longest(words)
    if named is None:
        return None
    size, bearers = named
    end = ends[size - 1]
    if not _means_the_case(text, lead, words[:size], end, names, bearers):
        return None
    bearers = names.declared.get(name_of(text[lead.start : end]), bearers)  # declared with this very lead
    return short_form(lead.start, end, _narrowed(text, end, _of_type(lead.words, bearers), occupied))


def _by_longer_name(text: str, lead: Lead, words: Name, ends: list[int], names: Names) -> Mention | None:
    """A first name that the citation left out: נקבע בעניין רות דקלי, of a case cited as דקלי."""
    may_be_first_name = lead.words in _NAMING_LEADS and words[0] not in _NOT_NAMES and not words[0].startswith("ה")
    named = names.longest(words[1:]) if may_be_first_name and len(words) > 1 else None
    if named is None or not named[1].prominent:
        return None
    size, bearers = named
    is_cited = _CITED_BEFORE.search(text, max(0, lead.start - 16), lead.start) is not None
    if is_cited or _reads_as_a_case(text, lead, ends[size]):
        return short_form(lead.start, ends[size], bearers.cases.values())
    return None


def _by_unknown_name(
    text: str, lead: Lead, words: Name, ends: list[int], names: Names, occupied: _Occupied
) -> Mention | None:
    """It may be a known name misspelled, or introduce the citation after it. Otherwise it stays unresolved."""
    size = _unknown_name_size(text, lead, words, ends)
    if not size:
        return None
    if misspelled := names.longest_misspelled(words[:size]):
        size, bearers = misspelled
        return short_form(lead.start, ends[size - 1], bearers.cases.values())
    end = ends[size - 1]
    cases = _introduced(text, end, occupied)
    if cases:
        names.declare(text[lead.start : end], cases[0])
    return short_form(lead.start, end, cases)


def _means_the_case(text: str, lead: Lead, name: Name, end: int, names: Names, bearers: Bearers) -> bool:
    """A party's name may also be an everyday word, as in לעניין שלום הציבור ("as regards the public peace")."""
    if name in names.declared:
        return True
    is_one_word = len(name) == 1
    if is_one_word and name[0] in _NOT_NAMES:
        return False
    as_regards = lead.words in EVERYDAY_LEADS and text.endswith("ל", 0, lead.start)
    may_be_everyday = is_one_word and as_regards and _DEFINITE_NOUN.match(text, end)
    if bearers.prominent and not may_be_everyday:
        return True
    return _reads_as_a_case(text, lead, end)


def _reads_as_a_case(text: str, lead: Lead, end: int) -> bool:
    """Whether the words around a name treat it as a case: "it was held in the matter of X that", "(see X)"."""
    if lead.words == "הלכת" or _CITED_AFTER.match(text, end):
        return True
    before = _CITED_BEFORE.search(text, max(0, lead.start - 16), lead.start)
    held_in = before is not None and before[0].endswith("ב")
    if held_in:
        return text[end : end + 1] in ",.;:)" or text.startswith(" כי ", end)
    follows_in = text.endswith("ב", 0, lead.start)
    if _CITATION_FOLLOWS.match(text, end):
        return follows_in or lead.words == "פרשת"
    if before:  # "see", or a bracket
        return text.startswith((")", ";", "."), end)
    return follows_in and _HELD_AFTER.match(text, end) is not None


def _unknown_name_size(text: str, lead: Lead, words: Name, ends: list[int]) -> int:
    """How many of these words name a case that the text never cites by that name. A definite noun names none."""
    if not words[0].isalpha() or lead.words not in _NAMING_LEADS:
        return 0
    for size, (word, end) in enumerate(zip(words[:3], ends, strict=False), 1):
        is_definite_noun = word.startswith("ה") and not _CITED_AFTER.match(text, end)
        if word in _NOT_NAMES or word.isdigit() or is_definite_noun:
            break
        if word not in GENERIC and _reads_as_a_case(text, lead, end):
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
    for opening in _openings_of(names.bare_spellings).finditer(text):
        start = opening.start()
        prefix = _PREFIXED.search(text, max(0, start - 5), start)
        if prefix is None or occupied.covers(start):
            continue
        words, ends = _words_at(text, start, occupied.next_start(start), names.most_words)
        named = longest_in(names.bare, words) or _with_swallowed_article(names, prefix[0], words)
        if named is None:
            continue
        size, bearers = named
        declared_above = [case for case in bearers.cases.values() if case.start < start]
        if declared_above and not _QUALIFIED.match(text, ends[size - 1]):
            yield short_form(start, ends[size - 1], declared_above)


def _openings_of(spellings: list[str]) -> re.Pattern[str]:
    """A quick pattern for the first three letters of these aliases, with their article and without it."""
    openings = {spelling[:3] for spelling in spellings}
    openings |= {spelling[1:4] for spelling in spellings if spelling.startswith("ה") and len(spelling) > 3}
    classes = ["[" + re.escape("".join(sorted(set(column)))) + "]" for column in zip(*openings, strict=False)]
    return re.compile(f"{classes[0]}(?={''.join(classes[1:])})")


def _with_swallowed_article(names: Names, prefix: str, words: Name) -> tuple[int, Bearers] | None:
    """After ב, ל or כ the article is not written: בערעור הקודם is "in" the alias הערעור הקודם."""
    if not words or not prefix.endswith(("ב", "ל", "כ")):
        return None
    named = longest_in(names.bare, ("ה" + words[0], *words[1:]))
    return named if named and named[0] > 1 else None  # one word alone may as well be indefinite
