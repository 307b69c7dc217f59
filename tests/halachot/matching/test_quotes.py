import pytest

from halachot.matching import locate_quote

# Fictional.
SENTENCE = 'הוועדה המקומית אינה רשאית לגבות היטל בשל ממ"ד ששטחו 12.5 מ"ר – אף אם נבנה לפני שנת 2010'
TEXT = f"3. נפתח בעיקר. {SENTENCE}. כך מורה התוספת השלישית לחוק."


def found(quote, text=TEXT):
    span = locate_quote(text, quote)
    return span and text[span[0] : span[1]]


@pytest.mark.parametrize(
    "quote",
    [
        SENTENCE,
        f'"{SENTENCE}."',
        SENTENCE.replace(" ", "\n  "),
        SENTENCE.replace('"', "״").replace("–", "-"),
        SENTENCE.replace("היטל", "\u200fהֵיטֵל"),
        SENTENCE.replace("לגבות היטל", "לגבותהיטל"),
        SENTENCE.replace('ששטחו 12.5 מ"ר', "[...]"),
        SENTENCE.replace('ששטחו 12.5 מ"ר', "…"),
        SENTENCE.replace("היטל", "היטל [השבחה]"),
        SENTENCE.replace("נבנה", "[הוקם]"),
    ],
)
def test_a_quote_is_found_as_people_copy_it(quote):
    assert found(quote) == SENTENCE


@pytest.mark.parametrize(
    "quote",
    [
        SENTENCE.replace("לגבות", "לדרוש"),
        SENTENCE.replace("אינה ", ""),
        SENTENCE.replace("נבנה", "לא נבנה"),
        SENTENCE.replace("נבנה", "[לא] נבנה"),
        SENTENCE.replace("אינה", "..."),
        SENTENCE.replace("אינה", "[אכן]"),
        SENTENCE.replace("12.5", "125"),
        SENTENCE.replace("2010", "201"),
        "רשאית לגבות היטל בשל",
        "כך מורה התוספת השלישית ... הוועדה המקומית",
    ],
)
def test_a_changed_word_or_a_lost_or_gained_not_is_not_found(quote):
    assert found(quote) is None


@pytest.mark.parametrize("quote", ["", "הוועדה המקומית", "הוועדה ... היטל ... נבנה ... התוספת", ". . . . ."])
def test_a_trivial_quote_is_not_found(quote):
    assert found(quote) is None


def test_an_ellipsis_does_not_join_distant_pages():
    text = f"{SENTENCE}. {'מילה ' * 1000} והערר מתקבל"
    assert found(f"{SENTENCE} ... והערר מתקבל", text) is None


def test_a_later_occurrence_is_found_when_the_first_is_denied():
    text = "נטען כי לא יינתן היתר בנסיבות כאלה. אנו קובעים כי יינתן היתר בנסיבות כאלה."
    assert locate_quote(text, "יינתן היתר בנסיבות כאלה")[0] == text.rindex("יינתן")


NOTE = " (ראו: סעיף 19(ג) לתוספת; בר\"ם 7001/14 צבעוני נ' הוועדה המקומית (3.3.2015))"
NOTED = SENTENCE.replace("היטל", "היטל" + NOTE)


@pytest.mark.parametrize(
    "quote", [SENTENCE, NOTED, SENTENCE.replace("היטל", "היטל¹²"), SENTENCE.replace('ששטחו 12.5 מ"ר', "(...)")]
)
def test_a_quote_is_found_past_a_footnote_that_a_reader_put_inside_it(quote):
    assert found(quote, f"3. {NOTED}.") == NOTED


def test_a_quote_keeps_one_parenthesis_and_leaves_out_another():
    quote = SENTENCE.replace('ממ"ד', 'ממ"ד (מרחב מוגן)')
    text = quote.replace("היטל", "היטל" + NOTE)
    assert found(quote, text) == text
    assert found(quote.replace("מרחב מוגן", "מחסן פרטי"), text) is None


@pytest.mark.parametrize("proviso", ["למעט בבניין חדש", "אך לא ריבית", "אלא אם הורחב", "ב"])
def test_a_proviso_in_parentheses_cannot_be_left_out(proviso):
    assert found(SENTENCE, SENTENCE.replace("היטל", f"היטל ({proviso})")) is None
