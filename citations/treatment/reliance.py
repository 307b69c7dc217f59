"""Whether the forum offers a citation as authority, or only mentions it."""

from functools import cache
from typing import NamedTuple

from citations import vocabulary
from citations.document.runs import Run
from citations.text.phrases import Found, Phrasebook

_SIGNALS = ("see", "see_and_compare", "compare", "contrary", "example")
_STATEMENT = 4  # words: fewer before a bracket state no proposition


class Use(NamedTuple):
    as_authority: bool
    span: tuple[int, int] | None = None  # the words that showed it
    compare: bool = False
    settled: bool = False  # nothing that follows can make it an authority


class Uses:
    """The uses of the citations of one sentence."""

    def __init__(self, runs: list[Run]) -> None:
        self._main = runs[0]
        self._found: dict[Run, list[Found]] = {}

    def of(self, run: Run, at: int, is_rule: bool) -> Use:
        """`is_rule`: the ruling calls the case a halacha, and so takes it for the law."""
        for found in self._matches(run):
            label = found.phrase.label
            if (label == "history" and found.start <= at < found.end and not self._is_holding(run, found)) or (
                label == "no_holding" and -8 <= at - found.end <= 6 and not _parted(run, found, at)
            ):
                return Use(False, run.span(found), settled=True)
        signal = self._signal(run, at)
        label, span = (signal[1].phrase.label, signal[0].span(signal[1])) if signal else ("", None)
        if label in ("compare", "contrary", "example"):
            return Use(False, span, compare=label == "compare", settled=True)
        main = {found.phrase.label: found for found in reversed(self._matches(self._main))}
        authority = main.get("authority")
        for label_against in ("not_reached", "penalty"):
            if (against := main.get(label_against)) and (
                run is self._main or label == "see_and_compare" or (label_against == "not_reached" and not authority)
            ):
                return Use(False, self._main.span(against), compare=label == "see_and_compare")
        if label == "see_and_compare":
            here = any("here" in each.classes or "party" in each.classes for each in self._main.words[:4])
            return Use(not here, span, compare=True, settled=True)
        if signal:
            return Use(True, span)
        if run is self._main and run.words[at].text.endswith("§") and is_rule:
            return Use(True, run.spans[at])
        if authority:
            return Use(True, self._main.span(authority))
        if run.parent:
            stated = self._main.spans[max(0, run.place - _STATEMENT) : run.place] if run.parent is self._main else []
            return Use(True, (stated[0][0], stated[-1][1]) if stated else None)
        # A sentence of nothing but citations supports the one before it.
        listed = at > 0 and run.words[at - 1].text == ";" and run.words[at].text == "§"
        return Use(listed or all(len(each.text) <= 2 or "§" in each.text for each in run.words))

    def _is_holding(self, run: Run, found: Found) -> bool:
        if any("relies" in each.classes for each in run.words[found.start : found.end]):
            return True
        return any(
            f.phrase.label in ("authority", *_SIGNALS) and found.start < f.start < found.end + 2
            for f in self._matches(run)
        )

    def _signal(self, run: Run, at: int) -> tuple[Run, Found] | None:
        """The last signal before a word, in its own bracket or in those around it."""
        signals = [found for found in self._matches(run) if found.phrase.label in _SIGNALS and found.start < at]
        if signals:
            last = max(found.end for found in signals)
            return run, next(found for found in signals if found.end == last)
        return self._signal(run.parent, run.place) if run.parent and run.parent.cited else None

    def _matches(self, run: Run) -> list[Found]:
        if run not in self._found:
            self._found[run] = run.find(_phrases())
        return self._found[run]


def _parted(run: Run, found: Found, at: int) -> bool:
    return any(each.is_break for each in run.words[min(at, found.end) : max(at, found.start)])


@cache
def _phrases() -> Phrasebook:
    signals = vocabulary.load("signals")
    return Phrasebook(signals["signals"] | signals["uses"])
