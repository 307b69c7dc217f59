import tomllib
from pathlib import Path

import pytest

from citations.terms import NEGATIVE
from tests.citations.treatment.reading import OTHER, mentions, read, spell

WORDINGS = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))
PAIRS = [
    pytest.param(treatment, *pair, id=f"{treatment}: {kind}")
    for treatment, kinds in WORDINGS.items()
    for kind, pair in kinds.items()
]


@pytest.mark.parametrize(("treatment", "passage", "near_miss"), PAIRS)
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
        ("הלכת § אינה עומדת עוד.", True, ""),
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
        ("הגיעה העת לסטות מהלכת §.", True),
        (
            "הגיעה העת לסטות מהלכת §, שלפיה פרסום הודעה על הקלה בעיתון יומי מרפא תמיד את היעדר המסירה האישית"
            " לשכנים הגובלים, ואנו מבטלים אותה.",
            False,
        ),
        ("ב§ ניתן היתר. שם נבנה מחסן, ואילו כאן נבנה אולם.", True),
        ("הגיעה העת לסטות מהלכת §. מעתה ינוכו ההוצאות.", False),
        ("הקביעה ב§ מכבידה. אנו סוטים ממנה, וקובעים תחתיה כי די בפרסום.", False),
        ("הלכת § בעניין הנטל מבוטלת, ואילו ההלכה בדבר האופציה נותרת בתוקפה.", False),
        ("הגיעה העת לסטות מהלכת §, ולקבוע כי די בפרסום.", False),
        ("ב§ נקבע כי די בפרסום. דעתי היא כי נפלה בכך טעות. ההלכה מבוטלת.", False),
        ("הקביעה ב§ מבוטלת. פסק הדין נותר על כנו בכל עניין אחר.", False),
        ("הקביעה ב§ מבוטלת. פסק הדין נותר על כנו.", True),
        ("הלכת § מכבידה, והגיעה השעה לבטלה. אנו מורים כן.", False),
        ("ב§ נפסק כי די בפרסום. הלכה זו התיישנה, והגיעה השעה לבטלה. אנו מורים כן.", False),
        ("הלכת § מכבידה, והגיעה השעה לבטלה.", True),
        ("הלכת § מכבידה, והגיעה השעה לבטלה. מעתה ייזהרו השמאים בה.", True),
        ("הכלל שנקבע ב§ הכביד על הוועדות, ובשלה העת לבטלו. כך אנו פוסקים.", False),
        ("הגיעה העת לסטות מהלכת §, וכך אנו פוסקים.", False),
        ("יש לאבחן את §.", False),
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
        ("השאלה הושארה בצריך עיון ב§.", "mentioned", False),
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
        ("המשיבה טוענת שהמחסן נמנה, אך טענה זו נדחתה כבר ב§.", "followed"),
        ("המשיבה מדגישה שהמחסן נמנה. מאז § ידוע שמחסן אינו דירה. אנו הולכים בדרך זו.", "followed"),
        ("המשיבה מדגישה שהמחסן נמנה. מאז § ידוע שמחסן אינו דירה.", "mentioned"),
    ],
)
def test_the_last_words_on_a_case_settle_its_treatment(passage, treatment):
    assert read(passage).treatment == treatment
