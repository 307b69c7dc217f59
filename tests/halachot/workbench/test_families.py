"""A family in the queue and on its card."""

from django.urls import reverse

from halachot.models import Halacha, ReviewEvent
from halachot.services.card.undo import last_action, undo
from halachot.services.families import kin
from tests.halachot.families.restating import add_restatement, sizes
from tests.halachot.workbench.pages import HOSTILE, QUEUE, card, field, press, queries, text
from tests.library import OBJECTOR, ROOF, add_halacha, add_ruling, decide, distinguishes, follows, fresh, rebuild


def listed(desk, query=""):
    return desk.get(QUEUE + query).context["halachot"]


def statuses():
    return list(Halacha.objects.order_by("pk").values_list("review_status", flat=True))


def test_the_queue_lists_a_family_once_and_a_filter_finds_any_member(desk):
    members = [add_restatement(number) for number in range(3)]
    rebuild()
    assert listed(desk) == [members[0]]
    assert "One rule in 3 halachot" in text(desk.get(QUEUE))
    assert listed(desk, "?since=2018-01-01") == [members[1]]
    assert listed(desk, "?q=הגג") == [members[0]]
    exported = desk.get(reverse("admin:export_halachot") + "?tab=pending&format=jsonl")
    assert b"".join(exported.streaming_content).count(b"\n") == 3


def test_one_decision_covers_those_shown_and_one_undo_takes_it_back(desk, chair, monkeypatch):
    monkeypatch.setattr(kin, "SHOWN", 2)
    members = [add_restatement(number) for number in range(5)]
    rebuild()
    page = desk.get(card(members[0], "?tab=pending"))
    assert "with 2 more of its family" in text(press(desk, page, "approve", members=field(page, "members")))
    assert sorted(statuses()) == ["approved"] * 3 + ["pending_review"] * 2
    assert ReviewEvent.objects.filter(action="approve").count() == 3
    assert [len(listed(desk, f"?tab={tab}")) for tab in ("pending", "restated", "approved")] == [0, 2, 1]
    undo(last_action(chair).event.pk, chair)
    assert statuses() == ["pending_review"] * 5
    assert [len(listed(desk, f"?tab={tab}")) for tab in ("pending", "restated")] == [1, 0]


def test_it_covers_no_member_that_has_a_negative_or_a_fault_or_has_changed(desk, chair):
    first, doubted, changed, late = (add_restatement(number) for number in range(4))
    add_ruling('עמ"נ 81009-01-17', follows(ROOF.replace("ישולם רק", "לא ישולם")))
    faulty = add_halacha(ROOF, ROOF.replace("ישולם רק", "לא ישולם"), case='עמ"נ 81009-01-17')
    add_ruling('עע"ם 7100/22', distinguishes(cite='עמ"נ 81001-01-17'), date="1.6.2022")
    rebuild()
    assert listed(desk) == [doubted]
    page = desk.get(card(first))
    assert "A negative on another statement" in text(page) and "Not covered: its wording" in text(page)
    decide(changed, "defer", chair)
    add_ruling('עע"ם 7101/22', distinguishes(cite='עמ"נ 81003-01-17'), date="1.6.2022")
    told = text(press(desk, page, "approve", members=field(page, "members")))
    assert statuses() == ["approved", *["pending_review"] * 4]
    assert "Left as they are" in told
    assert sorted(fresh(one).assessment.fold for one in (doubted, late, faulty)) == ["", "behind", "behind"]


def test_a_member_of_another_family_is_not_decided_whatever_the_form_says(desk):
    first, _, other = add_restatement(0), add_restatement(1), add_restatement(2, OBJECTOR)
    rebuild()
    press(desk, desk.get(card(first)), "approve", members=f"{other.pk}:{field(desk.get(card(other)), 'version')}")
    assert fresh(other).review_status == "pending_review"


def test_a_duplicate_is_joined_and_an_old_form_still_rejects(desk):
    first, near = add_restatement(0), add_restatement(1, f"{ROOF} {HOSTILE}")
    rebuild()
    page = desk.get(f"{QUEUE}{first.pk}/family/")
    assert "<script>alert" not in page.text
    assert 'value="duplicate"' not in desk.get(card(first)).text
    assert "no such halacha" in text(desk.post(f"{QUEUE}{first.pk}/join/", {"other": "x"}, follow=True))
    desk.post(f"{QUEUE}{first.pk}/join/", {"other": near.pk})
    assert sizes() == [2] and "<ins>" in desk.get(card(first)).text
    page = desk.get(card(first))
    press(desk, page, "reject", rejection="duplicate", members=field(page, "members"))
    assert statuses() == ["rejected", "pending_review"]
    desk.post(f"{QUEUE}{near.pk}/part/")
    assert sizes() == [1, 1]


def test_a_card_asks_no_more_of_a_larger_family(desk, monkeypatch):
    monkeypatch.setattr(kin, "SHOWN", 2)
    first, *_ = [add_restatement(number) for number in range(3)]
    rebuild()
    few = queries(desk, card(first))
    for number in range(3, 7):
        add_restatement(number)
    rebuild()
    assert queries(desk, card(first)) == few
