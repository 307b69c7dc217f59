"""Every passage here is fictional."""

import pytest

from halachot.generality import NoRule, why_no_rule
from halachot.models import Alert, Halacha
from halachot.terms import AlertKind, Status
from tests.library import CASE, CITE, add_halacha, add_ruling, rebuild

RULE = "הקלה תינתן רק כאשר יש לה הצדקה תכנונית"
APPLIED = "העוררים לא הצביעו על נסיבה מיוחדת במגרשם"
FINDING = "הבקשה אינה מעוררת שאלה משפטית החורגת מעניינם של הצדדים"


@pytest.mark.parametrize(
    "quote",
    [
        RULE,
        "כאשר הבקשה הוגשה באיחור, רשאית הוועדה לדחותה בלא דיון",
        "מותר להתנות היתר בהכנת סקר עצים על חשבון המבקש",
        "היטל שנגבה פעמיים יוחזר לחייב בתוספת ריבית",
        "מכירת חניה בנפרד מן הדירה היא מימוש זכויות",
        "רשות ערעור תינתן במשורה, ורק כאשר נגרם למבקש עיוות דין",
        'תכנית ברמה נמוכה (ראו ערר 9001/20, מיום 1.2.2021) אינה גוברת על תמ"א',
        "מכתב ששלח המבקש לשכניו אינו פרסום לפי החוק",
        "שכן שהתנגדותו נדחתה רשאי להגיש ערר",
        "עסקה בתנאי לחץ אינה ראיה לשווי השוק",
        "כאשר אין תכנית מפורטת, כבענייננו, לא יינתן היתר",
        "השומה תיערך לפי מצב המקרקעין ביום תחילת התכנית",
        "ההיטל יחושב לפי השטח שניתן היה לנצל",
        "אין להפקיע שטח גדול מן הדרוש, גם כשהבעלים קיבל פיצוי מלא",
        "אין לכרות עץ בוגר בטרם נערך סקר ונשמעה עמדת הפקיד",
        "ואולם תשלום ששילם המבקש לשכניו אינו שיקול במתן היתר",
        "כשהתכנית מטילה מטלה ציבורית, עלותה מופחתת משווי הזכויות",
        "הפגיעה נמדדת לפי שווי הנכס ולא לפי נסיבותיו של התובע",
        "ההשבחה מחושבת לכל תכנית בנפרד",
        "בצו לסגירת עסק הנטל מוטל על הרשות",
        "הפטור יינתן בכפוף למגבלה החלה על דירות יוקרה",
    ],
)
def test_a_general_rule_passes_in_its_ordinary_wordings(quote):
    assert why_no_rule(quote, quote) is None


@pytest.mark.parametrize(
    ("quote", "kind", "words"),
    [
        (FINDING, NoRule.APPLICATION, "הבקשה"),
        ("השומה אינה חורגת ממתחם הסבירות המקובל", NoRule.FINDING, "השומה"),
        ("לא מצאנו כי יש להתערב בשיעור ההפחתה", NoRule.FINDING, "מצאנו"),
        ("התכנית אושרה בלא שנשמעו המתנגדים", NoRule.FACTS, "אושרה"),
        ('יש לגבות היטל של 90,000 ש"ח', NoRule.FACTS, '90,000 ש"ח'),
        ("יש להפחית את ההיטל בשליש", NoRule.FINDING, "יש להפחית את ההיטל"),
        ("אין להתיר קומה נוספת במגרש 12", NoRule.FACTS, "מגרש 12"),
        ("יצוין כי המבקש אינו זכאי לפטור", NoRule.APPLICATION, "המבקש"),
        ("הטענות שהעלה המבקש אינן מקימות עילה", NoRule.APPLICATION, "המבקש"),
        ("ערעור שהגיש המבקש נדחה, ואין להתערב בכך", NoRule.APPLICATION, "המבקש"),
        ("יש להצטער על כך, הגדר הוקמה בלילה", NoRule.FACTS, "הוקמה"),
        ("ניסיון לשכנע אותנו אחרת אינו משכנע", NoRule.REMARK, ""),
        ("הערר מתקבל והשומה תבוטל", NoRule.RESULT, "הערר מתקבל"),
        ("התיק יוחזר לשמאי לעריכת שומה חדשה", NoRule.RESULT, "התיק יוחזר"),
        ("אין להחמיר עם המבקש מעבר לדרוש", NoRule.APPLICATION, "המבקש"),
        ("האם יש לגבות היטל על כל מרפסת?", NoRule.REMARK, ""),
        ("רבות נכתב על כך בספרים", NoRule.REMARK, ""),
        ("או כאשר יש חשש לעיוות דין", NoRule.FRAGMENT, "או"),
        ("עיוות דין", NoRule.FRAGMENT, ""),
        ("", NoRule.FRAGMENT, ""),
    ],
)
def test_anything_else_is_refused_with_the_words_that_show_it(quote, kind, words):
    assert why_no_rule(quote, quote) == (kind, words)


@pytest.mark.parametrize("quote", [f"{RULE}. {APPLIED}.", f"{RULE}, ו{APPLIED}.", f"{APPLIED}, וכידוע {RULE}."])
def test_of_a_rule_with_its_application_the_statement_shows_which_is_meant(quote):
    assert why_no_rule(quote, RULE) is None
    assert why_no_rule(quote, APPLIED).kind is NoRule.APPLICATION
    assert why_no_rule(quote, quote).kind is NoRule.APPLICATION


def test_a_general_statement_does_not_make_a_rule_of_a_finding():
    assert why_no_rule(FINDING, "רשות ערעור תינתן רק כאשר מתעוררת שאלה משפטית החורגת מעניינם של הצדדים")


@pytest.fixture
def adopted_finding(db):
    finding = "השומה אינה חורגת ממתחם הסבירות המקובל בהערכת זכויות בנייה על הגג"
    add_ruling(CASE, f"{finding}.", date="3.3.2015", parties=("צבעוני", "הוועדה המקומית גני רותם"))
    for docket in ('בר"ם 7101/18', 'בר"ם 7102/19'):
        add_ruling(docket, f"הלכה היא כי {finding} (ראו {CITE}).")
    return add_halacha(finding)


def test_a_finding_waits_for_her_however_many_rulings_repeat_it(adopted_finding):
    rebuild()
    halacha = Halacha.objects.get()
    assert (halacha.review_status, halacha.assessment.sources) == (Status.PENDING, 2)
    assert halacha.assessment.reasons[0] == {"code": "rule_finding"}


def test_a_finding_that_an_earlier_version_approved_stays_approved_and_is_alerted(adopted_finding, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("halachot.matching.linker.why_no_rule", lambda *_: None)
        earlier.setattr("halachot.matching.VERSION", 0)
        rebuild()
    assert Halacha.objects.get().review_status == Status.APPROVED
    rebuild(full=True)
    assert Halacha.objects.get().review_status == Status.APPROVED
    assert [alert.kind for alert in Alert.objects.all()] == [AlertKind.BASIS_LOST]
