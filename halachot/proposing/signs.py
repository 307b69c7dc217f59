"""The signs that a sentence states the law, or does something else. Their weights are in proposing.toml."""

import re

from citations.document import Part
from citations.terms import NEGATIVE, POSITIVE
from halachot.proposing.phrases import VOCABULARY, pattern, spell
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


def read_signs(prose: str, part: Part) -> Signs:
    """The signs in a sentence's own wording."""
    whole = spell(prose)
    # A sentence often turns from this case to the law, as in "..., and as is known ...".
    settled = pattern("signs", "settled_law", "phrases").search(whole)
    rule = whole[settled.start() :] if settled and len(whole) - settled.end() > _SHORTEST_RULE else whole
    signs = {name: _count(name, rule) for name in VOCABULARY["signs"]} | {
        "narrative": _count("narrative", _main_clause(rule)),
        "particulars": bool(_PARTICULARS.search(prose)),
        "question": prose.endswith("?"),
        "short": whole.count(" ") + 1 < _SHORT,
        "before_discussion": part not in (Part.DISCUSSION, Part.RESULT),
        "leans_back": _leans_back(prose),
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


def _count(name: str, spelt: str) -> int:
    return min(len(set(pattern("signs", name, "phrases").findall(spelt))), VOCABULARY["signs"][name].get("most", 1))


def _main_clause(spelt: str) -> str:
    """Without what is only supposed, as in "when a permit was given" and "a permit that was given"."""
    told = pattern("wording", "supposes").split(spelt, maxsplit=1)[0]
    return " ".join(word for word in told.split() if not word.startswith("ש"))


def _leans_back(prose: str) -> bool:
    """Whether the sentence's subject is in the sentence before, as in "this ground does not justify ..."."""
    opening = " ".join(spell(prose[lead_in_length(prose) :]).split()[:_LEANING_WORDS])
    return bool(pattern("wording", "leans_back").search(pattern("wording", "stands_alone").sub("", opening)))
