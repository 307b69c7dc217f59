import zlib

import pytest

from citations.errors import InputError
from citations.readers import limits, read_bytes
from citations.readers.gaps import gap_warning
from citations.readers.identity import same_text
from citations.readers.pdf.direction import reading_order
from tests.citations.readers.drawing import FULL_PAGE_IMAGE, line, pdf

# Fictional. Each opening fills a line.
OPENING = "הקלה אינה זכות מוקנית ועל המבקש אותה להראות טעם, וכך נפסק גם"
CITING = f'{OPENING} בע"א'


def read(*pages, **options):
    return read_bytes("a.pdf", pdf(*pages, **options))


@pytest.mark.parametrize("mirror", [True, False])
def test_brackets_come_out_right_whichever_way_the_producer_records_them(mirror):
    text = 'ראו עת"מ (מרכז) 91234-05-19 פלוני [לא פורסם] (7.8.2020).'
    assert read(line(text, 700, mirror=mirror)) == text


def test_heads_and_page_numbers_do_not_break_a_citation_and_the_first_head_stays():
    head = line("ערר 9001/24 פלונית", 770)
    text = read(
        head + line(CITING, 100) + line("- 1 -", 40, 300), head + line("9002/15 אלמוני.", 700) + line("- 2 -", 40, 300)
    )
    assert text == f"ערר 9001/24 פלונית\n{CITING} 9002/15 אלמוני."


def test_a_head_that_starts_on_the_last_page_is_dropped():
    text = read(
        line("ערר 9001/24", 700) + line(CITING, 100), line("ערר 9001/24 פלונית", 770) + line("9002/15 אלמוני.", 700)
    )
    assert text == f"ערר 9001/24\n{CITING} 9002/15 אלמוני."


def test_line_numbers_in_the_margin_are_dropped():
    texts = [CITING, f"9002/15 {OPENING}", CITING, f"9003/16 {OPENING}", "כאן."]
    page = "".join(line(text, 700 - 18 * n) + line(str(n + 1), 700 - 18 * n, 60) for n, text in enumerate(texts))
    assert read(page) == " ".join(texts)


def test_a_docket_cut_at_its_hyphen_is_joined():
    assert read(line(f"{OPENING} 91234-", 700) + line("05-19 פלוני.", 682)) == f"{OPENING} 91234-05-19 פלוני."


def test_a_numbered_paragraph_starts_a_line_even_after_a_full_one():
    assert read(line(f"1. {OPENING}.", 700) + line("2. הערר נדחה.", 682)) == f"1. {OPENING}.\n2. הערר נדחה."


def test_a_footnote_that_runs_on_to_the_next_page_is_whole_and_at_its_mark():
    first = line("כך נפסק.", 700) + line("1", 704, 492, size=7) + line(CITING, 670) + line('1 ראו בר"ם', 60, size=9)
    second = line("9002/15 אלמוני.", 700) + line("9005/17 פלוני.", 60, size=9)
    assert read(first, second) == f'כך נפסק (ראו בר"ם 9005/17 פלוני).\n{CITING} 9002/15 אלמוני.'


def test_a_raised_number_without_a_note_does_not_join_the_docket_before_it():
    assert read(line('ראו ע"א 9002/15', 700) + line("3", 704, 450, size=7)) == 'ראו ע"א 9002/15³'


def test_the_cells_of_a_caption_are_lines_and_a_wrapped_label_is_whole():
    page = line('המערער בע"א', 700) + line("פלוני אלמוני", 700, 350) + line("9001/24:", 686)
    assert read(page) == 'המערער בע"א 9001/24:\nפלוני אלמוני'


def test_the_time_that_a_browser_prints_is_dropped():
    assert read(line("10:15 ,3.4.2025", 780, size=8) + line("ערר 9001/24", 700)) == "ערר 9001/24"


def test_a_court_s_own_closing_line_with_an_address_stays():
    assert "אתר הוועדה" in read(line("ערר 9001/24", 700) + line("אתר הוועדה tset.a//:sptth", 60, size=8))


def test_type_printed_twice_to_look_bold_is_read_once():
    assert read(line("החלטה", 700) + line("החלטה", 700, 540.3)) == "החלטה"


@pytest.mark.parametrize(
    ("drawn", "logical"),
    [
        ("'נ ACME LTD 9004/18 א\"ער", "רע\"א 9004/18 ACME LTD נ'"),
        ("םג Doe v. Roe (1999) ואר", "ראו Doe v. Roe (1999) גם"),
        (".(6.2023.13) םויה", "היום (13.6.2023)."),
        (".(2023.2.7) םויה", "היום (2.7.2023)."),
        ("91234- קיתב", "בתיק 91234-"),
        ("החדנ ררעה 16.", "16. הערר נדחה"),
        ("חטשהמ 12.5% לש", "של 12.5% מהשטח"),
        ("A line in English (only).", "A line in English (only)."),
    ],
)
def test_latin_words_and_numbers_keep_their_own_direction(drawn, logical):
    assert reading_order(drawn, mirrored=True) == logical


@pytest.mark.parametrize("stamp", ["", line("נחתם דיגיטלית", 30)])
def test_a_scan_is_refused_even_with_a_stamp_on_it(stamp):
    with pytest.raises(InputError, match="scan with no text layer"):
        read(f"{stamp}{FULL_PAGE_IMAGE}")


@pytest.mark.parametrize(
    "picture", [FULL_PAGE_IMAGE, "0 0 m " + "1 1 2 2 3 3 c " * 600 + "f"], ids=["scan", "outlines"]
)
def test_a_page_that_is_a_picture_leaves_a_note_in_its_place(picture):
    text = read(line(CITING, 100), picture, line("9002/15 אלמוני.", 700), "")
    assert text.splitlines() == [CITING, "[עמוד 2 במקור הוא תמונה ולא נקרא]", "9002/15 אלמוני."]
    assert gap_warning(text).params == {"pages": "2"}
    assert same_text(text, f"{CITING}\n9002/15 אלמוני.")


def test_fonts_that_give_latin_codes_for_hebrew_are_refused():
    with pytest.raises(InputError, match="fonts"):
        read(line(OPENING, 700), cmap="")


@pytest.mark.usefixtures("in_this_process")
@pytest.mark.parametrize(("limit", "message"), [("MAX_PAGES", "pages"), ("MAX_PAGE_BYTES", "A page unpacks")])
def test_a_pdf_past_a_limit_is_refused(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match=message):
        read(line("אחת", 700), line("שתיים", 700))


def test_one_page_whose_font_names_no_letters_is_not_stored_among_good_ones():
    good = "".join(line(f"{OPENING} {n}", 700 - 20 * n) for n in range(20))
    bad = "".join(f"BT /F 12 Tf 100 {700 - 20 * n} Td <{'01' * 60}> Tj ET " for n in range(4))
    with pytest.raises(InputError, match="fonts"):
        read(good, bad)


def test_a_font_that_puts_other_hebrew_letters_in_place_is_refused():
    with pytest.raises(InputError, match="fonts"):
        read(line("ךאב גםד הןו זףח טץי ךכל", 700))


@pytest.mark.parametrize("at", [4, 30, -20])
def test_a_page_whose_stream_is_damaged_is_not_passed_over(at):
    last = line(CITING, 700) + line("הערר נדחה.", 680)
    packed = zlib.compress(last.encode())
    data = pdf(line(OPENING, 700), last).replace(packed, packed[:at] + bytes(16) + packed[at + 16 :])
    with pytest.raises(InputError, match="damaged"):
        read_bytes("a.pdf", data)


@pytest.mark.parametrize("lost", [b"7 0 obj", b"8 0 obj"], ids=["page", "contents"])
def test_a_page_that_is_lost_is_not_passed_over(lost):
    with pytest.raises(InputError, match="damaged"):
        read_bytes("a.pdf", pdf(line(OPENING, 700), line(CITING, 700)).replace(lost, bytes(len(lost))))
