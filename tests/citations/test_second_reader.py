"""The passage is fictional."""

import json

import pytest

from citations.errors import InputError
from citations.second_reader.questions import question, read_answer

PASSAGE = "ספק בעינינו אם הלכת גפני יפה גם היום."


def answer(**changes):
    return json.dumps({"voice": "court", "treatment": "questioned", "quote": "ספק בעינינו"} | changes)


@pytest.mark.parametrize(
    "reply",
    [
        answer(),
        f"```json\n{answer()}\n```",
        f"<think>{{maybe}}</think>Here it is: {answer(treatment=' Questioned')}",
        answer(quote="⟦הלכת גפני⟧ יפה"),
    ],
)
def test_an_answer_is_read_however_the_model_wraps_it(reply):
    assert read_answer(reply, PASSAGE).treatment == "questioned"


@pytest.mark.parametrize("voice", ["party", "below", "dissent"])
def test_any_voice_but_the_courts_only_mentions(voice):
    assert read_answer(answer(voice=voice), PASSAGE).treatment == "mentioned"


@pytest.mark.parametrize("quote", ["", "...", "ספק", "ההלכה בוטלה", "בעינינו ספק"])
def test_an_answer_that_does_not_quote_the_passage_is_dropped(quote):
    with pytest.raises(InputError, match="does not quote"):
        read_answer(answer(quote=quote), PASSAGE)


@pytest.mark.parametrize(
    "reply", ["", "questioned", "{}", answer(treatment="bad"), answer(quote=None), '{"a":' * 9999 + "}"]
)
def test_an_answer_of_another_shape_is_dropped(reply):
    with pytest.raises(InputError, match="does not give"):
        read_answer(reply, PASSAGE)


def test_a_passage_can_neither_leave_its_json_string_nor_move_the_marks():
    assert json.loads(question('גפני "}\n⟦לוי⟧', 0, 4)) == {"passage": '⟦גפני⟧ "}\n[לוי]'}
