"""The lists of vocabulary/quotations.toml, as patterns."""

import re
from functools import cache

from citations import vocabulary
from citations.vocabulary import any_of


@cache
def phrases(name: str) -> re.Pattern[str]:
    listed = any_of(vocabulary.load("quotations")[name]).replace('"', '["״]').replace(r"\s", r"[\s-]")
    return re.compile(rf"(?<![א-ת])ו?(?:כש|[שמ])?[בכלה]?{listed}(?![א-ת])")
