"""A publisher's copy in the library. All the rulings here are fictional."""

import pytest
from django.urls import reverse

from citations.models import CaseHistory, CaseLaw, RulingText
from citations.services.missing import worklist
from halachot.matching.quotes import locate_quote
from halachot.models import Alert
from halachot.services.rulings.stages import remove_stage
from tests.library import ROOF, add_halacha, add_ruling, add_text, fresh, rebuild, ruling_text

pytestmark = pytest.mark.django_db

CASE = "ערר (חיפה) 9001/19"
APPEAL = 'עמ"נ 90011-08-20'
SUMMARISED = "אין להטיל היטל השבחה בגין מחסן שמתחת לקרקע"
SUMMARY = f"מיני-רציו:\n* {SUMMARISED}."


def note(result, forum="במחוזי"):
    return f"לערעור {forum} ({result}, 5.5.2021): עמנ 90011-08-20 אורנית נ' הוועדה המקומית תל שקמה"


def add_decision(head=""):
    return add_ruling(CASE, f"הכלל הוא כי {ROOF}.", head=head)


def read_again():
    CaseLaw.objects.exclude(fingerprint="").update(reader_version="0")
    rebuild()


def test_a_noted_reversal_returns_an_approved_halacha_and_the_appeal_is_a_missing_ruling():
    add_decision(note("התקבל"))
    halacha = add_halacha(case=CASE, status="approved")
    rebuild()
    assert fresh(halacha).review_status == "pending_review"
    assert [(row.key, row.citing) for row in worklist(0, 10)] == [("עמנ|90011-08-20", 1)]


@pytest.mark.parametrize("head", [note("התקבל חלקית"), note("התקבל", forum="בעליון")])
def test_a_note_that_may_not_mean_a_full_reversal_alerts_and_does_not_demote(head):
    add_decision(head)
    halacha = add_halacha(case=CASE, status="approved")
    rebuild()
    assert fresh(halacha).review_status == "approved"
    assert Alert.objects.filter(halacha=halacha).exists()


def test_a_noted_dismissal_changes_nothing():
    add_decision(note("נדחה"))
    halacha = add_halacha(case=CASE, status="approved")
    rebuild()
    assert fresh(halacha).review_status == "approved"
    assert not Alert.objects.exists()


def test_the_note_of_a_second_copy_is_not_lost():
    ruling = add_decision()
    assert add_decision(note("התקבל")) == ruling
    assert CaseLaw.objects.get(pk=ruling.pk).is_unsettled


def test_the_appeal_fills_its_place_when_it_arrives_and_its_own_words_are_read_too():
    add_decision(note("נדחה"))
    awaited = CaseHistory.objects.get().citation.citing
    head = f"ערעור על החלטת ועדת הערר ב{CASE} מיום 1.6.2020"
    assert add_ruling(APPEAL, "הערעור מתקבל.", head=head, date="5.5.2021") == awaited
    read_again()
    standing = CaseHistory.objects.filter(citation__retired=False)
    assert set(standing.values_list("from_publisher", "outcome")) == {(True, "affirmed"), (False, "reversed")}


def test_a_note_that_a_person_removed_does_not_come_back(chair):
    add_decision(note("נדחה"))
    remove_stage(CaseHistory.objects.get(), chair)
    read_again()
    assert not CaseHistory.objects.filter(citation__retired=False).exists()


def test_a_quote_from_the_summary_is_not_found_in_the_ruling():
    add_decision(SUMMARY)
    halacha = add_halacha(SUMMARISED, case=CASE)
    rebuild()
    assert not fresh(halacha).quote_found


def test_no_watermark_is_stored():
    assert add_ruling(CASE, f"5129371הכלל הוא כי {ROOF}.").text == ruling_text(CASE, f"הכלל הוא כי {ROOF}.")


def test_a_text_that_was_stored_with_its_watermarks_keeps_its_offsets_and_quotes():
    ruling = add_decision()
    first, rest = ROOF.split(" ", 1)
    marked = ruling.text.replace(ROOF, f"{first} 54678313{rest}")
    RulingText.objects.filter(ruling=ruling).update(text=marked)
    read_again()
    assert CaseLaw.objects.get(pk=ruling.pk).text == marked
    start = marked.index(f"{first} 54678313")
    for quote in (ROOF, f"{first} 54678313{rest}"):
        assert locate_quote(marked, quote) == (start, start + len(ROOF) + len("54678313"))


def test_a_ruling_that_names_no_forum_is_stored_with_no_rank_and_an_older_guess_is_dropped():
    ruling = add_text(ruling_text('ע"א 9001/05', court="בתי המשפט"))
    assert ruling.level == 0
    CaseLaw.objects.update(level=4)
    read_again()
    assert CaseLaw.objects.get().level == 0


def test_the_page_shows_the_summary_and_the_note_as_the_publishers(client, chair, settings):
    settings.LANGUAGE_CODE = "en"
    ruling = add_decision(f"{note('נדחה')}\n{SUMMARY}")
    client.force_login(chair)
    response = client.get(reverse("admin:citations_caselaw_change", args=[ruling.pk]))
    assert SUMMARISED not in "".join(response.context["paragraphs"])
    assert response.context["publishers_parts"][0].lines == [f"{SUMMARISED}."]
    assert SUMMARISED in response.text
    assert "from the publisher's note" in response.text
