"""A cited party's name with no lead and no declared alias, where the words around it show that a case is meant.

In לפי דקלי ("according to Dekeli") and בדקלי נקבע ("in Dekeli it was held") it is the case. In דקלי טען ("Dekeli
argued") it is the man.
"""

import re
from collections.abc import Iterator

from citations import vocabulary
from citations.mentions import Mention
from citations.parsing.details import PINPOINT
from citations.parsing.full_forms import FullCitation
from citations.parsing.leads import HOLDING, WORD
from citations.parsing.names import GENERIC, Bearers, fold, name_of
from citations.text.empty_words import empty_words
from citations.text.hebrew import RAREST, rarity, spelling
from citations.text.plain import Span
from citations.vocabulary import any_of

_WORDS = vocabulary.load("case_names")
_AUTHORITIES = frozenset(map(fold, _WORDS["authorities"]))
_NOT_NAMES = frozenset(map(fold, _WORDS["not_names"] + _WORDS["after_a_name"]))
_LONGEST_NAME = 4  # words
_REACH = 100_000  # characters after its citation in which a name is sought, so that the work stays linear
_FRAME = 45  # characters before a name

_OPENS_WORD = "(?<![א-ת])"
_RULE_OF = re.compile(rf"{_OPENS_WORD}[ושבלמכ]{{0,3}}(?P<noun>{any_of(_WORDS['rule_of'])})\s$")
_LEANED_ON = re.compile(
    rf"{_OPENS_WORD}[וש]{{0,2}}{any_of(_WORDS['leaning_on'])}[:,]?\s$"
    rf"|{_OPENS_WORD}[ושבלמכה]{{0,3}}{any_of(_WORDS['rule_nouns'])}(?:\s[א-ת]+){{0,2}}\sשל\s$"  # "the ... rule of"
)
_HELD_IN = re.compile(rf"{HOLDING}(?:\s(?:כבר|גם|אף|עוד))?\sב$")  # "was held (already) in"
_ENDS_CLAUSE = re.compile(r"[,.;:)]|\s(?:כי|עצמו)\b")
_IN = re.compile(rf"{_OPENS_WORD}[וש]{{0,2}}כ?ב$")
_HELD_AFTER = re.compile(rf"(?:\s(?:עצמו|כבר|אכן|אמנם|לא))?\s(?:{HOLDING}|מדובר)")
_PREFIXED = re.compile(rf"{_OPENS_WORD}[וש]{{0,2}}[בלמ]?$")
_CITED_AFTER = re.compile(rf',\s{PINPOINT}|,?\s(?:הנ"ל|לעיל)')
_TITLED = re.compile(rf"{any_of(_WORDS['titles'])}\s(?:[א-ת']+\s)?$")
_GOES_ON = re.compile(r"""[א-ת]|["'-][א-ת]|\sנ'""")  # into a longer word, or into the title of another case


def find_bare_names(text: str, citations: list[FullCitation], body: int) -> Iterator[tuple[Span, list[Mention]]]:
    """Each place, with the cases that bear the name. `body` is where the caption ends."""
    own_people = set(map(fold, WORD.findall(text, 0, body)))
    for name, bearers in _names(citations).items():
        first = next(iter(bearers.cases.values()))
        places = list(_places(text, name, first.outer_end))
        if not places or _is_everyday(name) or own_people.issuperset(set(name_of(name)) - GENERIC):
            continue
        if any(_TITLED.search(text, max(0, start - _FRAME), start) for start, _ in places):
            continue  # a judge, a lawyer or an expert has the same name
        for start, end in places:
            if span := _as_a_case(text, start, end):
                yield span, list(bearers.cases.values())


def _names(citations: list[FullCitation]) -> dict[str, Bearers]:
    names: dict[str, Bearers] = {}
    for citation in citations:
        for side in citation.sides:
            if _AUTHORITIES.isdisjoint(name_of(side)):  # a town's name alone is the town
                for name in _short_names(side):
                    names.setdefault(name, Bearers({})).add(citation.mentions[0])
    return names


def _short_names(side: str) -> list[str]:
    """The endings of a party's name: משק דקלי בע"מ is known as משק דקלי or as דקלי."""
    words = side.split()
    while words and fold(words[-1]) in GENERIC:
        words.pop()
    return [" ".join(words[start:]) for start in range(max(0, len(words) - _LONGEST_NAME), len(words))]


def _is_everyday(name: str) -> bool:
    if " " in name:
        return False
    is_common = rarity(spelling(name)) < RAREST or spelling(name) in empty_words() or fold(name) in _NOT_NAMES
    is_common_with_article = name.startswith("ה") and rarity(spelling(name[1:])) < RAREST
    return len(name) < 3 or not name[0].isalpha() or is_common or is_common_with_article


def _places(text: str, name: str, start: int) -> Iterator[Span]:
    limit = start + _REACH
    while (start := text.find(name, start, limit)) >= 0:
        end = start + len(name)
        if not _GOES_ON.match(text, end):
            yield start, end
        start = end


def _as_a_case(text: str, start: int, end: int) -> Span | None:
    """The span of the reference, which takes in a noun such as גישת ("the approach of")."""
    floor = max(0, start - _FRAME)
    if rule := _RULE_OF.search(text, floor, start):
        return rule.start("noun"), end
    is_held_after = _HELD_AFTER.match(text, end) and _IN.search(text, floor, start)
    is_held_before = _ENDS_CLAUSE.match(text, end) and _HELD_IN.search(text, floor, start)
    has_pinpoint = _CITED_AFTER.match(text, end) and _PREFIXED.search(text, floor, start)
    if is_held_after or is_held_before or has_pinpoint or _LEANED_ON.search(text, floor, start):
        return start, end
    return None
