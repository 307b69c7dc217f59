from itertools import combinations

import pytest

from halachot.matching import SimilarRules, similarity, wording_fault

WORDS = ["היטל", "פטור", "מרתף", "שמאי", "ריבית", "חוכר", "מרפסת"]


@pytest.mark.parametrize("least", [0.5, 0.8])
def test_the_index_finds_what_comparing_every_pair_finds(least):
    rules = [" ".join(words) for size in (3, 5) for words in combinations(WORDS, size)]
    index = SimilarRules()
    for rule in rules:
        index.add(rule)
    for rule in rules:
        assert index.like(rule, least) == [at for at, other in enumerate(rules) if similarity(rule, other) >= least]


def test_a_rule_too_long_to_align_passes_only_as_the_quote_itself():
    quote = "החוכר חייב בהיטל השבחה על מרתף ועל מרפסת " * 80
    assert wording_fault(quote, quote) == ""
    assert wording_fault(quote + "ועל מרתף", quote) == "differs"
