"""What may be confirmed with no person's eye. Every rule here is fictional."""

import pytest

from halachot.matching.differences import differing_words
from halachot.matching.linker import read_wording
from halachot.matching.own_words import is_in_own_words
from tests.library import CITE, ruling_text

# The seller, and not the buyer, pays the levy within 30 days.
RULE = "מוכר דירה חדשה ישלם לקונה את ההיטל בתוך 30 ימים"


@pytest.mark.parametrize(
    "quote",
    [
        RULE,
        f'"{RULE}".',
        f"הלכה פסוקה היא, כי {RULE}",
        f"אכן, {RULE} (ראו: {CITE}).",
        f"בית משפט זה קבע ש{RULE}",
        RULE.replace("ההיטל", "הַהֶיטֵּל").replace(" ", "\u00a0"),
    ],
)
def test_a_lead_in_a_reference_and_punctuation_are_no_substance(quote):
    assert is_in_own_words(f"{RULE}.", quote)


@pytest.mark.parametrize(
    "changed",
    [
        f"ככלל, {RULE}",
        f"לכאורה {RULE}",
        f"האם {RULE}?",
        f"לא נקבע כי {RULE}",
        f"רק {RULE}",
        f"בית המשפט {RULE}",
        f"כש{RULE}",
        f"{RULE}, אלא אם הוסכם אחרת",
        f"{RULE}. ואולם יש לכך חריגים",
        f"{RULE} (למעט בירושה)",
        f"{RULE} (ראו סעיף 7, ובלבד שנרשמה הערה)",
        f"{RULE} (אם נחתם חוזה לפני 1/20)",
        RULE.replace("חדשה ", ""),
        RULE.replace("ישלם", "לא ישלם"),
        RULE.replace("30", "60"),
        RULE.replace("30", "3.0"),
        RULE.replace("מוכר", "קונה").replace("לקונה", "למוכר"),
        "",
    ],
)
def test_any_other_word_added_dropped_or_moved_is_not_the_quotes_own(changed):
    assert not is_in_own_words(RULE, changed)
    assert not is_in_own_words(changed, RULE)


@pytest.mark.parametrize(
    ("sentence", "quote", "fault"),
    [
        (f"{RULE}, ובלבד שנרשמה הערה.", RULE, "cropped"),
        (f"{RULE}, אלא אם הוסכם אחרת.", RULE, "cropped"),
        (f"{RULE} רק כאשר נרשמה הערה.", RULE, "cropped"),
        (f"כאשר נרשמה הערה, {RULE}.", RULE, "cropped"),
        (f"{RULE.replace('חדשה', 'חדשה, למעט יורש,')}.", RULE.replace("חדשה", "חדשה..."), "cropped"),
        (f"אם כן, {RULE}, שכן הוא שהתעשר.", RULE, ""),
        (f"{RULE}. אם יסרב, תינקט גבייה.", RULE, ""),
    ],
)
def test_a_quote_that_leaves_out_its_sentences_proviso_is_cropped(sentence, quote, fault):
    assert read_wording(ruling_text('בר"ם 7001/14', sentence), quote, quote).quote_fault == fault


@pytest.mark.parametrize(
    ("rule", "marked"),
    [
        (RULE.replace("ישלם", "לא ישלם"), [["לא"], []]),
        (RULE.replace("30", "60"), [["60"], ["30"]]),
        (RULE.replace("מוכר", "קונה").replace("לקונה", "למוכר"), [["קונה", "למוכר"], ["מוכר", "לקונה"]]),
    ],
)
def test_the_words_that_differ_are_found_on_both_sides(rule, marked):
    found = zip((rule, RULE), differing_words(rule, RULE), strict=True)
    assert [[text[start:end] for start, end in spans] for text, spans in found] == marked
