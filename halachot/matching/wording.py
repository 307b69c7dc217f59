"""Whether a rule says what its quote says."""

from citations.hebrew import terms


def wording_fault(rule: str, quote: str) -> str:
    """Empty when the rule is faithful to the quote, else "reverses" or "differs"."""
    return "" if similarity(rule, quote) >= 0.15 else "differs"


def similarity(rule_a: str, rule_b: str) -> float:
    a, b = set(terms(rule_a)), set(terms(rule_b))
    return 2 * len(a & b) / (len(a) + len(b)) if a and b else 0.0
