"""What the second reader is asked, when, and what counts as an answer."""

import json

import pytest

from citations.models import Citation, SecondReading
from citations.second_reader import discussion
from halachot.models import Link
from halachot.services.records.rewording import reword
from tests import library
from tests.halachot.second_reader.answers import ODD, VERDICT, about, add_unread, reasons, says, status, weighed
from tests.library import OBJECTOR, ROOF, add_halacha, add_ruling, add_sources, contents, follows, fresh, rebuild
from tests.model_server import Reply


def add_odd_ruling(docket='עמ"נ 80009-01-19'):
    return add_ruling(docket, follows(), f"{ODD} ({docket[-11:-6]}).")


@pytest.mark.parametrize("unset", ["LLM_BASE_URL", "LLM_MODEL"])
def test_without_both_settings_nothing_is_sent_and_nothing_waits(halacha, model_server, settings, unset):
    setattr(settings, unset, "")
    add_sources(2)
    rebuild()
    assert (model_server.requests, status(halacha)) == ([], "approved")


def test_it_is_shown_the_rules_the_whole_discussion_and_who_speaks(halacha, model_server):
    add_halacha(OBJECTOR)
    add_unread()
    rebuild()
    [request] = model_server.requests
    asked = json.loads(request.data)
    assert request.instructions == discussion.INSTRUCTIONS
    assert asked["rules"] == [{"rule": 1, "words": ROOF}, {"rule": 2, "words": OBJECTOR}]
    assert [entry["speaker"] for entry in asked["text"] if "⟦1: " in entry["words"]] == ["party"]
    assert [entry["speaker"] for entry in asked["text"] if VERDICT in entry["words"]] == ["court"]


def test_a_second_run_asks_nothing_and_changes_nothing(halacha, trusted):
    trusted.reply = about(VERDICT, says("followed", VERDICT))
    add_sources(1)
    add_unread()
    rebuild()
    before, asked = contents(), len(trusted.requests)
    rebuild()
    rebuild(full=True)
    assert (contents(), len(trusted.requests), status(halacha)) == (before, asked, "approved")


def test_only_what_has_changed_is_asked_again(halacha, model_server, settings):
    def new_requests():
        model_server.requests.clear()
        rebuild(full=True)
        return ["wording" if "summary" in json.loads(one.data) else "discussion" for one in model_server.requests]

    model_server.reply = about(ODD, says("followed"))
    add_sources(1)
    assert new_requests() == ["discussion"]
    add_odd_ruling()
    assert new_requests() == ["discussion"]
    reworded = fresh(halacha)
    reword(reworded, "היטל השבחה על זכויות בנייה בגג ישולם רק בעת הוצאת היתר הבנייה", ROOF)
    reworded.save()
    assert new_requests() == ["wording"]
    add_halacha(OBJECTOR)
    assert new_requests() == ["discussion"] * 2
    settings.LLM_MODEL = "another-model"
    assert new_requests() == ["discussion", "discussion", "wording"]
    settings.LLM_MODEL, settings.LLM_MAY_CORROBORATE = "test-model", True
    assert new_requests() == []


@pytest.mark.parametrize(
    "failure",
    [
        Reply(hang=True),
        Reply(status=429),
        Reply(says("followed"), finish_reason="abort"),
        Reply(""),
        Reply(says("overruled", "QUOTE").replace("QUOTE", 'כפסיקת בג"ץ מאז')),
        Reply('{"findings": []}'),
        Reply(says("followed", rule=7)),
    ],
)
def test_anything_but_a_whole_answer_holds_the_approval_and_is_asked_again(halacha, model_server, settings, failure):
    model_server.reply, settings.LLM_TIMEOUT = failure, 0.2 if failure.hang else 60
    add_sources(2)
    rebuild()
    assert (status(halacha), SecondReading.objects.get().result) == ("pending_review", "unread")
    assert "awaits_second_reader" in reasons(halacha)
    model_server.reply, settings.LLM_TIMEOUT = says("followed"), 60
    rebuild()
    assert (status(halacha), SecondReading.objects.get().result) == ("approved", "answered")


def test_an_outage_does_not_hold_back_a_demotion(halacha, model_server):
    model_server.reply = says("followed")
    add_sources(2)
    rebuild()
    model_server.stop()
    add_ruling('בר"ם 7500/19', library.overrules())
    assert rebuild().totals["demoted"] == 1


@pytest.mark.parametrize(("reply", "asked"), [(Reply(status=429), 1), (Reply(status=401), 1), (Reply(status=500), 3)])
def test_it_stops_early_when_the_endpoint_is_down(halacha, model_server, reply, asked):
    model_server.reply = reply
    for number in range(1, 6):
        add_odd_ruling(f'עמ"נ 8000{number}-01-19')
    rebuild()
    assert len(model_server.requests) == asked


def test_questions_that_always_fail_do_not_starve_the_others(halacha, model_server):
    model_server.reply = about(ODD, Reply(finish_reason="length"))
    for number in range(1, 5):
        add_odd_ruling(f'עמ"נ 8100{number}-01-19')
    [source] = add_sources(1)
    rebuild()
    rebuild()
    assert Link.objects.get(citation__citing=source).second_opinion["treatment"] == "followed"


def test_a_discussion_that_exceeds_the_context_is_read_in_parts_and_can_only_withhold(halacha, trusted, settings):
    settings.LLM_CONTEXT = 2500
    trusted.reply = says("overruled", VERDICT)
    long = add_unread('בר"ם 7500/19', *[f"השמאי ביקר בחלקה {number} ומדד את שטחה מחדש." for number in range(60)])
    rebuild()
    assert len(trusted.requests) > 1
    assert all("⟦1: " in request.data for request in trusted.requests)
    assert weighed(halacha, long)[0] == "uncertain"


def test_a_negative_that_the_model_does_not_repeat_stays(halacha, model_server):
    model_server.reply = about(ODD, says("questioned"))
    add_sources(2)
    odd = add_odd_ruling()
    rebuild()
    model_server.reply = says("followed")
    add_halacha(OBJECTOR)
    rebuild()
    assert (status(halacha), weighed(halacha, odd)) == ("pending_review", ("uncertain", "second_reader_negative"))


def test_a_negative_of_the_first_release_still_holds(halacha, trusted):
    trusted.reply = says("followed")
    *_, held = add_sources(3)
    Citation.objects.filter(citing=held).update(second_treatment="questioned", second_stamp="old")
    rebuild()
    assert (status(halacha), weighed(halacha, held)) == ("pending_review", ("uncertain", "second_reader_negative"))


def test_a_dry_run_asks_nothing(halacha, model_server):
    add_sources(2)
    rebuild(dry_run=True)
    assert model_server.requests == []
