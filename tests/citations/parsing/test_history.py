"""All the rulings here are fictional."""

from datetime import date

import pytest

from citations.parsing import find_mentions, read_caption, read_history
from citations.terms import Outcome

APPEAL = 'ערעור על פסק דינו של בית המשפט המחוזי בחיפה מיום 5.5.2019 בעת"מ 9300-01-18'
LEAVE = "בקשת רשות " + APPEAL


def history(closing, subject=APPEAL, docket='עע"מ 9001/20', opening="עניינו של ההליך בהיתר."):
    text = (
        f"בבית המשפט העליון\n{docket}\nלפני: כבוד השופטת ר' אלון\nהמערערת: תמר דקלי\nנגד\nהמשיבה: עיריית צורן\n"
        f"{subject}\nפסק-דין\nהשופטת ר' אלון:\n1. {opening}\n2. {closing}\nניתן היום, 3.2.2021."
    )
    return read_history(text, read_caption(text), find_mentions(text))


def test_a_review_names_the_decision_and_the_words_of_its_result():
    [review] = history("סוף דבר, הערעור נדחה. אין צו להוצאות.")
    assert (review.key, review.venue, review.date) == ("עתמ|9300-01-18", "חיפה", date(2019, 5, 5))
    assert (review.outcome, review.words) == (Outcome.AFFIRMED, "סוף דבר, הערעור נדחה.")


@pytest.mark.parametrize(
    ("closing", "outcome"),
    [
        ("הערעור מתקבל.", Outcome.REVERSED),
        ("אנו מקבלים את הערעור, ופסק דינו של בית המשפט לעניינים מינהליים מבוטל.", Outcome.REVERSED),
        ("הערעור מתקבל במובן זה שפסק הדין מבוטל.", Outcome.REVERSED),
        ("פסק דינו של בית המשפט המחוזי והחלטת ועדת הערר מבוטלים.", Outcome.REVERSED),
        ("משלא התנגדה המשיבה, הערעור מתקבל.", Outcome.REVERSED),
        ("בהסכמת הצדדים אנו מקבלים את ערעורה של המערערת.", Outcome.REVERSED),
        ("הערעור על פסק דינו של בית המשפט המחוזי לעניינים מינהליים בחיפה מתקבל.", Outcome.REVERSED),
        ("אציע לחבריי לקבל את ערעור המדינה ולהחמיר בעונשו של המשיב.", Outcome.PARTLY_REVERSED),
        ("בית המשפט המחוזי קבע, בסופו של יום, כי הערעור מתקבל.", Outcome.UNREAD),
        ("לא מצאתי, בנסיבות אלה, מקום לקבל את הערעור.", Outcome.UNREAD),
        ("נקבל את הערעור, פסק דינו של בית המשפט קמא יבוטל, והעתירה תידחה.", Outcome.REVERSED),
        ("הערעור מתקבל, והערר נדחה.", Outcome.REVERSED),
        ("הערעור מתקבל בחלקו.", Outcome.PARTLY_REVERSED),
        ("הערעור מתקבל לעניין ההוצאות.", Outcome.PARTLY_REVERSED),
        ("הערעור מתקבל, ועונש המאסר יקוצר.", Outcome.PARTLY_REVERSED),
        ("הערעור מתקבל. יתר חלקי פסק הדין יעמדו בעינם.", Outcome.PARTLY_REVERSED),
        ("הערעור מתקבל, והערעור שכנגד נדחה.", Outcome.PARTLY_REVERSED),
        ("הערעור מתקבל. הדיון יוחזר לבית המשפט המחוזי.", Outcome.REMANDED),
        ("אין עילה להתערב, ודין הערעור להידחות.", Outcome.AFFIRMED),
        ("הערעור אינו יכול להתקבל.", Outcome.UNREAD),
        ("אם הערעור יתקבל, יושב הכסף.", Outcome.UNREAD),
        ("לטענת המערערת דין הערעור להתקבל.", Outcome.UNREAD),
        ("עיכוב ביצוע פסק הדין מבוטל.", Outcome.UNREAD),
        ("המערערת חזרה בה מהערעור, והערעור נדחה.", Outcome.UNDECIDED),
        ("הבקשה נדחית.", Outcome.UNREAD),
    ],
)
def test_the_closing_lines_give_the_outcome(closing, outcome):
    assert history(closing)[0].outcome is outcome


@pytest.mark.parametrize(
    ("closing", "outcome"),
    [
        ("הבקשה נדחית.", Outcome.AFFIRMED),
        ("אין בידי להיעתר לבקשה.", Outcome.AFFIRMED),
        ("הבקשה לעיכוב ביצוע נדחית.", Outcome.UNREAD),
        ("בקשת רשות הערעור מתקבלת.", Outcome.UNREAD),
    ],
)
def test_leave_refused_affirms_and_leave_granted_is_unread(closing, outcome):
    assert history(closing, LEAVE, 'בר"ם 9001/20')[0].outcome is outcome


@pytest.mark.parametrize(
    ("closing", "outcome"),
    [
        ("הערעור נדחה. המערערת תישא בהוצאות, אך בשיעור מתון. הערבון יחולט.", Outcome.AFFIRMED),
        ('הערעור נדחה. המערערת תשלם למשיבה 7,500 ש"ח.', Outcome.AFFIRMED),
        ("בכפוף להתחייבות המשיבה לתקן את הרישום, הערעור נדחה.", Outcome.AFFIRMED),
        ("בכפוף לאמור בפסקה 7, הערעור נדחה.", Outcome.UNREAD),
        ("לבקשת המערערת, הערעור נמחק.", Outcome.UNDECIDED),
        ("ערעורה של שכנתה נדחה בשנה שעברה. החיוב יימחק.", Outcome.UNREAD),
        ("הערעור נדחה. ואולם אני מפחית את החיוב למחצית.", Outcome.UNREAD),
        ("הערעור נדחה, אם כי מטעמים אחרים.", Outcome.UNREAD),
        ("הערעור נדחה ככל שהוא נוגע לריבית.", Outcome.UNREAD),
        ("הבקשה לדחות את הערעור על הסף נדחית. לגופו, החיוב יימחק.", Outcome.UNREAD),
        ("המשיבה חזרה בה מן השומה, ולכן הערעור נמחק.", Outcome.UNREAD),
        ("המערערת חזרה בה מן הערעור. פסק הדין לא ישמש תקדים.", Outcome.UNREAD),
    ],
)
def test_only_a_plain_failure_with_routine_orders_after_it_leaves_the_decision_standing(closing, outcome):
    assert history(closing)[0].outcome is outcome


def test_a_stay_decides_nothing():
    subject = 'בקשה לעיכוב ביצוע פסק דינו של בית המשפט המחוזי בעת"מ 9300-01-18'
    assert history("הבקשה נדחית.", subject, 'בר"ם 9001/20')[0].outcome is Outcome.UNDECIDED


@pytest.mark.parametrize(
    ("author", "outcome"), [("השופטת ר' אלון", Outcome.REVERSED), ("השופט נ' ברוש", Outcome.AFFIRMED)]
)
def test_a_divided_panel_decides_as_its_majority(author, outcome):
    opinions = "אציע לחבריי לקבל את הערעור. " + "כך ראוי. " * 9 + "\nהשופט נ' ברוש:\nדעתי שונה. דין הערעור להידחות.\n"
    assert history(f"{opinions}הוחלט ברוב דעות כאמור בפסק דינו של {author}.")[0].outcome is outcome


@pytest.mark.parametrize(
    ("closing", "outcome"),
    [
        ("אני מורה על קיום דיון נוסף.", Outcome.FURTHER_HEARING),
        ("הבקשה נדחית.", Outcome.AFFIRMED),
        ("פסק הדין מושא הדיון הנוסף מבוטל.", Outcome.REVERSED),
        ("הערעור מתקבל.", Outcome.UNREAD),
    ],
)
def test_a_further_hearing_reviews_the_courts_own_judgment(closing, outcome):
    [review] = history(closing, 'בקשה לדיון נוסף בפסק דינו של בית משפט זה בע"א 9300/18', 'דנ"א 9001/20')
    assert (review.key, review.outcome) == ("עא|9300-18", outcome)


@pytest.mark.parametrize(
    ("below", "closing", "outcome", "doubtful"),
    [
        ("שבו נדחתה עתירה נגד החלטה", "הערעור נדחה.", Outcome.UNDECIDED, False),
        ("שבו נדחתה עתירה נגד החלטה", "הערעור מתקבל.", Outcome.REVERSED, False),
        ("שבו נדחתה עתירה נגד החלטה", "הערעור מתקבל בחלקו.", Outcome.PARTLY_REVERSED, False),
        ("שבו נדונה עתירה נגד החלטה", "הערעור מתקבל.", Outcome.REVERSED, True),
        ("שבו התקבלה עתירה נגד החלטה", "הערעור נדחה.", Outcome.REVERSED, True),
        ("שבו התקבלה עתירה נגד החלטה", "הערעור מתקבל.", Outcome.UNDECIDED, False),
    ],
)
def test_an_earlier_stage_follows_from_both_results(below, closing, outcome, doubtful):
    _, earlier = history(closing, opening=f"{APPEAL}, {below} בערר (חיפה) 9200/17.")
    assert (earlier.key, earlier.outcome, earlier.doubtful) == ("ערר(חיפה)|9200-17", outcome, doubtful)


@pytest.mark.parametrize("day", ["6.6.2019", "6 ביוני 2019", "ג' בסיון תשע\"ט (6.6.2019)"])
def test_a_decision_may_be_named_by_its_forum_and_date_alone(day):
    [review] = history("הערעור מתקבל.", subject=f"ערעור על החלטת ועדת הערר המחוזית, מחוז המרכז, מיום {day}")
    assert (review.key, review.venue, review.date, review.outcome) == ("", "מרכז", date(2019, 6, 6), Outcome.REVERSED)
    assert "דקלי" in review.parties


def test_a_local_committee_is_no_stage_of_a_litigation():
    assert history("הערעור מתקבל.", subject="ערעור על החלטת הוועדה המקומית מיום 6.6.2019") == []


@pytest.mark.parametrize(
    "rest",
    [
        ", שהסתמכה על ערר 9200/17.",
        ". ראו ערר 9200/17.",
        ", שהלכה בדרכו של ערר 9200/17 ארזי נ' גפני.",
        ", שהחילה את ערר 9200/17.",
    ],
)
def test_a_case_that_the_decision_below_only_cited_is_not_reviewed(rest):
    assert history("הערעור מתקבל.", subject="", opening=f"ערעור על החלטת ועדת הערר{rest}") == []
