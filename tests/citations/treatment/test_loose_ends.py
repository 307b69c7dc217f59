"""Verdicts that no grammar ties to their case. זרזופה is a made-up word, and all passages are fictional."""

import pytest

from tests.citations.treatment.reading import OTHER, mentions, outcome, outcomes, read
from tests.processes import ROOT

BURDEN = "הנטל להוכיח את סבירות הפגיעה מוטל על הוועדה"
NOISE = "מטרדי רעש בתקופת העבודות אינם בני פיצוי"
RAISED = f"1. העורר מסתמך על §, שלפיו {BURDEN}. המשיבה חולקת."
REPORTED = f"1. ב§ נקבע כי {BURDEN}. מאז חלפו שנים."


def overruling_in(passage):
    return next(mention for mention in mentions(passage) if mention.treatment == "overruled")


@pytest.mark.parametrize(
    "verdict",
    [
        "המגבלה שנקבעה באותו פסק דין אינה יכולה לעמוד עוד.",
        "אציע לחבריי כי מבחן הנטל ייזנח.",
        "ההלכה שלפיה התובע אינו נושא בנטל מבוטלת בזאת.",
        "אני סבור כי יש לבטל את רף ההוכחה. מעתה יישא בו התובע.",
    ],
)
def test_the_forum_ends_a_rule_in_words_that_do_not_name_it(verdict):
    found = overruling_in(f"{REPORTED}\n2. התובע הוא שמכיר את נכסו. {verdict}")
    assert (found.doubtful, found.reported) == (False, False)


@pytest.mark.parametrize(
    ("report", "doer"),
    [
        ("נעלם מעיניו ¤. הרכב של שבעה דן שם בנטל, וביטל את ההלכה הקודמת.", "דנמ|9777-19"),
        ("ב¤ ביטל בית המשפט את הכלל שקבענו שם.", "דנמ|9777-19"),
        ("קביעה זו נהפכה בפסק דינו של בית המשפט העליון ב¤, ואין היא משקפת עוד את הדין.", "דנמ|9777-19"),
        ("בינתיים אמר המחוקק את דברו. הלכה זו שוב אינה משקפת את הדין.", "statute"),
        ("רף זה בוטל בתיקון לחוק.", "statute"),
    ],
)
def test_a_reported_overruling_is_of_the_case_that_was_raised_and_not_of_the_one_that_did_it(report, doer):
    passage = f"{RAISED}\n2. {report}"
    found = overruling_in(passage)
    assert (found.doubtful, found.reported, found.overruled_by) == (False, True, doer)
    assert all(mention.treatment != "overruled" for mention in mentions(passage, OTHER))


@pytest.mark.parametrize(
    "sequel",
    [
        "ההיתר ניתן בטעות, ויש לבטלו.",
        "השומה, שנערכה לפי הלכה זו, מבוטלת.",
        "הלכה זו קובעת שהיתר כזה בטל.",
        "משפקעו התנאים, אין לדון בהם.",
        "בית משפט זה דחה עתירה זו.",
        "לנוכח התוצאה התייתר הצורך בהכרעה.",
        "אני סבור כי השינויים שחלו לאחר שנקבעה הלכה זו רבים.",
        "העירייה מבקשת שנסטה מהלכה זו.",
        "אילו ביטלנו את הכלל, היה הערר מתקבל.",
    ],
)
def test_the_end_of_something_else_is_no_certain_overruling(sequel):
    assert not [
        one for one in mentions(f"{REPORTED}\n2. {sequel}") if one.treatment == "overruled" and not one.doubtful
    ]


@pytest.mark.parametrize(
    "passage",
    [
        f"{BURDEN} (§). הוועדה לא הרימה אותו. ספק בעיניי אם זה ראוי לזרזוף.",
        f"{RAISED}\n2. הדין עם העורר. סבירות הפגיעה לא הוכחה.\n3. ביקרנו במקום. הבית רחוק. אותה הלכה לא זורזפה.",
        f"ב§ נקבע כי {BURDEN}. הפגיעה שלפנינו מקורה ברכבת. המקרה אינו בא אפוא בגדרה.",
        f"1. לפי §, {BURDEN}. ביסוד הדברים עמד חשש.\n2. החשש מובן. הזמן עבר. אותה הלכה אינה זרזופה.",
    ],
)
def test_an_objection_that_comes_after_an_adoption_undoes_it(passage):
    assert outcome(read(passage)) in ("unread", "questioned")


@pytest.mark.parametrize(
    ("answer", "may_report"),
    [
        ("הטענה זרזופה.", False),
        ("הטענה זרזופה. ביקרנו במקום. הבית רחוק.\n3. שמענו עדים. ראינו תמונות. הכול זורזף ב¤.", True),
        ("הטענה זרזופה. ביקרנו במקום. הבית רחוק.\n3. שמענו עדים. ראינו תמונות. המחוקק זרזף.", True),
    ],
)
def test_an_unread_discussion_may_report_an_overruling_if_it_tells_of_someone_with_the_power(answer, may_report):
    found = read(f"{RAISED}\n2. {answer}")
    assert (outcome(found), found.reported) == ("unread", may_report)


@pytest.mark.parametrize(
    "passage",
    [
        f"בעניין הנטל קבעה הוועדה, בעקבות §, כי {BURDEN}.",
        f"אף אם נניח, בלי לקבוע זאת, כי {BURDEN}, כאמור ב§, דין הערר להידחות.",
        f"לבסוף הזכירו העוררים את שנאמר ב§, כי {BURDEN}.",
        f"העורר מסתמך על §, שלפיו {BURDEN}. אניח לטובתו שזה הדין.",
    ],
)
def test_a_rule_that_another_leant_on_or_that_is_only_assumed_is_not_adopted(passage):
    assert "followed" not in outcomes(passage)


@pytest.mark.parametrize(
    "second",
    [f"באותו פסק דין נקבע כי {NOISE}.", f"לפי אותו פסק דין, {NOISE}.", f"בצדק נקבע באותה הלכה כי {NOISE}."],
)
def test_that_judgment_stands_for_the_case_that_was_last_cited(second):
    assert outcomes(f"1. {BURDEN} (§). המשיבה לא הרימה אותו.\n2. {second} העורר לא יפוצה.") == ["followed"] * 2


def test_a_propertys_value_is_not_the_signal_compare():
    assert outcome(read("השווי ייקבע לפי המצב הקודם, כפי שנקבע ב§.")) == "followed"


def test_the_manuals_example_reads_as_it_says():
    manual = (ROOT / "docs/reading.md").read_text(encoding="utf-8")
    decision = "\n".join(line.removeprefix("> ") for line in manual.splitlines() if line.startswith("> "))
    assert overruling_in(decision).overruled_by == "דנמ|9777-19"
    assert outcome(mentions(decision, OTHER)[-1]) == "followed"


@pytest.mark.parametrize(
    "passage",
    [
        f"{BURDEN} (§). המקרה אינו בגדר המקרים החריגים.",
        f"{BURDEN} (§), וניתן אך לקוות שהוועדות יפנימו זאת.",
        f"{BURDEN} (§). עם זאת, המשיבה הרימה אותו בדיון.",
        f"{BURDEN} (§). הפיצוי ישולם בתוך שלושים ימים מהיום.",
        f"בעניין הנטל מקובלת עליי במלואה קביעת בית המשפט המחוזי ב§, שלפיה {BURDEN}.",
        f'נזכיר את שנפסק ב§: "{BURDEN}". המשיבה לא הרימה אותו.',
        f"טענה זו נדחתה כבר ב§, שלפיו {BURDEN}.",
    ],
)
def test_words_that_only_look_like_a_turn_leave_an_adoption_standing(passage):
    assert outcome(read(passage)) == "followed"


@pytest.mark.parametrize(
    "passage",
    [
        f"{BURDEN} (§ אלון נ' הוועדה, החלטה בבקשה לצו ביניים מיום 9.2.2011).",
        f"{BURDEN}, כפי שהובהר בהחלטת הביניים שניתנה ב§ ביום 9.2.2011.",
        f"{BURDEN} (§, פסק דין חלקי מיום 9.2.2011).",
    ],
)
def test_a_date_beside_words_for_a_decision_says_which_of_the_dockets_is_cited(passage):
    assert (outcome(read(passage)), str(read(passage).cited_date)) == ("followed", "2011-02-09")


def test_the_day_on_which_something_else_happened_dates_no_citation():
    assert read("הערעור ב§ ביום 9.2.2011 לא נשמע.").cited_date is None


@pytest.mark.parametrize("cited", ["§", "עניין אלון"])
def test_an_interim_decision_with_no_date_of_its_own_is_no_authority_for_its_docket(cited):
    passage = f"1. {NOISE} (§ אלון נ' הוועדה (1.3.2012)).\n2. {BURDEN}, כפי שנקבע בהחלטת הביניים ב{cited}."
    assert outcomes(passage) == ["followed", "mentioned"]
