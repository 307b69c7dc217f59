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
