"""Find a supporting quote in its ruling."""

import re

from citations.hebrew import words

_FEWEST_WORDS = 4


def locate_quote(text: str, quote: str) -> tuple[int, int] | None:
    quote = quote.strip()
    if len(words(quote)) < _FEWEST_WORDS:
        return None
    if (start := text.find(quote)) >= 0:
        return start, start + len(quote)
    found = re.search(r"\W*".join(re.findall(r"\w+", quote)), text)
    return found.span() if found else None
