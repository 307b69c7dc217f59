"""Questions as a lawyer types them, over fictional rules."""

import json

import pytest
from django.core.management import call_command
from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from citations.services.search import loose_matches
from halachot.admin.queue.filters import Queue
from halachot.services.search.results import Search
from tests.library import add_halacha, add_ruling

pytestmark = pytest.mark.django_db

RULES = {
    "stay": "עיכוב ביצועו של צו הריסה יינתן רק כשההיתר נמצא בהישג יד",
    "signing": "צו הריסה מינהלי ייחתם לאחר היוועצות ביועץ המשפטי",
    "selective": "הטוען לאכיפה בררנית נושא בנטל להראות מקרים דומים",
    "exhaustion": "עתירה שהוגשה בלא מיצוי הליכים תידחה על הסף",
    "unrelated": "מיצוי זכויות הבנייה במגרש אינו עוצר את הליכי ההפקעה",
    "shelter": "שטחו של מרחב מוגן פטור מהיטל השבחה",
    "deduction": "ניכוי דמי היוון ייעשה לפי שווים ביום אישור התכנית",
    "reliance": "הסתמכות על דף מידע שגוי אינה מקנה זכויות",
}


@pytest.fixture
def ids():
    return {
        name: add_halacha(rule, "", status="approved" if name == "unrelated" else "").pk for name, rule in RULES.items()
    }


def found(text):
    return Search(text, ()).halachot(slice(0, 20)).ids


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("מתי מעכבים צו הריסה?", "stay"),
        ("אכיפה סלקטיבית", "selective"),
        ("מיצוי הליכים", "exhaustion"),
        ('האם משלמים היטל על ממ"ד', "shelter"),
        ("איך מנכים את דמי החכירה", "deduction"),
        ("הלקוח הסתמך על מידע מהוועדה", "reliance"),
    ],
)
def test_the_rule_that_answers_a_question_comes_first(ids, question, name, capsys):
    assert found(question)[0] == ids[name]
    call_command("export_halachot", "--search", question)
    assert [json.loads(line)["id"] for line in capsys.readouterr().out.splitlines()] == found(question)


def test_one_word_of_many_is_no_match(ids):
    assert found("צו ירושה לחייל בודד שנפטר") == []


def test_a_quoted_phrase_stays_exact_in_a_loose_match(ids):
    assert found('"צו הריסה" מינהלי בשבת') == [ids["signing"]]
    assert found('"אכיפה סלקטיבית"') == []


def test_a_question_finds_a_ruling_too():
    ruling = add_ruling('בר"ם 7003/16', RULES["stay"])
    add_ruling('בר"ם 7004/16', RULES["shelter"])
    assert Search("מתי מעכבים הריסה של מחסן").rulings(slice(0, 20)).ids == [ruling.pk]


def test_words_that_much_of_the_library_holds_still_find_a_loose_match(ids, monkeypatch):
    monkeypatch.setattr(loose_matches, "COMMON", 2)
    assert set(found("צו הריסה בשבת")) == {ids["stay"], ids["signing"]}


def test_a_word_that_is_common_only_in_other_forms_is_sought_in_them(ids, monkeypatch):
    monkeypatch.setattr(loose_matches, "COMMON", 2)
    another = add_halacha("עיכוב הליכים הוא חריג", "")
    assert set(found("מעכבים")) == {ids["stay"], another.pk}


def test_no_loose_match_is_offered_beside_enough_complete_ones(ids, monkeypatch):
    assert ids["stay"] in found("צו הריסה מינהלי")
    monkeypatch.setattr(loose_matches, "ENOUGH", 1)
    assert found("צו הריסה מינהלי") == [ids["signing"]]


@pytest.mark.parametrize("text", ["מתי מעכבים צו הריסה", '"מיצוי הליכים"', "אכיפה סלקטיבית", '"צו הריסה" מינהלי בשבת'])
def test_the_queue_lists_what_search_finds(ids, text):
    assert set(Queue(QueryDict(urlencode({"q": text, "tab": "all"}))).ids()) == set(found(text)) != set()


def test_a_bulk_decision_takes_a_loose_match_only_when_it_is_ticked(ids, client, chair, settings):
    settings.LANGUAGE_CODE = "en"
    client.force_login(chair)
    query = {"q": "צו הריסה מינהלי"}
    assert client.get(reverse("admin:halachot_halacha_changelist"), query).text.count("Loose match") == 1
    address, whole = reverse("admin:halachot_halacha_bulk", query=query), {"action": "approve", "whole_list": "on"}
    asked = client.post(address, whole)
    assert [halacha.pk for halacha in asked.context["included"]] == [ids["signing"]]
    assert "only a loose match" in asked.text
    assert client.post(address, whole | {"selected": ids["stay"]}).context["count"] == 2
