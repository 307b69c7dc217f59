import re

import pytest

from citations.models import Citation
from halachot.admin.card.evidence import PER_PAGE, Year
from halachot.models import Halacha
from tests.halachot.workbench.pages import HOSTILE, QUEUE, card, press, queries, text
from tests.library import (
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    add_sources,
    argued,
    decide,
    distinguishes,
    follows,
    overrules,
    rebuild,
)


def test_a_card_shows_the_quote_in_its_paragraph_the_forum_and_why_it_waits(desk, halacha):
    add_sources(1)
    page = desk.get(card(halacha))
    assert f"2. הכלל הוא כי <mark>{ROOF}</mark>.</span>" in page.text
    for words in ("Sources: 1 of the 2 needed.", "7001/14", "Adopts the rule in its own voice.", "Imported"):
        assert words in text(page)


def test_a_paragraph_is_found_by_its_number_in_a_text_without_line_breaks(desk, db):
    add_ruling('בר"ם 7002/14', f"הכלל הוא כי {ROOF}. 3. {OBJECTOR}.")
    halacha = add_halacha(case='בר"ם 7002/14')
    body = halacha.ruling.body
    body.text = body.text.replace("\n", " ")
    body.save()
    assert desk.get(card(halacha)).context["paragraph"].html == f"2. הכלל הוא כי <mark>{ROOF}</mark>."


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ({"quote": "מילים שלא נכתבו מעולם בפסק הדין הזה"}, "This quote was not found in the ruling's text."),
        ({"quote": ""}, "This halacha has no quote."),
        ({"case": 'בר"ם 7999/14'}, "so this quote could not be checked."),
    ],
)
def test_a_quote_that_cannot_be_shown_in_its_ruling_gets_a_warning(desk, row, warning):
    add_precedent()
    assert warning in text(desk.get(card(add_halacha(**row))))


def test_negatives_come_first_and_a_link_that_does_not_count_says_why(desk, halacha):
    party = add_ruling('עמ"נ 80007-01-19', argued(), date="1.1.2022")
    [source] = add_sources(1)
    negative = add_ruling('עמ"נ 80009-01-19', distinguishes(), date="1.1.2020")
    page = desk.get(card(halacha))
    evidence = page.context["evidence"]
    assert [citing.ruling for citing in evidence.citing()] == [negative, party, source]
    assert evidence.years() == [Year(2020, 1, 1, 0), Year(2022, 0, 0, 1)]
    assert evidence.first_unread.explanation in text(page)  # nobody answered the party
    assert '<mark class="cue">' in page.text


def test_a_long_passage_is_folded_around_what_it_is_cited_for_unless_it_is_negative(desk, halacha):
    aside = "הצדדים הגישו " + "סיכומים ותשובות לסיכומים וכן " * 5 + "חוות דעת."
    add_ruling('עמ"נ 80001-01-19', f"{aside} {follows()} {aside}")
    add_ruling('עמ"נ 80009-01-19', f"{aside} {distinguishes()} {aside}")
    negative, source = (citing.passages[0].excerpt for citing in desk.get(card(halacha)).context["evidence"].citing())
    assert (negative.folded, source.folded) == (False, True)
    in_view = re.sub('<span class="folded">.*?</span></span>', "", source.html)
    assert ROOF in in_view
    assert "סיכומים" not in in_view


def test_sources_are_paged_at_no_more_queries_and_every_page_has_the_negatives(desk, halacha):
    add_sources(1)
    negative = add_ruling('עמ"נ 80099-01-19', distinguishes())
    rebuild()
    few = queries(desk, card(halacha))
    add_sources(PER_PAGE, first=2)
    rebuild()
    assert queries(desk, card(halacha)) == few
    [first, _] = desk.get(card(halacha, "?p=2")).context["evidence"].citing()
    assert first.ruling == negative


def test_a_near_duplicate_in_another_ruling_shows_what_she_decided(desk, halacha, chair):
    add_halacha(OBJECTOR)
    add_precedent('בר"ם 7002/14')
    twin = add_halacha(f"{ROOF} בפועל", ROOF, case='בר"ם 7002/14')
    decide(twin, "reject", chair, rejection="duplicate")
    [near] = desk.get(card(halacha)).context["lookalikes"]
    assert (near.halacha, near.rejection) == (twin, "Duplicates another halacha")


def test_a_repeated_halacha_points_to_its_origin(desk, halacha):
    add_sources(1)
    later = add_halacha(case='עמ"נ 80001-01-19')
    Halacha.objects.filter(pk=later.pk).update(repeats_key=halacha.ruling.key)
    assert f"repeats a halacha of an earlier ruling: {halacha.ruling.docket}" in text(desk.get(card(later)))
    Halacha.objects.filter(pk=later.pk).update(repeats=halacha, repeats_key="")
    page = desk.get(card(later))
    assert f"repeats a halacha of an earlier ruling: {ROOF}" in text(page)
    assert [near.halacha for near in page.context["lookalikes"]] == [halacha]  # so that she can join it


def test_a_demoted_halacha_and_its_alert_list_the_decisions_that_relied_on_it(desk, halacha):
    own = add_ruling("ערר 8001/19", follows(), own=True)
    unanswered = add_ruling("ערר 8002/19", argued(), own=True)
    loose = add_ruling("ערר 8003/19", f"בהתאם להלכה שנקבעה ב{CITE}, הערר מתקבל.", own=True)
    add_halacha(OBJECTOR)
    add_ruling("ערר 8004/19", follows(OBJECTOR), own=True)
    add_sources(1)
    rebuild()
    assert desk.get(card(halacha)).context["reliance"] == ([], [])
    add_ruling('בר"ם 7500/21', overrules(), date="1.1.2022")
    rebuild()
    for address in (card(halacha), f"/admin/halachot/alert/{halacha.alerts.get(kind='reliance').pk}/change/"):
        page = desk.get(address)
        assert page.context["reliance"] == ([own], [unanswered, loose])
        assert page.context["reliance"].relied[0].alert_id == halacha.alerts.get(kind="reliance").pk
        assert f"may have relied on it: {unanswered.full_citation} {loose.full_citation}" in text(page)
        assert f"relied on it: {own.full_citation}" in text(page)


def test_html_in_a_ruling_a_rule_or_a_reason_stays_text(desk, chair):
    rule = f"{ROOF} {HOSTILE}"
    add_ruling('בר"ם 7001/14', f"{HOSTILE} {rule}.", date="3.3.2015", parties=(f"צבעוני {HOSTILE}", "גני רותם"))
    halacha = add_halacha(rule, status="approved")
    add_halacha(f"{rule} בפועל", "")
    add_ruling('עמ"נ 80009-01-19', f"{HOSTILE} {distinguishes()}", parties=(f"אורנית {HOSTILE}", "תל שקמה"))
    rebuild()
    Citation.objects.update(second_treatment="criticized", second_quote=HOSTILE)
    link, alert = halacha.links.get(), halacha.alerts.get()
    links = f"{QUEUE}{halacha.pk}/links"
    pages = [press(desk, desk.get(card(halacha)), "reject", reason=HOSTILE)]
    pages += map(desk.get, [f"{QUEUE}?tab=all", f"{QUEUE}?q={HOSTILE}", f"{links}/{link.pk}/", f"{links}/new/"])
    pages += map(desk.get, ["/admin/halachot/alert/", f"/admin/halachot/alert/{alert.pk}/change/"])
    pages += [desk.get("/admin/halachot/link/"), desk.get(f"/admin/halachot/link/{link.pk}/change/")]
    pages.append(desk.post(f"{QUEUE}bulk/", {"action": "reject", "whole_list": "on"}))
    for page in pages:
        assert "&lt;img" in page.text
        assert "<img src=x" not in page.text
        assert "<script>" not in page.text


@pytest.mark.parametrize("role", ["staff", "auditor"])
def test_only_the_chair_is_offered_decisions(client, halacha, role, request):
    client.force_login(request.getfixturevalue(role))
    assert 'id="decide"' not in client.get(card(halacha)).text
    assert 'name="action"' not in client.get(QUEUE).text
    assert client.post(card(halacha), {"action": "approve"}).status_code == 403


@pytest.mark.parametrize("path", ["999/change/", "x/change/", f"{10**30}/change/", "999/next/", "999/links/new/"])
def test_a_halacha_that_does_not_exist_is_not_found(desk, path):
    assert desk.get(QUEUE + path).status_code == 404
