"""Tesseract, the program that recognises the words in a picture. Pictures reach it through a pipe."""

import csv
import re
import subprocess
from collections import defaultdict
from shutil import which
from typing import NamedTuple

from citations.readers import isolation, limits
from citations.readers.faults import damaged

LANGUAGE = "heb"
ONE_COLUMN, ORIENTATION_ONLY = "4", "0"  # ways of parting the page
# Where Windows' installer puts it, without adding it to the PATH.
WINDOWS_FOLDER = r"C:\Program Files\Tesseract-OCR"


class RecognisedWord(NamedTuple):
    """In pixels, from the picture's top left corner."""

    left: int
    top: int
    width: int
    height: int
    confidence: float  # from 0 to 100
    text: str


def is_installed() -> bool:
    """Asked anew each time, so that a running worker finds it once it is installed."""
    return _program() is not None and LANGUAGE in _run(["--list-langs"], b"", check=False).split()


def _program() -> str | None:
    return which("tesseract") or which("tesseract", path=WINDOWS_FOLDER)


def recognise(picture: bytes, dpi: int) -> list[list[RecognisedWord]]:
    """The words of each line."""
    options = ["-l", LANGUAGE, "--psm", ONE_COLUMN, "--dpi", str(dpi), "-c", "tessedit_create_tsv=1"]
    table = _run(["stdin", "stdout", *options], picture)
    lines = defaultdict(list)
    for row in csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        if text := (row["text"] or "").strip():
            left, top, width, height = (int(row[name]) for name in ("left", "top", "width", "height"))
            word = RecognisedWord(left, top, width, height, float(row["conf"]), text)
            lines[row["block_num"], row["par_num"], row["line_num"]].append(word)
    return list(lines.values())


def turn_needed(picture: bytes, dpi: int) -> int:
    """The degrees, clockwise, that would set the page upright; 0 if Tesseract cannot tell."""
    report = _run(["stdin", "stdout", "--psm", ORIENTATION_ONLY, "--dpi", str(dpi)], picture, check=False)
    turn = re.search(r"Rotate: (\d+)", report)
    return int(turn[1]) if turn else 0


def _run(arguments: list[str], picture: bytes, check: bool = True) -> str:
    isolation.allow_more(limits.MAX_OCR_PAGE_SECONDS)
    command = [_program() or "tesseract", *arguments]
    try:
        done = subprocess.run(
            command, input=picture, capture_output=True, timeout=limits.MAX_OCR_PAGE_SECONDS, check=check
        )
    except subprocess.TimeoutExpired as error:
        raise isolation.too_slow() from error
    except subprocess.CalledProcessError as error:
        raise damaged() from error
    return done.stdout.decode(errors="replace")
