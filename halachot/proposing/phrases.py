"""The phrases of proposing.toml that a sentence holds."""

from collections import defaultdict
from functools import cache

from citations import vocabulary
from citations.text.phrases import Found, Phrasebook, tokenise

VOCABULARY = vocabulary.load("proposing")
_WORDING = ("leans_back", "stands_alone", "reasons", "exceptions", "supposes")


class Phrases:
    """Of a plain text. `found` holds each list's matches by the list's name, in order and apart."""

    def __init__(self, text: str) -> None:
        self.words, self.spans = tokenise(text, 0, len(text))
        self.found: defaultdict[str, list[Found]] = defaultdict(list)
        for match in _book().find(self.words):
            earlier = self.found[match.phrase.label]
            if not earlier or earlier[-1].end <= match.start:
                earlier.append(match)

    def opens_with(self, name: str) -> bool:
        return any(match.start == 0 for match in self.found[name])


@cache
def _book() -> Phrasebook:
    signs = {name: sign["phrases"] for name, sign in VOCABULARY["signs"].items()}
    return Phrasebook(signs | VOCABULARY["roles"] | {name: VOCABULARY["wording"][name] for name in _WORDING})
