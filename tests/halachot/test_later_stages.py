"""Whatever its wording, a later stage that may have unsettled a decision is not passed over in silence."""

import re
import tomllib
from itertools import permutations
from pathlib import Path

import pytest
from django.urls import reverse

from citations.models import CaseHistory, CaseLaw
from citations.services.rulings.editing import correct_details
from halachot.models import Alert
from halachot.services.rulings.editing import merge_rulings
from halachot.services.rulings.stages import correct_stage, remove_stage
from tests.library import (
    COMMITTEE,
    DISTRICT,
    ROOF,
    SUPREME,
    add_halacha,
    add_ruling,
    add_text,
    contents,
    fresh,
    rebuild,
)

pytestmark = pytest.mark.django_db

RULINGS = tomllib.loads(Path(__file__).with_name("later_stages.toml").read_text(encoding="utf-8"))["ruling"]
LOCAL_COMMITTEE = "הוועדה המקומית חוף הרימון"
PARTIES = {
    "same": ("נעמי אלמוגי", LOCAL_COMMITTEE),
    "swapped": (LOCAL_COMMITTEE, "נעמי אלמוגי"),
    "others": ("גדעון שחמון", LOCAL_COMMITTEE),
}
STORED = {
    "committee": (COMMITTEE, "ערר (חיפה) 9412/21", "14.3.2022"),
    "district": (DISTRICT, 'עמ"נ 9518-05-22', "6.2.2023"),
    "supreme": (SUPREME, 'בר"ם 9260/23', "11.9.2024"),
}
FORUMS = {
    "district": STORED["district"],
    "petition": (DISTRICT, 'עת"מ 9519-05-22', "6.2.2023"),
    "supreme": STORED["supreme"],
    "further hearing": (SUPREME, 'דנ"מ 9044/24', "2.6.2025"),
}
# The words that say what a proceeding is, and those that give its result.
CUES = re.compile(
    r"(?<![א-ת])[ובלהשכ]{0,3}(?:ערעור|עתיר|בקש|מתקבל|מקבל|התקבל|מבוטל|מבטל|בוטל|תבוטל|בטל|יוחזר|דיון נוסף)[א-ת]*"
)


def named(rulings):
    return pytest.mark.parametrize("ruling", rulings, ids=[ruling["name"] for ruling in rulings])


def add_stored(name):
    court, docket, date = STORED[name]
    return add_ruling(docket, f"הכלל הוא כי {ROOF}.", court=court, date=date, parties=PARTIES["same"])


def add_later(ruling):
    court, docket, date = FORUMS[ruling["forum"]]
    first, second = PARTIES[ruling.get("parties", "same")]
    caption = [court, docket, "לפני: כבוד השופט ע' בדוי", f"המערער: {first}", "נגד", f"המשיב: {second}"]
    title = [ruling.get("caption", ""), ruling.get("title", "פסק דין")]
    body = [f"1. {ruling['opening']}", "8. שמעתי את הצדדים ועיינתי בשומות.", f"9. {ruling['ending']}"]
    return add_text("\n\n".join(filter(None, [*caption, *title, *body, f"ניתן היום, {date}."])))


def is_unsettled(ruling):
    return CaseLaw.objects.get(pk=ruling.pk).is_unsettled


def fate_of_halacha(stored):
    halacha = add_halacha(case=STORED[stored][1], status="approved")
    rebuild()
    if fresh(halacha).review_status != "approved":
        return "demoted"
    return "alerted" if Alert.objects.filter(halacha=halacha).exists() else "quiet"


@named([ruling for ruling in RULINGS if ruling["due"] != "standing"])
def test_the_chair_is_told_unless_the_decision_was_left_standing(ruling):
    add_stored(ruling["stored"])
    add_later(ruling)
    assert fate_of_halacha(ruling["stored"]) in ruling["due"].split("-or-")


@named([ruling for ruling in RULINGS if ruling["due"] == "standing"])
def test_a_dismissal_or_an_interim_decision_unsettles_nothing(ruling):
    stored = add_stored(ruling["stored"])
    add_later(ruling)
    assert not is_unsettled(stored)


@named([ruling for ruling in RULINGS if ruling["due"] not in ("quiet", "standing")])
def test_she_is_told_though_no_cue_is_known_and_the_later_stage_arrived_first(ruling):
    add_later(ruling | {part: CUES.sub("פלמוץ", ruling[part]) for part in ("opening", "ending")})
    assert is_unsettled(add_stored(ruling["stored"]))
    assert fate_of_halacha(ruling["stored"]) != "quiet"


def unnamed(forum, ending):
    """A ruling between the same parties that names no decision at all."""
    return add_later({"forum": forum, "opening": "המחלוקת נוגעת לשוויו של גג.", "ending": ending})


def test_a_docket_alone_is_enough_and_demotes_only_between_the_same_parties():
    add_stored("committee")
    opening = "ועדת הערר סברה אחרת (ערר (חיפה) 9412/21)."
    add_later({"forum": "district", "parties": "others", "opening": opening, "ending": "הערעור מתקבל."})
    assert fate_of_halacha("committee") == "alerted"


def test_a_pending_halacha_is_held():
    add_stored("committee")
    halacha = add_halacha(case=STORED["committee"][1])
    unnamed("district", "החיוב יופחת.")
    rebuild()
    [link] = halacha.links.all()
    assert (link.effect, link.reason) == ("uncertain", "unread_result")


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize(("third", "fate"), [("הבקשה נדחית.", "quiet"), ("הערעור מתקבל.", "alerted")])
def test_three_stages_are_followed_by_their_parties_in_any_order_of_arrival(order, third, fate):
    stages = [
        lambda: add_stored("committee"),
        lambda: unnamed("district", "הערעור נדחה."),
        lambda: unnamed("supreme", third),
    ]
    for place in order:
        stages[place]()
    assert fate_of_halacha("committee") == fate
    before = contents()
    CaseLaw.objects.update(reader_version="0.0")
    rebuild()
    assert contents()["CaseHistory"] == before["CaseHistory"]


@pytest.mark.parametrize("parties", ["same", "others"])
def test_leave_refused_does_not_tell_what_the_stage_between_did_until_that_arrives(parties):
    stored = add_stored("committee")
    opening = 'בקשת רשות ערעור על פסק הדין בעמ"נ 9518-05-22. תחילת הדרך בערר (חיפה) 9412/21.'
    add_later({"forum": "supreme", "parties": parties, "opening": opening, "ending": "הבקשה נדחית."})
    assert is_unsettled(stored)
    opening = "ערעור על החלטת ועדת הערר בערר (חיפה) 9412/21."
    add_later({"forum": "district", "opening": opening, "ending": "הערעור נדחה."})
    assert not is_unsettled(stored)


def test_a_presumption_that_the_chair_removed_stays_removed(chair):
    add_stored("committee")
    unnamed("district", "הערעור מתקבל.")
    remove_stage(CaseHistory.objects.get(), chair)
    CaseLaw.objects.update(reader_version="0.0")
    assert fate_of_halacha("committee") == "quiet"


@pytest.mark.parametrize(
    "details", [{"date": "2017-01-01"}, {"date": "2023-03-03"}, {"parties": f"גדעון שחמון נ' {LOCAL_COMMITTEE}"}]
)
def test_a_presumption_goes_when_the_details_no_longer_fit(details):
    stored = add_stored("committee")
    unnamed("district", "הערעור מתקבל.")
    assert is_unsettled(stored)
    correct_details(CaseLaw.objects.get(pk=stored.pk), details)
    assert not is_unsettled(stored)


def test_the_same_owner_against_another_towns_committee_is_another_litigation():
    parties = ("נעמי אלמוגי", "הוועדה המקומית תל שקמה")
    stored = add_ruling("ערר 9413/21", "הערר נדחה.", date="14.3.2022", parties=parties)
    unnamed("district", "הערעור מתקבל.")
    assert not is_unsettled(stored)


def test_a_presumed_stage_says_so_on_the_card_and_the_alert(browse):
    add_stored("committee")
    unnamed("district", "הערעור מתקבל.")
    fate_of_halacha("committee")
    alert = Alert.objects.get()
    for page, pk in [("halacha", alert.halacha_id), ("alert", alert.pk)]:
        address = reverse(f"admin:halachot_{page}_change", args=[pk])
        assert "presumed to be the same litigation" in browse.get(address).text


def test_a_presumed_stage_that_the_chair_corrected_outlives_the_merging_of_its_ruling(chair):
    stored = add_stored("committee")
    copy = unnamed("district", "הערעור נדחה.")
    correct_stage(CaseHistory.objects.get(), stored, "reversed", chair)
    kept = add_ruling('עמ"נ 9520-05-22', "נוסח אחר של פסק הדין.", date="6.2.2023")
    merge_rulings(copy.pk, kept.pk, chair)
    assert is_unsettled(stored)


def test_a_presumed_stage_that_the_chair_confirmed_still_stands_between(chair):
    stored = add_stored("committee")
    unnamed("district", "הערעור נדחה.")
    correct_stage(CaseHistory.objects.get(), stored, "affirmed", chair)
    unnamed("supreme", "הבקשה נדחית.")
    assert not is_unsettled(stored)
