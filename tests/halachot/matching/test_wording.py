"""All rules and quotes are fictional."""

import re
from itertools import permutations

import pytest

from halachot.matching import similarity, wording_fault
from tests.halachot.matching.fictional import RULINGS, cases

ONLY_IF = "היתר לשימוש חורג יינתן רק כאשר מתקיימת הצדקה תכנונית מיוחדת"
NOT_UNLESS = "לא יינתן היתר לשימוש חורג אלא אם מתקיימת הצדקה תכנונית מיוחדת"
DEADLINE = "ערר על שומה יוגש בתוך 45 ימים מיום המצאתה"

FAITHFUL = [
    (ONLY_IF, NOT_UNLESS),
    (NOT_UNLESS, ONLY_IF),
    ("היתר לשימוש חורג לא יינתן כאשר לא מתקיימת הצדקה תכנונית מיוחדת", ONLY_IF),
    (ONLY_IF, "בענייננו לא מתקיימת הצדקה תכנונית מיוחדת, ולכן לא יינתן היתר לשימוש חורג"),
    ("ועדת הערר אינה מתערבת בשומה מכרעת", "ועדת הערר תתערב בשומה מכרעת במקרים חריגים בלבד"),
    ("ועדת הערר אינה מתערבת בשומה מכרעת", "ועדת הערר נמנעת מהתערבות בשומה מכרעת"),
    ("דייר מוגן פטור מהיטל השבחה", "דייר מוגן אינו חייב בהיטל השבחה"),
    ("דייר מוגן אינו פטור מהיטל השבחה", "דייר מוגן חייב בהיטל השבחה"),
    ("שובר אינו מתחיל את מניין הימים", "מניין הימים מתחיל במסירת השומה ולא בשובר"),
    ("אסור לוועדה לגבות ריבית על תקופת השיהוי", "הוועדה אינה רשאית לגבות ריבית על תקופת השיהוי"),
    ("ערר על שומה יוגש בתוך ארבעים וחמישה ימים מהמצאתה", DEADLINE),
    ("לפי סעיף 14, ערר על שומה יוגש בתוך 45 ימים מהמצאתה", DEADLINE),
    ("הנטל להוכיח את הפטור מוטל על הנישום", "הנטל להוכיח את הפטור מוטל על העורר"),
    ("שתיקת השכן אינה הסכמה לבנייה", "נפסק לא אחת כי שתיקת השכן איננה, כשלעצמה, הסכמה לבנייה"),
    ("שתיקת השכן אינה הסכמה לבנייה", "שתיקת השכן לעולםאינה הסכמה לבנייה"),
    ("שכן ששתק רשאי לתבוע פיצויים", "שכן ששתק אינו מנוע מלתבוע פיצויים"),
    ("המוכר חייב בהיטל למרות ההסכם", "ההסכם אינו משחרר את המוכר מן ההיטל"),
    ("הפיצוי ייקבע לפי ירידת השווי של הדירה", "הפיצוי ייקבע לפי ירידת הערך של הדירה"),
    ("הבקשה תידון מחדש בוועדה לאחר שיוכל להתנגד", "הבקשה תידון מחדש בוועדה לאחר שתינתן לו הזדמנות להתנגד"),
    ("אין לנכות את עלות הפינוי", "נפסק שעלות הפינוי לא תנוכה"),
    ("נכד הבעלים זכאי לפטור", "מכאן שנכד הבעלים זכאי לפטור"),
]
REVERSED = [
    ("שכן ששתק אינו רשאי לתבוע פיצויים", "שכן ששתק אינו מנוע מלתבוע פיצויים"),
    ("דייר מוגן חייב בהיטל השבחה", "דייר מוגן אינו חייב בהיטל השבחה"),
    ("דייר מוגן חייב בהיטל השבחה", "דייר מוגן פטור מהיטל השבחה"),
    ("דייר מוגן פטור מהיטל השבחה", "דייר מוגן אינו פטור מהיטל השבחה"),
    ("אסור לוועדה לגבות ריבית על תקופת השיהוי", "הוועדה רשאית לגבות ריבית על תקופת השיהוי"),
    ("היתר לשימוש חורג יינתן גם כאשר לא מתקיימת הצדקה תכנונית מיוחדת", ONLY_IF),
    ("היתר לשימוש חורג לא יינתן כאשר מתקיימת הצדקה תכנונית מיוחדת", ONLY_IF),
    ("היתר לשימוש חורג לא יינתן כאשר מתקיימת הצדקה תכנונית מיוחדת", NOT_UNLESS),
    ("היתר לשימוש חורג יינתן, אלא אם מתקיימת הצדקה תכנונית מיוחדת", NOT_UNLESS),
    ("ועדת הערר תתערב בשומה מכרעת כדבר שבשגרה", "ועדת הערר תתערב בשומה מכרעת במקרים חריגים בלבד"),
    ("ערר על שומה יוגש בתוך 30 ימים מהמצאתה", DEADLINE),
    ("ערר על שומה יוגש בתוך שישים ימים מהמצאתה", DEADLINE),
    ("הנטל להוכיח את הפטור מוטל על הוועדה המקומית", "הנטל להוכיח את הפטור מוטל על הנישום"),
    ("הקונה ישפה את המוכר על תשלום ההיטל", "המוכר ישפה את הקונה על תשלום ההיטל"),
    ("השווי יכלול את הציפייה לתכנית", "יש לנטרל מן השווי את הציפייה לתכנית"),
    ("עלות הפינוי תתווסף להשבחה", "עלות הפינוי תנוכה מן ההשבחה"),
    ("מעלית היא סטייה ניכרת גם כשנועדה להנגיש בניין", "מעלית היא סטייה ניכרת, אלא אם נועדה להנגיש בניין"),
    ("אין להפעיל מקדם דחייה כאשר הניצול מותנה בתשתית", "כאשר הניצול מותנה בתשתית, יש להפעיל מקדם דחייה"),
    ("תכנית מקימה חבות בהיטל אף שאין מכוחה היתר", "תכנית, שאין מכוחה היתר, אינה מקימה חבות בהיטל"),
    ("בעל ההיתר ישלם היטל מלא", "בעל ההיתר ישלם היטל יחסי"),
]

FEE = "אגרת סלילה בגין מגרש פינתי תשולם רק במועד תחילת העבודות"
PLAIN = "בעל המגרש ישלם אגרת סלילה לפי שטח החזית"
NOTICE = "הוועדה רשאית לפרסם הודעה על הקלה לפחות שבועיים לפני הדיון"
# A near copy that reaches further or less far, its near miss, and their quote.
COPIES = [
    (f"{FEE} למעט בדירות מגורים", f"{FEE}.", FEE),
    (f"{PLAIN}, אלא אם נכרת הסכם פיתוח", "לפי שטח החזית ישלם בעל המגרש אגרת סלילה", PLAIN),
    (f"{PLAIN}, למעט מחסן", PLAIN, f"{PLAIN}. אם יסרב, תינקט גבייה."),
    (f"{PLAIN}, ובלבד שהכביש הושלם", f"ככלל, {PLAIN}", PLAIN),
    (f"כאשר הכביש הושלם, {PLAIN}", f"נפסק כי {PLAIN}", PLAIN),
    (f"{PLAIN}, לרבות מרפסות", PLAIN, f"אין חולק כי {PLAIN}, כפי שהוסבר לעיל"),
    (f"{FEE}, ואינה נושאת ריבית והצמדה", FEE, f"{FEE}, ולכן הערר מתקבל"),
    (f"{PLAIN} ויפקיד ערבות בנקאית", PLAIN.replace("בעל המגרש", "בעל הקרקע"), PLAIN),
    (f"{PLAIN} כשהכביש הושלם", f"{PLAIN}, שכן הוא נהנה כשהכביש הושלם", PLAIN),
    (PLAIN, PLAIN.replace("המגרש", "המגרש אשר גובל בכביש"), PLAIN.replace("המגרש", "המגרש שגובל בכביש")),
    (f"{FEE}, ולא תוחזר לחוכר", f"{FEE}, ולא כאשר נחתם חוזה", FEE),
    (FEE.replace("רק", "גם"), FEE.replace("רק ", "") + " בלבד", FEE),
    (FEE.replace("רק ", ""), FEE.replace("תשולם רק", "לא תשולם אלא"), FEE),
    (PLAIN.replace("לפי", "רק לפי"), PLAIN.replace("לפי", "על פי"), PLAIN),
    (FEE.replace("במועד", "לפני"), FEE.replace("במועד", "בעת"), FEE),
    (FEE.replace("במועד", "לאחר"), FEE.replace("במועד", "עם"), FEE),
    (NOTICE.replace("לפני", "אחרי"), NOTICE.replace("לפני", "טרם"), NOTICE),
    (NOTICE.replace("לפחות", "לכל היותר"), NOTICE.replace("לפחות", "לכל הפחות"), NOTICE),
    (NOTICE.replace("רשאית", "חייבת"), NOTICE.replace("רשאית", "יכולה"), NOTICE),
    (FEE.replace("בגין מגרש פינתי ", ""), FEE.replace("בגין", "בשל"), FEE),
    (PLAIN, f"{PLAIN}, זולת מחסן", f"{PLAIN}, למעט מחסן"),
    (PLAIN, f"אם הכביש הושלם, {PLAIN}", f"{PLAIN}, בתנאי שהכביש הושלם"),
    (PLAIN, f"{PLAIN} אם הכביש הושלם", f"כאשר הכביש הושלם, {PLAIN}"),
]


@pytest.mark.parametrize(("rule", "near_miss", "quote"), COPIES)
def test_a_near_copy_differs_when_it_changes_how_far_its_quote_reaches(rule, near_miss, quote):
    assert (wording_fault(rule, quote), wording_fault(near_miss, quote)) == ("differs", "")


@pytest.mark.parametrize(("rule", "quote"), FAITHFUL + [(p["rule"], p["quote"]) for r in RULINGS.values() for p in r])
def test_a_faithful_rule_passes_however_it_words_its_denials(rule, quote):
    assert wording_fault(rule, quote) == ""


@pytest.mark.parametrize(
    ("rule", "quote"), REVERSED + [(rule, RULINGS[name][n - 1]["quote"]) for name, n, rule in cases("reversals")]
)
def test_a_rule_that_turns_its_quote_around_is_caught(rule, quote):
    assert wording_fault(rule, quote) == "reverses"


@pytest.mark.parametrize("name", ["compensation", "levy"])
def test_a_rule_over_the_quote_of_a_sibling_does_not_pass(name):
    assert all(wording_fault(first["rule"], second["quote"]) for first, second in permutations(RULINGS[name], 2))


@pytest.mark.parametrize("rule", ["", "מרפסת מקורה היא שטח עיקרי"])
def test_an_empty_or_unrelated_rule_differs(rule):
    assert wording_fault(rule, DEADLINE) == "differs"


def test_a_rule_that_copies_its_quote_for_another_subject_differs():
    assert wording_fault("שטח הבריכה ייכלל בחישוב השטח העיקרי", "שטח המרתף ייכלל בחישוב השטח העיקרי") == "differs"


def test_a_rule_that_copies_its_quote_and_draws_another_consequence_differs():
    opening = "מי שחתם על כתב שיפוי"
    assert wording_fault(f"{opening} יפקיד ערבות בוועדת הערר", f"{opening} יצורף כצד בוועדת הערר") == "differs"


def test_similarity_ranks_a_rewording_above_another_rule():
    assert similarity(ONLY_IF, ONLY_IF) == 1
    assert similarity(DEADLINE, "את הערר על השומה יש להגיש תוך 45 יום ממסירתה") > 0.8
    assert similarity(DEADLINE, ONLY_IF) == similarity("", "") == 0


@pytest.mark.parametrize(
    ("quote", "skipped"),
    [
        ("מי שרכש מקרקעין לאחר אישור התכנית הפוגעת אינו זכאי לפיצוי", "לאחר אישור התכנית הפוגעת "),
        ("מתנגד שלא הוזמן זכאי לדיון חוזר", "שלא הוזמן "),
        ("תכנית מתאר כוללנית שאין להוציא מכוחה היתרים אינה מקימה חבות בהיטל", "כוללנית שאין להוציא מכוחה היתרים "),
    ],
)
def test_a_rule_that_skips_the_clause_that_says_to_whom_it_applies_differs(quote, skipped):
    assert wording_fault(quote.replace(skipped, ""), quote) == "differs"


def test_regardless_of_a_thing_agrees_with_even_if_it_is_lacking():
    quote = "מניין הימים להגשת תביעה מתחיל ביום תחילת התכנית, אף אם הנפגע לא ידע עליה"
    assert not wording_fault("את הימים להגשת התביעה מונים מיום תחילת התכנית, בלי קשר לידיעת הנפגע", quote)


def test_even_if_reverses_unless_however_free_the_wording():
    quote = "ועדת הערר לא תתערב בקביעה שמאית מקצועית אלא אם נפלה בה טעות מהותית או שנשענה על מסד עובדתי חסר"
    assert wording_fault("ועדת הערר אינה מתערבת בקביעות שמאיות גם כשנפלה בהן טעות מהותית", quote) == "reverses"


def test_a_limit_that_both_have_does_not_excuse_a_dropped_condition():
    quote = "ריבית פיגורים לא תיגבה בעד התקופה שבה היה הערר תלוי ועומד, אם הנישום הפקיד ערבות בנקאית"
    assert wording_fault("בתקופה שבה הערר תלוי ועומד לא נצברת ריבית פיגורים", quote) == "differs"


def test_another_verb_beside_another_word_for_may_is_no_change_of_term():
    quote = "הפקעה היא אמצעי קיצוני, ואין להיזקק לה כאשר ניתן לרכוש את המגרש בהסכמת הבעלים"
    assert wording_fault("הפקעה היא אמצעי קיצוני; אין להשתמש בה כשאפשר לרכוש את המגרש בהסכמת הבעלים", quote) == ""


def test_a_condition_may_open_the_statement_where_it_closes_the_quote():
    quote = "רצון השכנים אינו מצדיק סירוב להיתר כאשר קיימת חלופה זולה שאינה פוגעת בחצר"
    assert wording_fault("כשקיימת חלופה זולה שאינה פוגעת בחצר, רצון השכנים אינו מצדיק סירוב להיתר.", quote) == ""
    assert wording_fault("כשקיימת חלופה זולה שאינה פוגעת בחצר, רצון השכנים מצדיק סירוב להיתר.", quote) == "reverses"


@pytest.mark.parametrize(
    "quote",
    [
        "בעל דירה שחתם על תשריט [אינו ]רשאי לחזור בו מהסכמתו לפני הוועדה",
        "היעדרות קצרה מן הדירה [אינה ]קוטעת את תקופת המגורים, ובלבד שהדירה לא הושכרה",
        "חוכר לדורות רשאי לתבוע פיצויים, אף אם חכירתו [לא ]נרשמה במרשם",
    ],
)
def test_a_copy_that_drops_or_adds_one_not_reverses_its_quote(quote):
    denied, affirmed = quote.replace("[", "").replace("]", ""), re.sub(r"\[.*\]", "", quote)
    assert (wording_fault(affirmed, denied), wording_fault(denied, affirmed)) == ("reverses", "reverses")
