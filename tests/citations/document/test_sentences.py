import pytest

from citations.document import Document


@pytest.mark.parametrize(
    "sentences",
    [
        ["הערר נדחה.", "האם בדין?", "אכן."],
        ["1. השופט א. רון קבע כך ביום 1.2.2020.", "2. הערר נדחה."],
        ["כך נפסק (ראו שם. וכן להלן).", "הערר נדחה."],
        ['נאמר "הפטור אישי."', "הערר נדחה."],
    ],
)
def test_a_sentence_ends_at_a_stop_but_not_at_an_initial_a_number_or_within_brackets(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in Document(text).sentences] == sentences


@pytest.mark.parametrize("gap", ["\n", " "])
def test_paragraphs_follow_the_rulings_own_count(gap):
    text = gap.join(["1. הערר הוגש לפי סעיף 2. הוא נדון.", "2. וזו לשון החוק:", "19. אלה פטורים.", "3. הערר נדחה."])
    paragraphs = Document(text).paragraphs
    assert [paragraph.number for paragraph in paragraphs] == ["1", "2", "3"]
    assert text[paragraphs[1].start :].startswith("2. וזו")


def number_at(text, words):
    return next(p.number for p in Document(text).paragraphs if p.start <= text.index(words) < p.end)


def test_a_heading_that_names_a_party_does_not_hide_the_number_after_it():
    text = "1. הערר הוגש נגד המשיבה 2. הוא נדון. תגובת המשיבה 2. אין פטור. דיון והכרעה 3. הערר נדחה."
    assert [number_at(text, words) for words in ("הוא נדון", "אין פטור", "הערר נדחה")] == ["1", "2", "3"]


def test_the_count_recovers_from_a_missed_number_after_a_heading():
    text = "1. הערר הוגש. עדות העורר 2. אין פטור. דיון והכרעה 3. הערר נדחה. 4. אין הוצאות."
    assert [number_at(text, words) for words in ("הערר נדחה", "אין הוצאות")] == ["3", "4"]


@pytest.mark.parametrize("between", ["\nהשופטת ד' בדויה:\n", " ש ו פ ט השופטת ד' בדויה: "])
def test_an_unnumbered_opinion_does_not_take_the_last_number_of_the_one_before(between):
    text = f"1. הערעור הוגש. 2. דינו להידחות.{between}אני מסכימה."
    assert [number_at(text, words) for words in ("להידחות", "השופטת", "אני מסכימה")] == ["2", "", ""]


def test_quoting_a_judge_does_not_end_a_paragraph():
    assert number_at("1. כך נפסק.\nהשופט בדוי קבע כך:\nהפטור אישי.", "הפטור") == "1"


def test_the_body_starts_after_the_title():
    text = "ועדת הערר\nערר 9002/22\nהחלטה\n1. הערר נדחה."
    assert text[Document(text).body :] == "\n1. הערר נדחה."
    assert Document("הערר נדחה.").body == 0
