"""The stages of the litigation in hand, which are the ruling's history and no precedents."""

from citations.document.prose import Prose
from citations.text.phrases import phrasebook

_OPENING = 6  # words of a sentence, among which it says "an appeal against" or "was convicted"


def find_litigation(prose: Prose) -> set[str]:
    """The keys in the caption, and those that the text calls the decision under review or the party's conviction."""
    book = phrasebook("voices", "litigation")
    keys = {mention.key for mention in prose.mentions if mention.in_caption}
    for sentence in {prose.sentence_at(mention.outer_start) for mention in prose.mentions if not mention.in_caption}:
        run = prose.runs(sentence)[0]
        if run.cited:
            first = min(run.cited)
            told = book.find(run.words[: first + 1])
            if any(found.start <= _OPENING and found.end - 1 == first for found in told):
                keys |= {mention.key for mention in run.cited[first]}
    return keys - {""}
