"""The rules that one halacha joins, each of which needs sources of its own."""

from functools import lru_cache

from halachot.generality import why_no_rule
from halachot.matching.clauses import clauses, joined_rules, touches
from halachot.matching.concepts import bag
from halachot.matching.wording import statement


@lru_cache(64)
def rules_joined_in(rule: str, quote: str) -> tuple[frozenset[str], ...]:
    """The concepts of each rule of the quote, if it has several clauses that could be one.

    A clause that is not general, and that the statement passes over, is only their setting.
    """
    words = statement(quote).words
    joined = joined_rules(words)
    if len(joined) < 2:
        return ()
    general = (clause for clause in clauses(words) if not why_no_rule(" ".join(word.text for word in clause)))
    of_rules = statement(rule).bag | bag(word for clause in general for word in clause)
    return tuple(frozenset(one) for one in joined if touches(of_rules, one))
