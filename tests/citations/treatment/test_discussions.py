"""The shape of a discussion decides what needs a verdict. זרזופה is a made-up word, and all passages are fictional."""

import pytest

from citations.document import Document
from citations.passages import cut_passages
from citations.treatment import read_discussions, read_treatments
from tests.citations.treatment.reading import OTHER, mentions, outcome, outcomes, read, spell

BURDEN = "הנטל להוכיח את סבירות הפגיעה מוטל על הוועדה"
NOISE = "מטרדי רעש בתקופת העבודות אינם בני פיצוי"
REPORT = f"ב§ אלון נ' הוועדה (להלן: הלכת אלון) נקבע כי {BURDEN}"


@pytest.mark.parametrize(
    ("passage", "why"),
    [
        (f"לטענת העורר, {BURDEN} (§).", "raised"),
        ("הלכת § זרזופה.", "spoken_of"),
        ("העורר אינו בא בגדרה של הלכת §.", "spoken_of"),
        ("אנו מזרזפים את ההלכה שנקבעה ב§.", "spoken_of"),
        (f"{BURDEN} (§). הלכה זו זרזופה.", "spoken_of"),
        (f"{BURDEN} (§, שזורזף ב¤).", "spoken_of"),
        (f"{BURDEN} (§). אלא שהזמנים זרזופים.", "turned"),
        (f"1. {BURDEN} (§).\n2. אולם הזמנים זרזופים.", "turned"),
        (f"{REPORT}. מעתה יישא בו התובע.", "turned"),
        (f"{REPORT}, ואנו זרזופים.", "spoken_of"),
        (f"{REPORT}. לא נזרזף.", "spoken_of"),
        (f"{BURDEN} (§). כך היה. הכול זורזף.", "spoken_of"),
        (f"{BURDEN} (§). הניסיון הוכיח שטעינו.", "spoken_of"),
        (f"{BURDEN} (§). נקודת מוצא זו יש לזרזף.", "spoken_of"),
        (f"{REPORT}. הדברים זרזופים בענייננו.", "reported"),
        (f"{REPORT}. בענייננו אין לכך מקום.", "reported"),
        (f"{REPORT}. הלכה זו מקובלת על המשיבה.", "spoken_of"),
        (f"{REPORT}. העורר מפציר בנו ללכת בדרך אחרת. הערר מתקבל אפוא.", "reported"),
        (f"{REPORT}. העורר טוען כי יש לנקוט גישה אחרת. הערר מתקבל אפוא.", "raised"),
        (f"העורר מסתמך על §, שלפיו {BURDEN}. הדין עם המשיבה.", "raised"),
        (f"העורר מסתמך על §, שלפיו {BURDEN}. אין בידינו לקבל טענה זו.", "raised"),
        (f"1. העורר מסתמך על §, שלפיו {BURDEN}. המשיבה חולקת.\n2. הדין עם העורר. הבית גובל בתכנית.", "raised"),
        (f"{REPORT}. חלפו שנים. הניסיון היה מר.", "reported"),
        (f"1. {REPORT}.\n2. העורר המתין.\n3. חלפו שנים.\n4. אותה קביעה זרזופה.", "spoken_of"),
        (f"{REPORT}. הלכה זו מקובלת עלינו, אך היא זרזופה.", "turned"),
        (f"{REPORT}. הלכה זו זרזופה. הנטל על התובע. כלל זה ראוי, וכך ננהג.", "spoken_of"),
        (f"הדיון הועבר להרכב מורחב. {REPORT}.", "reheard"),
    ],
)
def test_a_contested_discussion_with_no_recognised_verdict_is_unread(passage, why):
    found = read(passage)
    assert (found.treatment, found.unread) == ("mentioned", why)


@pytest.mark.parametrize(
    "passage",
    [
        f"{BURDEN} (§). המשיבה לא הרימה אותו. אולם הנזק קטן.",
        f"{BURDEN} (§). עם זאת, {NOISE} (¤).",
        f"{REPORT}. בענייננו הוא לא הורם.",
        f"{REPORT}. עם זאת, נקבע כי {NOISE}.",
        f"העורר מסתמך על §, שלפיו {BURDEN}. הדין עמו.",
        f"1. העורר מסתמך על §, שלפיו {BURDEN}. המשיבה חולקת.\n2. הדין עם העורר. סבירות הפגיעה לא הוכחה.",
        f"1. לטענת העורר, {BURDEN} (§). המשיבה חולקת.\n2. הדין עם העורר. כך אכן נפסק ב§.",
        f"{REPORT}. העורר טוען כי יש לסטות מהלכה זו. אין בידינו לקבל טענה זו.",
        f"{REPORT}. הפגיעה אינה עניין של מה בכך. הבית ישן. המשיבה לא הביאה ראיה.",
        f"{REPORT}. המשיבה לא טרחה להזכיר את ההלכה.",
        f"{REPORT}. חלפו שנים. הבית ישן. לפי מבחן זה, העורר זכאי לפיצוי.",
        f"ב§ נדון מצב דומה, וכך נפסק: {BURDEN}. בענייננו הוא לא הורם.",
    ],
)
def test_a_rule_that_is_applied_qualified_or_accepted_from_a_party_is_followed(passage):
    assert set(outcomes(passage)) == {"followed"}


@pytest.mark.parametrize(
    ("verdict", "treatment"),
    [
        ("הלכה זו אינה זרזופה.", "questioned"),
        ("הלכה זו לא תזורזף עוד.", "overruled"),
        ("הלכה זו אינה זרזופה בענייננו.", "distinguished"),
        ("הלכה זו גורמת עוול.", "questioned"),
    ],
)
def test_an_unknown_verdict_in_an_adverse_tone_is_only_a_doubtful_negative(verdict, treatment):
    found = read(f"{REPORT}. {verdict}")
    assert (found.treatment, found.doubtful) == (treatment, True)


def test_a_change_since_a_case_is_no_overruling_of_it():
    found = read("מאז § השתנתה מפת התכנון.")
    assert found.unread or found.doubtful


def test_agreeing_with_a_party_that_attacked_the_case_does_not_adopt_it():
    assert outcomes("העורר טוען כי הלכת § זרזופה. הדין עמו.") == ["unread"]


def test_a_verdict_belongs_to_the_rule_last_stated_and_leaves_the_one_before_unread():
    document = Document(spell(f"{REPORT}. עוד נקבע כי {NOISE}. קביעה זו שגויה."))
    [discussion] = read_discussions(document)
    assert [(point.treatment, point.unread) for point in discussion.points] == [
        ("mentioned", "reported"),
        ("criticized", None),
    ]


def test_a_case_cited_on_the_way_does_not_take_the_verdict():
    passage = f"{REPORT}. לא בנקל נשנה תקדים (ראו ¤). חלפו שנים. ההלכה בעניין הנטל מבוטלת."
    assert outcomes(passage) == ["overruled"]
    assert outcome(read(passage, OTHER)) != "overruled"


def test_a_case_cited_for_the_same_rule_may_fall_with_it():
    assert [outcome(found) for found in mentions(f"{REPORT} (ראו גם ¤). הלכת אלון מבוטלת.", OTHER)] == ["unread"]


@pytest.mark.parametrize(
    ("goes_on", "expected"),
    [
        (f"באותו פסק דין נאמר כי {NOISE}. בענייננו הרעש פסק.", ["followed", "followed"]),
        (f"כפי שנפסק שם, {NOISE}.", ["followed", "followed"]),
        (f"אלא שלנטל יש גבול. באותו פסק דין נאמר כי {NOISE}. בענייננו הרעש פסק.", ["followed", "followed"]),
        (f"אלא שכלל זה זרזוף. באותו פסק דין נאמר כי {NOISE}. בענייננו הרעש פסק.", ["unread", "followed"]),
        (f"אלא שהמחוקק זרזף. באותו פסק דין נאמר כי {NOISE}. בענייננו הרעש פסק.", ["unread", "followed"]),
        (f"אלא שהזמנים זרזופים. באותו פסק דין נאמר כי {NOISE}. הלכה זו זרזופה.", ["unread", "unread"]),
        (f"העורר מזכיר כי באותה החלטה נאמר כי {NOISE}. אנו מבטלים את הלכת §.", ["followed", "mentioned", "overruled"]),
        ("העורר נשען על אותו פסק דין, שהכיר במטרד. קביעה זו זרזופה. היא בוטלה ב¤.", ["followed", "overruled"]),
        (f"העורר תוקף את החלטת הרשות. באותה החלטה נאמר כי {NOISE}.", ["followed"]),
    ],
)
def test_words_that_stand_for_the_citation_open_another_rule(goes_on, expected):
    assert outcomes(f"{BURDEN} (§). {goes_on}") == expected


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        (f"{BURDEN} (§). אני מעדיף את חוות דעתו של המומחה שמונה בהסכמה.", "followed"),
        (f"{BURDEN} (§). אני מזרזף את הגישה הישנה מכול וכול ולתמיד ובלב שלם.", "unread"),
        (f"1. העורר מסתמך על §, שלפיו {BURDEN}.\n2. הדין הוא כפי שנפסק באותה פרשה.", "followed"),
        (f"1. העורר מסתמך על §, שלפיו {BURDEN}.\n2. השמאי פעל כפי שנפסק באותה פרשה.", "unread"),
        ("השומה תבוטל בשל טעות מהותית (§). ההתעלמות מן הזיהום היא טעות כזו.", "followed"),
        ("השומה תבוטל בשל טעות מהותית (§). זו טעות.", "unread"),
        (f"{BURDEN} (§). אין לחזור על טעות כזו.", "unread"),
        ("השאלה הוכרעה ב§. הפטור אישי ואינו עובר ליורש. העורר הוא יורש.", "followed"),
        ("השאלה הוכרעה ב§. זה לא זורזף כראוי. העורר הוא יורש.", "unread"),
        (f"{REPORT}. מהיום אין לנהוג לפי הלכה זו.", "overruled"),
        ("השאלה הוכרעה ב§. המחוקק זרזף והעביר את הפטור ליורשים.", "unread"),
        ("החברה מאמצת את הלכת §.", "unread"),
        (f"העורר מסתמך על §, שלפיו {BURDEN}. טענתו מתקבלת על הדעת.", "unread"),
        (f"העורר טוען כי קבענו בעבר ש{BURDEN} (§).", "unread"),
        (f"{REPORT}. הלכה זו היא הלכה ראויה.", "followed"),
        (f"{REPORT}. הלכה זו היא הלכה שגויה.", "criticized"),
        (f"{REPORT}. מי שסבור כך אינו מכיר את החיים בשכונה ואת תושביה.", "unread"),
        (f"{REPORT}. מי שגר בשכונה אינו צריך לשכור מומחים יקרים ולשלם מכיסו הדל.", "followed"),
    ],
)
def test_an_adoption_is_told_from_a_like_sentence_that_is_none(passage, expected):
    assert outcomes(passage) == [expected]


def test_that_the_appraiser_went_by_a_raised_case_does_not_adopt_it():
    assert read(f"1. העורר מסתמך על §, שלפיו {BURDEN}.\n2. השמאי פעל כפי שנפסק ב§.").unread == "raised"


def test_a_method_that_is_void_from_now_on_is_overruled_and_its_upheld_sibling_is_not():
    passage = f"1. {REPORT}.\n2. חלפו שנים. שיטת ההוכחה ההיא בטלה מהיום.\n3. {NOISE}; האיזון שנקבע ב§ נכון גם היום."
    assert outcomes(passage) == ["overruled", "followed"]
    assert not read(passage).doubtful


def attacked(passage):
    """What the last negative is matched by, and what she is shown of it."""
    document = Document(spell(passage))
    found = read_treatments(document)
    cut = [
        cut for mention, cut in zip(found, cut_passages(document, found), strict=True) if outcome(mention) != "followed"
    ]
    return cut[-1].proposition, document.text[cut[-1].start : cut[-1].end]


@pytest.mark.parametrize(
    "passage",
    [
        f"1. {REPORT}. הדבר הכביד.\n2. חלפו שנים. הלכת אלון מבוטלת.",
        f"התובע סבור כי {BURDEN}. יש לאבחן את §.",
        f"{BURDEN} (§). הלכה זו בוטלה.",
    ],
)
def test_a_bare_verdict_is_matched_by_the_rule_before_it(passage):
    assert BURDEN in attacked(passage)[0]


@pytest.mark.parametrize(
    "verdict",
    [
        "אשר למטרדים, הלכת אלון מבוטלת.",
        "בשאר הסוגיות אין לנהוג לפי הלכת אלון.",
        "אולם הקביעה בדבר המטרדים שגויה.",
        f"הלכת אלון, שלפיה {NOISE}, בוטלה.",
    ],
)
def test_a_verdict_that_names_another_matter_is_not_matched_by_the_rule_before_it(verdict):
    assert BURDEN not in attacked(f"{REPORT}. {verdict}")[0]


def test_a_rule_that_is_left_standing_is_no_part_of_a_negative():
    proposition, _ = attacked(f"הלכת §, שלפיה {NOISE}, מבוטלת; הקביעה בדבר נטל ההוכחה בעינה עומדת.")
    assert NOISE in proposition
    assert "נטל" not in proposition


def test_an_unread_discussion_is_shown_from_the_rule_to_the_words_that_were_not_understood():
    discussion = f"2. {REPORT}.\n3. חלפו שנים.\n4. הלכה זו זרזופה."
    assert attacked(f"1. {NOISE}.\n{discussion}\n5. הערר מתקבל.")[1] == spell(discussion)
