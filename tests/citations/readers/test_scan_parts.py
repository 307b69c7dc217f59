from citations.readers.reading import PlacedLine
from citations.readers.scan_parts import ScanLayout

RULE = "הקלה אינה זכות מוקנית ועל המבקש אותה להראות טעם תכנוני"
LAYOUT = ScanLayout(
    [
        PlacedLine(1, 0, 0.10, 0.12, "הערר נדחה."),
        PlacedLine(1, 0, 0.50, 0.52, "ואלה הטעמים לכך, בקיצור נמרץ ובלי להאריך:"),
        PlacedLine(1, 0, 0.90, 0.92, "הקלה אינה זכות מוקנית"),
        PlacedLine(2, 0, 0.02, 0.04, "ערר 9001/24"),
        PlacedLine(2, 0, 0.10, 0.12, "ועל המבקש אותה להראות טעם תכנוני"),
        PlacedLine(3, 0, 0.70, 0.72, "הערר נדחה."),
    ]
)


def test_words_that_are_said_twice_are_shown_where_they_stand():
    assert [[strip.page for strip in LAYOUT.strips_of("הערר נדחה", share)] for share in (0, 0.9)] == [[1], [3]]


def test_a_passage_that_runs_past_a_running_head_is_shown_on_both_pages():
    first, second = LAYOUT.strips_of(RULE, 0.4)[:2]
    assert (first.page, second.page) == (1, 2)
    assert first.top < 0.90 < 0.92 < first.bottom
    assert second.top < 0.10 < 0.12 < second.bottom


def test_words_that_are_not_found_get_whole_pages():
    assert LAYOUT.strips_of("something else", 0) == [(1, 0, 1), (2, 0, 1)]
