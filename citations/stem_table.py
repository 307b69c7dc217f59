"""Build vocabulary/stems.toml from a folder of rulings: `python -m citations.stem_table FOLDER > FILE`.

The table holds common stems with their rarity, and neither text nor names.
"""

import argparse
import math
import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from citations.document import Document
from citations.text import hebrew

_FEWEST_RULINGS = 10
_FEWEST_INFLECTIONS = 3  # a name has fewer
_AFFIX_WEIGHT = 0.05
_NAME_SHARE = 0.25  # a word that stands where names do this often is taken for one
# Where names stand: after a docket, around "v.", and after an initial, a title, "the matter of" or "the rule in".
_NAME_PLACE = re.compile(
    r"""(?:\d/\d\d|\bנ['׳]|\b[א-ת]['׳.]|שופטת?|נשיאה?|עו["״]ד|\bמר|\bגב['׳]|ד["״]ר|פרופ['׳]|הלכת|פרשת|ראו:?)"""
    r"""(?=((?:[ -]+[א-ת'׳"״]{2,}){1,2}))|([א-ת'׳]+)(?= נ['׳] )"""
)
_HEADER = """\
# Common stems by rarity: the negative logarithm of the share of sentences that hold the stem.
# Written by `python -m citations.stem_table`; do not edit.
"""


def build_table(rulings: Sequence[str]) -> dict[str, float]:
    """Each common stem's rarity."""
    names = _names(rulings)
    sentences = [
        [set(hebrew.words(text[start:end])) - names for start, end in Document(text).sentences] for text in rulings
    ]
    stem_of = _learn_stems({word for ruling in sentences for word in set().union(*ruling) if _is_hebrew(word)})
    in_sentences: Counter[str] = Counter()
    in_rulings: Counter[str] = Counter()
    for ruling in sentences:
        stems = [{stem_of[word] for word in sentence if word in stem_of} for sentence in ruling]
        in_sentences.update(stem for sentence in stems for stem in sentence)
        in_rulings.update(set().union(*stems))
    total = sum(map(len, sentences))
    return {
        stem: min(round(2 * math.log(total / count)) / 2, hebrew.RAREST)
        for stem, count in in_sentences.items()
        if in_rulings[stem] >= _FEWEST_RULINGS
    }


def format_table(table: dict[str, float]) -> str:
    by_rarity = defaultdict(list)
    for stem, rarity in sorted(table.items()):
        by_rarity[rarity].append(stem)
    return _HEADER + "".join(
        f'\n"{rarity}" = """\n{textwrap.fill(" ".join(stems), 110)}\n"""\n'
        for rarity, stems in sorted(by_rarity.items())
    )


def _is_hebrew(word: str) -> bool:
    return bool(re.fullmatch("[א-ת]{2,}", word))


def _names(rulings: Iterable[str]) -> set[str]:
    everywhere: Counter[str] = Counter()
    as_name: Counter[str] = Counter()
    for text in rulings:
        body = Document(text).body
        everywhere.update(hebrew.words(text))
        as_name.update(hebrew.words(text[:body]))
        for found in _NAME_PLACE.finditer(text, body):
            as_name.update(hebrew.words(found[1] or found[2]))
    return {
        word
        for word, count in as_name.items()
        if count >= _NAME_SHARE * everywhere[word] and not _inflects(word, everywhere)
    }


def _inflects(word: str, seen: Counter[str]) -> bool:
    """Whether a word's stem often takes the article, as a name's does not."""
    return any(
        seen["ה" + reading.stem + reading.ending] >= max(10, seen[word] / 4) for reading in hebrew.readings(word)
    )


def _learn_stems(seen: set[str]) -> dict[str, str]:
    """Each word's stem: of those seen without a prefix, the one that explains the most words."""
    readings = {word: list(hebrew.readings(word)) for word in seen}
    explains = Counter(reading.stem for choices in readings.values() for reading in choices)
    unprefixed = {reading.stem for choices in readings.values() for reading in choices if not reading.prefix}
    best = {
        word: max(
            (reading for reading in choices if reading.stem in unprefixed),
            key=lambda reading: math.log(explains[reading.stem]) - _AFFIX_WEIGHT * reading.cost,
        ).stem
        for word, choices in readings.items()
    }
    return {word: stem for word, stem in best.items() if explains[stem] >= _FEWEST_INFLECTIONS}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of rulings, as UTF-8 .txt files")
    files = sorted(parser.parse_args(arguments).folder.rglob("*.txt"))
    if len(files) < _FEWEST_RULINGS:
        parser.error(f"the folder must hold at least {_FEWEST_RULINGS} .txt files")
    sys.stdout.write(format_table(build_table([file.read_text(encoding="utf-8") for file in files])))


if __name__ == "__main__":
    main()
