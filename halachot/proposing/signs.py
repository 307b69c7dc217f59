"""The signs that a sentence states the law, or does something else. Their weights are in proposing.toml."""

import re

from citations.document import Part
from citations.terms import NEGATIVE, POSITIVE
from citations.text.hebrew import words
from citations.text.phrases import Found
from halachot.proposing.phrases import VOCABULARY, Phrases
from halachot.proposing.ruling import RulingProse
from halachot.proposing.wording import lead_in_length

Signs = dict[str, int]  # how many times each sign counts

_WEIGHTS = {name: sign["weight"] for name, sign in VOCABULARY["signs"].items()} | VOCABULARY["weights"]
_PARTICULARS = re.compile(r"\d\.\d\d?\.\d\d|\d ?(?:ש[\"״]ח|₪)")  # a date, or a sum in shekels
_SHORT = 9
_LEANING_WORDS = 5
_SHORTEST_RULE = 50


def weigh(signs: Signs) -> float:
    return sum(_WEIGHTS[name] * count for name, count in signs.items())


def read_signs(prose: str, phrases: Phrases, part: Part) -> Signs:
    """The signs in a sentence's own wording."""
    # A sentence often turns from this case to the law, as in "..., and as is known ...". The rule begins there.
    settled = phrases.found["settled_law"][:1]
    turns_to_law = settled and len(prose) - phrases.spans[settled[0].end - 1][1] > _SHORTEST_RULE
    first = settled[0].start if turns_to_law else 0
    in_rule = {name: [found for found in phrases.found[name] if found.start >= first] for name in VOCABULARY["signs"]}
    in_rule["narrative"] = _told_as_fact(phrases, in_rule["narrative"], first)
    signs = {name: _count(name, phrases, matches) for name, matches in in_rule.items()} | {
        "particulars": bool(_PARTICULARS.search(prose)),
        "question": prose.endswith("?"),
        "short": len(words(prose)) < _SHORT,
        "before_discussion": part not in (Part.DISCUSSION, Part.RESULT),
        "leans_back": _leans_back(prose, phrases),
    }
    return signs | {"general": all(_WEIGHTS[name] > 0 for name, count in signs.items() if count)}


def read_support(ruling: RulingProse, start: int, end: int) -> Signs:
    """The signs in what a statement cites."""
    treatments = {mention.treatment for mention in ruling.mentions(start, end)}
    closing = {mention.treatment for mention in ruling.mentions(ruling.trim(start, end)[1], end)}
    if treatments & NEGATIVE:
        return {"departure": 1}
    if closing & POSITIVE:
        return {"authority": 1}
    return {"follows": 1} if treatments & POSITIVE else {"reference": bool(closing)}


def _count(name: str, phrases: Phrases, matches: list[Found]) -> int:
    """A phrase that is repeated counts once."""
    different = {(found.phrase, phrases.words[found.end - 1].text.removeprefix("ו")) for found in matches}
    return min(len(different), VOCABULARY["signs"][name].get("most", 1))


def _told_as_fact(phrases: Phrases, narrative: list[Found], first: int) -> list[Found]:
    """Without what is only supposed, as in "when a permit was given" and "a permit that was given"."""
    supposed = min(
        (each.start for each in phrases.found["supposes"] if each.start >= first), default=len(phrases.words)
    )
    return [each for each in narrative if each.start < supposed and not phrases.words[each.start].text.startswith("ש")]


def _leans_back(prose: str, phrases: Phrases) -> bool:
    """Whether the sentence's subject is in the sentence before, as in "this ground does not justify ..."."""
    if not phrases.found["leans_back"]:
        return False
    lead_in = lead_in_length(prose)
    after = [at for at, (start, _) in enumerate(phrases.spans) if start >= lead_in and phrases.words[at].text.isalpha()]
    standing = {at for found in phrases.found["stands_alone"] for at in range(found.start, found.end)}
    leaning = {found.start for found in phrases.found["leans_back"]} - standing
    return not leaning.isdisjoint(after[:_LEANING_WORDS])
