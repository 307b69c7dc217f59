"""What `falls` and `unread_origins` share: a citation that reaches a halacha through the case that it restates."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from citations.parallel import chunked
from citations.parsing import split_key
from citations.services.graph.staleness import IN_LIST
from halachot.families import Rule
from halachot.models import Footing
from halachot.terms import Effect

FOOTING = (
    *("key", "halacha", "halacha__ruling", "halacha__rule_statement", "halacha__placement__cases"),
    *("halacha__assessment__family", "halacha__assessment__family__origin_key"),
    *("citation__key", "citation__target", "citation__treatment", "citation__unread"),
    *("halacha__ruling__date", "halacha__ruling__level", "halacha__ruling__is_draft", "halacha__ruling__is_unsettled"),
)


class Struck(NamedTuple):
    """A halacha that an overruling, or the doubt of one, reaches. Through it, so is its family."""

    halacha_id: int
    family_id: int | None
    case: str
    citation_id: int
    effect: str = Effect.NEGATIVE.value
    is_own: bool = False  # the citation is of its own ruling, so the policy has it as a link


def footings_on(cases: Iterable[str]) -> dict[str, list[tuple[Any, Rule]]]:
    """Who cites each case for a rule. A rule is read only if it is compared."""
    found = defaultdict(list)
    for keys in chunked(cases, IN_LIST):
        footings = Footing.objects.filter(key__in=keys, halacha__ruling__removed=False)
        for footing in footings.values_list(*FOOTING, named=True):
            found[footing.key].append((footing, Rule(footing.halacha__rule_statement, terms=())))
    return found


def is_origin(footing: Any) -> bool:
    """Of a halacha that is in no family, the origin is the first case that it cites for its rule."""
    first_cited = footing.halacha__placement__cases.split("\n")[1]
    return footing.key == (footing.halacha__assessment__family__origin_key or first_cited)


def rests_on(footing: Any, key: str, target_id: int | None, citing_id: int) -> bool:
    """Whether it cites the decision that another ruling's citation means.

    One number may be a case in each of several districts, and a docket may have several stored decisions.
    """
    venues = {split_key(footing.citation__key)[1], split_key(key)[1]} - {""}
    targets = {footing.citation__target, target_id} - {None}
    return len(venues) < 2 and len(targets) < 2 and footing.halacha__ruling != citing_id
