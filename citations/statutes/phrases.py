"""The lists of statutes.toml, as patterns."""

import re
from functools import cache

from citations import vocabulary


@cache
def phrases(name: str) -> re.Pattern[str]:
    entries = vocabulary.load("statutes")[name]
    return re.compile(vocabulary.any_of(entry if isinstance(entry, str) else entry["phrase"] for entry in entries))


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(vocabulary.load("statutes")[name])
