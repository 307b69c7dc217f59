"""A much cited halacha: its card hides no negative, and its events lose no source."""

from django.urls import reverse

from halachot.admin.card import evidence
from halachot.services.audit import events
from tests import library as lib


def test_every_overruling_is_shown_and_every_other_negative_is_named_and_a_page_away(browse, monkeypatch):
    monkeypatch.setattr(evidence, "GRAVEST_SHOWN", 1)
    monkeypatch.setattr(evidence, "PER_PAGE", 2)
    lib.add_precedent()
    halacha = lib.add_halacha()
    overruling = [lib.add_ruling(f'בר"ם 900{number}/20', lib.overrules()) for number in range(2)]
    lesser = [lib.add_ruling(f'עמ"נ 600{number}-01-20', lib.distinguishes()) for number in range(3)]
    lib.rebuild()
    card = reverse("admin:halachot_halacha_change", args=[halacha.pk])
    first, second = (browse.get(card, {"p": number}) for number in (1, 2))
    assert [one.ruling for one in first.context["evidence"].citing()] == overruling + lesser[:2]
    assert [one.ruling for one in second.context["evidence"].citing()] == overruling + lesser[2:]
    assert "3 more passages" in first.text
    assert '<a href="?p=2">עמ&quot;נ 6002-01-20</a>' in first.text


def test_sources_that_an_event_keeps_as_rows_read_back_whole(chair, monkeypatch):
    lib.add_precedent()
    halacha = lib.add_halacha()
    lib.add_sources(3)
    lib.rebuild()
    spelled_out = lib.decide(halacha, "approve", chair).snapshot
    monkeypatch.setattr(events, "SOURCES_SPELLED_OUT", 1)
    in_rows = lib.decide(halacha, "publish", chair).snapshot
    assert (len(in_rows["links"]), len(in_rows["further_sources"])) == (1, 2)
    assert events.links_of(in_rows) == spelled_out["links"]
