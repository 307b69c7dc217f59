"""From a citing ruling's text to the halachot that it adopts. Every ruling and rule here is fictional."""

import pytest

from citations.analysis import analyse
from citations.terms import NEGATIVE, POSITIVE, Voice
from halachot.matching import Said
from halachot.matching.linker import Job, Question, match_precedent, read_wording
from tests.library import CITE, OBJECTOR, ROOF, ruling_text

# A guarantee is returned once the infrastructure is complete.
GUARANTEE = "ערבות בנקאית שהופקדה להבטחת עבודות פיתוח תוחזר ליזם עם השלמת התשתיות"
RULES = (ROOF, OBJECTOR, GUARANTEE)
OTHER_CASE = "עע\"ם 7002/16 דקלים נ' הוועדה המקומית נוף הדס"


def matched(citing, quotes=RULES, treatments=POSITIVE, held=None):
    """The matches of each citation of the precedent. A halacha's id is its place among the quotes."""
    precedent = ruling_text('בר"ם 7001/14', *(held or [f"{quote}." for quote in quotes]))
    said = {
        Question(at, "", mention.treatment in NEGATIVE): Said(cut.proposition, "", "", cut.sequel, cut.nearby)
        for at, (mention, cut) in enumerate(analyse(ruling_text('עמ"נ 80001-01-19', *citing)).citations)
        if "7001" in mention.key and mention.treatment in treatments and mention.voice is Voice.COURT
    }
    job = Job(1, "", precedent, [(at, quote, quote) for at, quote in enumerate(quotes)], said)
    return [match for matches in match_precedent(job).matches.values() for match in matches]


def adopted(*citing, **options):
    return {match.halacha_id for match in matched(citing, **options) if match.agrees}


@pytest.mark.parametrize(
    "citing",
    [
        [f'בעניין זה נפסק ב{CITE} כדלקמן:\n"{ROOF}."\nכך ננהג גם אנו.'],
        [f"הסוגיה הוכרעה ב{CITE}, שם נקבע כדלקמן:\n{ROOF}.\nאנו מאמצים דברים אלה."],
        [f"ב{CITE} נדונה שאלה דומה. {ROOF}. דברים אלה מקובלים עלינו."],
        [f"{ROOF}. כך נקבע ב{CITE}."],
        [f"כפי שנקבע ב{CITE}, יש להבחין בין סוגי הזכויות. את ההיטל על זכויות הבנייה שעל הגג משלמים בעת הוצאת ההיתר."],
        [f"נקודת המוצא לדיון מצויה בפסיקה (ראו: {CITE}).", f"{ROOF}. בענייננו טרם הוצא היתר."],
    ],
)
def test_a_rule_is_adopted_wherever_its_citation_stands(citing):
    assert adopted(*citing) == {0}


@pytest.mark.parametrize(
    "citing",
    [
        f"הלכה היא כי {ROOF}, וכי {OBJECTOR} (ראו: {CITE}).",
        f"{ROOF}; {OBJECTOR} (ראו: {CITE}).",
        f"ב{CITE} נקבע כי {ROOF}. עוד נקבע כי {OBJECTOR}. כך ננהג גם אנו.",
        f"כפי שנקבע ב{CITE}, שני כללים חלים:\n(א) {ROOF};\n(ב) {OBJECTOR}.\nכך ננהג גם אנו.",
        f"כפי שנקבע ב{CITE}:\nא. {ROOF}.\nב. {OBJECTOR}.\nכללים אלה מקובלים עלינו.",
        f'כפי שנפסק ב{CITE}: "{ROOF}. הטעם לכך נעוץ בהוגנות כלפי מי שטרם התעשר. {OBJECTOR}."',
    ],
)
def test_one_citation_may_adopt_two_rules(citing):
    assert adopted(citing) == {0, 1}


def test_a_term_in_short_is_not_another_thing():
    assert adopted(f"{ROOF.replace('זכויות בנייה', 'זכויות')} (ראו: {CITE}).") == {0}


def test_an_unknown_word_in_mid_rule_is_a_synonym_unless_the_ruling_has_a_rule_about_it():
    quote = "מועד המימוש בעסקת קומבינציה הוא יום חתימת ההסכם ולא יום מסירת הדירות"
    citing = f"{quote.replace('חתימת', 'כריתת')} (ראו: {CITE})."
    assert adopted(citing, quotes=[quote]) == {0}
    assert adopted(citing, quotes=[quote], held=[f"{quote}.", "כריתת חוזה בעל פה היא עניין אחר."]) == set()


def test_a_condition_that_opens_a_second_statement_is_not_under_the_denial_of_the_first():
    quote = "הקלה לא תשמש תחליף לתכנית, וככל שהבינוי המבוקש צפוף מן המרקם הקיים כן תידרש הצדקה כבדה יותר"
    said = "הקלה אינה תחליף לתכנית, וההצדקה הנדרשת כבדה יותר ככל שהבינוי צפוף מן המרקם הקיים"
    assert adopted(f"{said} (ראו: {CITE}).", quotes=[quote]) == {0}


def test_may_is_a_faithful_word_for_is_entitled_and_must_is_not():
    quote = "שוכר מוגן זכאי להגיש התנגדות לתכנית החלה על הבניין"
    faults = [read_wording("", quote.replace("זכאי", word), quote).wording_fault for word in ("רשאי", "חייב")]
    assert faults == ["", "differs"]


@pytest.mark.parametrize(
    "beside",
    [
        f"{OBJECTOR} (ראו: {OTHER_CASE}).",
        f"{OBJECTOR}. כך נקבע ב{OTHER_CASE}.",
        f"המשיבה טוענת כי {OBJECTOR}.",
        f"לא שוכנענו כי {OBJECTOR}.",
        f"אפילו נניח כי {OBJECTOR}, לא תשתנה התוצאה.",
        f"השאלה אם {OBJECTOR} תישאר לעת מצוא.",
        f"הקביעה כי {OBJECTOR} פרקלשה.",
        f"יש הסבורים כי {OBJECTOR}.",
        f"יש הסבורים ש{OBJECTOR}.",
        f"יש הסבורים כי {GUARANTEE}, וכי {OBJECTOR}.",
        f"ההלכה שלפיה {OBJECTOR} פרקלשה.",
        f"לא נקבע כי {OBJECTOR}.",
        f"{OBJECTOR}, אך הדברים פרקלשו.",
        f"{OBJECTOR}. אולם הדברים פרקלשו.",
    ],
)
@pytest.mark.parametrize("adoption", [f"הלכה היא כי {ROOF} (ראו: {CITE}).", f"כפי שנקבע ב{CITE}, {ROOF}."])
def test_words_beside_a_citation_adopt_nothing_unless_the_forum_states_them_as_law(adoption, beside):
    assert adopted(f"{adoption} {beside}") <= {0}


def test_a_rule_that_is_not_stored_is_credited_to_no_sibling():
    held = [f"{quote}." for quote in RULES]
    assert adopted(f"ב{CITE} נקבע כי {ROOF}. כך ננהג גם אנו.", quotes=RULES[1:], held=held) == set()


def test_a_rule_is_not_lost_to_a_tie_with_its_own_application():
    application = "בענייננו ישלם המבקש את היטל ההשבחה בשל זכויות הבנייה על הגג רק במועד הוצאת היתר הבנייה"
    citing = f"היטל השבחה על זכויות בנייה בגג משולם רק בעת הוצאת היתר (ראו: {CITE})."
    assert adopted(citing, quotes=(application, ROOF)) == {1}


def test_two_summaries_of_one_quote_are_both_adopted():
    precedent = ruling_text('בר"ם 7001/14', f"{ROOF}.")
    halachot = [(1, ROOF, ROOF), (2, "ההיטל על זכויות בגג ישולם רק בעת הוצאת היתר", ROOF)]
    question = Question(1, "", negative=False)
    matches = match_precedent(Job(1, "", precedent, halachot, {question: Said(ROOF)})).matches[question]
    assert {match.halacha_id for match in matches} == {1, 2}


@pytest.mark.parametrize("joint", [", וכן ", "; ", ". ", ", ו", " ו", ". כמו כן, "])
def test_a_source_of_a_quote_that_joins_two_rules_says_which_it_adopts(joint):
    joined = f"{ROOF}{joint}{GUARANTEE}"
    assert read_wording(ruling_text('בר"ם 7001/14', f"{joined}."), joined, joined).rule_count == 2
    rules = [
        [match.rules for match in matched([f"{said} (ראו: {CITE})."], quotes=[joined])]
        for said in (ROOF, GUARANTEE, f"{ROOF}, ו{GUARANTEE}")
    ]
    assert rules == [["1"], ["2"], [""]]


def test_a_second_rule_needs_sources_though_the_summary_passes_it_over_but_a_setting_does_not():
    def rule_count(quote):
        return read_wording(ruling_text('בר"ם 7001/14', quote), ROOF, quote).rule_count

    assert rule_count(f"{ROOF}. {GUARANTEE}.") == 2
    assert rule_count(f"המבקש רכש את המחסן בשנת 2010 והשכיר אותו לשכנו החקלאי. {ROOF}.") == 1


@pytest.mark.parametrize("rest", [", ולא במועד מכירת הדירה לקונה חדש", ", ובלבד שהתכנית מתנה את הניצול בהסכמת השכנים"])
def test_a_contrast_or_a_proviso_is_no_second_rule(rest):
    assert read_wording(ruling_text('בר"ם 7001/14', f"{ROOF}{rest}."), ROOF + rest, ROOF + rest).rule_count == 1


def test_a_negative_lands_on_its_rule_and_holds_only_the_two_that_it_states():
    def attacked(rules):
        found = matched([f"אנו מבטלים את ההלכה שנקבעה ב{CITE}, שלפיה {rules}."], treatments=NEGATIVE)
        return {match.halacha_id for match in found} - {None}, {pk for match in found for pk in match.among}

    assert attacked(OBJECTOR) == ({1}, set())
    assert attacked(f"{OBJECTOR}, וכי {GUARANTEE}") == (set(), {1, 2})
