import pytest
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext

from citations.models import CaseLaw
from halachot.admin.queue.filters import Queue
from halachot.models.assessment import ORDERS
from tests.halachot.workbench.pages import QUEUE, queries, text
from tests.library import (
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    decide,
    distinguishes,
    follows,
    overrules,
    rebuild,
)

DISTRICT_CASE = 'עמ"נ 70002-01-16'
HEARING = "מתנגד זכאי לעיין בתיק הרישוי לפני הדיון בוועדה המקומית"


def listed(desk, **query):
    return desk.get(QUEUE, query).context["halachot"]


@pytest.fixture
def by_need(db):
    """Demoted, blocked by a negative, one source short, and two untouched, made in another order."""
    add_precedent()
    district = add_precedent(DISTRICT_CASE, date="5.5.2017", parties=("שקדיה", "עיריית נוף אלון"))
    CaseLaw.objects.filter(pk=district.pk).update(area="licensing")
    untouched, undated = (
        add_halacha("ועדה תפרסם את החלטותיה", ROOF, case=DISTRICT_CASE),
        add_halacha("שמאי ינמק את שומתו", case='בר"ם 7999/14'),
    )
    short, blocked = add_halacha(HEARING, case=DISTRICT_CASE), add_halacha(OBJECTOR)
    demoted = add_halacha(status="approved")
    add_ruling('עמ"נ 80001-01-19', follows(HEARING, DISTRICT_CASE))
    add_ruling('עמ"נ 80002-01-19', distinguishes(OBJECTOR, CITE))
    add_ruling('בר"ם 7500/19', overrules())
    rebuild()
    return [demoted, blocked, short, untouched, undated]


def test_the_queue_is_ordered_by_need_and_says_why_each_waits(desk, by_need):
    page = desk.get(QUEUE)
    assert page.context["halachot"] == by_need
    for words in ("Overruled, according to", "Negative treatment in", "Sources: 1 of the 2 needed.", "1 of 2"):
        assert words in text(page)


def test_each_filter_narrows_the_list(desk, by_need):
    demoted, blocked, short, untouched, undated = by_need
    assert listed(desk, state="short") == [short]
    assert listed(desk, court=short.ruling.level) == listed(desk, area="licensing") == [short, untouched]
    assert listed(desk, since="2016-01-01") == listed(desk, q="שקדיה") == [short, untouched]
    assert listed(desk, until="3.3.2015") == listed(desk, q="ברמ 7001/14") == [demoted, blocked]
    assert listed(desk, q="המתנגדים") == [blocked, short]
    assert listed(desk, q="7999/14") == [undated]
    assert listed(desk, q="%") == []


def test_stepping_through_the_cards_visits_the_list_in_each_of_its_orders(by_need):
    for order in (*ORDERS, *(f"-{name}" for name in ORDERS)):
        queue = Queue(QueryDict(f"o={order}"))
        ids = list(queue.ids())
        assert len(ids) == len(by_need)
        assert [queue.beside(pk, queue.place_of(pk)) for pk in ids] == [*ids[1:], None]
        assert [queue.beside(pk, queue.place_of(pk), forward=False) for pk in ids] == [None, *ids[:-1]]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans so small a table")
@pytest.mark.parametrize("order", ORDERS)
def test_the_next_card_is_sought_in_an_index(halacha, order):
    queue = Queue(QueryDict(f"o=-{order}"))
    place = queue.place_of(halacha.pk)
    with CaptureQueriesContext(connection) as captured:
        queue.beside(halacha.pk, place)
    for sql in [query["sql"] for query in captured]:
        steps = [step[-1] for step in connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()]
        assert f"INDEX queue_by_{order} (tab=? AND fold=? AND outside=? AND {order}" in steps[0]
        assert not [step for step in steps if "SCAN" in step or "TEMP B-TREE" in step]


def test_each_halacha_is_in_the_tab_of_its_status(desk, halacha, chair):
    deferred, published = add_halacha(OBJECTOR), add_halacha("הלכה שפורסמה", "", status="published")
    assert listed(desk, tab="published") == [published]
    decide(deferred, "defer", chair)
    add_sources(2)
    rebuild()
    assert [listed(desk, tab=tab) for tab in ("pending", "deferred", "approved")] == [[], [deferred], [halacha]]
    assert [count for _, _, count, _ in desk.get(QUEUE).context["tabs"]] == [0, 1, 1, 1, 0, 0, 3]


@pytest.mark.parametrize("query", [{"since": "אתמול"}, {"court": "99"}, {"q": "\0"}, {"q": "א" * 301}])
def test_a_filter_that_cannot_be_read_is_named_and_lists_nothing(desk, halacha, query):
    page = desk.get(QUEUE, query)
    assert 'role="alert"' in page.text
    assert page.context["halachot"] == []


def test_an_unknown_tab_order_or_page_gives_the_usual_list(desk, halacha):
    assert listed(desk, tab="x", o="reasons", p="-3") == [halacha]
    assert desk.get(f"{QUEUE}{halacha.pk}/next/", {"at": 10**30}).status_code == 302


@pytest.mark.parametrize("address", [f"{QUEUE}?tab=all", "/admin/halachot/alert/", "/admin/halachot/link/"])
def test_the_queries_of_a_list_do_not_grow_with_its_rows(desk, address):
    counts = []
    for number in range(3):
        case = f'בר"ם 700{number}/14'
        add_precedent(case)
        add_halacha(case=case, status="approved")
        add_ruling(f'עמ"נ 8000{number}-01-19', distinguishes(cite=case))
        rebuild()
        counts.append(queries(desk, address))
    assert counts[1] == counts[2]  # from the second on they are a family, which is read too
