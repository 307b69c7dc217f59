import pytest

from citations.sentences import body_start, split_paragraphs, split_sentences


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
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


@pytest.mark.parametrize("gap", ["\n", " "])
def test_paragraphs_follow_the_rulings_own_count(gap):
    text = gap.join(["1. הערר הוגש לפי סעיף 2. הוא נדון.", "2. וזו לשון החוק:", "19. אלה פטורים.", "3. הערר נדחה."])
    paragraphs = split_paragraphs(text)
    assert [paragraph.number for paragraph in paragraphs] == ["1", "2", "3"]
    assert text[paragraphs[1].start :].startswith("2. וזו")


def test_the_body_starts_after_the_title():
    text = "ועדת הערר\nערר 9002/22\nהחלטה\n1. הערר נדחה."
    assert text[body_start(text) :] == "\n1. הערר נדחה."
    assert body_start("הערר נדחה.") == 0
