from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from halachot.services.backlog import Period, backlog
from halachot.services.card.undo import undo
from legalreview.chart import BOTTOM, TOP, Chart
from tests import library as lib
from tests.clock import at


@pytest.fixture
def home(client, chair):
    client.force_login(chair)
    client.cookies["django_language"] = "en"
    return lambda page="": client.get(f"/admin/{page}")


def test_an_empty_library_says_where_to_begin(home):
    assert "Begin by uploading rulings." in home().text


def test_it_shows_what_waits_the_alerts_and_the_last_rebuild(home):
    lib.add_precedent()
    lib.add_halacha()
    waiting = lib.add_halacha(lib.OBJECTOR)
    lib.add_sources(2)
    lib.rebuild()
    lib.add_ruling('עמ"נ 80009-01-19', lib.distinguishes())
    assert "wait for the next rebuild" in home().text
    lib.rebuild()
    page = home()
    assert (page.context["counts"]["pending"], [halacha for _, halacha in page.context["cards"]]) == (1, [waiting])
    assert home("overview/").context["states"] == [("unsupported", 1)]
    assert "A new negative treatment" in page.text
    for figures in ("<dt>New alerts</dt><dd>1</dd>", "The backlog over time", "/admin/halachot/link/"):
        assert (figures in page.text, figures in home("overview/").text) == (False, True)
    assert "wait for the next rebuild" not in page.text


@pytest.mark.parametrize(("switch", "said"), [(True, "Switched on"), (False, "Switched off")])
def test_it_says_whether_the_switch_is_on(home, settings, switch, said):
    settings.HALACHA_CORROBORATION_AUTO_APPROVE = switch
    assert said in home("overview/").text
    assert (said in home().text) is not switch


def test_a_user_with_no_role_is_told_so_and_sees_nothing_of_the_library(home, client):
    client.force_login(User.objects.create_user("guest", is_staff=True))
    page = home()
    assert "no role yet" in page.text
    assert "counts" not in page.context


def test_the_backlog_follows_the_events_and_leaves_out_an_undone_decision(chair):
    now = timezone.now()
    with at(now - timedelta(30)):
        lib.add_precedent()
        _, second, third = (lib.add_halacha(rule) for rule in (lib.ROOF, lib.OBJECTOR, "כלל שלישי"))
    with at(now - timedelta(15)):
        lib.add_sources(2)
        lib.rebuild()
    lib.decide(second, "approve", chair)
    undo(lib.decide(third, "reject", chair).pk, chair)
    periods = backlog()
    assert [period.waiting for period in periods] == [0, 3, 3, 3, 3, 3, 2, 2, 2, 2, 2, 1]
    assert [(i, p.automatic, p.manual) for i, p in enumerate(periods) if p.automatic or p.manual] == [
        (6, 1, 0),
        (11, 0, 1),
    ]


@pytest.mark.parametrize("waiting", [0, 1, 7, 399, 401, 100_000])
def test_the_chart_holds_any_backlog_and_shows_a_single_decision(waiting):
    today = timezone.localdate()
    [column] = Chart([Period(today, today, waiting, automatic=0, manual=1)]).columns
    assert TOP <= column.waiting_y <= BOTTOM
    assert (column.automatic.height, column.manual.height > 0) == (0, True)
