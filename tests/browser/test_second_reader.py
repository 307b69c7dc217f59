"""What the language model said, on the card and in the audit. The rulings are fictional."""

import pytest
from django.urls import reverse

from tests.halachot.second_reader.answers import VERDICT, about, add_unread, says
from tests.library import ROOF, add_halacha, add_precedent, add_sources, rebuild

SUMMARY = "היטל השבחה על זכויות בנייה בגג ישולם רק בעת הוצאת היתר הבנייה"


@pytest.fixture
def halacha(transactional_db, model_server, settings):
    settings.LLM_MAY_CORROBORATE = True
    model_server.reply = about(VERDICT, says("followed", VERDICT))
    add_precedent()
    add_sources(1)
    add_unread()
    approved = add_halacha(SUMMARY, ROOF)
    rebuild()
    return approved


def test_the_card_and_the_event_show_the_models_name_and_words(chair_page, halacha, axe):
    event = halacha.events.get(action="auto_approve")
    for name, pk in ("halacha", halacha.pk), ("reviewevent", event.pk):
        chair_page.goto(reverse(f"admin:halachot_{name}_change", args=[pk]))
        said = chair_page.locator(".second-reader").all_inner_texts()
        assert ["test-model" in line for line in said] == [True] * 3  # of the wording, and of each source
        assert any(VERDICT in line for line in said)
        assert not axe(chair_page)
