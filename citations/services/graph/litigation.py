"""Derives, from dockets and case history, which rulings are one litigation and which were unsettled on appeal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet

from citations.models import CaseHistory, CaseLaw, Docket
from citations.parallel import chunked
from citations.parsing import number_of, split_key
from citations.resolution import same_case
from citations.services.graph.chains import follow_chains, unsettled_among
from citations.services.graph.staleness import IN_LIST

Node = int | str  # a ruling's id, or a docket's key


def update_litigations(ruling_ids: Iterable[int]) -> set[int]:
    """Call under the library lock, after these rulings' dockets or history changed. Returns the rulings changed."""
    changed = set()
    for seeds in chunked(sorted(set(ruling_ids)), IN_LIST // 4):
        labels = CaseLaw.objects.filter(pk__in=seeds).values("litigation")
        former = CaseLaw.objects.filter(litigation__in=labels).values_list("pk", flat=True)
        wanted = _labels(_explore(set(former)))
        changed |= follow_chains(wanted)
        unsettled = unsettled_among(wanted)
        moves = defaultdict(list)
        for pk, *old in CaseLaw.objects.filter(pk__in=wanted).values_list("pk", "litigation", "is_unsettled"):
            if (new := (wanted[pk], pk in unsettled)) != tuple(old):
                moves[new].append(pk)
        for (label, is_unsettled), pks in moves.items():
            CaseLaw.objects.filter(pk__in=pks).update(litigation=label, is_unsettled=is_unsettled)
            changed.update(pks)
    return changed


def _explore(rulings: set[int]) -> dict[Node, set[Node]]:
    """Everything connected to these rulings, through dockets that they have or review."""
    graph: dict[Node, set[Node]] = defaultdict(set)
    history = CaseHistory.objects.filter(Q(implied=False) | Q(corrected=True), citation__retired=False)
    new: set[Node] = set(rulings)
    seen: set[Node] = set()
    while new:
        seen |= new
        ids, keys = [n for n in new if isinstance(n, int)], [n for n in new if isinstance(n, str)]
        pairs = ("citation__citing", "citation__candidates__ruling")
        edges = [
            *Docket.objects.filter(ruling__in=ids).values_list("ruling", "key"),
            *history.filter(citation__citing__in=ids).values_list("citation__citing", "citation__key"),
            *history.filter(citation__citing__in=ids).values_list(*pairs),
            *history.filter(citation__candidates__ruling__in=ids).values_list(*pairs),
            *_of_same_cases(keys, history),
        ]
        for one, other in edges:
            if other:  # an entry may lack a candidate, or a docket
                graph[one].add(other)
                graph[other].add(one)
        new = graph.keys() - seen
    return graph


def _of_same_cases(keys: list[str], history: QuerySet[CaseHistory]) -> Iterator[tuple[int, str]]:
    """Each ruling that has or reviews the case of one of these keys, with that key."""
    alike = defaultdict(set)  # by number, and by the base key that a committee's two spellings share
    for key in keys:
        alike[number_of(key)].add(key)
        alike[split_key(key)[0]].add(key)
    numbers, base_keys = {number_of(key) for key in keys}, {split_key(key)[0] for key in keys}
    dockets = Docket.objects.filter(Q(number__in=numbers) | Q(base_key__in=base_keys))
    by_number = Q(citation__number__gt="", citation__number__in=numbers)
    reviews = history.filter(by_number | Q(citation__base_key__in=base_keys))
    for ruling_id, theirs in [
        *dockets.values_list("ruling", "key"),
        *reviews.values_list("citation__citing", "citation__key"),
    ]:
        for key in alike[number_of(theirs)] | alike[split_key(theirs)[0]]:
            if key == theirs or same_case(key, theirs):
                yield ruling_id, key


def _labels(graph: dict[Node, set[Node]]) -> dict[int, str]:
    """Each ruling's litigation is named by the least key in it, so the name does not depend on the order of import."""
    labels: dict[int, str] = {}
    for start in [node for node in graph if isinstance(node, int)]:
        if start in labels:
            continue
        members: set[Node] = {start}
        new = graph[start]
        while new:
            members |= new
            new = set().union(*(graph[node] for node in new)) - members
        label = min(node for node in members if isinstance(node, str))
        labels |= {node: label for node in members if isinstance(node, int)}
    return labels
