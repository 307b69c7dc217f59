import pytest

from halachot.matching import CandidateHalacha, Match, Precedent
from tests.halachot.matching.fictional import RULINGS, cases, precedent


def match(ruling, proposition, pinpoint=(), negative=False, passage=None):
    return ruling.match(proposition, passage or proposition, pinpoint, negative)


@pytest.mark.parametrize(("name", "number", "proposition"), cases("adoptions"))
def test_a_paraphrase_is_tied_to_its_halacha(name, number, proposition):
    found = match(precedent(name), proposition)
    assert (found.halacha_id, found.agrees) == (number, True)


@pytest.mark.parametrize(("name", "number", "proposition"), cases("far_adoptions"))
def test_a_distant_paraphrase_is_never_credited_to_a_sibling(name, number, proposition):
    assert match(precedent(name), proposition).halacha_id in (number, None)


@pytest.mark.parametrize(("name", "number", "proposition"), cases("negatives"))
def test_a_negative_is_pinned_to_the_rule_that_it_describes(name, number, proposition):
    assert match(precedent(name), proposition, negative=True).halacha_id == number


@pytest.mark.parametrize("negative", [False, True])
@pytest.mark.parametrize("name", RULINGS)
def test_no_sibling_is_chosen_when_the_right_halacha_is_not_stored(name, negative):
    for number, paragraph in enumerate(RULINGS[name], 1):
        ruling = precedent(name, without=number)
        said = [paragraph["quote"], paragraph["rule"], *paragraph.get("negatives" if negative else "adoptions", [])]
        assert [match(ruling, one, negative=negative).halacha_id for one in said] == [None] * len(said)


def test_a_quotation_scores_in_full_and_shows_its_words():
    found = match(precedent("licensing"), RULINGS["licensing"][3]["quote"])
    assert (found.halacha_id, found.score) == (4, 1.0)
    assert "מרפסת" in found.shared.split(", ")


def test_a_proposition_that_says_the_opposite_is_about_the_rule_and_disagrees():
    found = match(precedent("levy"), "העברת מקרקעין בירושה היא מימוש זכויות, והיורשים ישלמו את ההיטל")
    assert (found.halacha_id, found.agrees) == (1, False)


def test_a_citation_is_measured_against_the_quote_and_not_against_a_summary_that_reverses_it():
    paragraph = RULINGS["levy"][0]
    ruling = Precedent("", [CandidateHalacha(1, paragraph["reversals"][0], paragraph["quote"], None)])
    assert [match(ruling, said).agrees for said in (paragraph["quote"], paragraph["reversals"][0])] == [True, False]


@pytest.mark.parametrize("lead_in", ["", "מקובלת עלינו ההכרעה, כי ", "בסוגיה דומה נאמר: "])
@pytest.mark.parametrize(
    "quote",
    [
        "כאשר המגרש גובל בכביש ראשי שטרם נסלל, בעליו פטור מאגרת סלילה",
        "כאשר המגרש גובל בכביש ראשי שטרם נסלל, אין לגבות אגרת סלילה",
    ],
)
def test_a_quotation_agrees_with_its_quote_whatever_introduces_it(lead_in, quote):
    assert match(single(quote, quote), f'{lead_in}"{quote}".').agrees


def test_a_pinpoint_decides_between_siblings_that_fit_alike():
    ruling, proposition = precedent("licensing"), "חלל כזה יחושב כשטח עיקרי ולא כשטח שירות"
    assert [match(ruling, proposition, pinpoint).halacha_id for pinpoint in [(), ("4",), ("5",)]] == [None, 4, 5]


def test_a_pinpoint_alone_makes_no_link():
    assert match(precedent("levy"), "על הרשות לנהוג בהגינות כלפי התושבים", ("1",)).halacha_id is None


@pytest.mark.parametrize("proposition", ["", "הלכה זו אינה יכולה לעמוד עוד", "הקביעות בדבר המרפסת והמרתף שגויות"])
def test_a_negative_that_names_no_rule_or_two_is_pinned_to_none(proposition):
    assert match(precedent("licensing"), proposition, negative=True).halacha_id is None


def test_one_word_names_a_rule_for_a_negative_but_adopts_nothing():
    ruling = precedent("licensing")
    assert match(ruling, "בשאלת המרתף", negative=True).halacha_id == 5
    assert match(ruling, "בשאלת המרתף").halacha_id is None


def test_only_a_negative_is_matched_by_the_sentences_around_it():
    ruling, around = precedent("levy"), f"נטען כי {RULINGS['levy'][0]['quote']}. הלכה זו אינה חלה."
    assert match(ruling, "הלכה זו אינה חלה", negative=True, passage=around).halacha_id == 1
    assert match(ruling, "הלכה זו חלה", passage=around).halacha_id is None


def test_a_placeholder_takes_a_close_fit_but_not_a_loose_one():
    paragraph = RULINGS["compensation"][2]
    ruling = Precedent("", [CandidateHalacha(1, paragraph["rule"], paragraph["quote"], None)])
    assert match(ruling, paragraph["quote"]).halacha_id == 1
    assert match(ruling, "השכנים רשאים לתבוע פיצוי על רעש מכביש קיים בבית משפט השלום").halacha_id is None


def test_a_ruling_without_halachot_matches_nothing():
    assert match(Precedent("פסק דין", []), "הנטל מוטל על הוועדה") == Match(None, 0.0)


def single(rule, quote):
    text = f"פסק דין\n1. {quote}.\n2. הערעור נדחה."
    return Precedent(text, [CandidateHalacha(1, rule, quote, (text.index(quote), text.index(quote) + len(quote)))])


def test_the_words_of_a_quote_about_another_thing_are_another_rule():
    quote = "פיר מעלית החורג מקו הבניין הצדי הוא סטייה ניכרת מהתכנית"
    assert match(single(quote, quote), quote.replace("פיר מעלית", "מחסן")).halacha_id is None
    assert match(single(quote, quote), quote.replace("פיר מעלית", "מעלית")).halacha_id == 1


def test_a_denied_copy_of_the_quote_disagrees_however_the_rule_is_worded():
    ruling = single("הפיצוי ייקבע לאחר קיזוז יתרונות התכנית", "יש לקזז מן הפיצוי את יתרונות התכנית")
    assert not match(ruling, "אין לקזז מן הפיצוי את יתרונות התכנית").agrees


def test_the_words_of_an_objection_point_to_no_rule():
    quote = "טעות בשומה מצדיקה את ביטול ההיתר"
    assert match(single(quote, quote), "נפלה טעות ואנו מורים על ביטול", negative=True).halacha_id is None
    assert match(single(quote, quote), "נפלה טעות בשאלת ההיתר", negative=True).halacha_id == 1


def test_a_negative_that_gives_only_a_paragraph_is_pinned_to_its_halacha():
    ruling = precedent("levy")
    assert match(ruling, "הלכה זו מבוטלת", ("2",), negative=True).halacha_id == 2
    assert match(ruling, "הלכה זו מבוטלת", ("1", "2"), negative=True).halacha_id is None


def test_a_negative_that_names_an_unknown_subject_borrows_no_rule_from_its_neighbours():
    own = "בסוגיית האנטנות אין לנהוג לפיה"
    around = f"{RULINGS['levy'][0]['quote']}. {own}."
    assert match(precedent("levy"), own, negative=True, passage=around).halacha_id is None


def test_another_thing_in_the_words_of_a_quote_is_its_rule_when_the_judge_points_at_its_paragraph():
    quote = "פיר מעלית החורג מקו הבניין הצדי הוא סטייה ניכרת מהתכנית"
    said = quote.replace("פיר מעלית", "מתקן הרמה")
    assert [match(single(quote, quote), said, (number,)).halacha_id for number in "12"] == [1, None]


def test_a_copy_may_break_off_and_go_on_in_its_own_words_but_not_end_otherwise():
    quote = "מצללה מקורות עץ אינה נכללת בשטח העיקרי של הדירה"
    ruling, copy = single(quote, quote), quote.removesuffix(" של הדירה")
    assert match(ruling, f"{copy}, ונימוקיו משכנעים").halacha_id == 1
    assert match(ruling, f"{copy} של המלון").halacha_id is None


def test_a_negative_that_retells_the_facts_of_one_paragraph_is_pinned_to_its_halacha():
    quote = "ההשבחה בשל שימוש חורג למסחר תחושב לפי תקופת ההיתר בלבד, ולא כאילו הותר השימוש לצמיתות"
    facts = "החקלאי קיבל היתר לחמש שנים להפעלת מאפייה בלול"
    said = "שם הפעיל חקלאי מאפייה בלול חמש שנים על פי היתר, וכאן אין לדבר סוף"
    for gap, pinned in (" ", 1), ("\n2. ", None):
        text = f"פסק דין\n1. {facts}.{gap}{quote}."
        ruling = Precedent(text, [CandidateHalacha(1, quote, quote, (text.index(quote), len(text) - 1))])
        assert match(ruling, said, negative=True).halacha_id == pinned


def test_a_rule_that_the_sentences_around_leave_standing_is_not_the_one_attacked():
    around = f"הלכה זו מבוטלת. אין אנו נוגעים בכלל שלפיו {RULINGS['levy'][0]['quote']}."
    assert match(precedent("levy"), "הלכה זו מבוטלת", negative=True, passage=around).halacha_id is None
