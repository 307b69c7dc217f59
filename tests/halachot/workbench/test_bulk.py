import pytest

from halachot.admin.queue import bulk
from halachot.models import ReviewEvent
from tests.halachot.workbench.pages import QUEUE, field, text
from tests.library import OBJECTOR, add_halacha, add_ruling, decide, distinguishes, fresh, rebuild

BULK = f"{QUEUE}bulk/"


def confirm(desk, page, **typed):
    values = {name: field(page, name) for name in ("action", "versions")}
    return desk.post(BULK, values | typed, follow=True)


@pytest.mark.parametrize(("action", "status"), [("approve", ""), ("reject", ""), ("publish", "approved")])
def test_the_count_comes_first_and_a_halacha_with_a_negative_is_left_out(desk, halacha, action, status):
    clean, blocked = add_halacha("הלכה נקייה", "", status=status), add_halacha(OBJECTOR, status=status)
    add_ruling('עמ"נ 80009-01-19', distinguishes(OBJECTOR))
    rebuild()
    page = desk.post(BULK, {"action": action, "selected": [clean.pk, blocked.pk]})
    assert "will apply to 1 halacha. 1 halacha is left out: it has an unreviewed negative" in text(page)
    assert not ReviewEvent.objects.filter(action=action).exists()
    assert "1 halacha was decided." in text(confirm(desk, page, reason="ישיבת הוועדה"))
    event = ReviewEvent.objects.get(action=action)
    assert (event.halacha, event.actor_name, event.reason) == (clean, "chair", "ישיבת הוועדה")


def test_a_negative_that_arrives_after_the_count_leaves_its_halacha_out(desk, halacha):
    rebuild()
    page = desk.post(BULK, {"action": "approve", "whole_list": "on"})
    add_ruling('עמ"נ 80009-01-19', distinguishes())
    assert "1 halacha was left out" in text(confirm(desk, page))
    assert fresh(halacha).review_status == "pending_review"


def test_the_count_warns_of_wordings_that_are_not_the_rulings_own(desk, halacha):
    add_halacha("הלכה ללא ציטוט", "")
    add_halacha("הלכה שאין לה דבר עם הציטוט שלה", OBJECTOR)
    page = desk.post(BULK, {"action": "approve", "whole_list": "on"})
    assert "will apply to 3 halachot. It includes 2 halachot whose quotes" in text(page)


def test_the_whole_list_is_the_filtered_tab(desk, halacha, chair):
    add_halacha(case='בר"ם 7999/14')
    decide(add_halacha(OBJECTOR), "defer", chair)
    confirm(desk, desk.post(f"{BULK}?q=7001/14", {"action": "approve", "whole_list": "on"}))
    assert ReviewEvent.objects.get(action="approve").halacha == halacha


def test_a_filter_that_cannot_be_read_selects_nothing(desk, halacha):
    page = desk.post(f"{BULK}?since=x", {"action": "approve", "whole_list": "on"}, follow=True)
    assert "Select at least one halacha." in text(page)


def test_a_bulk_rejection_needs_a_reason(desk, halacha):
    page = confirm(desk, desk.post(BULK, {"action": "reject", "selected": halacha.pk}))
    assert "A rejection needs a reason." in text(page)
    confirm(desk, page, rejection="irrelevant")
    assert halacha.events.get(action="reject").rejection == "irrelevant"


def test_too_many_halachot_are_refused(desk, halacha, monkeypatch):
    add_halacha(OBJECTOR)
    monkeypatch.setattr(bulk, "MOST", 1)
    assert "takes up to 1 halachot" in text(desk.post(BULK, {"action": "approve", "whole_list": "on"}, follow=True))


def test_the_selected_halachot_are_handed_to_the_drafting_page(desk, halacha, chair):
    decide(halacha, "approve", chair)
    page = desk.post(f"{QUEUE}draft/?tab=approved", {"whole_list": "on"}, follow=True)
    assert page.context["desk"].ids == [halacha.pk]
