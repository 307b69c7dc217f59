"""The speed of reading, with no database."""

import logging
import time
from collections.abc import Callable, Iterator
from random import Random

from eyecite import get_citations

from benchmarks.rulings import Ruling
from benchmarks.table import Row
from citations.analysis import analyse
from citations.parsing import find_mentions, scan
from citations.terms import Form

ROUNDS = 3
ENGLISH = (
    "The applicant owns the lot, and the local board denied a permit for the second floor. "
    "The record does not show that the neighbours were heard before the plan was approved. "
    "We find no error in the appraisal, which follows the method that both parties accepted. "
)
NAMES = ["Alder", "Birch", "Cedar", "Hazel", "Larch", "Maple", "Rowan"]
REPORTERS = ["U.S.", "F.3d", "F.2d", "N.E.2d", "P.3d"]


def measure(count: int, real: list[str]) -> Iterator[Row]:
    logging.getLogger("eyecite").setLevel(logging.ERROR)  # writing its warnings would count against it
    yield from _against_eyecite("generated", [Ruling(40_000 + number).text() for number in range(count)])
    if real:
        yield from _against_eyecite("real", real)
    short, long = (_seconds(analyse, [Ruling(40_000).text(length)]) for length in (50_000, 500_000))
    yield Row("Reading one ruling ten times as long", long / short, "×", at_most=12)


def _against_eyecite(kind: str, texts: list[str]) -> Iterator[Row]:
    english = [_english_like(text) for text in texts]
    millions = sum(map(len, texts)) / 1e6
    theirs, finding, reading = _seconds(get_citations, english), _seconds(find_mentions, texts), _seconds(scan, texts)
    yield Row(f"eyecite on English like the {kind} rulings", millions / theirs, "M chars/s")
    yield Row(f"Finding citations, {kind} rulings", millions / finding, "M chars/s")
    yield Row("… against eyecite", theirs / finding, "×", at_least=10)
    yield Row(f"With voice and treatment, {kind} rulings", millions / reading, "M chars/s")
    yield Row("… against eyecite", theirs / reading, "×", at_least=3)


def _english_like(text: str) -> str:
    """As long as the Hebrew, with a full or a short citation for each of its mentions, in about the same place."""
    random, filler = Random(len(text)), ENGLISH * (len(text) // len(ENGLISH) + 1)
    english, cite = "", "Id. at 1."
    for mention in find_mentions(text):
        english += filler[len(english) : mention.start].rpartition(" ")[0] + ". "
        if mention.form == Form.FULL:
            first, second = random.sample(NAMES, 2)
            volume, page = f"{random.randint(100, 500)} {random.choice(REPORTERS)}", random.randint(1, 900)
            english += f"See {first} v. {second}, {volume} {page} ({random.randint(1960, 2020)}). "
            cite = random.choice([f"{first}, {volume} at {page + 2}.", f"Id. at {page + 2}."])
        else:
            english += f"{cite} "
    return english + filler[len(english) : len(text)]


def _seconds(read: Callable[[str], object], texts: list[str]) -> float:
    """The best of a few rounds, in processor time."""
    times = []
    for _ in range(ROUNDS):
        started = time.process_time()
        for text in texts:
            read(text)
        times.append(time.process_time() - started)
    return min(times)
