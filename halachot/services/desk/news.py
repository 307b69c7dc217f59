"""What has happened since a person's last visit to the rules and cases that she relies on or follows. It only reads.

She relies on what her committee's decisions cite, and on what the chair herself approved or published.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import F, Q

from citations.models import CaseLaw, Citation
from citations.terms import NEGATIVE, POSITIVE
from halachot.models import Follow, Halacha, Link, ReviewEvent, Visit
from halachot.services.cases.identity import find_cases
from halachot.terms import AGAINST, RELIABLE, Effect

MOST = 12  # of each kind


class Item(NamedTuple):
    """A change of status has an `event`, a ruling on a rule a `link`, and one on a case only a `citation`."""

    is_grave: bool
    halacha_id: int | None = None
    citation: Citation | None = None
    link: Link | None = None
    event: ReviewEvent | None = None


class DeskNews(NamedTuple):
    items: list[tuple[Item, Any]]  # the grave first, each with its halacha if it has one
    is_cut: bool  # there was more of some kind


def news_for(visit: Visit) -> DeskNews:
    follows = Follow.objects.filter(user=visit.user_id)
    followed = follows.exclude(halacha=None).values("halacha")
    is_hers = (
        Q(halacha__in=followed)
        | Q(halacha__assessment__own_citing__gt=0)
        | Q(halacha__review_status__in=RELIABLE, halacha__automatic=False)
    )
    case_keys = list(follows.filter(halacha=None).values_list("case_key", flat=True))
    kinds = [_changes(visit, is_hers), *_on_rules(visit, is_hers), *_on_cases(visit, case_keys)]
    items = _once_each([item for kind in kinds for item in kind[:MOST]])
    halachot = Halacha.objects.with_marks().in_bulk({item.halacha_id for item in items} - {None})
    items.sort(key=lambda item: not item.is_grave)
    return DeskNews([(item, halachot.get(item.halacha_id)) for item in items], any(len(kind) > MOST for kind in kinds))


def _changes(visit: Visit, is_hers: Q) -> list[Item]:
    events = ReviewEvent.objects.filter(is_hers, pk__gt=visit.since["event"]).exclude(actor=visit.user_id)
    changes = events.exclude(old_status="").exclude(old_status=F("new_status")).defer("snapshot", "before")
    latest = changes.order_by("-pk")[: MOST + 1]
    return [Item(event.new_status not in RELIABLE, event.halacha_id, event=event) for event in latest]


def _on_rules(visit: Visit, is_hers: Q) -> Iterator[list[Item]]:
    links = Link.objects.filter(is_hers, pk__gt=visit.since["link"], citation__citing__is_own=False)
    for is_grave, effects in ((True, AGAINST), (False, [Effect.COUNTS])):
        latest = links.filter(effect__in=effects).select_related("citation__citing").order_by("-pk")[: MOST + 1]
        yield [Item(is_grave, link.halacha_id, link.citation, link) for link in latest]


def _on_cases(visit: Visit, case_keys: list[str]) -> Iterator[list[Item]]:
    """Of a case that she follows, every new citation. Of one that she relies on, those that treat it."""
    new = Citation.objects.filter(pk__gt=visit.since["citation"], retired=False)
    if not new.exists():
        return
    cases = find_cases(case_keys).values() if case_keys else ()
    is_followed = Q(base_key__in={*case_keys, *(key for case in cases for key in case.base_keys)})
    own = CaseLaw.objects.filter(is_own=True, is_draft=False)
    is_relied_on = Q(base_key__in=Citation.objects.filter(citing__in=own).exclude(base_key="").values("base_key"))
    is_grave = Q(treatment__in=NEGATIVE) | Q(unread__gt="") | Q(origin=Citation.Origin.HISTORY)
    grave = is_grave & (is_followed | is_relied_on)
    other = ~is_grave & (is_followed | is_relied_on & Q(treatment__in=POSITIVE))
    for kind in grave, other:
        latest = new.filter(kind, citing__is_own=False).select_related("citing").order_by("-pk")[: MOST + 1]
        yield [Item(kind is grave, citation=citation) for citation in latest]


def _once_each(items: list[Item]) -> list[Item]:
    """A ruling is told once for each rule, and of the rule's case only if it has something else to say."""
    on_rules = {item.link.citation_id for item in items if item.link}
    told: dict[Any, Item] = {}
    for item in items:
        if item.citation is None:
            told[item.event] = item
        elif item.link or item.citation.pk not in on_rules:
            told.setdefault((item.citation.citing_id, item.halacha_id or item.citation.base_key), item)
    return list(told.values())
