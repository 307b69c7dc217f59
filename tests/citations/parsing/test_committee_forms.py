"""Dockets as the committees and their publisher write them. All are fictional."""

from datetime import date

import pytest

from citations.parsing import citation_dedup_key, find_mentions, scan
from citations.parsing.keys import is_impossible


def keys(text):
    return [mention.key for mention in find_mentions(text)]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("ערר (ועדות ערר - תכנון ובנייה תל אביב-יפו) 9404/20", "ערר(תל אביב)|9404-20"),
        ("ערר (ועדות ערר – תכנון ובניה מרכז) 9401-02-26", "ערר(מרכז)|9401-02-26"),
        ("ערר (ועדת ערר לתכנון ובנייה הצפון) 9430/05", "ערר(צפון)|9430-05"),
        ("ערר (ועדת הערר המחוזית לפיצויים ולהיטלי השבחה, מחוז ירושלים) 9430/05", "ערר(ירושלים)|9430-05"),
        ("ערר (ועדת המשנה לעררים של המועצה הארצית) 94/19", "ערר(ארצי)|94-19"),
        ("ערר 9404/20 (ועדות ערר - תכנון ובנייה חיפה)", "ערר(חיפה)|9404-20"),
        ("ערר (נתניה) 9404/20", "ערר(מרכז)|9404-20"),
        ('עת"מ (מינהליים ת"א) 9404/05', "עתמ(תל אביב)|9404-05"),
        ("ע\"א (מחוזי חי') 9404/05", "עא(חיפה)|9404-05"),
        ("ע\"פ (מח' נצ') 9404/05", "עפ(נצרת)|9404-05"),
        ("ערר בב/9405/16", "ערר|9405-16"),
        ("ערר נת/9405/16", "ערר|9405-16"),
        ("ערר תא/9405/16", "ערר(תל אביב)|9405-16"),
        ("ערר מס': ר\"ג/ 9405/16", "ערר|9405-16"),
        ("ערר (מרכז) תא/9405/16", "ערר(מרכז)|9405-16"),
        ("ערר (מרכז) נת/9406/0925", "ערר(מרכז)|9406-09-25"),
        ("ערר מרכז נת/9406/0925", "ערר(מרכז)|9406-09-25"),
        ("ערר 94/0925", "ערר|94-09-25"),
        ("ערר 9406-0925", "ערר|9406-09-25"),
        ("ערר 94074-04/25", "ערר|94074-04-25"),
        ('עת"מ 94111-12/22', "עתמ|94111-12-22"),
        ("ערר (ועדת ערר לענייני ארנונה חיפה) 94/20", "ערר(ארנונה חיפה)|94-20"),
        ("ערר (ארנונה נתניה) 94/20", "ערר(ארנונה נתניה)|94-20"),
        ("ערר ארנונה 94/20", "ערר(ארנונה)|94-20"),
        ("ועדת הערר לענייני ארנונה שליד עיריית חיפה בערר 94/20", "ערר(ארנונה חיפה)|94-20"),
        ("ועדת הערר לארנונה שליד עיריית גני רותם בערר 94/20", "ערר(ארנונה גני רותם)|94-20"),
    ],
)
def test_each_form_gives_its_key_and_the_key_reads_back(text, key):
    assert keys(f"ראו {text} אשל נ' הוועדה המקומית.") == [key]
    assert citation_dedup_key(text) == citation_dedup_key(key) == key


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("בעררים אז/94198/14 ו- אז/94322/16", ["94198-14", "94322-16"]),
        ("עררים גר/9401+9403/22", ["9401-22", "9403-22"]),
        ("עררים 9408-9410/0925", ["9408-09-25", "9409-09-25", "9410-09-25"]),
        ("ערר גר/9408-10/0925", ["9408-09-25", "9409-09-25", "9410-09-25"]),
        ("עררים 9410-9408/25", ["9408-25", "9409-25", "9410-25"]),
        ("ערר 9411-12/25", ["9411-25", "9412-25"]),
        ("עררים 9401/24, 9411-12/25", ["9401-24", "9411-25", "9412-25"]),
        ("עררים 9001-9900/25", ["9001-25", "9900-25"]),
    ],
)
def test_a_list_or_a_range_gives_each_docket(text, numbers):
    assert keys(text) == [f"ערר|{number}" for number in numbers]


def test_every_docket_of_a_range_gets_its_treatment():
    mentions = scan("אנו מבטלים את ההלכה שנקבעה בעררים 9469-74/25 אשל נ' הוועדה המקומית.")
    assert [mention.treatment for mention in mentions] == ["overruled"] * 6


@pytest.mark.parametrize("text", ["תכנית נת/9401/18", "ערר על תכנית נת/9401/18", "עמ' 1126-1125", "בעמ' 310-0925"])
def test_a_plan_or_a_range_of_pages_is_no_docket(text):
    assert keys(text) == []


@pytest.mark.parametrize("page", ["7", "- 7 -", "\u200f– 17 –\r", "עמוד 7 מתוך 12", "\n7\n"])
@pytest.mark.parametrize(
    "text",
    [
        "בעת\"מ\n{}\n94011-03-20 אשל נ' דקלי (4.2.2021)",
        "בעת\"מ 94011-\n{}\n03-20 אשל נ' דקלי (4.2.2021)",
        "בעת\"מ 94011-03\n{}\n-20 אשל נ' דקלי (4.2.2021)",
        "בעת\"מ 94011-03-20\n{}\nאשל נ' דקלי (4.2.2021)",
        "בעת\"מ 94011-03-20 אשל נ' דקלי\n{}\n(4.2.2021)",
    ],
)
def test_a_page_number_inside_a_citation_changes_nothing(text, page):
    [found] = find_mentions(text.format(page))
    assert (found.key, found.parties, found.cited_date) == ("עתמ|94011-03-20", "אשל נ' דקלי", date(2021, 2, 4))


def test_a_piece_of_a_docket_on_its_own_line_is_no_page_number():
    assert keys("בר\"ם 9401/\n19\nאשל נ' דקלי") == ["ברמ|9401-19"]


@pytest.mark.parametrize(
    ("citation", "decided", "impossible"),
    [
        ('ת"פ 94443-50-11', None, True),
        ('ת"פ 94443-05-11', None, False),
        ('ע"א 0/11', None, True),
        ('ע"א 9401/31', date(2013, 5, 5), True),
        ('ע"א 9401/98', date(2013, 5, 5), False),
    ],
)
def test_an_impossible_docket_is_read_and_known_for_one(citation, decided, impossible):
    assert is_impossible(citation_dedup_key(citation), decided) is impossible
