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
from django.test import Client
from django.urls import path, reverse

from benchmarks.rulings import Ruling
from benchmarks.table import Row
from citations.admin.case_links import case_url
from citations.models import CitedKey
from citations.terms import LegalSubject, Level
from halachot.models import Assessment, Halacha
from halachot.services.card.versions import version_of
from halachot.services.desk import scope
from halachot.terms import Tab
from legalreview import urls
from legalreview.accounts import add_user
from legalreview.warm_up import warm_up

LIMIT = 150  # milliseconds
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
    client, random = client_of("chair"), Random(0)

    lists = list(islice(cycle(product(FILTERS, ORDERS)), requests))
    queue, pending = reverse("admin:halachot_halacha_changelist"), {"review_status__exact": "pending_review"}
    ours = _p95(partial(client.get, queue, chosen[0] | {"o": order[0]}) for chosen, order in lists)
    stock = _p95(
        partial(client.get, "/stock/halachot/halacha/", pending | chosen[1] | {"o": order[1]})
        for chosen, order in lists
    )
    yield Row("The queue, filtered and sorted, p95", ours, "ms")
    yield Row("… against a stock admin list", ours / stock, "×", at_most=1.5)

    home = [partial(client.get, reverse("admin:index"))] * requests
    yield Row("Home, p95", _p95(home), "ms", LIMIT)
    chair = User.objects.get(username="chair")
    scope.choose([LegalSubject.BETTERMENT_LEVY], chair)
    yield Row("Home, under a scope, p95", _p95(home), "ms", LIMIT)
    yield Row("The queue, under a scope, p95", _p95([partial(client.get, queue)] * requests), "ms", LIMIT)
    scope.choose([], chair)

    searches = _searches(requests, random)
    yield Row(
        "Search, p95", _p95(partial(client.get, reverse("admin:search"), {"q": q}) for q in searches), "ms", LIMIT
    )

    cited = list(CitedKey.objects.order_by("-citing", "key").values_list("key", flat=True))
    cases = {
        "drawn at random": random.choices(cited, k=requests),
        "the ten most cited": cited[:10] * (requests // 10 + 1),
    }
    for name, keys in cases.items():
        yield Row(f"A case's page, {name}, p95", _p95(partial(client.get, case_url(key)) for key in keys), "ms", LIMIT)

    waiting = list(Assessment.objects.filter(tab=Tab.PENDING).order_by("-need", "pk").values_list("pk", flat=True))
    samples = {"drawn at random": random.sample(waiting[requests:], requests), "first in the queue": waiting[:requests]}
    for name, ids in samples.items():
        cards = {pk: reverse("admin:halachot_halacha_change", args=[pk]) + "?tab=pending" for pk in ids}
        yield Row(f"Card, {name}, p95", _p95(partial(client.get, url) for url in cards.values()), "ms", LIMIT)
        approvals = (partial(client.post, cards[pk], {"action": "approve", "version": version_of(pk)}) for pk in ids)
        yield Row(f"Decision, {name}, p95", _p95(approvals, status=302), "ms", LIMIT)


def _searches(count: int, random: Random) -> list[str]:
    """Common words, rare ones, phrases, parties, usual names and dockets."""
    queries = []
    for _ in range(count):
        ruling = Ruling(random.randrange(count * 10))
        words = random.choice(ruling.rules).split()
        kinds = [" ".join(words[:2]), " ".join(random.sample(words, 3)), '"' + " ".join(words[2:6]) + '"']
        queries.append(random.choice([*kinds, ruling.name, f"הלכת {ruling.name}", ruling.docket]))
    return queries


def _p95(requests: Iterable[Callable[[], Any]], status: int = 200) -> float:
    times = []
    for request in requests:
        started = time.perf_counter()
        response = request()
        times.append(1000 * (time.perf_counter() - started))
        assert response.status_code == status, response
    return quantiles(times, n=20, method="inclusive")[-1]
