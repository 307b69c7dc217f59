"""The grammar of a verdict: of what it is said, by whom, and whether it is denied. All passages are fictional."""

import pytest

from citations.terms import NEGATIVE
from tests.citations.treatment.reading import OTHER, mentions, outcome, read, spell

# A passage, its treatment, and a near miss that is no negative.
NEAR_MISSES = [
    ("אנו מבטלים את ההלכה שנקבעה ב§.", "overruled", "איננו מבטלים את ההלכה שנקבעה ב§."),
    ("אנו סוטים בזאת מהלכת §.", "overruled", "החלטת הוועדה סוטה מהלכת §."),
    ("אין לנו אלא לזנוח את הלכת §.", "overruled", "אין לנו אלא ליישם את הלכת §."),
    ("לא נוכל עוד להחזיק בהלכת §.", "overruled", "נוכל להחזיק בהלכת §."),
    ("החלטנו לסטות מהלכת §.", "overruled", "התבקשנו לסטות מהלכת §."),
    ("אין מנוס אפוא מביטולה של הלכת §.", "overruled", "אין מקום לסטות מהלכת §."),
    ("אין להותיר את § על מכונו.", "overruled", "יש להותיר את § על מכונו."),
    ("הלכת § אינה מחייבת עוד.", "overruled", "מאז § אין עוד ספק בדבר."),
    ("הלכת § בוטלה ב¤.", "overruled", "הלכת § לא בוטלה ב¤."),
    ("¤ הפך את ההלכה שנקבעה ב§.", "overruled", "§ הפך את ההלכה הקודמת."),
    ("ב¤ ביטל בית המשפט את הלכת §.", "overruled", "ב§ ביטל בית המשפט את החלטת הוועדה."),
    ("ב¤ בוטלה ההלכה שנקבעה ב§.", "overruled", "משבוטלה ההלכה הקודמת ב§, הדרך פתוחה."),
    (
        "ההלכה שנקבעה ב§, שלפיה אין פטור אלא אם נרשמה הזכות, בוטלה ב¤.",
        "overruled",
        "ההלכה שנקבעה ב§, שלפיה היתר שגוי בטל, חלה כאן.",
    ),
    ("הכלל שנקבע ב§, שלפיו המבקש טוען ראשון, נזנח בפסיקה.", "overruled", "המבקש טוען כי הכלל שנקבע ב§ נזנח בפסיקה."),
    ("יוער כי § (שבוטל בדיון נוסף) נגע לשאלה קרובה.", "overruled", "יוער כי § (שאושר בדיון נוסף) נגע לשאלה קרובה."),
    ("הגישה המצמצמת (§) הוחלפה בגישה מרחיבה (¤).", "overruled", "לימים שונתה ההלכה (§), וכך ננהג."),
    ("תיקון 101 לחוק ביטל את הלכת §.", "overruled", "הצעת חוק ביקשה לבטל את הלכת §."),
    ("ב§ נפסק כי החוכר פטור. הלכה זו בוטלה זה מכבר.", "overruled", "ב§ נפסק כי החוכר פטור. החיוב בוטל זה מכבר."),
    ("השמאי הסתמך על §, ואולם הלכה זו בוטלה.", "overruled", "השמאי קבע כי הלכת § בוטלה."),
    ("אנו מקבלים את עמדת המדינה כי הלכת § בוטלה.", "overruled", "איננו מקבלים את עמדת המדינה כי הלכת § בוטלה."),
    ("העורר הפנה ל§, בלי לציין כי הלכה זו נהפכה.", "overruled", "הטענה שיש לבטל את הלכת § נדחתה."),
    ("ב§ נקבע כי השכן יוזמן. הכלל מבוטל.", "overruled", "ב§ נקבע כי השכן יוזמן. כאן לא הוזמן, ולכן ההחלטה מבוטלת."),
    ("התיקון נועד לבטל את הלכת §.", "overruled", "התיקון לחוק לא נועד לבטל את הלכת §."),
    ("הלכת § שגויה בעיניי.", "criticized", "אילו הלכת § הייתה שגויה, היינו אומרים זאת."),
    ("על § נמתחה ביקורת, ואני מצטרף אליה.", "criticized", "הביקורת על § אינה מוצדקת."),
    ("איני סבור כי הלכת § ראויה.", "criticized", "אני סבור כי הלכת § ראויה."),
    ("מסופקני אם הלכת § נכונה.", "questioned", "אין ספק כי הלכת § נכונה."),
    ("הלכת § ראויה לעיון מחדש.", "questioned", "אין מקום לעיין מחדש בהלכת §."),
    ("נשאיר בצריך עיון את נכונותה של הלכת §.", "questioned", "ב§ נקבע כי שאלת הריבית תישאר בצריך עיון."),
    ("ייתכן שיש לסטות מהלכת §.", "questioned", "יש הסבורים כי יש לסטות מהלכת §, ואיננו נמנים עמם."),
    ("יש לאבחן את §.", "distinguished", "אין מקום לאבחן את §."),
    ("הלכת § אינה חלה בענייננו.", "distinguished", "אין לומר כי הלכת § אינה חלה בענייננו."),
    ("אין ב§ כדי לסייע למבקש.", "distinguished", "יש ב§ כדי לסייע למבקש."),
    ("לא מצאתי כי יש בפסק הדין ב§ כדי לתמוך בטענה.", "distinguished", "מצאתי כי יש בפסק הדין ב§ כדי לתמוך בטענה."),
    (
        "איני סבורה כי הדברים שנאמרו ב§ ישימים בענייננו.",
        "distinguished",
        "אני סבורה כי הדברים שנאמרו ב§ ישימים בענייננו.",
    ),
    ("לא ניתן להקיש מ§.", "distinguished", "כלל הוא כי אין להקיש משתיקה (ראו §)."),
    ("אין להסתמך על §.", "distinguished", "כאמור ב§, אין להסתמך על חוות דעת חסויה."),
    ("ב§ ניתן היתר. שם נבנה מחסן, ואילו כאן נבנה אולם.", "distinguished", "ב§ ניתן היתר. גם שם נבנה מחסן, וכך גם כאן."),
    ("העוררים מפנים ל§, אך אין הנדון דומה לראיה.", "distinguished", "העוררים מפנים ל§, שעסק בכמה סוגיות."),
    ("המבקש אינו יכול להישען על §.", "distinguished", "המבקש נשען על §."),
    ("נסיבות § שונות מענייננו.", "distinguished", "על אף שנסיבות § שונות מענייננו, ההלכה חלה גם כאן."),
]


@pytest.mark.parametrize(("passage", "treatment", "near_miss"), NEAR_MISSES)
def test_a_wording_is_told_from_its_near_miss(treatment, passage, near_miss):
    found = read(passage)
    assert (found.treatment, found.voice) == (treatment, "court")
    assert found.cue
    assert spell(passage)[found.cue_start :].startswith(found.cue)
    assert not [other for other in mentions(passage, OTHER) if other.treatment in NEGATIVE]
    assert not [missed for missed in mentions(near_miss) if missed.treatment in NEGATIVE]


@pytest.mark.parametrize(
    ("passage", "reported", "by"),
    [
        ("אנו מבטלים את הלכת §.", False, ""),
        ("החלטנו שלא ללכת עוד אחר הלכת §.", False, ""),
        ("לדעתנו הלכת § אינה עומדת עוד.", False, ""),
        ("אנו קובעים כי הלכת § בוטלה.", False, ""),
        ("הלכת § שוב אינה הדין. כך אנו קובעים.", False, ""),
        ("הלכת § אינה עומדת עוד.", False, ""),
        ("הלכת § בוטלה, ולכן אנו קובעים כי אין חיוב.", True, ""),
        ("לדעתנו הלכת § בוטלה בדיון הנוסף.", True, ""),
        ("הלכת § בוטלה.", True, ""),
        ("ההלכה שנקבעה ב§, שלפיה המבקש רשאי לטעון לפטור, בוטלה ב¤.", True, OTHER),
        ("המחוקק ביטל את הלכת §.", True, "statute"),
        ("הלכת § בוטלה בתיקון מס' 101 לחוק.", True, "statute:101"),
    ],
)
def test_an_overruling_says_who_made_it(passage, reported, by):
    found = read(passage)
    assert (found.treatment, found.doubtful, found.reported) == ("overruled", False, reported)
    assert found.overruled_by == (read(passage, OTHER).key if by == OTHER else by)


@pytest.mark.parametrize(
    ("passage", "doubtful"),
    [
        ("הגיעה העת לסטות מהלכת §.", False),
        ("הקביעה ב§ מכבידה. אנו סוטים ממנה, וקובעים תחתיה כי די בפרסום.", False),
        ("הלכת § בעניין הנטל מבוטלת, ואילו ההלכה בדבר האופציה נותרת בתוקפה.", False),
        ("ב§ נקבע כי די בפרסום. דעתי היא כי נפלה בכך טעות. ההלכה מבוטלת.", False),
        ("ב§ נפסק כי די בפרסום. הלכה זו התיישנה, והגיעה השעה לבטלה.", False),
        ("ב§ ניתן היתר. שם נבנה מחסן, ואילו כאן נבנה אולם.", True),
        ("ב§ נפסק כי די בפרסום. הפרסום נעשה בעיתון (ראו ¤). הלכה זו בוטלה.", True),
        ("התיקון לחוק נועד לבטל את הלכת §.", True),
        ("ייתכן כי הלכת § עומדת.", True),
        ('כבר נאמר ב¤: "הלכת § אינה חלה על מי שירש את הדירה".', True),
    ],
)
def test_a_negative_is_doubtful_unless_its_words_are_plain(passage, doubtful):
    found = read(passage)
    assert (found.treatment in NEGATIVE, found.doubtful) == (True, doubtful)


@pytest.mark.parametrize(
    ("passage", "doubtful"),
    [
        ("הלכת § בוטלה על ידי ועדת הערר.", True),
        ("הלכת § בוטלה בידי בית המשפט המחוזי.", True),
        ("הלכת § בוטלה בפסק דינו של בית המשפט לעניינים מינהליים.", True),
        ("הלכת § בוטלה בהחלטת ועדת הערר, לפי החוק.", True),
        ("הלכת § אינה עומדת עוד, לאחר שבית המשפט המחוזי ביטל אותה.", True),
        ("ועדת הערר ביטלה את הלכת §.", True),
        ("אחרי התיקון ועדת הערר ביטלה את הלכת §.", True),
        ("בית המשפט המחוזי בחיפה ביטל את ההלכה שנקבעה ב§.", True),
        ("בהחלטת ועדת הערר בוטלה ההלכה שנקבעה ב§.", True),
        ("הלכת § של בית המשפט העליון בוטלה על ידי ועדת הערר.", True),
        ("הלכת § בוטלה על ידי בית המשפט העליון.", False),
        ("הלכת § בוטלה על ידי המחוקק.", False),
        ("הלכת § בוטלה בתיקון 101, שהרחיב את סמכות ועדת הערר.", False),
        ("הלכת § בוטלה בדיון הנוסף, וועדת הערר לא ידעה זאת.", False),
        ("הלכת § בוטלה ב¤ בערעור על המחוזי.", False),
        ("בית המשפט העליון ביטל את ההלכה שקבע בית המשפט המחוזי ב§.", False),
        ("ההלכה שקבעה ועדת הערר ב§ בוטלה.", False),
        ("ההלכה שנקבעה ב§, שלפיה ועדת הערר רשאית להאריך מועד, בוטלה.", False),
    ],
)
def test_an_overruling_by_a_forum_that_may_lack_the_power_is_doubtful(passage, doubtful):
    found = read(passage)
    assert (found.treatment, found.doubtful) == ("overruled", doubtful)


@pytest.mark.parametrize("thing", ["השומה", "ההחלטה", "התכנית"])
def test_an_order_to_cancel_something_else_is_no_certain_overruling(thing):
    found = read(f"הלכת § שוללת את {thing}, והגיעה השעה לבטלה. אנו מורים כן.")
    assert found.treatment != "overruled" or found.doubtful


def test_a_cue_governs_a_string_of_citations_and_no_more():
    assert read("יש לאבחן את § ו¤.", OTHER).treatment == "distinguished"
    passage = "כפי שנקבע ב¤, הפטור אישי; אין ב§ כדי לסייע לעורר."
    assert (read(passage).treatment, read(passage, OTHER).treatment) == ("distinguished", "followed")


def test_a_negative_reaches_a_short_form_and_withholds_the_account_before_it():
    passage = "ב§ אלמוג נ' הוועדה המקומית (להלן: עניין אלמוג) נקבע כי החוכר פטור. יש לאבחן את עניין אלמוג."
    assert [found.treatment for found in mentions(passage)] == ["mentioned", "distinguished"]


@pytest.mark.parametrize(
    ("passage", "treatment", "compare"),
    [
        ("הפטור נבחן ביום המימוש (§).", "followed", False),
        ("הפטור נבחן ביום המימוש. ראו: ¤; §.", "followed", False),
        ("כפי שנפסק ב§, הפטור אישי.", "followed", False),
        ("מ§ עולה כי נדרשת הודעה. בענייננו לא נמסרה הודעה.", "followed", False),
        ("המשיבה מסתמכת על §. אנו מסכימים.", "followed", False),
        ("המשיבה מסתמכת על §. אנו מסכימים לדחיית הדיון.", "mentioned", False),
        ("לא מצאנו טעם לסטות מהלכת §.", "followed", False),
        ("ב§ נקבע כי הפטור אישי. באותו עניין הוסבר טעמו. הלכה זו מקובלת עלינו.", "explained", False),
        ("הפטור נבחן ביום המימוש (השוו: §).", "mentioned", True),
        ("הפטור נבחן ביום המימוש (ראו: ¤; השוו: §).", "mentioned", True),
        ("הפטור נבחן ביום המימוש (השוו: ¤; וראו: §).", "followed", False),
        ("הפטור נבחן ביום המימוש (אך ראו: §).", "mentioned", False),
        ("הבקשה הוגשה נגד ההחלטה שניתנה ב§.", "mentioned", False),
        ("ב§ נגזרו על הנאשם שישה חודשי מאסר.", "mentioned", False),
        ("השאלה פתוחה (לדעה שונה ראו §).", "mentioned", False),
    ],
)
def test_signals_and_verbs_show_whether_a_case_is_an_authority(passage, treatment, compare):
    found = read(passage)
    assert (found.treatment, found.compare) == (treatment, compare)


@pytest.mark.parametrize(
    ("passage", "treatment"),
    [
        ("ההלכה שנפסקה ב§ שגויה, ואין להותירה על כנה.", "overruled"),
        ("ההלכה שנפסקה ב§ שגויה.", "criticized"),
        ("לא בלב קל אנו מבטלים את הלכת §.", "unread"),
        ("הלכת § נכונה לשעתה.", "unread"),
        ("בענייננו יישום הלכת § שגוי.", "followed"),
    ],
)
def test_the_last_words_on_a_case_settle_its_treatment(passage, treatment):
    assert outcome(read(passage)) == treatment
