import pytest

from citations.readers.identity import fingerprint, same_text

# Fictional.
DECISION = """ועדת הערר לתכנון ובנייה מחוז המרכז
ערר 9001/24
העוררת: פלונית
החלטה
1. הבקשה לעיכוב ביצוע מתקבלת בזאת והבקשה לצירוף ראיות נדחית בזאת (ראו ע"א 9002/15 אלמוני).
2. המשיבה תשיב בתוך 2 שבועות, עד יום 3.4.2024.
ניתנה היום, 15.3.2024."""


def test_the_fingerprint_ignores_spacing_and_punctuation_but_not_digits():
    assert fingerprint('ע"א  9001/24\n') == fingerprint("\u200fע״א 9001-24") != fingerprint('ע"א 9001/25')


@pytest.mark.parametrize(
    "other",
    [
        DECISION.replace("\n1. ", "\n").replace("\n2. ", "\n"),
        DECISION.replace(' (ראו ע"א 9002/15 אלמוני).', ".1") + '\n1 ראו ע"א 9002/15 אלמוני.',
        "ערר 9001/24 פלונית נ' הוועדה המקומית\n" + DECISION + "\nעמוד 1 מתוך 1",
        DECISION.replace("העוררת: פלונית", "פלונית\nהעוררת:").replace("לעיכוב ביצוע", "לעיכובביצוע"),
    ],
    ids=["numbering", "footnote", "header", "cells and spacing"],
)
def test_what_formats_differ_in_leaves_one_ruling(other):
    assert same_text(DECISION, other)
    assert same_text(other, DECISION)


@pytest.mark.parametrize(
    "other",
    [
        DECISION + "\nאין צו להוצאות.",
        DECISION.replace("תשיב", "לא תשיב"),
        DECISION.replace("המשיבה", "העוררת"),
        DECISION.replace("בתוך 2", "בתוך 1"),
        DECISION.replace("3.4.2024", "4.3.2024"),
        DECISION.replace("מתקבלת", "*").replace("נדחית", "מתקבלת").replace("*", "נדחית"),
        "",
    ],
    ids=["sentence", "negation", "word", "number", "date", "results swapped", "empty"],
)
@pytest.mark.parametrize("separator", ["\n", " "])
def test_the_smallest_difference_of_substance_makes_another_ruling(other, separator):
    a, b = DECISION.replace("\n", separator), other.replace("\n", separator)
    assert not same_text(a, b)
    assert not same_text(b, a)
