"""Compares an incoming text with the rulings of its docket, stored or arriving in the same group."""

from citations.analysis import Analysis
from citations.likeness import Likeness, RulingCopy, compare
from citations.models import CaseLaw
from citations.parsing import read_caption
from citations.services.rulings.duplicates import copy_of
from citations.terms import NEGATIVE, UNSETTLING


class Twins:
    """Each ruling's text is read once for a group of files."""

    def __init__(self) -> None:
        self.arriving: dict[str, Analysis] = {}  # by fingerprint, as is the next
        self._copies: dict[str, RulingCopy] = {}

    def closest(self, copy: RulingCopy, keys: list[str], rulings: list[CaseLaw]) -> tuple[Likeness, CaseLaw | None]:
        """The first ruling that it is a copy of, or else the first that it may be a copy of."""
        near = None
        for ruling in rulings:
            if ruling.is_placeholder:
                continue
            if ruling.key in keys:  # Two captions of joined cases may list the dockets in different orders.
                copy.key = ruling.key
            likeness = compare(self.copy_of(ruling), copy)
            if likeness == Likeness.SAME:
                return likeness, ruling
            if likeness == Likeness.UNCLEAR and near is None:
                near = ruling
        return (Likeness.UNCLEAR if near else Likeness.DIFFERENT), near

    def copy_of(self, ruling: CaseLaw) -> RulingCopy:
        if ruling.fingerprint not in self._copies:
            analysis = self.arriving.get(ruling.fingerprint)
            copy = copy_of(ruling, analysis.text if analysis else ruling.text)
            if analysis is None and {"date", "kind"} & set(ruling.corrected):
                # Another copy will be read as this one was, before a person corrected it.
                caption = read_caption(copy.text)
                copy.date, copy.kind = caption.date, str(caption.kind or "")
            self._copies[ruling.fingerprint] = copy
        return self._copies[ruling.fingerprint]

    def adds_negative(self, analysis: Analysis, ruling: CaseLaw) -> bool:
        """Whether the text has a negative treatment, an unread discussion or a reversal that the ruling lacks."""
        if arriving := self.arriving.get(ruling.fingerprint):
            return bool(_negatives_in(analysis) - _negatives_in(arriving))
        read = ruling.citations.filter(retired=False).values_list("key", "treatment", "history__outcome")
        stored = {(key, outcome or treatment) for key, treatment, outcome in read}
        stored |= set(ruling.citations.filter(retired=False, unread__gt="").values_list("key", "unread"))
        return bool(_negatives_in(analysis) - stored)


def _negatives_in(analysis: Analysis) -> set[tuple[str, str]]:
    treated = {(one.key, one.treatment.value) for one, _ in analysis.citations if one.treatment in NEGATIVE}
    treated |= {(one.key, one.unread.value) for one, _ in analysis.citations if one.unread}
    return treated | {(one.key, one.outcome.value) for one in analysis.reviews if one.outcome in UNSETTLING}
