"""All the cases here are fictional."""

from datetime import date

import pytest

from citations.parsing import find_mentions

CASE = 'ע"א 9001/20 דקלי נכסים בע"מ נ\' הוועדה המקומית צורן (3.2.2021)'
OTHER = "ע\"א 9002/20 ארזי נ' מדינת ישראל (4.2.2021)"
KEY, OTHER_KEY = "עא|9001-20", "עא|9002-20"


def short(text):
    return [(text[m.start : m.end], m.key) for m in find_mentions(text) if m.form == "short"]


@pytest.mark.parametrize(
    ("declared", "used", "span"),
    [
        ("(להלן: עניין המגדל)", "ובעניין המגדל נקבע", "עניין המגדל"),
        ("(להלן: עניין המגדל)", "מהלכת המגדל עולה", "הלכת המגדל"),
        ('(להלן – "פרשת המגדל")', "שבענין המגדל", "ענין המגדל"),
        (
            "(להלן: ההחלטה בדבר שטח המחסן שבחצר הבית בצורן)",
            "לפי ההחלטה בדבר שטח המחסן שבחצר הבית בצורן",
            "ההחלטה בדבר שטח המחסן שבחצר הבית בצורן",
        ),
        ("(להלן: דקלי)", "וכשבדקלי נקבע", "דקלי"),
        ("(להלן: המגדל)", "בעניין המגדל", "עניין המגדל"),
        ("(להלן: פסק הדין המנחה)", "לפסק הדין המנחה", "פסק הדין המנחה"),
        ("(להלן: ההחלטה הראשונה)", "בהחלטה הראשונה", "החלטה הראשונה"),
        ("(להלן: עניין המגדל או הלכת הגג)", "לפי הלכת הגג", "הלכת הגג"),
        ("- השופט אלון; (להלן: עניין המגדל)", "בעניין המגדל", "עניין המגדל"),
    ],
)
def test_a_declared_alias_resolves_whatever_its_words(declared, used, span):
    assert short(f"ראו {CASE} {declared}. {used}.") == [(span, KEY)]


@pytest.mark.parametrize(
    "words", ["עניין דקלי", "הלכת דקלי", "פרשת דקלי נכסים", "פסק דין דקלי", 'פס"ד דקלי', 'ע"א דקלי']
)
def test_an_undeclared_name_resolves_by_its_party_before_or_after_the_citation(words):
    assert short(f"{CASE}. כך גם ב{words} הוסבר.") == [(words, KEY)]
    assert short(f"כך ב{words} הוסבר. ראו {CASE}.") == [(words, KEY)]


def test_a_short_form_carries_its_citations_details_and_its_own_pinpoint():
    found = find_mentions(f"{CASE}. ראו עניין דקלי, בפסקה 7.")[1]
    assert (found.cited_date, found.pinpoint) == (date(2021, 2, 3), ("7",))
    assert found.parties.startswith("דקלי")


def test_full_and_defective_spelling_are_one_name():
    assert short("ע\"א 9001/20 שיקמוני נ' צורן. ראו עניין שקמוני, פסקה 2.") == [("עניין שקמוני", KEY)]


@pytest.mark.parametrize(
    "words",
    [
        "בעניין זה נקבע",
        "לעניין הפטור",
        "לעניין הוועדה המקומית",
        "לעניין נכסים אחרים",
        "לעניין דקלי התמרים",
        "מדובר בעניין עקרוני.",
        "בתום פרשת התביעה",
        "ההלכה מתפרשת על דקלי",
        "דקלי טענה כך",
    ],
)
def test_ordinary_words_are_no_short_form(words):
    assert short(f"{CASE}. {words}") == []


def test_an_alias_of_a_party_is_no_alias_of_the_case():
    assert short('המערערת בע"א 9001/20 (להלן: דקלי) טענה. דקלי הוסיפה.') == []
    assert short(f"{CASE} (להלן: המערערת). המערערת טענה.") == []


def test_the_judgment_as_an_alias_is_not_every_judgment():
    text = f"{CASE} (להלן: פסק הדין). בפסק הדין נקבע כך. פסק הדין של השופט אלון שונה."
    assert short(text) == [("פסק הדין", KEY)]


def test_two_cases_with_one_name_leave_it_unresolved():
    text = f"{CASE}; דנ\"א 9002/21 צורן נ' דקלי. הלכת דקלי בוטלה."
    found = find_mentions(text)[-1]
    assert (found.key, found.possible_keys) == ("", (KEY, "דנא|9002-21"))
    assert short(text + ' ראו דנ"א דקלי.')[-1] == ('דנ"א דקלי', "דנא|9002-21")


def test_a_declaration_settles_a_shared_name():
    text = f"{CASE} (להלן: עניין דקלי); דנ\"א 9002/21 צורן נ' דקלי (להלן: הלכת דקלי). עניין דקלי והלכת דקלי."
    assert short(text) == [("עניין דקלי", KEY), ("הלכת דקלי", "דנא|9002-21")]


def test_a_name_is_tied_to_the_bare_docket_that_follows_it():
    assert short('הלכת גפני (ע"א 9001/20) ידועה. לפי הלכת גפני.') == [("הלכת גפני", KEY)] * 2


@pytest.mark.parametrize("text", ["הלכת גפני בוטלה", "בעניין גפני נקבע כך", "(ראו עניין גפני, פסקה 3)"])
def test_a_case_that_is_never_cited_in_full_is_unresolved(text):
    assert [key for _, key in short(text)] == [""]


@pytest.mark.parametrize(
    "rest",
    [". הנטל על הוועדה (שם, בפסקה 4).", ". הנטל על הוועדה (שם).", ", שם נקבע כי הנטל עליה.", ". שם דובר במחסן."],
)
def test_ibid_means_the_last_case(rest):
    assert short(CASE + rest) == [("שם", KEY)]


def test_ibid_chains():
    assert short(f"{CASE}. כך (שם, פסקה 4). וכך (שם, בעמ' 5).") == [("שם", KEY)] * 2


@pytest.mark.parametrize(
    "rest",
    [
        ". סעיף 5 לחוק קובע אחרת (שם, סעיף 6).",
        ". סעיף 5 לחוק קובע אחרת (שם, פסקה 2).",
        ". כך כתב אלון בספרו (שם, בעמ' 6).",
        ". העד אמר כך (עמ' 3 לפרוטוקול). ועוד אמר (שם, בעמ' 4).",
        ". העורר גר שם שנים.",
        ". אין לכך שם אחר.",
    ],
)
def test_another_source_or_sense_breaks_the_chain(rest):
    assert KEY not in [key for _, key in short(CASE + rest)]


@pytest.mark.parametrize("text", [f"ראו {CASE}; {OTHER}.", f"ב{CASE} נקבע כך (ראו גם {OTHER})."])
def test_ibid_after_a_string_or_an_aside_is_unresolved(text):
    found = find_mentions(text + " עוד נאמר (שם, פסקה 3).")[-1]
    assert (found.key, found.possible_keys) == ("", (KEY, OTHER_KEY))


def test_ibid_after_a_quotation_passes_over_the_sources_inside_it():
    text = f'ב{CASE} נאמר: "החוק ברור (ערר 9002/20) ואין לסטות ממנו" (שם, פסקה 3).'
    assert short(text) == [("שם", KEY)]


@pytest.mark.parametrize(
    ("before", "pinpoint"),
    [
        ("בפסקה 4 ל", ("4",)),
        ("בפסקאות 5-4 לפסק הדין ב", ("4", "5")),
        ("בפסקה 4 לחוות דעתו של השופט ארז ב", ("4",)),
        ("בפסקה 4 לעיל, וכן ב", ()),
        ("בסעיף 4 לחוק וב", ()),
    ],
)
def test_a_pinpoint_may_stand_before_its_short_form(before, pinpoint):
    assert find_mentions(f"{CASE} (להלן: עניין המגדל). כך נאמר {before}עניין המגדל.")[-1].pinpoint == pinpoint


@pytest.mark.parametrize(
    "after",
    [
        "תקנון התכנית מתיר מחסן אחד (סעיף 4.2 לתקנון). שטחו מוגבל (שם, סעיף 4.3).",
        "מותר מחסן אחד (סעיף 4 לתכנית). שטחו מוגבל (שם).",
        "התכנית מתירה מחסן אחד, ושטחו מוגבל (שם, סעיף 4).",
    ],
)
def test_ibid_after_a_plan_is_not_bound_to_the_case(after):
    mentions = find_mentions(f"כך נקבע בבר\"ם 9501/19 דקלי נ' צורן (4.2.2020). {after}")
    assert [mention.key for mention in mentions if mention.key] == ["ברמ|9501-19"]


FARM = 'ע"א 9001/20 משק ארזוני בע"מ נ\' הוועדה המקומית צורן (3.2.2021)'


@pytest.mark.parametrize(
    ("used", "span"),
    [
        ("לפי ארזוני, הפטור אישי", "ארזוני"),
        ("בעקבות משק ארזוני נדחה הערר", "משק ארזוני"),
        ("כלל הפטור של ארזוני בוטל", "ארזוני"),
        ("הפטור אישי (ארזוני, פסקה 3)", "ארזוני"),
        ("ובארזוני נקבע אחרת", "ארזוני"),
        ("הטענה נדחתה כבר בארזוני", "ארזוני"),
        ("אין ללכת בגישת ארזוני", "גישת ארזוני"),
        ("החלטת ארזוני בעניין זה מבוטלת", "החלטת ארזוני"),
        ("נפסוק כבעניין ארזוני", "עניין ארזוני"),
        ("זאת מכוח עניין ארזוני", "עניין ארזוני"),
        ("הכלל שנקבע בעניין רות ארזוני לגבי הפטור בטל", "עניין רות ארזוני"),
    ],
)
def test_a_partys_name_is_the_case_where_the_words_around_it_say_so(used, span):
    assert short(f"{FARM}. {used}.") == [(span, KEY)]


@pytest.mark.parametrize(
    "text",
    [
        f"{FARM}. מר ארזוני ביקש היתר.",
        f"{FARM}. בצורן נקבע תעריף אחר.",
        f"{FARM}. לפי ארזונים אחרים.",
        f"{FARM}. השמאי ארזוני העיד. לפי ארזוני, אין השבחה.",
        f'בבית המשפט העליון\nבר"ם 9005/22\nהמבקש: דן ארזוני\nנגד\nהמשיבה: צורן\nפסק-דין\n1. {FARM}. לפי ארזוני, שילם.',
        "ע\"א 9001/20 דרך נ' צורן (3.2.2021). לפי דרך החישוב, אין השבחה.",
    ],
)
def test_a_person_a_place_or_an_everyday_word_is_no_case(text):
    assert short(text) == []


def test_a_bare_name_of_two_cases_is_unresolved():
    found = find_mentions(f"{FARM}; ע\"א 9002/20 ארזוני נ' צורן (4.2.2021). גישת ארזוני נדחתה.")[-1]
    assert (found.key, found.possible_keys) == ("", (KEY, OTHER_KEY))


def test_a_word_for_the_law_that_cites_no_provision_leaves_ibid_bound():
    assert short(f"{CASE}. לתנאי אין עיגון בחוק. הנטל על הוועדה (שם, פסקה 4).") == [("שם", KEY)]
