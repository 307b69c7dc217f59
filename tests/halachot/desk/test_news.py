from datetime import timedelta

from django.utils import timezone

from halachot.models import Visit
from tests import library as lib

UNSTORED = 'ע"א 7900/10'


def news(desk):
    items = desk.get("/admin/").context["news"].items
    return [(item.is_grave, halacha or item.citation.base_key) for item, halacha in items]


def test_a_followed_rule_has_news_negatives_first_and_another_has_none(desk, halacha):
    lib.add_halacha(lib.OBJECTOR)
    desk.post("/admin/desk/follow/", {"halacha": halacha.pk})
    assert news(desk) == []
    lib.add_ruling('עמ"נ 80008-01-19', lib.distinguishes())
    lib.add_ruling('עמ"נ 80009-01-19', lib.follows(), lib.follows(lib.OBJECTOR))
    lib.rebuild()
    assert news(desk) == [(True, halacha), (False, halacha)]
    desk.post("/admin/desk/follow/", {"halacha": halacha.pk, "stop": ""})
    assert news(desk) == []


def test_a_case_that_the_committee_cited_needs_no_following(desk):
    lib.add_ruling("ערר 9001/20", lib.follows(cite=UNSTORED), own=True, court=lib.COMMITTEE)
    assert news(desk) == []
    lib.add_ruling('בר"ם 7500/21', lib.overrules(cite=UNSTORED))
    assert news(desk) == [(True, "עא|7900-10")]


def test_news_lasts_for_a_visit_or_until_it_is_marked_as_read(desk):
    desk.post("/admin/desk/follow/", {"key": UNSTORED})
    assert "7900/10" in desk.get("/admin/desk/following/").text
    news(desk)
    lib.add_ruling('עמ"נ 80008-01-19', lib.follows(cite=UNSTORED))
    assert len(news(desk)) == len(news(desk)) == 1
    Visit.objects.update(seen_at=timezone.now() - timedelta(days=1))
    assert news(desk) == []
    lib.add_ruling('עמ"נ 80009-01-19', lib.follows(cite=UNSTORED))
    news(desk)
    lib.add_ruling('בר"ם 7500/21', lib.overrules(cite=UNSTORED))
    desk.post("/admin/desk/read/")
    assert news(desk) == [(True, "עא|7900-10")]
