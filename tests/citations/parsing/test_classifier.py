from datetime import date

import pytest

from citations.parsing import (
    case_number_from_citation,
    citation_dedup_key,
    classify,
    first_citation,
    format_key,
    level_of,
    normalize_case_number,
    split_key,
    tier_of,
)
from citations.terms import Level

FILE = ("46111", "12", "22")


@pytest.mark.parametrize(
    ("text", "tier", "key", "parts"),
    [
        ('בג"ץ 389/87', "supreme", "בגץ|389-87", None),
        ('ע"א 389/87', "supreme", "עא|389-87", None),
        ("בבג״צ 389/1987", "supreme", "בגץ|389-87", None),
        ('ובעע"ם 317/10', "supreme", "עעמ|317-10", None),
        ("עעמ 317/10", "supreme", "עעמ|317-10", None),
        ("עע”מ 317 / 10", "supreme", "עעמ|317-10", None),
        ("עע''מ317/10", "supreme", "עעמ|317-10", None),
        ('בר"מ 72182-06-25', "supreme", "ברמ|72182-06-25", ("72182", "06", "25")),
        ('עת"מ 46111-12-22 אלמוני בע"מ נ\' הוועדה המחוזית', "admin", "עתמ|46111-12-22", FILE),
        ('עת"מ (ת"א) 46111–12–22', "admin", "עתמ|46111-12-22", FILE),
        ('עת"ם 22-12-46111', "admin", "עתמ|46111-12-22", FILE),
        ('עת"מ 46111- 12-22', "admin", "עתמ|46111-12-22", FILE),
        ('עת"מ 46111-12-22 (נגד ערר 1234/21)', "admin", "עתמ|46111-12-22", FILE),
        ("46111-12-22", "admin", "|46111-12-22", FILE),
        ('עת"מ 4611-1-22', "admin", "עתמ|4611-01-22", ("4611", "01", "22")),
        ('עת"מ 4611-13-22', "admin", "עתמ|4611-13-22", None),
        ("ת.א. 283/96", "admin", "תא|283-96", None),
        ('ע"א (ת"א) 1234/05', "admin", "עא(תל אביב)|1234-05", None),
        ("ע\"א (מחוזי חי') 46111-12-22", "admin", "עא|46111-12-22", FILE),
        ("כפי שקבעתי בערר 1234/21", "skip", "ערר|1234-21", None),
        ("ערר מס' 1234/21", "skip", "ערר|1234-21", None),
        ("ערר (ת\"א 85074-04-25) לוי נ' הוועדה", "skip", "ערר(תל אביב)|85074-04-25", None),
        ("בל”מ 1234-04-25", "skip", "בלמ|1234-04-25", None),
        ("תיק ערר: 1234/21", "skip", "ערר|1234-21", None),
        ("מספר הערר: 1234/21", "skip", "ערר|1234-21", None),
        ("ערר 1234/0421", "skip", "ערר|1234-04-21", None),
        ('זט"ק 1234/21', "unknown", "זטק|1234-21", None),
        ('ובזט"ק 1234/21', "unknown", "זטק|1234-21", None),
        ("ערעור אזרחי 389/87", "supreme", "עא|389-87", None),
        ('\u200fעע"מ\xa0\u200e317\u200f/\n10', "supreme", "עעמ|317-10", None),
    ],
)
def test_a_citation_gives_its_tier_key_and_number(text, tier, key, parts):
    citation = classify(text)
    assert (citation.tier, citation_dedup_key(text)) == (tier, key)
    assert (citation.file_number, citation.month, citation.year) == (parts or (None, None, None))
    assert citation.fetchable is (tier in ("supreme", "admin"))
    assert case_number_from_citation(text) == key.partition("|")[2]
    assert citation_dedup_key(key) == citation_dedup_key(format_key(key)) == key


@pytest.mark.parametrize(
    "text",
    [
        "מיום 15-03-2024",
        "2024-03-15",
        "הוגש ערר 30 ימים",
        "הוגש ערר 15/03/2024",
        'בת"א 15 קומות',
        "טל' 02-6750444",
        'תמ"א 38/10',
        "בעמ' 120-19",
        "חשבון 12345-06-21",
        'אלמוני בע"מ 20/300 חלקים',
        "|",
        "",
        None,
    ],
)
def test_other_numbers_are_no_citation(text):
    assert (classify(text).tier, citation_dedup_key(text), case_number_from_citation(text)) == ("unknown", "", "")
    assert first_citation(text) is None


@pytest.mark.parametrize(
    "text",
    [
        'ערר (ת"א) 1001/20',
        "ערר (תל-אביב) 1001/20",
        "ערר (מחוז תל אביב) 1001/20",
        "ערר (תל אביב – יפו) מס' 1001/20",
        "ערר מס' (ת\"א) 1001/20",
        "ערר תל אביב 1001/20",
        'ערר ת"א 1001/20',
        "ערר תא/1001/20",
        'ערר 1001/20 (ת"א)',
        "ערר 1001/20 מחוז תל אביב",
        "ועדת הערר מחוז תל אביב בערר 1001/20",
    ],
)
def test_every_way_to_name_a_venue_gives_one_key(text):
    assert citation_dedup_key(text) == "ערר(תל אביב)|1001-20"


def test_a_committee_is_known_by_its_district():
    assert citation_dedup_key("ערר (חי') 1001/20") == "ערר(חיפה)|1001-20"
    assert citation_dedup_key("ערר (מחוז המרכז) 1001/20") == "ערר(מרכז)|1001-20"
    assert citation_dedup_key('ערר (ב"ש) 1001/20') == "ערר(דרום)|1001-20"
    assert citation_dedup_key("ערר (י-ם) 1001/20") == citation_dedup_key("ערר י-ם 1001/20") == "ערר(ירושלים)|1001-20"


def test_the_prefix_and_number_are_kept_as_written():
    citation = classify("ראו בבג״צ 389/1987")
    assert (citation.court_prefix, citation.case_number_raw) == ("בג״צ", "389/1987")


@pytest.mark.parametrize(("raw", "number"), [(" 389/87 ", "389-87"), ("-46111–12-22-", "46111-12-22"), (None, "")])
def test_a_number_keeps_its_digits_and_separators(raw, number):
    assert normalize_case_number(raw) == number


@pytest.mark.parametrize(
    ("key", "written", "tier", "level"),
    [
        ("ערר(מרכז)|9012-21", "ערר (מרכז) 9012/21", "skip", Level.COMMITTEE),
        ("ברמ|9123-15", 'בר"ם 9123/15', "supreme", Level.SUPREME),
        ("עתמ|46111-12-22", 'עת"מ 46111-12-22', "admin", Level.DISTRICT),
        ("עא(חיפה)|12-05", 'ע"א (חיפה) 12/05', "admin", Level.DISTRICT),
        ("עא|46111-12-25", 'ע"א 46111-12-25', "supreme", Level.UNKNOWN),
        ("תא|283-96", 'ת"א 283/96', "admin", Level.UNKNOWN),
        ("בעא|46111-12-22", "ב.ע.א. 46111-12-22", "admin", Level.UNKNOWN),
        ("|46111-12-22", "46111-12-22", "admin", Level.UNKNOWN),
        ("|15-03-24", "תיק 15-03-24", "admin", Level.UNKNOWN),
    ],
)
def test_a_key_is_written_as_lawyers_write_it(key, written, tier, level):
    assert (format_key(key), tier_of(key), level_of(key)) == (written, tier, level)
    assert citation_dedup_key(written) == key


def test_a_key_splits_into_its_base_and_venue():
    assert split_key("ערר(תל אביב)|1-20") == ("ערר|1-20", "תל אביב")
    assert split_key("עא|1-20") == ("עא|1-20", "")


def test_a_typed_citation_gives_its_date_venue_and_parties():
    found = first_citation("עת\"מ (חיפה) 9001-02-20 דקלי נ' עיריית צורן (3 במרץ 2021)")
    assert (found.venue, found.cited_date, found.parties) == ("חיפה", date(2021, 3, 3), "דקלי נ' עיריית צורן")
    assert first_citation("ערר(מרכז)|9012-21").venue == "מרכז"
