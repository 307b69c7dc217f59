"""Which statements are one rule. All of them are fictional."""

import pytest

from citations import vocabulary
from halachot.families import Rule, group, same_rule
from halachot.families.differences import pieces
from halachot.families.ties import tied

LEVY = "היטל השבחה בשל זכויות בנייה על הגג ישולם רק במועד הוצאת היתר הבנייה"
RELIEF = "ועדת הערר רשאית לאשר הקלה בקו בניין כאשר המגרש צר או משופע"
PLANS = "תכנית מתאר ארצית גוברת על תכנית מפורטת"
CLAIM = "תביעת פיצויים תוגש בתוך שלוש שנים מיום תחילת התכנית"
LEAVE = "רשות ערעור בגלגול שלישי תינתן רק בשאלה משפטית עקרונית"
SENTENCE = "חומרת העונש אינה עילה לרשות ערעור"


def are_one(first, second, cases=("ברם|7001-14",)):
    """Both ways round, and as if both cited one case, which is when most is forgiven."""
    forward, back = (same_rule(Rule(a, cases), Rule(b, cases)) for a, b in ((first, second), (second, first)))
    assert forward == back
    return forward


@pytest.mark.parametrize(
    ("rule", "restated"),
    [
        (LEVY, f'הלכה פסוקה היא כי {LEVY} (ראו: בר"ם 7001/14, פסקה 4).'),
        (LEVY, "רק במועד הוצאת היתר הבנייה ישולם היטל השבחה בשל זכויות בנייה על הגג"),
        (LEVY, "היטל השבחה בגין זכויות בניה על הגג לא ישולם אלא במועד הוצאת היתר הבניה"),
        (RELIEF, "כאשר המגרש צר או משופע, ועדת הערר מוסמכת לאשר הקלה בקו הבניין"),
        (CLAIM, "תביעה לפיצויים תוגש בתוך 3 שנים ממועד תחילת התוכנית"),
        (LEAVE, "אין מעניקים רשות לערעור שני, אלא אם עולה סוגיה ציבורית החורגת מעניינם של הצדדים"),
        (LEAVE, "מושכלות ראשונים הם כירשות ערעור בערכאה שלישיתלא תינתן אלא בשאלה משפטית בעלתחשיבות"),
        (LEAVE, "לא בנקל תינתן רשות ערעור לפני בית משפט זה, ורק בשאלה החורגת מעניינם הפרטי של הצדדים"),
        (LEAVE, "רשות ערעור בגלגול שלישי תינתן בסוגיה עקרונית"),
        (f"{LEAVE} או כשנגרם עיוות דין", f"{LEAVE}, או במקרים חריגים ונדירים של עיוות דין"),
    ],
)
def test_a_restatement_is_the_same_rule(rule, restated):
    assert are_one(rule, restated)


@pytest.mark.parametrize(
    ("rule", "other"),
    [
        # The opposite
        (LEVY, LEVY.replace("ישולם רק", "לא ישולם")),
        (RELIEF, RELIEF.replace("רשאית", "אינה רשאית")),
        (RELIEF, RELIEF.replace("לאשר", "לדחות")),
        (RELIEF, RELIEF.replace("כאשר", "אלא אם")),
        (PLANS, "תכנית מפורטת גוברת על תכנית מתאר ארצית"),
        (LEAVE, "רשות ערעור בגלגול שלישי לא תינתן בשאלה משפטית עקרונית"),
        ("המוכר ישלם לקונה את היטל ההשבחה", "הקונה ישלם למוכר את היטל ההשבחה"),
        ("בעל דירה חייב בהיטל השבחה על מרפסת", "בעל דירה פטור מהיטל השבחה על מרפסת"),
        ("מי שלא התנגד לתכנית רשאי להגיש ערר", "מי שהתנגד לתכנית אינו רשאי להגיש ערר"),
        ("הבקשה מעוררת שאלה משפטית עקרונית בגלגול שלישי", "הבקשהאינה מעוררת שאלה משפטית עקרונית בגלגול שלישי"),
        (SENTENCE, SENTENCE.replace("אינה עילה", "היא עילה")),
        # Wider
        (LEAVE, LEAVE.replace(" עקרונית", "")),
        (LEAVE, "רשות ערעור בגלגול שלישי תינתן תמיד בשאלה משפטית עקרונית"),
        (SENTENCE, f"{SENTENCE}, אלא במקרים חריגים"),
        (SENTENCE, SENTENCE.replace("העונש", "העונש או קולתו")),
        (LEVY, LEVY.replace(" על הגג", "")),
        (LEVY, LEVY.replace("רק ", "")),
        (RELIEF, RELIEF.replace(" כאשר המגרש צר או משופע", "")),
        (RELIEF, RELIEF.replace("כאשר", "גם כאשר")),
        (LEAVE, f"{LEAVE}, או כאשר נגרם עיוות דין"),
        # Narrower
        (f"{LEAVE} או ציבורית, או כשנגרם עיוות דין", f"{LEAVE} או ציבורית, וכשנגרם עיוות דין"),
        (SENTENCE, SENTENCE.replace("העונש", "העונש בעבירות בנייה")),
        (LEVY, LEVY.replace("הגג", "הגג של בניין מגורים")),
        (LEVY, f"{LEVY}, ובלבד שהתכנית אושרה"),
        (RELIEF, RELIEF.replace("הקלה", "הקלה זניחה")),
        (RELIEF, RELIEF.replace("או משופע", "ומשופע")),
        (RELIEF, RELIEF.replace("כאשר", "רק כאשר")),
        (LEAVE, LEAVE.replace("שלישי", "שלישי בענייני ארנונה")),
        (f"{LEAVE} או כשנגרם עיוות דין", f"{LEAVE} וכשנגרם עיוות דין"),
        (LEAVE, LEAVE.replace("שלישי", "שלישי בסכסוכי שכנים")),
        # Another number, time, power or subject
        (CLAIM, CLAIM.replace("שלוש", "חמש")),
        (CLAIM, CLAIM.replace("שלוש שנים", "שלושה ימים")),
        ("מטרד רעש מקים זכות לפיצוי", "מטרד ריח מקים זכות לפיצוי"),
        ("הפיצוי ישולם לבעל המקרקעין", "הפיצוי ישולם מבעל המקרקעין"),
        (LEVY, LEVY.replace("במועד", "לפני מועד")),
        (RELIEF, RELIEF.replace("רשאית", "חייבת")),
        (RELIEF, RELIEF.replace("ועדת הערר", "הוועדה המקומית")),
        (LEVY, LEVY.replace("על הגג", "במרתף")),
    ],
)
def test_an_opposite_wider_or_narrower_rule_is_another(rule, other):
    assert not are_one(rule, other)


def test_other_verbs_are_forgiven_only_when_both_rest_on_one_case():
    first = "ערבות בנקאית להבטחת היטל השבחה תוחזר לנישום עם סיום הליכי השומה"
    second = "עם סיום הליכי השומה, ערבות בנקאית להבטחת היטל השבחה תיפדה לנישום"
    assert are_one(first, second)
    assert not are_one(first, second, cases=())


def test_no_chain_of_likenesses_joins_two_rules():
    base = "עם סיום הליכי השומה {} ערבות בנקאית להבטחת היטל השבחה לנישום"
    first, middle, last = base.format("תיפדה"), base.format(""), base.format("תיחלט")
    assert are_one(first, middle) and are_one(middle, last) and not are_one(first, last)
    assert list(group([Rule(text, ["case"]) for text in (first, middle, last)])) == [[0, 1], [2]]


@pytest.mark.parametrize("art", vocabulary.load("families")["terms_of_art"], ids=lambda art: art["name"])
def test_each_term_of_art_joins_its_examples(art):
    assert art["gloss"] and are_one(*art["examples"], cases=())


def test_her_ties_are_replayed_in_order():
    founders = {1: 1, 2: 1, 3: 3, 4: 3}
    assert tied(founders, [(2, 3)]) == [[1, 2, 3, 4]]
    assert tied(founders, [(2, 3), (3, None)]) == [[1, 2, 4], [3]]
    assert tied(founders, [(1, None), (1, 4)]) == [[1, 3, 4], [2]]


def test_a_difference_is_in_words_and_not_in_punctuation():
    assert pieces("היטל ישולם, ככלל, במימוש.", "היטל ישולם רק במימוש") == [
        ("same", "היטל ישולם,"),
        ("dropped", "רק"),
        ("added", "ככלל,"),
        ("same", "במימוש."),
    ]
