"""All the rulings here are fictional."""

from datetime import date

import pytest

from citations.parsing import read_caption
from citations.terms import Area, Kind, Level

BODY = "1. הערר נסב על היטל השבחה, ובו נדון גם ערר (חיפה) 9500/19 שהוכרע מיום 1.1.2020.\n2. הערר נדחה.\n"
SIGNED = 'ניתנה היום, כ"א בשבט התשפ"א (3.2.2021), בהעדר הצדדים.'
PEOPLE = 'בפני: עו"ד רות אלון, יו"ר\nהעוררת: תמר דקלי\nנגד\nהמשיבה: הוועדה המקומית צורן\n'
SUPREME = """בבית המשפט העליון בשבתו כבית משפט לערעורים אזרחיים
ע"א  9001/20
ע"א 9002/20 - ב'
לפני:
כבוד השופטת ר' אלון
כבוד השופט נ' ברוש
המערערים בע"א 9001/20:
1. תמר דקלי
2. דקלי נכסים בע"מ
נ  ג  ד
המשיבה:
עיריית צורן
ערעור על פסק דינו של בית המשפט המחוזי בחיפה מיום 5.5.2019 בת"א 9300-01-18
תאריך הישיבה:
(1.12.2020)
בשם המערערים:
עו"ד גיל ארזי
פסק-דין
הערעור נדחה.
"""


@pytest.mark.parametrize("text", [SUPREME, " ".join(SUPREME.split()) + " ", SUPREME.replace("\n", "\r\n\r\n")])
def test_a_courts_caption_is_read_in_lines_or_as_one_line(text):
    caption = read_caption(text + SIGNED)
    assert caption.keys == ("עא|9001-20", "עא|9002-20")
    assert caption.court == "בית המשפט העליון בשבתו כבית משפט לערעורים אזרחיים"
    assert (caption.level, caption.venue, caption.kind, caption.area) == (Level.SUPREME, "", Kind.JUDGMENT, Area.CIVIL)
    assert caption.date == date(2021, 2, 3)
    assert caption.parties == "תמר דקלי נ' עיריית צורן"
    assert caption.party_names == 'תמר דקלי; דקלי נכסים בע"מ; עיריית צורן'
    assert caption.panel == "השופטת ר' אלון; השופט נ' ברוש"
    assert text[caption.end :].strip() == "הערעור נדחה."


@pytest.mark.parametrize(
    "head",
    [
        f"ועדת הערר לפיצויים ולהיטל השבחה – מחוז המרכז\nערר מס' 9001/20\n{PEOPLE}החלטה\n",
        f"מדינת ישראל\nועדת ערר לתכנון ובנייה\nמחוז מרכז\nתיק ערר: 9001/20\n{PEOPLE}ה ח ל ט ה\n",
        f"מחוז מרכז\nועדת הערר המחוזית\nמספר הערר:\n9001/20\n{PEOPLE}החלטה\n",
        f"ועדת ערר מחוז מרכז\nמספר ערר\t9001/20\nגוש 6100 חלקה 12/20\n{PEOPLE}החלטה\n",
        f"ועדת ערר מחוז מרכז\nמס' תיק: 9001/20\n{PEOPLE}החלטה\n",
        f"ועדת ערר מחוז מרכז\n{PEOPLE}ערר 9001/20\nהחלטה\n",
        f"בפני ועדת הערר לתכנון ולבנייה במחוז המרכז ערר 9001/20\n{PEOPLE}החלטה\n",
        f"ועדת ערר מחוז מרכז\nהחלטה\nערר 9001/20\n{PEOPLE}",
        f"ועדת ערר מחוז מרכז\nהחלטה בערר 9001/20\n{PEOPLE}",
        f"ערר (מרכז) 9001/20\n{PEOPLE}ערר על החלטת הוועדה בעקבות ערר 9400/18\nהחלטה\n",
        f"ועדת ערר מחוז מרכז\nערר 9001/20\nתיק קשור: ערר 9400/18\n{PEOPLE}החלטה\n",
        'ועדת ערר מחוז מרכז\nערר\n9001/20\nבפני\nעו"ד רות אלון, יו"ר\nהעוררת\nתמר דקלי\n- נגד -\n'
        "המשיבה\nהוועדה המקומית צורן\nהחלטה\n",
        'ועדת ערר מחוז מרכז\nערר 9001/20\nיו"ר הוועדה: עו"ד רות אלון\nהעוררת: תמר דקלי ע"י ב"כ עו"ד ארזי\n'
        "המשיבה: הוועדה המקומית צורן\nהחלטה\n",
        'ועדת ערר מחוז מרכז\nערר 9001/20\nבפני: עו"ד רות אלון, יו"ר\nתמר דקלי\nהעוררת\nנגד\n'
        "הוועדה המקומית צורן\nהמשיבה\nהחלטה\n",
    ],
)
def test_a_committees_caption_is_read_in_its_many_layouts(head):
    caption = read_caption(head + BODY + SIGNED)
    assert caption.keys == ("ערר(מרכז)|9001-20",)
    assert (caption.level, caption.venue, caption.kind) == (Level.COMMITTEE, "מרכז", Kind.DECISION)
    assert (caption.parties, caption.area) == ("תמר דקלי נ' הוועדה המקומית צורן", Area.BETTERMENT_LEVY)
    assert "רות אלון" in caption.panel
    assert len(head) - 1 <= caption.end <= len(head)


def test_a_district_courts_seat_is_in_its_key_only_where_numbers_repeat():
    head = "בית המשפט המחוזי בתל אביב - יפו בשבתו כבית-משפט לעניינים מנהליים\n3 פברואר 2021\n"
    rest = " דקלי ואח' נ' עיריית צורן\nלפני כבוד השופטת רות אלון\nפסק דין\nהעתירה נדחית."
    caption = read_caption(f'{head}עת"מ 9001-02-20{rest}')
    assert (caption.keys, caption.level, caption.venue) == (("עתמ|9001-02-20",), Level.DISTRICT, "תל אביב")
    assert (caption.date, caption.parties) == (date(2021, 2, 3), "דקלי ואח' נ' עיריית צורן")
    assert read_caption(f'{head}עת"מ 9001/05{rest}').keys == ("עתמ(תל אביב)|9001-05",)


@pytest.mark.parametrize(
    "text",
    [
        f"ועדת ערר מחוז מרכז\n{PEOPLE}החלטה\n{BODY}",
        f"בית המשפט המחוזי\n{PEOPLE}ערעור על החלטת ועדת הערר\nבערר 9001/20\nפסק דין\n{BODY}",
        f"ועדת ערר מחוז מרכז\nבעקבות ערר 9001/20\n{PEOPLE}החלטה\n{BODY}",
        BODY,
        "",
    ],
)
def test_a_docket_that_is_not_the_rulings_own_is_never_taken(text):
    assert read_caption(text).keys == ()


@pytest.mark.parametrize(
    ("line", "closing", "expected"),
    [
        ("", "ניתנה היום, 3 בפברואר 2021.", date(2021, 2, 3)),
        ("", 'ניתן היום, כ"א שבט תשפ"א, 03 פברואר 2021, בהעדר הצדדים.', date(2021, 2, 3)),
        ("", 'ניתנה היום, כ"א בשבט התשפ"א.', date(2021, 2, 3)),
        ("", "ניתנה היום, ה' באדר ב' התשפ\"ב.", date(2022, 3, 8)),
        ("", "ניתנה פה אחד ביום 3.2.21", date(2021, 2, 3)),
        ("תאריך ההחלטה:\n3.2.2021\n", "", date(2021, 2, 3)),
        ("תאריך הדיון:\n3.2.2021\n", "", None),
        ("", "ההחלטה שניתנה ביום 3.2.2021 עומדת.", None),
    ],
)
def test_the_date_is_that_of_the_decision_itself(line, closing, expected):
    assert read_caption(f"ועדת ערר\nערר 9001/20\n{line}{PEOPLE}החלטה\n{BODY}{closing}").date == expected


def test_a_draft_and_an_interim_decision_are_told_by_the_caption_alone():
    head = f"ועדת ערר\nערר 9001/20\n{PEOPLE}"
    assert read_caption(f"טיוטה\n{head}החלטה\n{BODY}").is_draft
    assert read_caption(f"{head}טיוטת החלטה\n{BODY}").is_draft
    assert not read_caption(f"{head}החלטה\n1. הוגשה טיוטה של השומה.").is_draft
    assert read_caption(f"{head}החלטת ביניים\n{BODY}").kind is Kind.INTERIM


def test_a_body_that_speaks_of_a_panel_is_no_part_of_the_caption():
    head = f"ועדת ערר\nערר 9001/20\n{PEOPLE}החלטה"
    assert read_caption(f"{head}\nהערר יידון לפני הרכב מלא.\n{SIGNED}").end == len(head)


COURT = "בבית המשפט העליון\nבר\"ם 9001/20\nלפני: כבוד השופטת ר' אלון\nהמבקשת: תמר דקלי\nנגד\nהמשיבה: עיריית צורן\n"
LATER_TITLE = "\n2. הבקשה נדחית.\nניתנה היום, 3.2.2021.\nהחלטה\nהעירבון יוחזר למבקשת."


@pytest.mark.parametrize("title", ["", "פסק דין בערעור ובערעור שכנגד\n", "החלטה - בקשה לעיון חוזר\n", "צו על תנאי\n"])
@pytest.mark.parametrize(
    "opening",
    [
        "1. הלכת ברוש בטלה.",
        "הלכת ברוש בטלה, ואין עוד לנהוג לפיה.",
        "בית המשפט המחוזי דחה את העתירה. אנו מבטלים את הלכת ברוש.",
        "בקשת רשות ערעור על פסק דין של בית המשפט המחוזי. הלכת ברוש בטלה.",
        "המבקשת: טוענת כי הלכת ברוש שגויה, וכי אין עוד מקום לנהוג לפיה בוועדות הערר ובבתי המשפט, "
        "ואנו סבורים כי הדין עמה בכך.",
    ],
)
def test_the_body_is_never_swallowed_whatever_the_title(title, opening):
    text = COURT + title + opening + LATER_TITLE
    caption = read_caption(text)
    assert text[caption.end :].strip() in (opening + LATER_TITLE, title + opening + LATER_TITLE)
    assert caption.keys == ("ברמ|9001-20",)
    assert caption.parties == "תמר דקלי נ' עיריית צורן"


@pytest.mark.parametrize("opening", ["בית המשפט המחוזי דחה את העתירה.", "בית-משפט השלום הרשיע את המבקשת."])
def test_a_body_in_one_line_may_open_with_a_court(opening):
    text = " ".join(f"{COURT}החלטה {opening} הבקשה נדחית.".split())
    caption = read_caption(text)
    assert (caption.keys, caption.kind) == (("ברמ|9001-20",), Kind.DECISION)
    assert text[caption.end :].strip().startswith(opening)


def test_a_word_of_the_body_is_no_title_of_a_ruling_in_one_line():
    text = " ".join(f"{COURT} הלכת ברוש בטלה. הבקשה נדחית. החלטה זו תישלח לצדדים.".split())
    caption = read_caption(text)
    assert "הלכת ברוש בטלה" in text[caption.end :]
    assert (caption.keys, caption.kind, caption.parties) == (("ברמ|9001-20",), None, "")


@pytest.mark.parametrize(
    "people",
    [
        'כב\' השופטת רות אלון\nבפני:\nתמר דקלי\nבעניין:\nהמערערת\nגיל ארזי\nע"י ב"כ עו"ד\nנ ג ד\nעיריית צורן\nהמשיבה\n',
        'בפני:\nכב\' השופטת רות אלון\nבעניין:\nתמר דקלי\nע"י ב"כ עו"ד\nגיל ארזי\nהמערערת\n'
        "- נגד -\nעיריית צורן\nהמשיבה\n",
        "כבוד השופטת רות אלון\nתמר דקלי - המערערת\nנגד\nעיריית צורן - המשיבה\n",
        "לפני כב' ה<שופטת רות אלון>\nה<מערערת>\n<<><תמר דקלי>>\nנגד\nה<משיבה>\n<<><עיריית צורן>>\n<#2#>\n",
        "לפני כב' השופטת רות אלון\nהמערערת\tתמר דקלי\nנגד\nהמשיבה\tעיריית צורן\nנוכחים:\nהמערערת בעצמה.\n",
        "לפני: כב' השופטת רות אלון תאריך: 3.2.2021\nהמערערת: תמר דקלי\nנגד\nהמשיבה:\nידיד בית המשפט:\nעיריית צורן\n",
        'לפני: כב\' השופטת רות אלון\nהמערערת ב-ע"א 9001/20:\nתמר דקלי\nנגד\nהמשיבה ב-ע"א 9001/20:\nעיריית צורן\n',
    ],
)
def test_people_are_told_from_labels_and_lawyers_wherever_the_labels_stand(people):
    caption = read_caption(f'בית המשפט המחוזי בחיפה\nע"א 9001/20\n{people}פסק דין\n{BODY}')
    assert (caption.party_names, caption.panel) == ("תמר דקלי; עיריית צורן", "השופטת רות אלון")


@pytest.mark.parametrize(
    "written",
    [
        "תמר דקלי, ת.ז. 000000018",
        'תמר דקלי (ת"ז xxxxxxxxx)',
        "תמר דקלי 000000018",
        "1 . תמר דקלי – ת.ז 00000001-8",
        "תמר דקלי, בעלת תעודת זהות מס' 000000018",
        "תמר דקלי ח.פ. 51-000001-8",
    ],
)
def test_an_identity_number_is_no_part_of_a_name(written):
    caption = read_caption(COURT.replace("תמר דקלי", written) + f"החלטה\n{BODY}")
    assert caption.party_names == "תמר דקלי; עיריית צורן"


@pytest.mark.parametrize("name", ["התובע הצבאי הראשי", 'חלקה 18/8 בגוש 6100 בע"מ', 'עו"ד גיל ארזי', "מועד בדוי"])
def test_a_name_under_its_role_is_a_name_however_it_opens(name):
    assert read_caption(COURT.replace("עיריית צורן", name) + f"החלטה\n{BODY}").parties == f"תמר דקלי נ' {name}"


def test_a_type_and_its_number_may_stand_on_separate_lines():
    caption = read_caption(
        'ערר\nועדת המשנה לעררים של המועצה הארצית\n91-20\n03/02/2021\nבפני חברי הוועדה:\n1. רות אלון - יו"ר\n'
        f"2. אדר' נח ברוש\n- נגד -\nהעוררת:\nתמר דקלי\nהמשיבה:\nהוועדה המחוזית\nהחלטה\n{BODY}"
    )
    assert (caption.keys, caption.date) == (("ערר(ארצי)|91-20",), date(2021, 2, 3))
    assert (caption.parties, caption.panel) == ("תמר דקלי נ' הוועדה המחוזית", "רות אלון - יו\"ר; אדר' נח ברוש")


def test_joined_cases_share_the_type_and_a_roles_label_adds_no_docket():
    people = PEOPLE.replace("העוררת:", "העוררת בערר 9001-02/20:")
    caption = read_caption(f"ועדת ערר\nמחוז מרכז\nערר צו/9001-9002/0320\nצו/9007/0320\n{people}החלטה\n{BODY}")
    assert caption.keys == tuple(f"ערר(מרכז)|{serial}-03-20" for serial in (9001, 9002, 9007))


def test_a_ruling_that_names_no_forum_has_no_rank():
    caption = read_caption(COURT.replace("בבית המשפט העליון", "בתי המשפט") + "החלטה\n1. כך קבע בית המשפט העליון.")
    assert (caption.keys, caption.court, caption.level) == (("ברמ|9001-20",), "", Level.UNKNOWN)


def test_a_municipal_tax_committee_does_not_share_a_planning_committees_key():
    planning, tax = (
        read_caption(f"{forum}\nערר 9001/20\n{PEOPLE}החלטה\n{BODY}").keys
        for forum in ("ועדת הערר לתכנון ולבנייה בחיפה", "ועדת הערר לענייני ארנונה בחיפה")
    )
    assert (planning, tax) == (("ערר(חיפה)|9001-20",), ("ערר(ארנונה חיפה)|9001-20",))


def test_the_signers_are_the_panel_where_the_caption_names_none():
    text = f"ועדת ערר\nערר 9001/20\nהעוררת: תמר דקלי\nנגד\nהמשיבה: עיריית צורן\nהחלטה\n{BODY}{SIGNED}\n"
    assert read_caption(text).panel == ""
    assert read_caption(text + 'רות אלון, יו"ר').panel == 'רות אלון, יו"ר'


def test_a_hearings_transcript_is_of_the_kind_of_the_judgment_that_ends_it():
    hearing = f"{COURT}החלטה\nהבקשה לדחייה מתקבלת.\nניתנה והודעה היום 1.2.2021.\n"
    assert read_caption(hearing).kind is Kind.DECISION
    assert read_caption(f"{hearing}פסק דין\n{BODY}{SIGNED}").kind is Kind.JUDGMENT


@pytest.mark.parametrize(
    "closing", ["ניתנת היום, 3.2.2021.", "ניתן במעמד הצדדים היום, 3.2.2021.", "ניתן ותוקן היום, (3.2.2021)."]
)
def test_the_closing_line_may_have_other_words(closing):
    assert read_caption(f"{COURT}החלטה\n{BODY}{closing}").date == date(2021, 2, 3)


def test_a_heading_that_opens_an_untitled_body_is_no_party():
    text = f"{COURT}רקע\n{BODY}"
    caption = read_caption(text)
    assert (caption.party_names, text[caption.end :].split()[0]) == ("תמר דקלי; עיריית צורן", "רקע")


def test_a_committees_members_need_no_title_and_its_secretary_is_none():
    panel = 'יו"ר הוועדה: רות אלון, עו"ד\nחברי הוועדה: נח ברוש\nגיל ארזי\nמזכירת הוועדה: דנה לוטם\n'
    text = f"ועדת ערר\nערר 9001/20\n{panel}העוררת: תמר דקלי\nנגד\nהמשיבה: עיריית צורן\nהחלטה\n{BODY}"
    assert read_caption(text).panel == 'רות אלון, עו"ד; נח ברוש; גיל ארזי'
