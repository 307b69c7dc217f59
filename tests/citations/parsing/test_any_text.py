"""The parser takes any text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citations.parsing import citation_dedup_key, classify, find_mentions, format_key, read_caption, read_history

PIECES = [
    *(
        'ע"א',
        "ערר",
        'בע"א',
        'זט"ק',
        "ת.א.",
        "בתיק",
        "(מרכז)",
        "(גבע)",
        "מחוז",
        "חיפה",
        "12/20",
        "9001-02-20",
        "03",
        "1.2.2021",
    ),
    *(
        "עניין",
        "הלכת",
        "דקלי",
        "נ'",
        "נגד",
        "(להלן:",
        "שם",
        "פסקה",
        "מיום",
        "לפני:",
        "המשיבה:",
        "החלטה",
        "הערעור מתקבל",
    ),
    *("1126-1125", "9008-10/0925", "נת/", "(ועדות ערר - ארנונה גבע)", "\n7\n"),
    *("ערעור על פסק דינו", "ניתן היום", "ל' אדר ב' תשפ\"א", " ", " ", " ", "\n", "\u200f", *"()[],.;:\"'-/+|ובא"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).flatmap(
    lambda parts: st.sampled_from(["".join(parts), " ".join(parts)])
)


def check(text):
    mentions = find_mentions(text)
    caption = read_caption(text)
    assert 0 <= caption.end <= len(text)
    reviewed = {review.key for review in read_history(text, caption, mentions)}
    assert reviewed - {""} <= {mention.key for mention in mentions}
    assert classify(text).case_number_norm == citation_dedup_key(text).partition("|")[2]
    previous = 0, 0
    for mention in mentions:
        assert 0 <= mention.outer_start <= mention.start < mention.end <= mention.outer_end <= len(text)
        assert previous[1] <= mention.start or previous == (mention.start, mention.end)  # a range shares its span
        previous = mention.start, mention.end
        assert citation_dedup_key(mention.key) == mention.key
        assert citation_dedup_key(format_key(mention.key)) == mention.key


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS | st.text())
def test_spans_are_in_order_and_keys_read_back(text):
    check(text)


@pytest.mark.parametrize("piece", PIECES)
def test_one_piece_repeated_is_read(piece):
    check(piece * 300)


@pytest.mark.parametrize("text", ["901-2-20, 2/20", "ךת.א1-2-20", "901-2-20 (להלן: שם); שם"])
def test_what_fuzzing_found_is_read(text):
    check(text)
