"""The lists of vocabulary/quotations.toml, as patterns."""

import re
from functools import cache

from citations import vocabulary


@cache
def phrases(name: str) -> re.Pattern[str]:
    listed = "|".join(map(re.escape, vocabulary.load("quotations")[name])).replace('"', '["״]').replace(r"\ ", r"[\s-]")
    return re.compile(rf"(?<![א-ת])ו?(?:כש|[שמ])?[בכלה]?(?:{listed})(?![א-ת])")
