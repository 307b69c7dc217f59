import pytest

from citations import vocabulary
from citations.errors import InputError
from citations.statutes import Section, legislation_of, parse_sections
from citations.statutes.amendments import amendments_in, calls_former_law
from citations.statutes.construing import construed
from citations.statutes.phrases import phrases

LAW = "חוק התכנון והבנייה"
PLANNING = "הוועדה המקומית דחתה את הבקשה. "
VOCABULARY = vocabulary.load("statutes")


def read(text):
    return [str(section) for reference in legislation_of(text).references for section in reference.sections]


def section(citation):
    [one] = parse_sections(citation)
    return one


def examples(name):
    return [entry["example"] for entry in VOCABULARY[name]]


@pytest.mark.parametrize(
    "name", ["חוק התכנון והבניה, התשכ״ה–1965", "חוק תכנון ובנייה", "חוקהתכנון והבניה", "חוק התכנון", 'חוק התו"ב', "חוק"]
)
def test_the_planning_law_is_one_law_in_every_spelling(name):
    assert read(f"{PLANNING}סעיף 12 ל{name} קובע אחרת.") == [f"סעיף 12 ל{LAW}"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("סעיפים 145(א), (ב) ו-204", ["145(א)", "145(ב)", "204"]),
        ("סעיפים 216-214", ["216", "215", "214"]),
        ("סעיפים 254ח עד 254י", ["254ח", "254ט", "254י"]),
        ("ס' 238 א (ח) סיפא", ["238א(ח)"]),
        ("סעיף 62א(א)(1)-(3)", ["62א(א)(1)", "62א(א)(2)", "62א(א)(3)"]),
        ("סעיף 7 יחד עם סעיף 9", ["7", "9"]),
    ],
)
def test_lists_and_ranges_give_each_section(written, expected):
    assert read(f"לפי {written} ל{LAW}.") == [f"סעיף {number} ל{LAW}" for number in expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{PLANNING}ראו סעיף 19(ב)(9) לתוספת השלישית.", [f"סעיף 19(ב)(9) לתוספת השלישית ל{LAW}"]),
        ('ראו סעיף 5 לחוק הגגות, המרזבים והקירות, התש"ן-1990.', ["סעיף 5 לחוק הגגות, המרזבים והקירות"]),
        ("מכוח תמ״א 38 ניתן היתר.", ['תמ"א 38']),
        ('ראו סעיף 11 לתמ"א 38.', ['סעיף 11 לתמ"א 38']),
        ("ראו תקנה 2(9) לתקנות סטיה ניכרת.", ["תקנה 2(9) לתקנות התכנון והבנייה (סטייה ניכרת מתוכנית)"]),
        (f'{PLANNING}חוק הגגות, התש"ן-1990 (להלן: החוק). סעיף 3 לחוק חל.', ["סעיף 3 לחוק הגגות"]),
        (
            'תקנות הגגות (ניקוז), התש"ן-1990 (להלן: "תקנות הניקוז"). תקנה 4 לתקנות הניקוז.',
            ["תקנה 4 לתקנות הגגות (ניקוז)"],
        ),
        (f"{PLANNING}ראו סעיף 5 לחוק הגליל.", ["סעיף 5 לחוק הגליל"]),
        ("סעיף 8 לחוק ההתיישנות חל. סעיף 8 אינו מועיל.", ["סעיף 8 לחוק ההתיישנות"] * 2),
        (f"סעיף 200 ל{LAW} (להלן: סעיף הפטור). תכלית סעיף הפטור ברורה.", [f"סעיף 200 ל{LAW}"] * 2),
    ],
)
def test_it_reads_schedules_plans_regulations_and_aliases(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "words", ["סעיף 12 לחוזה", "סעיף 12 לתכנית", "סעיף 12 לכתב הערר", "סעיף 12 לעיל", "החוזה קובע בסעיף 12", "סעיף 13"]
)
def test_a_bare_section_of_another_paper_is_no_reference(words):
    assert read(f"סעיף 12 ל{LAW} חל. {words} אינו מועיל.") == [f"סעיף 12 ל{LAW}"]


def test_an_undeclared_law_outside_planning_is_not_the_planning_law():
    assert read("המבקש הורשע לפי חוק העונשין. סעיף 40ט לחוק חל.") == ["סעיף 40ט לחוק העונשין"]


def test_a_publishers_list_of_legislation_is_not_the_ruling():
    caption = 'בבית המשפט העליון\nבר"ם 9001/20\nהמבקש: אורנית\nנגד\nהמשיבה: עיריית תל שקמה\n'
    listed = f"חקיקה שאוזכרה:\n{LAW}, תשכ\"ה-1965: סע' 197, 200\n"
    assert read(f"{caption}{listed}פסק דין\n1. סעיף 8 לחוק ההתיישנות חל.") == ["סעיף 8 לחוק ההתיישנות"]


def test_a_subsection_belongs_to_its_section_and_a_schedule_stands_apart():
    whole, part, other = (section(f"סעיף {number} לתוספת השלישית") for number in ("19", "19(ב)(9)", "19(ג)"))
    assert part.touches(whole)
    assert whole.touches(part)
    assert not part.touches(other)
    assert not whole.touches(section("סעיף 19 לחוק"))
    assert not section("סעיף 19 לחוק").touches(section("סעיף 197 לחוק"))


@pytest.mark.parametrize(
    "citation",
    [
        *(f"סעיף 3(א) ל{law['name']}" for law in VOCABULARY["laws"]),
        *(LAW, "התוספת השלישית", 'תמ"א 38', "סעיף 2 לחוק רישוי גגות ומרזבים", "חוק הגליל", "סעיף 16 לתיקון 116"),
    ],
)
def test_a_section_is_read_back_from_its_citation_and_its_key(citation):
    one = section(citation)
    assert section(str(one)) == Section.of(one.key, one.law) == one


@pytest.mark.parametrize("typed", ["", "סעיף 12", "סעיף 12 לחוזה", "hello", "סעיף 1 לחוק " * 50])
def test_a_citation_of_no_law_is_refused(typed):
    with pytest.raises(InputError):
        parse_sections(typed)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. סעיף 197 לחוק מקנה פיצוי. QUOTE", ["197"]),
        ("1. סעיף 197 לחוק מקנה פיצוי.\n2. לעניין אחר. QUOTE", []),
        ("1. סעיף 12 לחוזה מקנה פיצוי. QUOTE", []),
    ],
)
def test_a_quote_leans_on_the_section_of_its_own_paragraph(text, expected):
    quote = "הפיצוי ניתן על פגיעה במקרקעין."
    text = text.replace("QUOTE", quote)
    span = text.index(quote), len(text)
    assert [one.number for one in construed(text, quote, quote, span, is_planning=True)] == expected


@pytest.mark.parametrize("quote", examples("refers_back"))
def test_a_quote_that_says_the_section_means_the_last_one_named(quote):
    text = f"1. סעיף 200 לחוק אינו חל. סעיף 197 לחוק חל.\n2. לעניין אחר. {quote}"
    span = text.index(quote), len(text)
    assert [one.number for one in construed(text, quote, quote, span, is_planning=True)] == ["197"]


@pytest.mark.parametrize("passage", examples("former_law"))
def test_a_rule_is_called_the_former_law(passage):
    assert calls_former_law(passage)


@pytest.mark.parametrize(
    "passage", [*examples("survives"), "לפני תיקון כתב הערר נפסק כך", "ההיסטוריה החקיקתית שקדמה לתיקון 7"]
)
def test_a_rule_that_survives_is_not_the_former_law(passage):
    assert not calls_former_law(passage)


@pytest.mark.parametrize("passage", examples("amended"))
def test_a_former_wording_suggests_an_amendment(passage):
    [spoken] = amendments_in(PLANNING + passage)
    assert spoken.section.number in passage
    assert spoken.passage == passage


@pytest.mark.parametrize("passage", examples("planning"))
def test_a_planning_phrase_is_found(passage):
    assert phrases("planning").search(passage)


def test_a_numbered_amendment_comes_with_its_date():
    [spoken] = amendments_in(f"{PLANNING}תיקון מס' 116, שנכנס לתוקף ביום 25.10.2017, החליף את סעיף 207 לחוק.")
    assert (spoken.section.number, spoken.number, str(spoken.date)) == ("207", "116", "2017-10-25")
    assert not amendments_in(f"{PLANNING}תיקון 2 לחוזה נחתם.")
