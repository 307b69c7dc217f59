"""Compares every quotation of a draft with all the rulings that the draft cites, whatever leads to it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from citations.errors import gettext_noop
from citations.text import hebrew
from halachot.drafts.differences import brief
from halachot.drafts.facts import StoredRuling, Target
from halachot.drafts.findings import Code, Finding
from halachot.drafts.quotations import Credit, DraftQuotation
from halachot.matching import locate_quote
from halachot.matching.holding import where_held

_MOST_COMPARED = 3  # rulings, besides those that a quotation is credited to
_NEAR_IF_CREDITED = 0.5  # the share of its words that a passage must hold to be taken for its original
_NEAR_OTHERWISE = 0.65
_FEWEST_SHARED = 5  # words, with a ruling that it is not credited to

_MISQUOTED = gettext_noop("The quotation differs from the ruling.")
_ELSEWHERE = gettext_noop("The quotation “%(quotation)s” is not in this ruling. It is in %(ruling)s.")
_NOT_THERE = gettext_noop("The ruling has nothing like the quotation “%(quotation)s”.")
_NOWHERE = gettext_noop("No cited ruling in the library has the quotation “%(quotation)s”. Check its source.")
_NO_TEXT = gettext_noop("The quotation cannot be confirmed, because the library lacks the ruling's text.")
_NOT_HELD = gettext_noop("The ruling has the words “%(quotation)s”, but they do not seem to be the majority's own.")


@dataclass(frozen=True, slots=True)
class Placed:
    quotation: DraftQuotation
    ruling: StoredRuling | None = None  # that has it, or a passage near it
    is_exact: bool = False
    finding: Finding | None = None

    @property
    def is_set_aside(self) -> bool:
        """It is in no cited ruling, and the draft says that it is a statute's or a party's."""
        return self.ruling is None and self.quotation.credit in (Credit.DOCUMENT, Credit.PARTY)


def place_quotations(quotations: Sequence[DraftQuotation], targets: Sequence[Target]) -> Iterator[Placed]:
    readable = {ruling.id: ruling for target in targets for ruling in target.rulings if ruling.text}
    was_placed = False
    for quotation, likely in zip(quotations, _likely_sources(quotations, readable.values()), strict=True):
        if was_placed or not quotation.goes_on:
            placed = _place(quotation, [targets[index] for index in quotation.sources], [readable[pk] for pk in likely])
            was_placed = placed.ruling is not None
            yield placed


def _likely_sources(quotations: Sequence[DraftQuotation], rulings: Iterable[StoredRuling]) -> list[list[int]]:
    """For each quotation, the rulings that hold most of its pairs of words. Each ruling is read once."""
    holders = defaultdict(list)
    for place, quotation in enumerate(quotations):
        for pair in _pairs(quotation.text):
            holders[pair].append(place)
    votes: list[Counter[int]] = [Counter() for _ in quotations]
    for ruling in rulings if quotations else ():
        for pair in holders.keys() & _pairs(ruling.text):
            for place in holders[pair]:
                votes[place][ruling.id] += 1
    return [[pk for pk, _ in counted.most_common(_MOST_COMPARED)] for counted in votes]


def _pairs(text: str) -> set[tuple[str, str]]:
    words = hebrew.words(text)
    return set(pairwise(words))


def _place(quotation: DraftQuotation, sources: list[Target], likely: list[StoredRuling]) -> Placed:
    credited = [ruling for source in sources for ruling in source.rulings if ruling.text]
    others = [ruling for ruling in likely if ruling not in credited]
    values = {"quotation": brief(quotation.text)}
    is_sure = quotation.credit is Credit.SURE
    has_every_text = all(source.ruling and source.ruling.text for source in sources)

    if holder := _holder(quotation, credited):
        is_disowned = is_sure and not _is_majoritys(quotation, holder)
        return Placed(quotation, holder, True, Finding(Code.UNREVIEWED, _NOT_HELD, values) if is_disowned else None)
    if is_sure and not has_every_text:
        return _differing(quotation, credited, _NEAR_IF_CREDITED) or _unconfirmed(quotation, sources)
    if holder := _holder(quotation, others):
        if is_sure:
            return Placed(quotation, finding=Finding(Code.MISQUOTED, _ELSEWHERE, values | {"ruling": holder.citation}))
        return Placed(quotation, holder, is_exact=True)

    is_credited = quotation.credit in (Credit.SURE, Credit.DOUBTFUL)
    beyond_chance = max(_NEAR_OTHERWISE, _FEWEST_SHARED / len(hebrew.words(quotation.text)))
    near = _differing(quotation, credited, _NEAR_IF_CREDITED if is_credited else beyond_chance)
    if near := near or _differing(quotation, others, beyond_chance):
        return near
    if is_sure:
        return Placed(quotation, finding=Finding(Code.MISQUOTED, _NOT_THERE, values))
    return Placed(quotation, finding=Finding(Code.UNREVIEWED, _NOWHERE, values) if is_credited else None)


def _holder(quotation: DraftQuotation, rulings: list[StoredRuling]) -> StoredRuling | None:
    return next((ruling for ruling in rulings if ruling.original.holds(quotation.text)), None)


def _is_majoritys(quotation: DraftQuotation, ruling: StoredRuling) -> bool:
    """A halacha's own quote was weighed when the halacha was."""
    span = locate_quote(ruling.text, quotation.text)
    return span is None or bool(ruling.quoted_in(span)) or where_held(ruling.text, quotation.text, span) is not None


def _differing(quotation: DraftQuotation, rulings: list[StoredRuling], least: float) -> Placed | None:
    near = [(one, found) for one in rulings if (found := one.nearest.difference(quotation.text, least))]
    if not near:
        return None
    ruling, difference = max(near, key=lambda pair: pair[1].share)
    return Placed(quotation, ruling, finding=Finding(Code.MISQUOTED, _MISQUOTED, difference=difference))


def _unconfirmed(quotation: DraftQuotation, sources: list[Target]) -> Placed:
    """Of a ruling that the library lacks, that is finding enough."""
    if sources[0].ruling is None:
        return Placed(quotation)
    if sources[0].ruling.text:
        return Placed(quotation, finding=Finding(Code.UNREVIEWED, _NOWHERE, {"quotation": brief(quotation.text)}))
    return Placed(quotation, finding=Finding(Code.UNREVIEWED, _NO_TEXT))
