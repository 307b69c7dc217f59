"""Tags in one cell: `levy, "roofs, cellars"` is two tags. A quotation mark inside a word, as in תמ"א, is a letter."""

import re
from collections.abc import Iterable

TAG = re.compile(r' *"(?P<quoted>(?:[^"]|"")*)" *(?=[,;|\n]|\Z)|(?P<plain>[^,;|\n]+)')
NEEDS_QUOTES = re.compile(r'^"|[,;|\n]')


def split_tags(cell: str) -> list[str]:
    return [match["plain"] or match["quoted"].replace('""', '"') for match in TAG.finditer(cell)]


def join_tags(tags: Iterable[str]) -> str:
    return ", ".join('"' + tag.replace('"', '""') + '"' if NEEDS_QUOTES.search(tag) else tag for tag in tags)
