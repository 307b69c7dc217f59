"""Two chairs at their own browsers. On PostgreSQL their requests really run side by side."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.test import Client

from halachot.models import Halacha, ReviewEvent
from halachot.services.audit.replay import verify
from tests.conftest import user_in
from tests.halachot.workbench.pages import QUEUE, card, field, press, text
from tests.library import OBJECTOR, ROOF, add_halacha, decide, fresh, rebuild

AS_SHOWN = {"rule": ROOF, "quote": ROOF, "role": "", "tags": ""}


@pytest.fixture
def second_desk(db):
    client = Client()
    client.force_login(user_in("chair", "second"))
    client.cookies["django_language"] = "en"
    return client


def save_again(desk, refusal):
    form = refusal.context["wording"]
    return press(desk, refusal, "edit", **{name: form[name].value() for name in form.fields})


def together(*actions):
    start = threading.Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


@pytest.mark.parametrize("first_try", ["נוסח חדש", " "])
def test_saving_again_after_a_refusal_keeps_the_other_chairs_fields(desk, second_desk, halacha, first_try):
    hers = desk.get(card(halacha))
    press(second_desk, second_desk.get(card(halacha)), "edit", rule=ROOF, quote=OBJECTOR, role="obiter", tags="גג")
    refusal = press(desk, hers, "edit", **AS_SHOWN | {"rule": first_try})
    assert "Changed meanwhile: quote, role, tags." in text(refusal)
    form = refusal.context["wording"]
    press(desk, refusal, "edit", **{name: form[name].value() for name in form.fields} | {"rule": "נוסח חדש"})
    saved = fresh(halacha)
    assert (saved.rule_statement, saved.supporting_quote, saved.role, saved.tags) == (
        "נוסח חדש",
        OBJECTOR,
        "obiter",
        ["גג"],
    )


def test_a_field_that_both_edited_shows_what_saving_again_would_replace(desk, second_desk, halacha):
    hers = desk.get(card(halacha))
    press(second_desk, second_desk.get(card(halacha)), "edit", **AS_SHOWN | {"rule": "נוסח של חברתה"})
    refusal = press(desk, hers, "edit", **AS_SHOWN | {"rule": "נוסח שלה"})
    assert "Saving again replaces what it now says: נוסח של חברתה" in text(refusal)
    save_again(desk, refusal)
    assert fresh(halacha).rule_statement == "נוסח שלה"


@pytest.mark.django_db(transaction=True)
def test_of_two_edits_at_once_one_is_refused_and_both_stand_in_the_end(desk, second_desk, halacha):
    pages = desk.get(card(halacha)), second_desk.get(card(halacha))
    answers = together(
        lambda: press(desk, pages[0], "edit", **AS_SHOWN | {"rule": "נוסח חדש"}),
        lambda: press(second_desk, pages[1], "edit", **AS_SHOWN | {"tags": "גג"}),
    )
    [(client, refusal)] = [one for one in zip((desk, second_desk), answers, strict=True) if "meanwhile" in one[1].text]
    form = {"rule": "נוסח חדש", "tags": "גג"}
    assert all(typed in refusal.text.partition('class="drawer"')[2] for typed in form.values())
    press(client, refusal, "edit", **AS_SHOWN | form)
    assert (fresh(halacha).rule_statement, fresh(halacha).tags) == ("נוסח חדש", ["גג"])


@pytest.mark.django_db(transaction=True)
def test_two_bulk_decisions_at_once_decide_each_halacha_once(desk, second_desk, halacha):
    for number in range(7):
        add_halacha(f"כלל מספר {number} בדבר ריבית", "")
    rebuild()
    versions = field(desk.post(f"{QUEUE}bulk/", {"action": "approve", "whole_list": "on"}), "versions")
    together(
        lambda: desk.post(f"{QUEUE}bulk/", {"action": "approve", "versions": versions}),
        lambda: second_desk.post(f"{QUEUE}bulk/", {"action": "reject", "versions": versions, "reason": "שגויות"}),
    )
    decided = ReviewEvent.objects.filter(action__in=["approve", "reject"]).values_list("halacha", flat=True)
    assert sorted(decided) == sorted(Halacha.objects.values_list("pk", flat=True))
    assert not any(faults for _, faults in verify())


@pytest.mark.django_db(transaction=True)
def test_an_undo_and_the_other_chairs_publication_cannot_both_happen(desk, second_desk, halacha, chair):
    approval = decide(halacha, "approve", chair)
    page = second_desk.get(card(halacha))
    together(lambda: desk.post(f"{QUEUE}undo/{approval.pk}/"), lambda: press(second_desk, page, "publish"))
    assert halacha.events.filter(action__in=["undo", "publish"]).count() == 1
    assert not any(faults for _, faults in verify())
