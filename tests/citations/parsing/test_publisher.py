"""All the rulings here are fictional."""

from datetime import date

import pytest

from citations.document import Document
from citations.parsing import read_caption, scan
from citations.parsing.caption_bounds import ruling_body
from citations.parsing.later_appeals import read_later_appeals
from citations.parsing.publisher import additions, blank_additions, without_watermarks
from citations.terms import Outcome

CAPTION = "ועדת הערר – מחוז מרכז\nערר 9001/20\nהעוררת: תמר דקלי\nנגד\nהמשיבה: הוועדה המקומית צורן\n"
NOTE = "לערעור במחוזי (נדחה, 5.5.2022): עמנ 90011-03-21 דקלי נ' הוועדה המקומית צורן\n"
LISTS = (
    'כתבי עת:\nנח ברוש, "על המחסן", עיוני בדיה ג (2001) 9\n'
    "חקיקה שאוזכרה: \nחוק התכנון והבניה, תשכ\"ה-1965: סע' 4, 19(ב).\n"
    'פסקי דין שאוזכרו:\n[1] ע"א 9300/01 ארזי נ\' אלון, פ"ד נו(1) 1.\n'
)
STARRED = 'מיני-רציו:\n* אין היטל על מחסן, כפי שנפסק בע"א 9400/02.\n* תכנון ובנייה – היטל השבחה\n'
SUMMARY = f"{STARRED}.\nערר על שומה.\n.\nהוועדה פסקה:\nמחסן אינו משביח את המגרש.\n"
BODY = '1. השומה בטלה (ראו: ע"א 9500/03).\n2. הערר מתקבל.\nניתנה היום, 3.2.2021.'
NOTICE = "\nנוסח מסמך זה כפוף לשינויי ניסוח ועריכה\n"
EXPORT = f"{CAPTION}{NOTE}{LISTS}{SUMMARY}החלטה\n{BODY}{NOTICE}"


@pytest.mark.parametrize("text", [EXPORT, EXPORT.replace("\n", "\r\n\r\n"), EXPORT.replace(" ", "\xa0")])
def test_each_addition_is_found_with_its_kind_and_none_is_the_body(text):
    kinds = [addition.kind for addition in additions(text)]
    assert kinds == ["later_appeal", "literature", "legislation", "cases", "summary", "notice"]
    assert ruling_body(text).split() == BODY.split()
    assert len(blank_additions(text)) == len(text)


def test_no_citation_is_read_from_an_addition_and_offsets_index_the_text_as_given():
    text = EXPORT.replace("1. השומה", "1. 5129371השומה")
    assert [text[mention.start : mention.end] for mention in scan(text)] == ["9001/20", "9500/03"]


def test_no_sentence_of_the_document_is_the_publishers():
    document = Document(EXPORT)
    said = " ".join(document.sentence_text(at) for at in range(len(document.sentences)))
    assert "השומה בטלה" in said
    assert not any(word in said for word in ("מחסן", "כפוף", "90011"))


@pytest.mark.parametrize("summary", [STARRED, SUMMARY])
def test_a_summary_with_no_title_after_it_does_not_swallow_the_body(summary):
    late = "\nהחלטה\nהעירבון יוחזר."
    assert ruling_body(CAPTION + summary + BODY + late) == BODY + late
    assert ruling_body(f"{CAPTION}החלטה\n{summary}{BODY}") == BODY


def test_a_list_of_legislation_does_not_swallow_a_body_that_opens_with_a_statute():
    body = 'חוק התכנון והבנייה, התשכ"ה-1965, אינו מטיל היטל על מחסן.\nהערר מתקבל.'
    assert ruling_body(CAPTION + LISTS + body) == body


@pytest.mark.parametrize(
    ("marked", "clean"),
    [
        ("3. 5129371הערר נדחה.", "3. הערר נדחה."),
        ("3. 051293710הערר 054678313נדחה.", "3. הערר נדחה."),
        ("54678313546783134. הערר נדחה.", "4. הערר נדחה."),
        ("הועתק מנבוהערר נדחה.", "הערר נדחה."),
        ("ההתיישבות העותומנית [נוסח ישן] 1916הערר נדחה.", "הערר נדחה."),
        ("הערר נדחה.\nרות אלון 54678313-9001/20\n", "הערר נדחה.\n\n"),
        ("5129371עיינו.נ\nוזו דעתנו:ב\nהערר נדחה.ו", "עיינו.\nוזו דעתנו:\nהערר נדחה."),
    ],
)
def test_watermarks_are_taken_out(marked, clean):
    assert without_watermarks(marked) == clean


@pytest.mark.parametrize(
    "text",
    [
        "הסכום הוא 151293712 שקלים, והטלפון 0546783139.",
        "ראו סעיף 3.ב\nוכן סעיף 14.ו\nונספח 12.נ",
        "1. הערר נדחה, על יסוד אלה:\nספרות:\nנח ברוש, דיני מחסנים (2001)",
        "בכל פסקי הדין שאוזכרו לעיל נדחה הערר.",
    ],
)
def test_the_forums_own_words_are_no_addition(text):
    assert additions(text) == ()


def appeals(*notes):
    text = f"{CAPTION}{''.join(f'{note}{chr(10)}' for note in notes)}החלטה\n{BODY}"
    return read_later_appeals(text, read_caption(text))


@pytest.mark.parametrize(
    ("opening", "outcome", "doubtful"),
    [
        ("לערעור במחוזי (נדחה, 5.5.22)", Outcome.AFFIRMED, False),
        ("לפסק-דין במחוזי (התקבל, 5.5.2022)", Outcome.REVERSED, False),
        ("לערעור במחוזי (התקבל חלקית, 5.5.2022)", Outcome.PARTLY_REVERSED, False),
        ("לפסק-דין במחוזי (05-05-2022)", Outcome.UNDECIDED, False),
        ("לבקשת רשות ערעור במחוזי (התקבלה, 2022-05-05)", Outcome.REVERSED, True),
        ("לערעור בעליון (התקבל, 5.5.2022)", Outcome.REVERSED, True),
    ],
)
def test_a_note_gives_the_later_docket_its_date_and_its_outcome(opening, outcome, doubtful):
    [appeal] = appeals(f"{opening}: עמנ 90011-03-21 דקלי נ' צורן")
    assert (appeal.key, appeal.date) == ("עמנ|90011-03-21", date(2022, 5, 5))
    assert (appeal.outcome, appeal.doubtful) == (outcome, doubtful)


def test_only_the_last_word_of_each_later_docket_is_a_later_appeal():
    found = appeals(
        "להחלטה בוועדת ערר (04-04-2021): ערר 9001/20 דקלי נ' צורן",
        "להחלטה במחוזי (01-01-2020): עתמ 90012-12-19 דקלי נ' צורן",
        "לפסק-דין במחוזי (05-05-2022): עמנ 90011-03-21 דקלי נ' צורן",
        "להחלטה במחוזי (06-06-2022): עמנ 90011-03-21 דקלי נ' צורן",
    )
    assert [(appeal.key, appeal.date) for appeal in found] == [("עמנ|90011-03-21", date(2022, 5, 5))]
