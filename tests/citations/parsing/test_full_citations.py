"""All the cases here are fictional."""

from datetime import date

import pytest

from citations.parsing import find_mentions

CASE = "ע\"א 9001/20 דקלי נ' עיריית צורן"


def keys(text):
    return [mention.key for mention in find_mentions(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('ע"א 1188/92, 1234/92', ["עא|1188-92", "עא|1234-92"]),
        ('ע"א 1188/92 ו-1234/93', ["עא|1188-92", "עא|1234-93"]),
        ('ע"א 1188/92-1189/92', ["עא|1188-92", "עא|1189-92"]),
        ("ערר 1078+1083/24", ["ערר|1078-24", "ערר|1083-24"]),
        ("עררים (צפון) 11, 12 ו-13/24", ["ערר(צפון)|11-24", "ערר(צפון)|12-24", "ערר(צפון)|13-24"]),
        ('ע"א 1188/92, 15/03/1995', ["עא|1188-92"]),
        ('בע"א 11/20 ובע"א 12/20', ["עא|11-20", "עא|12-20"]),
        ('בבש"א 11/20 ושב-בש"פ 12/20', ["בשא|11-20", "בשפ|12-20"]),
        ('כפי שנקבעברע"פ9001/20, ראוע"פ 9002/20', ["רעפ|9001-20", "עפ|9002-20"]),
        ('בר"ע 9001/82 ובר"ע 9001/02', ["רע|9001-82", "ברע|9001-02"]),
        ('ע"א 9001/20\n3/20 מהחלקה', ["עא|9001-20"]),
        ("נספח ב' 12/20, תכנית תא/2215/05", []),
        ('הפנה לע"פ .9001/95', ["עפ|9001-95"]),
        ("בתיק 9001-02-20", ["|9001-02-20"]),
        ('בית המשפט המחוזי בחיפה (השופט אלון) בע"פ 9001/05', ["עפ(חיפה)|9001-05"]),
        ('ע"פ 9001/05 של בית המשפט המחוזי בנצרת', ["עפ(נצרת)|9001-05"]),
        ('בית המשפט המחוזי בחיפה הסתמך על ע"פ 9001/05', ["עפ|9001-05"]),
        ('בית המשפט המחוזי בחיפה (ראו ע"פ 9001/05)', ["עפ|9001-05"]),
        ("מכרז 14/2021, חלקה 18/20, שטר 90/52 וסעיפים 12-14", []),
    ],
)
def test_dockets_are_found_in_running_text(text, expected):
    assert keys(text) == expected


def test_offsets_index_the_text_as_given():
    text = "ראו\u200f  \r\n\r\nבעע''מ\xa0\xa09001\u200e/20 דקלי נ׳ צורן (1.2.2021)\u200f, וכן"
    [found] = find_mentions(text)
    assert text[found.start : found.end] == "9001\u200e/20"
    assert text[found.outer_start : found.outer_end] == "עע''מ\xa0\xa09001\u200e/20 דקלי נ׳ צורן (1.2.2021)"


@pytest.mark.parametrize(
    "text",
    [
        f"{CASE} (3.2.2021)",
        f"{CASE} (03/02/21)",
        "ערר (חיפה 9001-02-20) דקלי נ' צורן (3.2.2021)",
        f"{CASE}, פסקה 4 (3 בפברואר 2021)",
        f"{CASE} (פורסם בנבו, 3.2.2021)",
        f"{CASE} [פורסם בנבו] (3.2.21)",
        f"{CASE} מיום 3.2.2021",
        f"{CASE}, שניתן ביום 3-2-2021",
        f'{CASE} (כ"א בשבט התשפ"א)',
        f"{CASE}, פסקה 2 לפסק דינו של השופט (בדימ') אלון (3.2.2021)",
        "ע\"א 9001/20 דקלי נ' הממונה על המחוז (3.2.2021)",
        "ע\"א 9001/20 דקלי נ' הוועדה המקומית, צורן (3.2.2021)",
        'פסק הדין מיום 3.2.2021 בע"א 9001/20',
    ],
)
def test_the_decisions_date_is_read_in_any_spelling(text):
    assert find_mentions(text)[0].cited_date == date(2021, 2, 3)


@pytest.mark.parametrize(
    "text",
    [
        f"{CASE}. ביום 3.2.2021 התקיים דיון",
        f"{CASE} נקבע ביום 3.2.2021",
        f"{CASE} (ערעור נדחה ביום 3.2.2021)",
        f"{CASE} (31.2.2021)",
        f'{CASE}, פ"ד נב(1) 100 (1998)',
        f'{CASE}; ע"א 9002/20 (3.2.2021)',
        "ערר 9001/20 שהוגש ביום 3.2.2021",
        "ערר 9001/20 על החלטת הוועדה מיום 3.2.2021",
        'הבקשה מיום 3.2.2021 בע"א 9001/20',
        'פרוטוקול הדיון בע"א 9001/20 מיום 3.2.2021',
    ],
)
def test_another_date_is_not_the_decisions(text):
    assert find_mentions(text)[0].cited_date is None


@pytest.mark.parametrize(
    ("tail", "pinpoint"),
    [
        (", פסקה 4", ("4",)),
        (", בפסקאות 7-5 ו-9 (1.1.2021)", ("5", "6", "7", "9")),
        (', פסקה י"ב', ("יב",)),
        (" (1.1.2021), בסעיף 12 לפסק הדין", ("12",)),
        (", בעמ' 12", ()),
        (", סעיף 19(ב) לתוספת השלישית", ()),
    ],
)
def test_pinpoints_are_paragraphs(tail, pinpoint):
    assert find_mentions(CASE + tail)[0].pinpoint == pinpoint


@pytest.mark.parametrize(
    ("text", "parties"),
    [
        (f"ב{CASE} נקבע כי אין חיוב", "דקלי נ' עיריית צורן"),
        (f"ב{CASE} טען המערער כי אין חיוב", "דקלי נ' עיריית צורן"),
        (f"ב{CASE} הושארה השאלה בצריך עיון", "דקלי נ' עיריית צורן"),
        ('ע"א 9001/20 א.ב. דקלי (1990) בע"מ נגד צורן.', "א.ב. דקלי (1990) בע\"מ נ' צורן"),
        ("ע\"א 9001/20 שם טוב נ' צורן", "שם טוב נ' צורן"),
        ('ע"א 9001/20 מופנה נגד פסק הדין', ""),
        ("בע\"א 9001/20 קבע השופט נ' אלון", ""),
    ],
)
def test_parties_end_where_the_sentence_goes_on(text, parties):
    assert find_mentions(text)[0].parties == parties


def test_a_docket_cited_above_takes_its_venue_and_date_from_there():
    first, again = find_mentions("ערר (צפון) 9001/20 דקלי נ' צורן (3.2.2021). ראו ערר 9001/20 הנ\"ל, פסקה 2.")
    assert (again.key, again.cited_date, again.pinpoint) == (first.key, first.cited_date, ("2",))


def test_only_a_captions_dockets_are_marked_as_in_it():
    text = f'בבית המשפט העליון\nע"א 9100/21\nלפני: השופטת אלון\nפסק דין\n1. ראו {CASE}.'
    assert [mention.in_caption for mention in find_mentions(text)] == [True, False]
    assert not find_mentions(f"ראו {CASE}.")[0].in_caption
