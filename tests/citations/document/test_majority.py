"""Fictional rulings. Each opinion says one of the words in SAYINGS, by which its side is asked."""

import pytest

from citations.document import Document
from citations.parsing import scan
from tests.citations.document.test_voices import SUPREME, layouts

COMMITTEE = (
    'ועדת הערר המחוזית\nערר 9002/22\nבפני: עו"ד רות אלון, יו"ר; השמאי דן ברוש, חבר; גב\' נעה גפן, נציגת ציבור\n'
    "העוררים: פלונים\nנגד\nהמשיבה: הוועדה המקומית\nהחלטה\n"
)
SAYINGS = FIRST, SECOND = "הפטור אישי.", "הפטור צמוד לדירה."
SIGNED = "\nניתנה היום, 1.2.2023."


def sides(text):
    document = Document(text)
    places = [text.index(saying) for saying in SAYINGS]
    found = ["unplaced" if document.is_unplaced(at) else str(document.speaker_at(at).voice) for at in places]
    assert [document.is_court_speaking(at) for at in places] == [side == "court" for side in found]
    return found


@layouts
@pytest.mark.parametrize(
    "heading",
    [
        "השמאי ד' ברוש (דעת מיעוט)",
        "השמאי  ד'\tברוש\xa0(דעת מיעוט):",
        "דעת המיעוט – השמאי דן ברוש",
        "מר דן ברוש, שמאי מקרקעין (בדעת יחיד):",
        "דעת מיעוט",
    ],
)
def test_a_heading_declares_a_dissent_with_or_without_a_colon(lay, heading):
    assert sides(lay(f"{COMMITTEE}1. {FIRST}\n{heading}\n2. {SECOND}{SIGNED}")) == ["court", "dissent"]


@pytest.mark.parametrize(
    "closing",
    [
        'הוחלט ברוב דעות כאמור בחוות דעתו של השמאי ברוש, בניגוד לדעתה של היו"ר.',
        "הערר מתקבל בדעת הרוב של השמאי ונציגת הציבור, כנגד דעתה החולקת של יושבת הראש.",
        "הוחלט ברוב דעות.",
        "",
    ],
)
@pytest.mark.parametrize("chair", ['עו"ד רות אלון, יו"ר:\n', ""])
def test_the_first_opinion_is_not_the_majority_for_being_first(chair, closing):
    others = f"השמאי דן ברוש\n2. דעתי שונה. {SECOND}\nגב' נעה גפן, נציגת ציבור\nאני מצטרפת לעמדת השמאי.\n"
    expected = "dissent" if closing else "unplaced"
    assert sides(f"{COMMITTEE}{chair}1. {FIRST}\n{others}{closing}{SIGNED}") == [expected, "court"]


@pytest.mark.parametrize(
    "rest",
    [
        f"2. {SECOND}\nההחלטה התקבלה ברוב דעות.",
        f"השמאי דן ברוש:\n2. איני מסכים. {SECOND}\nהוחלט ברוב דעות.",
        f"השמאי דן ברוש:\n2. דעתי שונה. {SECOND}\nגב' נעה גפן:\nאני מסכימה.",
        f"השמאי דן ברוש:\nאני מסכים.\nומכאן להשגותיי שלי\n2. {SECOND}\nהוחלט ברוב דעות.",
    ],
    ids=["no headings", "no third voice", "joins no one by name", "a heading that is missed"],
)
def test_what_a_divided_ruling_does_not_place_is_not_the_court(rest):
    assert sides(f"{COMMITTEE}1. {FIRST}\n{rest}{SIGNED}") == ["unplaced", "unplaced"]


def test_a_dissent_after_the_signatures_is_still_one():
    text = f'{COMMITTEE}1. {FIRST}{SIGNED}\nרות אלון, יו"ר\nדעת מיעוט של השמאי ברוש\n{SECOND}'
    assert sides(text) == ["court", "dissent"]


def test_the_courtesy_of_the_first_writer_is_no_dissent_when_the_others_join():
    others = f"השופטת ב' גל:\nאני מסכימה. {SECOND}\nהשופט ג' דגן:\nאני מסכים."
    assert sides(f"{SUPREME}השופט א' רון:\n1. {FIRST} לו נשמעה דעתי, היינו דוחים.\n{others}") == ["court", "court"]


@pytest.mark.parametrize(
    "report",
    [
        'בע"א 9123/10 נפסק כך ברוב דעות. דעת המיעוט לא נתקבלה.',
        "הוועדה המקומית אישרה את הבקשה ברוב קולות.",
        "באותו עניין נותר השופט רון בדעת יחיד.",
        'העורר מצטט: "לו נשמעה דעתי, היה הערר מתקבל".',
    ],
)
def test_a_report_of_another_bodys_division_divides_nothing(report):
    assert sides(f"{COMMITTEE}1. {FIRST}\n2. {report}\n3. {SECOND}{SIGNED}") == ["court", "court"]


def test_headings_for_the_opinions_below_do_not_silence_the_court():
    text = f"{SUPREME}1. הערר נדחה.\nדעת המיעוט\n2. {FIRST}\nדיון והכרעה\n3. {SECOND}"
    assert sides(text) == ["below", "court"]


def test_an_unplaced_opinion_is_no_source_and_its_negative_holds():
    body = '1. הפטור אישי (ראו: ע"א 9123/10).\n2. יש לאבחן את ע"א 9555/11 מענייננו.\nההחלטה התקבלה ברוב דעות.'
    read = [(mention.voice, mention.treatment) for mention in scan(COMMITTEE + body) if not mention.in_caption]
    assert (read[0][0], read[1]) == ("unplaced", ("court", "distinguished"))
