"""Small fictional libraries, from their rulings to the status of each halacha."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.library import add_halacha, add_ruling, fresh, rebuild

SCENARIOS = sorted(Path(__file__).with_name("scenarios").glob("*.toml"))
MADE_UP_WORD = "זרזופה"

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)]


def play(path, verdict_words):
    """Yields each halacha's name, its status on import, the status that is due, and the halacha after a rebuild."""
    scenario = tomllib.loads(re.sub("⟦(.*?)⟧", verdict_words, path.read_text(encoding="utf-8")))
    halachot = []
    for precedent in scenario["precedents"]:
        docket, rules = precedent["docket"], precedent["halachot"]
        paragraphs = [f"הכלל הוא כי {rule}." for _, _, rule in rules.values()]
        add_ruling(docket, *paragraphs, date=precedent["date"], parties=precedent["parties"])
        for name, (before, due, rule) in rules.items():
            halachot.append((name, before, due, add_halacha(rule, case=docket, status=before)))
    for ruling in scenario["rulings"]:
        add_ruling(ruling["docket"], *ruling["paragraphs"], date=ruling["date"])
    rebuild()
    return [(name, before, due, fresh(halacha)) for name, before, due, halacha in halachot]


def test_every_halacha_ends_with_the_status_that_is_due(path):
    played = play(path, r"\1")
    assert {name: halacha.review_status for name, _, _, halacha in played} == {name: due for name, _, due, _ in played}


def test_with_a_made_up_word_for_every_negative_nothing_is_wrongly_approved_and_no_overruling_is_silent(path):
    for name, before, due, halacha in play(path, MADE_UP_WORD):
        if (before, due) == ("pending_review", "pending_review"):
            assert (name, halacha.review_status, halacha.assessment.state) == (name, "pending_review", "unread")
        if (before, due) == ("approved", "pending_review"):
            assert (name, [alert.kind for alert in halacha.alerts.all()]) == (name, ["unread"])
