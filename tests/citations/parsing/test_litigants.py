"""All the parties here are fictional."""

import pytest

from citations.parsing import litigants

STORED = 'אבנר ורדימון; הוועדה המקומית לתכנון ולבנייה חיפה; רשות מקרקעי ישראל; אלרון נכסים בע"מ'


@pytest.mark.parametrize(
    ("cited", "answer"),
    [
        ("ורדימון נ' הוועדה המקומית", True),
        ("וורדמון ואח' נ' הועדה המקומית לתכנון ובניה חיפה", True),
        ("הוועדה המקומית חיפה נ' א' ורדימון", True),
        ("אלרון נ' עיריית חיפה", True),
        ("מדינת ישראל נ' ורדימון שהוזכר קודם", True),
        ("פלוני נ' הוועדה המקומית חיפה", True),
        ("קשתות נ' הוועדה המקומית לתכנון ולבנייה חיפה", False),
        ("קשתות נ' הוועדה המקומית לתכנון ולבנייה דים", False),
        ("אבנר קשתות נ' הוועדה המקומית", False),
        ("קשתות נכסים בע\"מ נ' רשות מקרקעי ישראל", False),
        ("ורדימון נ' הוועדה המקומית ת\"א", False),
        ("מדינת ישראל נ' הוועדה המקומית לתכנון ולבנייה", None),
        ("", None),
    ],
)
def test_parties_agree_only_by_words_that_tell_them_apart(cited, answer):
    assert litigants.agree(cited, STORED) is answer


def test_a_town_is_enough_for_the_looser_test():
    assert litigants.share_a_word("קשתות נ' הוועדה המקומית חיפה", STORED)
