"""Who speaks where no list names the speaker, and when the forum takes the floor back. All the text is fictional."""

import pytest

from tests.citations.treatment.reading import read

RULE = "הפטור נבחן ביום המימוש (ראו: §)."
BY_CASE = "לפי § הפטור נבחן ביום המימוש."
DISTRICT = 'בבית המשפט לעניינים מינהליים\nעמ"נ 9003-01-22\nהמערער: פלוני\nנגד\nהמשיבה: הוועדה המקומית\nפסק דין\n'


@pytest.mark.parametrize(
    ("passage", "voice"),
    [
        (f"הדוד הוסיף בישיבה כי אין לחייבו, שכן {BY_CASE}", "party"),
        (f"הדייר התייצב לדיון וטען ש{BY_CASE}", "party"),
        (f"הדייר התייצב לדיון. הוא הסביר כי {RULE}", "party"),
        (f"מהנדס העיר קבע כי {RULE}", "party"),
        (f"הקונים משיבים ש{BY_CASE}", "party"),
        (f"הדיירת, שציינה כי {BY_CASE[:-1]}, לא התייצבה.", "party"),
        (f"המשיבה טוענת שפעלה בדין, שכן {RULE}", "party"),
        ("המשיבה מכירה את שנפסק ב§, ומבקשת שנסטה ממנו.", "party"),
        (f"הקונה הסביר לנו ש{BY_CASE}", "party"),
        (f"ביקשנו הסבר, והמהנדס השיב כי {RULE}", "party"),
        (f"בתגובה להחלטה כתב הקונה כי {RULE}", "party"),
        (f"לעניין סעיף 19 לחוק הוסיף הקונה כי {RULE}", "party"),
        (f"הקונה חולק על פסק הדין וטוען ש{RULE}", "party"),
        (f"הקונה קובל על כך ש{RULE}", "party"),
        (f"השכנים מתנגדים, בטענה ש{RULE}", "party"),
        (f"הסירוב נומק בכך ש{BY_CASE}", "party"),
        (f"במכתב הסירוב נאמר כי {BY_CASE}", "party"),
        (f"לפי גישת השכנים, {RULE}", "party"),
        ('החברה מצטטת את §: "הפטור נבחן ביום המימוש".', "party"),
        ("טענת השיהוי נסמכת על §.", "party"),
        ("לעניין המחסן הסתמכו על §.", "party"),
        (f"ועדת הערר דנה בתיק בשתי ישיבות ארוכות, וציינה כי החיוב כדין וכי {BY_CASE}", "below"),
        (f"ועדת הערר סברה שאין בכך כלום, משום ש{BY_CASE}", "below"),
        ("בשאלת המחסן קבעה הוועדה, בעקבות §, כי הפטור אישי.", "below"),
        ("הערכאות קמא ראו עצמן כבולות ל§.", "below"),
        ("שתי הערכאות נסמכו על §.", "below"),
    ],
)
def test_anyone_elses_words_are_no_source(passage, voice):
    found = read(f"{DISTRICT}1. {passage}")
    assert (found.voice, found.treatment) == (voice, "mentioned")


@pytest.mark.parametrize(
    "passage",
    [
        f"בית המשפט העליון הבהיר כי {RULE}",
        f"השופטת גל הסבירה כי {RULE}",
        f"סעיף 19 לחוק מוסיף כי {RULE}",
        f"אין ממש בטענה שהפטור פקע, שכן {RULE}",
        f"הדירה נמצאת בקצה העיר, שבו {RULE}",
        f"המחוקק קבע כי {RULE}",
        f"אני סבור כי {RULE}",
        f"בית המשפט העליון נדרש לשאלה. הוא הסביר כי {RULE}",
        f"הקבלן הוסיף שטח לדירה, אך {RULE}",
        f"הכונס, שהודיע כי הוא מסכים, אינו מעלה ואינו מוריד, שכן {RULE}",
    ],
)
def test_an_authority_that_the_forum_reports_is_no_other_speaker(passage):
    assert read(f"{DISTRICT}1. {passage}").voice == "court"


@pytest.mark.parametrize(
    "before",
    [
        "המשיבה טוענת שהפטור פקע. ההפך הוא הנכון.",
        "המערער טוען כי חתימתו זויפה. לא לנו להכריע בכך.",
        "המערער טוען כי החיוב מכביד. ייתכן שכך, אך אין זה העיקר.",
        "המערער טוען כי השמאי התעלם מן המחסן. השמאי נהג כשורה.",
        "המערער טוען כי הוא פטור. ועדת הערר דחתה את הטענה בצדק.",
        "המערער הציג נסח רישום.",
        "תחילה לטענת השיהוי.",
        "לא יוכל המערער להסתמך על מצבו.",
        "יש למסור לידי המתנגדים כל שומה שעליה הוא מבסס את החלטתו.",
    ],
)
def test_a_positive_sign_gives_the_floor_back(before):
    assert read(f"{DISTRICT}1. {before} {RULE}").voice == "court"


@pytest.mark.parametrize(
    "before",
    [
        "המשיבה טוענת כי השמאי לא טעה. השמאי נהג כשורה.",
        "המערער טוען כי ועדת הערר טעתה. השמאי נהג כשורה.",
        "המערער טוען כי הוא פטור. הדירה נמכרה לפני שנים.",
        "המערער הציג פסק דין.",
        "ועדת הערר קבעה שהחיוב הוטל בצדק.",
    ],
)
def test_a_speakers_second_sentence_stays_his(before):
    assert read(f"{DISTRICT}1. {before} {RULE}").voice != "court"


def test_the_heading_of_the_panels_own_majority_reports_no_instance_below():
    text = (
        "ועדת הערר המחוזית\nערר 9002/22\nהעוררים: פלונים\nנגד\nהמשיבה: הוועדה המקומית\nהחלטה\n"
        f"דעת הרוב (היושב ראש והאדריכלית גל):\n1. המשיבה מציינת כי הדירה נמכרה.\n2. {RULE}\n"
        "מר דן רון, בדעת מיעוט:\n3. הייתי מקבל את הערר."
    )
    assert read(text).treatment == "followed"
