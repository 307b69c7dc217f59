import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.messages import get_messages
from django.db import connections
from django.test import Client
from django.urls import reverse

from citations.admin import sent_twice
from citations.models import CaseHistory, MissingRuling
from halachot.models import Halacha
from tests import library as lib

ONCE = "The form was sent twice, and was carried out once."


def logged_in(user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    client.cookies["django_language"] = "en"
    return client


def token(client):
    return {
        "csrfmiddlewaretoken": re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/admin/").text)[1]
    }


def told(response):
    return [str(message) for message in get_messages(response.wsgi_request)]


def test_a_halacha_that_is_added_twice_is_added_once_and_she_is_told_so(chair):
    address, client = reverse("admin:citations_caselaw_add_halacha", args=[lib.add_precedent().pk]), logged_in(chair)
    form = token(client) | {"rule": lib.ROOF, "quote": lib.ROOF}
    first, second = client.post(address, form), client.post(address, form)
    assert (second.status_code, second.url) == (302, first.url)
    assert told(second) == ["The halacha was added, and waits for a decision.", ONCE]
    assert Halacha.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_the_second_click_waits_for_the_first_and_gets_its_answer(chair):
    address, client = reverse("admin:citations_caselaw_new_stage", args=[lib.add_precedent().pk]), logged_in(chair)
    form = token(client) | {"direction": "later", "case": 'דנ"מ 7700/16', "outcome": "affirmed"}

    def click(_):
        twin = Client(enforce_csrf_checks=True)
        twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
        try:
            return told(twin.post(address, form))
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        first, second = sorted(pool.map(click, range(2)), key=len)
    assert second == [*first, ONCE]
    assert CaseHistory.objects.count() == 1


def test_a_late_repeat_does_not_claim_what_may_since_have_changed(chair, monkeypatch):
    monkeypatch.setattr(sent_twice, "DOUBLE_CLICK_SECONDS", 0)
    client, address = logged_in(chair), reverse("admin:add_missing_ruling")
    form = token(client) | {"citation": 'ע"א 7002/10'}
    client.post(address, form, follow=True)
    assert told(client.post(address, form)) == [ONCE]


def test_other_values_a_fresh_page_and_a_refused_form_are_not_repeats(chair):
    client, address = logged_in(chair), reverse("admin:add_missing_ruling")
    old = token(client)
    for form in [
        old | {"citation": 'ע"א 7002/10'},
        old | {"citation": 'ע"א 7003/10'},
        token(client) | {"citation": 'ע"א 7003/10'},
        old | {"citation": "no docket"},
        old | {"citation": "no docket"},
    ]:
        assert ONCE not in client.post(address, form, follow=True).text
    assert MissingRuling.objects.count() == 2


def test_an_address_that_only_receives_a_form_leads_to_a_page(chair):
    response = logged_in(chair).get(reverse("admin:add_missing_ruling"), follow=True)
    assert (response.status_code, "Nothing was done" in response.text) == (200, True)
