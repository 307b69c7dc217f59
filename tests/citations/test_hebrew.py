import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citations.text.hebrew import forms, term, terms, word_spans, words


def test_points_marks_quotes_and_final_letters_are_folded():
    assert words('\u200fהַמָּמָ"ד, ו-140 מ״ר; Tama בית־דין') == ["הממד", "ו", "140", "מר", "tama", "בית", "דינ"]


SAME_WORD = [
    ("היטל", "בהיטלי"),
    ("השבחה", "ההשבחה"),
    ("תכנית", "והתוכניות"),
    ("בנייה", "הבניה"),
    ("ועדה", "לוועדת"),
    ("שומה", "שהשומות"),
    ("זכות", "הזכויות"),
    ("צו", "הצווים"),
    ("היתר", "בהיתרים"),
    ("פרגולה", "הפרגולות"),
    ("197", "ב197"),
]


@pytest.mark.parametrize(("plain", "inflected"), SAME_WORD)
def test_a_word_meets_its_prefixed_inflected_and_fully_spelled_forms(plain, inflected):
    assert forms(plain) & forms(inflected)
    assert term(plain) == term(inflected)


@pytest.mark.parametrize(("first", "second"), [("היטל", "היתר"), ("דין", "דיון"), ("197", "19"), ("ערר", "ערך")])
def test_different_words_do_not_meet(first, second):
    assert not forms(first) & forms(second)


def test_a_first_letter_that_looks_like_a_prefix_is_kept():
    assert terms("משפט המשפט") == ["משפט", "משפט"]


def test_spans_index_the_text_as_given():
    text = 'שטח  "הַממ"ד" בלבד'
    assert [text[start:end] for start, end, _ in word_spans(text)] == ["שטח", 'הַממ"ד', "בלבד"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("אבהוילמםשת 1aİ\"'-.\u05b7\u200f", max_size=30))
def test_words_spans_and_terms_line_up(text):
    found = words(text)
    assert [word for _, _, word in word_spans(text)] == found
    assert all(stem in forms(word) for word, stem in zip(found, terms(text), strict=True))


@pytest.mark.parametrize("mark", ["\xad", "\u061c", "\u200f", "\u2060", "\u2067", "\ufeff"])
def test_an_invisible_character_does_not_split_a_word(mark):
    assert words(f"היטל הש{mark}בחה") == ["היטל", "השבחה"]
