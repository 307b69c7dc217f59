import pytest

from citations.text.phrases import Phrasebook


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("לאחר עיון", "ולאחר עייון בתיק"),
        ("-ועדה", "לפני הוועדה"),
        ("פסהד", 'ראו פסה"ד שם'),
        ("מסכים", "אני מסכים."),
        ("ועדה", "לפני וועדה"),
        ("מוטל*", "הטענה מוטלת בספק"),
    ],
)
def test_the_quick_look_lets_every_spelling_of_a_phrase_through(phrase, text):
    book = Phrasebook({"any": [phrase]})
    assert book.spans(text)
    assert book.may_match(text)
    assert not book.may_match("הדירה נמכרה.")
