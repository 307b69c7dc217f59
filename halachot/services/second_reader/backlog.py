"""What the second reader has yet to read."""

from collections import Counter, defaultdict
from collections.abc import Collection

from citations.models import Candidate, Citation
from citations.second_reader.discussion import AskedRule
from citations.services import second_reading
from halachot.models import Halacha
from halachot.services.rebuilding.stamps import digest
from halachot.terms import Status

_LONG_QUOTE = 500  # characters, which may well hold more than one rule


def rules_of(ruling_ids: Collection[int]) -> dict[int, dict[int, AskedRule]]:
    """By ruling and halacha, as the model is shown them: in the court's words, so a new summary asks nothing again."""
    rows = Halacha.objects.filter(ruling__in=ruling_ids).values_list(
        "ruling", "pk", "rule_statement", "supporting_quote"
    )
    wordings = {(ruling_id, statement, quote) for ruling_id, _, statement, quote in rows}
    statements = Counter((ruling_id, quote) for ruling_id, _, quote in wordings)
    rules: dict[int, dict[int, AskedRule]] = defaultdict(dict)
    for ruling_id, pk, statement, quote in rows:
        needs_summary = bool(quote) and (statements[ruling_id, quote] > 1 or len(quote) > _LONG_QUOTE)
        rules[ruling_id][pk] = AskedRule(quote or statement, statement if needs_summary else "")
    return rules


def listed(rules: dict[int, AskedRule]) -> list[AskedRule]:
    """In an order that no id decides, so that one library always asks the same questions."""
    return sorted(set(rules.values()), key=lambda rule: (rule.words, rule.summary))


def name_of(rule: AskedRule) -> str:
    return digest(rule.words, rule.summary)


def reading_stamp(rules: dict[int, AskedRule]) -> str:
    return digest(second_reading.stamp(), *map(name_of, listed(rules)))


def unread_discussions(ruling_ids: Collection[int]) -> set[tuple[int, int]]:
    """Each as the citing ruling and the precedent."""
    if not second_reading.stamp():
        return set()
    stamps = {ruling_id: reading_stamp(rules) for ruling_id, rules in rules_of(ruling_ids).items()}
    candidates = Candidate.objects.filter(ruling__in=stamps, citation__origin=Citation.Origin.READER)
    rows = candidates.values_list("citation__citing", "ruling", "read_as")
    return {(citing, ruling_id) for citing, ruling_id, read_as in rows if read_as != stamps[ruling_id]}


def awaits_comparison(halacha: Halacha) -> bool:
    """Whether the model has yet to compare its statement with its quote."""
    is_settled = halacha.in_own_words or halacha.confirmed_by or halacha.review_status == Status.REJECTED
    if is_settled or not halacha.quote_found:
        return False
    stamp = second_reading.stamp()
    return bool(stamp) and (halacha.comparison or {}).get("stamp") != stamp
