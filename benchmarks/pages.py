"""The speed of the chair's pages, from the request to the rendered response."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, islice, product
from random import Random
from statistics import quantiles
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import User
from django.db import close_old_connections
from django.test import Client
from django.urls import path, reverse

from benchmarks.rulings import Ruling
from benchmarks.table import Row
from citations.admin.case_links import case_url
from citations.models import CitedKey
from citations.terms import LegalSubject, Level
from halachot.models import Assessment, Halacha, Visit
from halachot.services.card.versions import version_of
from halachot.services.desk import scope
from halachot.terms import Status, Tab
from legalreview import urls
from legalreview.accounts import add_user
from legalreview.warm_up import warm_up

LIMIT = 150  # milliseconds
NEW_SHARE = 0.1  # of the citations, links and events, since her last visit
# The same filters and orders, in the queue's words and in the stock admin's.
FILTERS: list[tuple[dict[str, Any], dict[str, Any]]] = [
    ({}, {}),
    ({"court": Level.SUPREME.value}, {"ruling__level__exact": Level.SUPREME.value}),
    ({"state": "short"}, {"assessment__state__exact": "short"}),
    (
        {"area": "betterment_levy", "state": "negative"},
        {"ruling__area__exact": "betterment_levy", "assessment__state__exact": "negative"},
    ),
]
ORDERS = [("-need", "-3"), ("-sources", "-4"), ("date", "5")]


class StockAdmin(admin.ModelAdmin):
    list_display = ["rule_statement", "ruling", "assessment__need", "assessment__sources", "ruling__date"]
    list_filter = ["review_status", "assessment__state", "ruling__level", "ruling__area"]
    list_select_related = ["ruling", "assessment"]
    list_per_page = 50


def client_of(role: str) -> Client:
    client = Client(headers={"host": "localhost"})
    user = add_user(role, role, "a-benchmark-only")
    user.is_superuser = True  # for the stock list
    user.save()
    client.force_login(user)
    return client


def measure(requests: int) -> Iterator[Row]:
    stock_site = admin.AdminSite("stock")
    stock_site.register(Halacha, StockAdmin)
    urls.urlpatterns.append(path("stock/", stock_site.urls))
    warm_up()
    client = client_of("chair")
    for pages in (_queue, _desk, _search, _cases, _cards):
        yield from pages(client, requests)


def _queue(client: Client, requests: int) -> Iterator[Row]:
    lists = list(islice(cycle(product(FILTERS, ORDERS)), requests))
    queue, pending = reverse("admin:halachot_halacha_changelist"), {"review_status__exact": "pending_review"}
    ours = _p95(partial(client.get, queue, chosen[0] | {"o": order[0]}) for chosen, order in lists)
    stock = _p95(
        partial(client.get, "/stock/halachot/halacha/", pending | chosen[1] | {"o": order[1]})
        for chosen, order in lists
    )
    yield Row("The queue, filtered and sorted, p95", ours, "ms", LIMIT)
    yield Row("… against a stock admin list", ours / stock, "×", at_most=1.5)


def _desk(client: Client, requests: int) -> Iterator[Row]:
    def again_and_again(name: str) -> float:
        return _p95([partial(client.get, reverse(f"admin:{name}"))] * requests)

    yield Row("Home, p95", again_and_again("index"), "ms", LIMIT)
    seen = Visit.objects.get().seen
    Visit.objects.update(since={name: int(last * (1 - NEW_SHARE)) for name, last in seen.items()})
    yield Row(f"Home, with {NEW_SHARE:.0%} of the library new, p95", again_and_again("index"), "ms", LIMIT)
    Visit.objects.update(since=seen)
    yield Row("The missing rulings, p95", again_and_again("citations_missingruling_changelist"), "ms")
    chair = User.objects.get(username="chair")
    scope.choose([LegalSubject.BETTERMENT_LEVY], chair)
    yield Row("Home, under a scope, p95", again_and_again("index"), "ms", LIMIT)
    yield Row("The queue, under a scope, p95", again_and_again("halachot_halacha_changelist"), "ms", LIMIT)
    yield Row("The missing rulings, under a scope, p95", again_and_again("citations_missingruling_changelist"), "ms")
    scope.choose([], chair)


def _search(client: Client, requests: int) -> Iterator[Row]:
    search, queries = partial(client.get, reverse("admin:search")), _searches(requests, Random(0))
    for name, tab in (("Search", {}), ("Search in the rulings", {"tab": "rulings"})):
        yield Row(f"{name}, p95", _p95(partial(search, {"q": query} | tab) for query in queries), "ms", LIMIT)


def _cases(client: Client, requests: int) -> Iterator[Row]:
    cited = list(CitedKey.objects.order_by("-citing", "key").values_list("key", flat=True))
    samples = {"drawn at random": Random(0).choices(cited, k=requests), "the most cited": cited[:1] * requests}
    for name, keys in samples.items():
        yield Row(f"A case's page, {name}, p95", _p95(partial(client.get, case_url(key)) for key in keys), "ms", LIMIT)


def _cards(client: Client, requests: int) -> Iterator[Row]:
    """A halacha that is drawn again is reopened and approved in turn."""
    waiting = list(Assessment.objects.filter(tab=Tab.PENDING).order_by("-need", "pk").values_list("pk", flat=True))
    samples = {
        "drawn at random": Random(0).sample(waiting[requests:], requests),
        "first in the queue": waiting[:requests],
        "the most cited": [Assessment.objects.latest("cited").pk] * requests,
    }
    for name, ids in samples.items():
        yield Row(f"Card, {name}, p95", _p95(partial(client.get, _card(pk)) for pk in ids), "ms", LIMIT)
        decisions = (partial(client.post, _card(pk), _next_decision(pk)) for pk in ids)
        yield Row(f"Decision, {name}, p95", _p95(decisions, status=302), "ms", LIMIT)


def _card(halacha_id: int) -> str:
    return reverse("admin:halachot_halacha_change", args=[halacha_id]) + "?tab=pending"


def _next_decision(halacha_id: int) -> dict[str, str]:
    is_pending = Halacha.objects.filter(pk=halacha_id, review_status=Status.PENDING).exists()
    return {"action": "approve" if is_pending else "reopen", "version": version_of(halacha_id)}


def _searches(count: int, random: Random) -> list[str]:
    """Each kind in turn."""
    queries = []
    for number in range(count):
        ruling = Ruling(random.randrange(count * 10))
        words, of_another = (rule.split() for rule in ruling.rules)
        question = ["מתי", *random.sample(words, 4), *random.sample(of_another, 2)]  # "when"
        common, sampled, asked, phrase = map(" ".join, (words[:2], random.sample(words, 3), question, words[2:6]))
        by_case = [ruling.name, f"הלכת {ruling.name}", ruling.docket, ruling.docket.split()[-1]]
        kinds = [common, sampled, asked, f'"{phrase}"', f'"{common}"', *by_case]
        queries.append(kinds[number % len(kinds)])
    return queries


def _p95(requests: Iterable[Callable[[], Any]], status: int = 200) -> float:
    times = []
    for request in requests:
        started = time.perf_counter()
        response = request()
        close_old_connections()  # as the server does after a request, and the test client does not
        times.append(1000 * (time.perf_counter() - started))
        assert response.status_code == status, response
    return quantiles(times, n=20, method="inclusive")[-1]
