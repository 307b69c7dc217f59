"""How a rebuild and proposing grow with one ruling's length, in processor time. Run in an empty library."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.rulings import Ruling
from benchmarks.table import Row
from citations.analysis import File
from citations.models import CaseLaw
from citations.services.intake.importing import import_files
from halachot.services.corroboration import build_for_precedent
from halachot.services.proposing.from_text import propose_for_ruling


def measure(citations: int) -> Iterator[Row]:
    """`citations` stand in the shorter string, and the shorter ruling has a hundred characters for each."""
    _rebuild_seconds(0, 1)  # loads the vocabulary
    short, long = _rebuild_seconds(3, citations), _rebuild_seconds(6, citations * 10)  # rulings of one court
    yield Row("A rebuild on one string of citations ten times as long", long / short, "×", at_most=12)
    rulings = [_stored(Ruling(40_010 + times).text(citations * 100 * times)) for times in (1, 10)]
    short, long = (_seconds(partial(propose_for_ruling, ruling, "bench")) for ruling in rulings)
    yield Row("Proposing from one ruling ten times as long", long / short, "×", at_most=12)


def _rebuild_seconds(number: int, citations: int) -> float:
    """A rule closes with the string, both in the precedent and in a ruling that cites it."""
    cited = Ruling(number)
    others = "; ".join(Ruling(1000 + other).citation for other in range(citations))
    precedent = _stored(cited.text(5000).replace(cited.rules[0], f"{cited.rules[0]} {others}"))
    propose_for_ruling(precedent, "bench")
    string = "; ".join([cited.citation] * citations)
    _stored(Ruling(40_000 + number).text(5000).replace("\n2. ", f"\n{cited.rules[1]} (ראו: {string}).\n2. ", 1))
    return _seconds(partial(build_for_precedent, precedent.pk))


def _stored(text: str) -> CaseLaw:
    [receipt] = import_files([File("ruling.txt", text.encode())])
    assert receipt.ruling, receipt.error
    return receipt.ruling


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started
