import html
import re

import pytest
from django.urls import reverse

from citations.readers import read_bytes
from halachot.models import Halacha
from halachot.services.drafts import basket
from halachot.templatetags.search import quotation
from tests.halachot.drafts.test_check import codes
from tests.library import OBJECTOR, ROOF, add_halacha, add_precedent, add_ruling, overrules, rebuild

BASKET, CHANGE, DRAFTING = (reverse(f"admin:{name}") for name in ("basket", "change_basket", "drafting"))


def log_in(client, user, settings):
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"


@pytest.fixture
def client(auditor, client, settings):
    log_in(client, auditor, settings)
    return client


@pytest.fixture
def ids(db):
    add_precedent()
    return [add_halacha(rule, status="approved").pk for rule in (ROOF, OBJECTOR)]


def held(client):
    return [halacha.pk for halacha in client.get(BASKET).context["halachot"]]


def copy_of(pk):
    return html.unescape(
        re.sub("<[^>]*>", "", quotation(Halacha.objects.with_marks().get(pk=pk)).replace("<br>", "\n"))
    )


def test_the_basket_is_hers_alone_and_outlives_her_log_in(client, ids, auditor, chair, settings):
    client.post(CHANGE, {"add": [ids[1], ids[0], ids[1], 999, "x"]})
    client.logout()
    log_in(client, chair, settings)
    assert held(client) == []
    log_in(client, auditor, settings)
    assert held(client) == ids[::-1]
    client.post(CHANGE, {"remove": ids[1]})
    assert held(client) == ids[:1]
    client.post(CHANGE, {"empty": ""})
    assert held(client) == []


def test_the_queue_adds_a_selection_or_says_that_it_does_not_fit(client, ids, monkeypatch):
    address, selection = reverse("admin:halachot_halacha_draft"), {"selected": ids, "basket": ""}
    monkeypatch.setattr(basket, "MOST_HALACHOT", 1)
    assert "nothing was added" in client.post(address, selection, follow=True).text
    monkeypatch.undo()
    client.post(address, selection)
    assert held(client) == ids


def test_drafting_starts_from_the_basket_and_names_what_it_cannot_take(client, ids):
    pending = add_halacha("גדר חיה גבוהה דינה כקיר").pk
    for pk in (ids[0], pending, ids[1]):
        desk = client.post(CHANGE, {"add": pk, "draft": ""}, follow=True).context["desk"]
    assert desk.ids == ids
    assert str(pending) in desk.problems[0]


def test_a_link_shapes_the_pack_and_leaves_the_basket_alone(client, ids):
    client.post(CHANGE, {"add": ids[0]})
    assert client.get(DRAFTING, {"add": ids[1], "remove": ids[0]}).context["desk"].ids == [ids[1]]
    assert held(client) == [ids[0]]


def test_a_warning_travels_with_copied_text_and_into_the_file(client, ids):
    unfound = add_halacha("גדר חיה גבוהה דינה כקיר").pk
    add_ruling('בר"ם 7900/21', overrules())
    rebuild()
    client.post(CHANGE, {"add": [*ids, unfound]})
    response = client.get(reverse("admin:download_basket"))
    roof, fell, objector, _fence, lacks = read_bytes("basket.docx", b"".join(response)).splitlines()
    assert (ROOF in roof, OBJECTOR in objector, "7001/14" in objector) == (True, True, True)
    assert (fell.startswith("[Caution: Overruled"), "Quote not found" in lacks) == (True, True)
    assert ["[" in copy_of(pk) for pk in (*ids, unfound)] == [True, False, True]
    assert codes(copy_of(ids[0]))[0] == "overruled"


@pytest.mark.parametrize(
    "quote",
    [
        ROOF.replace("רק", "רק (ההדגשה הוספה)"),
        f"{ROOF} (ראו: ע\"א 7002/10 זמורה נ' חלמיש (1.2.2012)), ולא קודם לכן",
        f"כפי שנקבע בע\"א 7002/10 זמורה נ' חלמיש, {ROOF}. לפיכך היטל ההשבחה על זכויות הבנייה ייגבה עם הוצאת ההיתר.",
        ROOF.replace("הגג", '"גג משותף"'),
    ],
    ids=["a remark", "a citation", "two sentences", "inner marks"],
)
def test_a_quote_copied_from_the_product_checks_ok(db, quote):
    add_ruling('בר"ם 7001/14', f"{quote.rstrip('.')}.", date="3.3.2015")
    assert codes(copy_of(add_halacha(ROOF, quote, status="approved").pk)) == ["ok"]
