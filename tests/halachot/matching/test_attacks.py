"""From a citing ruling's text to the halachot that its negative or unread discussion holds. All is fictional."""

from citations.analysis import analyse
from citations.terms import NEGATIVE
from halachot.matching import Said
from halachot.matching.linker import Job, Question, match_precedent
from tests.halachot.matching.test_adoptions import GUARANTEE, RULES
from tests.library import CITE, OBJECTOR, ROOF, ruling_text

# A pergola of light material is not counted in the built area.
UNSTORED = "מצללה מחומר קל שהוקמה במרפסת אינה נמנית עם השטח הבנוי"


def job(*said, unread=False):
    text = ruling_text('בר"ם 7001/14', *(f"{rule}." for rule in (*RULES, UNSTORED)))
    questions = {Question(at, "", not unread, unread): one for at, one in enumerate(said)}
    return Job(1, "", text, [(at, rule, rule) for at, rule in enumerate(RULES)], questions)


def outcome(said, unread=False):
    """The halachot that it is tied to, and those that it only holds."""
    (matches,) = match_precedent(job(said, unread=unread)).matches.values()
    tied = {match.halacha_id for match in matches} - {None}
    return tied, {pk for match in matches if match.halacha_id is None for pk in match.among or range(len(RULES))}


def negative_in(*paragraphs):
    text = ruling_text('עע"ם 9001/19', *paragraphs)
    ((mention, cut),) = [(one, cut) for one, cut in analyse(text).citations if one.treatment in NEGATIVE]
    return Said(cut.proposition, text[cut.start : cut.end], " ".join(mention.pinpoint), cut.sequel, cut.nearby)


def test_a_verdict_is_about_the_rule_that_was_raised_when_the_new_rule_leans_to_it():
    verdict = "ההלכה בטלה."
    said = Said(verdict, verdict, sequel="מעתה תישאר הערבות בידי העירייה שנה אחרי שהפיתוח נמסר לה.", nearby=GUARANTEE)
    assert outcome(said) == ({2}, set())


def test_what_was_raised_does_not_alone_place_a_verdict():
    assert outcome(Said("ההלכה בטלה.", "ההלכה בטלה.", nearby=GUARANTEE)) == (set(), {0, 1, 2})


def test_what_was_raised_does_not_place_a_verdict_whose_reasons_lean_to_a_sibling_too():
    reasons = "הערבות לפיתוח תישאר בידי העירייה, ומתנגד יוכל להעלות טענות חדשות."
    assert outcome(Said("ההלכה בטלה.", "ההלכה בטלה.", sequel=reasons, nearby=GUARANTEE)) == (set(), {0, 1, 2})


def test_a_negative_carries_what_its_case_was_raised_for_and_the_rule_that_replaces_it():
    said = negative_in(
        f"המערערת נסמכת על {CITE}, שבו נקבע כי {GUARANTEE}.",
        f"אנו מבטלים את ההלכה שנקבעה ב{CITE}. מעתה תישאר הערבות בידי העירייה שנה אחרי שהפיתוח נמסר לה.",
    )
    assert GUARANTEE in said.nearby
    assert "מעתה תישאר הערבות" in said.passage + said.sequel
    assert outcome(said) == ({2}, set())


def test_a_negative_that_repeats_a_rule_which_is_not_stored_holds_no_sibling():
    words = f"אין לקבל את הקביעה כי {UNSTORED}."
    assert outcome(Said(words, words)) == (set(), set())
    assert outcome(Said(words, words), unread=True) == (set(), set())


def test_it_still_holds_a_sibling_that_its_reasons_touch():
    words = f"אין לקבל את הקביעה כי {UNSTORED}."
    assert outcome(Said(words, f"{words} כך גם לגבי ערבות בנקאית."))[1] == {2}


def test_the_application_of_a_stated_rule_does_not_add_up_to_a_sibling():
    words = f"{ROOF}. היזם מכר את הדירות. הבנק מימן את עבודות הגמר. הערבות פקעה. התשתיות ברחוב ישנות."
    assert outcome(Said(words, words), unread=True) == ({0}, set())


def test_an_unread_discussion_holds_every_rule_that_it_states():
    words = f"{ROOF}. {OBJECTOR}. נשאיר זאת לעת מצוא."
    assert outcome(Said(words, words), unread=True) == (set(), {0, 1})


def test_a_rule_that_is_left_standing_does_not_free_one_that_is_described_over_several_sentences():
    words = f"הכלל כי {ROOF} עומד בעינו. לא כן הערבות. היא בנקאית. היא נועדה לפיתוח. התשתיות אינן העיקר."
    tied, held = outcome(Said(words, words), unread=True)
    assert 2 in tied | held


def test_a_negative_is_tied_to_neither_of_two_rules_that_its_sentences_state():
    words = f"{ROOF}. המשיבה מזכירה כי {OBJECTOR}. קביעה גורפת זו בטלה."
    assert outcome(Said(words, words)) == (set(), {0, 1})


REASONS = "שנים רבות חלפו, המציאות הכלכלית השתנתה, מלומדים מתחו ביקורת חריפה, והרכב מורחב נדרש לסוגיה וביטל את ההלכה"


def test_a_long_verdict_is_tied_to_the_rule_to_which_it_bounds_itself():
    words = f"{REASONS} ככל שהיא עוסקת בערבות."
    assert outcome(Said(words, words)) == ({2}, set())


def test_a_verdict_bounded_to_a_rule_that_is_not_stored_is_tied_to_none():
    words = f"{REASONS} ככל שהיא עוסקת במצללה."
    assert outcome(Said(words, words))[0] == set()


def test_a_party_name_that_runs_on_does_not_hide_the_rule():
    said = negative_in(
        "בר\"ם 7001/14 צבעוני נ' דיירי המתחם שולל ממתנגד העלאת טענות חדשות שלא נכללו בכתב ההתנגדות. הלכה זו שגויה."
    )
    assert outcome(said) == ({1}, set())


def test_a_loose_fit_is_not_tied_when_another_passage_has_more_of_the_named_subject():
    words = "היזם מסר ערבות בנקאית. אנו מבטלים את ההלכה בנושא מצללה מחומר קל."
    assert outcome(Said(words, words))[0] == set()
