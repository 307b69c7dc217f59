"""`ok` means that everything next to the citation was checked."""

import pytest

from citations.readers import read_bytes
from halachot.drafts.word import with_comments
from halachot.services.drafts.check import check_draft
from tests.halachot.drafts.documents import docx, paragraph, run
from tests.halachot.drafts.test_check import LATER, codes, findings
from tests.library import (
    CITE,
    OBJECTOR,
    ROOF,
    add_halacha,
    add_precedent,
    add_ruling,
    follows,
    overrules,
    rebuild,
    reports_overruling,
)

pytestmark = pytest.mark.django_db
SOUND = follows(OBJECTOR)
ALTERED = OBJECTOR.replace("חדשות", "ישנות")
FAR = "\nהעורר הגיש את הערר במועד.\nהדיון התקיים בנוכחות הצדדים.\n"
FENCE = "גדר חיה גבוהה דינה כקיר לעניין קווי הבניין"
LEAD_INS = ["וכלשונו:", "ובמילותיו:", "וכך נאמר:", "יפים הדברים:", "ודוק:", "בהתייחס לסעיף 152 לחוק נכתב:", ""]


@pytest.fixture
def sound(db):
    add_precedent()
    add_halacha(OBJECTOR, status="approved")
    roof = add_halacha(status="approved")
    rebuild()
    return roof


@pytest.fixture
def fallen(sound):
    add_ruling(LATER, overrules())
    rebuild()
    return sound


def test_an_overruled_rule_next_to_a_sound_citation_is_found_quoted_or_not(fallen):
    for words in [f'בית המשפט הוסיף וקבע: "{ROOF}".', f"ממילא {ROOF}.", f"\nכידוע, {ROOF}."]:
        found = findings(f"{SOUND} {words}")
        assert (found[0]["code"], found[0]["halacha_id"]) == ("overruled", fallen.pk), words
    assert "ok" not in codes(f'{SOUND} בית המשפט הוסיף וקבע: "{ROOF}".')


def test_an_overruled_rule_far_from_its_citation_is_marked_where_it_stands(fallen):
    text = f"{SOUND}{FAR}ממילא {ROOF}."
    report = check_draft(text).to_dict(str)
    worst, fine = report["findings"]
    assert (worst["code"], worst["key"], fine["code"], report["citations"]) == ("overruled", fine["key"], "ok", 1)
    assert text[worst["start"] :].startswith("ממילא")


def test_a_sentence_that_denies_the_overruled_rule_does_not_rely_on_it(fallen):
    assert codes(f"{SOUND} ממילא {ROOF.replace('ישולם רק', 'לא ישולם')}.") == ["ok"]


def test_a_rejected_rule_is_found_without_a_citation_of_its_own():
    add_precedent()
    add_halacha(OBJECTOR, status="approved")
    add_halacha(status="rejected")
    assert codes(f"{SOUND} ממילא {ROOF}.") == ["rejected"]


@pytest.mark.parametrize("gap", [" ", "\n", FAR])
def test_a_misquotation_is_found_whatever_leads_to_it(sound, gap):
    for lead_in in LEAD_INS:
        assert codes(f'{SOUND}{gap}{lead_in} "{ALTERED}".')[0] == "misquoted", lead_in
        assert codes(f'{SOUND}{gap}{lead_in} "{OBJECTOR}".') == ["ok"], lead_in


def test_a_misquotation_is_found_without_double_marks(sound):
    for form in ["ואלה הדברים:\n{}.", "וכלשונו: '{}'.", 'וכלשונו: "{}.', "הנה כך:\n" + ROOF + ".\n{}."]:
        assert codes(f"{SOUND} {form.format(ALTERED)}")[0] == "misquoted", form
        assert set(codes(f"{SOUND} {form.format(OBJECTOR)}")) == {"ok"}, form


def test_footnotes_and_table_cells_are_checked_and_commented(fallen):
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    cells = "".join(f"<w:tc>{paragraph(run(words))}</w:tc>" for words in ("הכלל", f'"{ALTERED}"'))
    filler = [paragraph(run(line)) for line in FAR.split("\n")]
    note = f'<w:footnote w:id="2">{paragraph(run(f"כידוע, {ROOF}."))}</w:footnote>'
    body = [paragraph(run(SOUND)), *filler, f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>", paragraph(run("סוף דבר."), mark)]
    data = docx(*body, footnotes=note)
    report = check_draft(read_bytes("draft.docx", data))
    assert [checked.code for checked in report.checked] == ["ok", "misquoted", "overruled"]
    assert read_bytes("copy.docx", with_comments(data, report, str)) == report.text


def test_a_quotation_that_cannot_be_placed_is_a_finding(sound):
    assert codes(f'{SOUND} וכלשונו: "{FENCE}".') == ["unreviewed"]
    assert codes(f'{SOUND}{FAR}וכבר נאמר: "{FENCE}".') == ["unreviewed", "ok"]


def test_a_statutes_and_a_partys_words_are_set_aside_and_named(sound):
    report = check_draft(f'{SOUND} סעיף 7 לחוק קובע: "{FENCE}". העורר טוען כי "{FENCE}".').to_dict(str)
    assert [one["code"] for one in report["findings"]] == ["ok"]
    statute, party = (one["message"] for one in report["set_aside"])
    assert ("a statute" in statute, "a party" in party) == (True, True)


def test_a_quotation_of_another_cited_ruling_is_told_so(sound):
    add_ruling(LATER, f"{FENCE}.")
    text = f'נפסק כי "{FENCE}" ({CITE}).{FAR}ראו גם {LATER}.'
    assert f"It is in {LATER}" in findings(text)[0]["message"]


def test_a_partys_words_in_the_ruling_are_not_the_courts(sound):
    add_ruling(LATER, f"המבקש טוען כי {FENCE}.", "דין הבקשה להידחות.")
    assert any("majority's own" in one["message"] for one in findings(f'נפסק כי "{FENCE}" ({LATER}).'))


def test_a_second_claim_on_one_citation_is_not_vouched_for(sound):
    [finding] = findings(follows(f"{OBJECTOR}, וכי {FENCE}"))
    assert (finding["code"], FENCE in finding["message"]) == ("unreviewed", True)


def test_a_draft_that_reports_the_overruling_does_not_rely_on_the_rule(fallen):
    report = reports_overruling(LATER)
    assert codes(report) == ["ok", "ok"]
    assert codes(f"{report}{FAR}ממילא {ROOF}.")[0] == "overruled"


def test_an_overruling_that_the_library_does_not_know_is_not_ok(sound):
    assert "ok" not in codes(reports_overruling(LATER))


@pytest.mark.parametrize("name", ["הלכת צבעוני", 'פס"ד צבעוני', "עניין צבעוני"])
def test_a_case_is_found_by_its_usual_name(fallen, name):
    worst = findings(f"ב{name} נקבע כי {ROOF}.")[0]
    assert (worst["key"], worst["code"], CITE in worst["message"]) == ("ברמ|7001-14", "overruled", True)
    assert codes(f"ב{name} נקבע כי {OBJECTOR}.") == ["ok"]


def test_a_name_that_two_cases_bear_is_ambiguous_and_hides_nothing(fallen):
    add_ruling('ע"א 7500/16', "הערעור נדחה.", parties=("צבעוני", "חלמיש"))
    assert codes(f"לפי הלכת צבעוני, {ROOF}.")[:2] == ["overruled", "ambiguous"]


def test_an_unchecked_summary_is_not_vouched_for_and_its_quote_is():
    add_precedent()
    summary = "היטל השבחה בשל זכויות בנייה על הגג ישולם רק במועד מתן היתר הבנייה בפועל"
    add_halacha(summary, ROOF, status="approved")
    [finding] = findings(follows(summary))
    assert (finding["code"], ROOF in finding["message"]) == ("unreviewed", True)
    assert codes(follows(ROOF)) == ["ok"]


def test_a_dropped_condition_and_a_wrong_pinpoint_are_not_ok(sound):
    assert codes(follows("מתנגד אינו רשאי להעלות בערר טענות")) == ["unreviewed"]
    assert codes(follows(f'"{ROOF}"', f"{CITE}, פסקה 2")) == ["ok"]
    assert "paragraph 17" in findings(follows(f'"{ROOF}"', f"{CITE}, פסקה 17"))[0]["message"]


def test_a_partys_argument_from_overruled_law_is_a_warning_and_no_reliance(fallen):
    assert codes(f"{SOUND}{FAR}המשיבה טוענת כי {ROOF}.") == ["negative", "ok"]


def test_a_word_after_the_title_of_a_judgment_is_no_name(db):
    add_precedent(parties=("צבעוני", "השופט חלמיש"))
    assert codes("פסק דין\nצבעוני הגיש בקשה. ניתן פסק דין השופט נימק אותו.") == []


def test_her_own_words_after_a_list_are_no_quotation(sound):
    text = f"ואלה נימוקינו:\nהערר הוגש במועד ויש לדון בו לגופו.\n{follows(OBJECTOR.replace('להעלות', 'לטעון'))}"
    assert "misquoted" not in codes(text)


def test_three_words_are_checked_when_they_are_given_as_the_courts(sound):
    assert codes(f'{SOUND} בית המשפט דיבר על "בערר טענות חדשות".') == ["ok"]
    assert "ok" not in codes(f'{SOUND} בית המשפט דיבר על "בערר טענות ישנות".')
