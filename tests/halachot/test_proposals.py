"""The proposing services and their command. Every ruling here is fictional."""

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from citations.errors import InputError
from citations.second_reader.language_model import RetryableModelError
from halachot.models import Halacha, PointerAnswer
from halachot.pointers import evidence_id
from halachot.services.card.decisions import Rewording
from halachot.services.proposing.from_pointers import evidence_pack, propose_from_lines, propose_with_model
from halachot.services.proposing.from_text import propose_for_ruling
from tests import library
from tests.library import CASE, CITE, OBJECTOR, ROOF, add_halacha, add_precedent, add_ruling, decide, follows, fresh
from tests.model_server import Reply

pytestmark = pytest.mark.django_db

HEDGE = "גדר חיה שגובהה עולה על קומת אדם דומה לקיר לכל דבר בקווי הבניין"
LATER = 'עמ"נ 80001-01-19'


def propose(ruling):
    return propose_for_ruling(ruling, "test")


def paste(ruling, lines, **options):
    return propose_from_lines(ruling, lines, "test", **options)


def results(answer):
    return [line.result for line in answer.lines.all()]


def test_a_rulings_rules_become_pending_halachot_with_their_quotes_found():
    ruling = add_precedent()
    roof, objector = propose(ruling)
    assert (roof.rule_statement, objector.rule_statement) == (f"{ROOF}.", f"{OBJECTOR}.")
    assert (roof.review_status, roof.origin, roof.paragraph, roof.role) == ("pending_review", "text", "2", "holding")
    assert roof.supporting_quote in ruling.text
    assert (roof.quote_found, roof.wording_fault, roof.events.get().actor_name) == (True, "", "test")


def test_a_proposal_that_later_rulings_adopt_is_approved_by_the_next_rebuild():
    roof, objector = propose(add_precedent())
    library.add_sources(2)
    library.rebuild()
    assert (fresh(roof).review_status, fresh(objector).review_status) == ("approved", "pending_review")


def test_running_again_makes_no_duplicate_and_brings_back_nothing_rejected(chair):
    ruling = add_precedent()
    decide(propose(ruling)[0], "reject", chair)
    assert propose(ruling) == []
    assert Halacha.objects.count() == 2


def test_a_passage_does_not_come_back_after_the_chair_moved_its_quote(chair):
    ruling = add_ruling(CASE, f"הכלל הוא כי {ROOF}.", f"{HEDGE}.")
    [roof] = propose(ruling)
    decide(roof, "edit", chair, draft=Rewording(HEDGE, HEDGE))
    assert fresh(roof).supporting_quote == HEDGE
    assert propose(ruling) == []


@pytest.mark.parametrize(("rule", "quote"), [("מועד התשלום נדחה.", "ישולם רק במועד הוצאת היתר"), (ROOF, "")])
def test_a_stored_halacha_with_an_overlapping_quote_or_the_same_rule_is_not_proposed_again(rule, quote):
    ruling = add_precedent()
    add_halacha(rule, quote)
    assert [halacha.rule_statement for halacha in propose(ruling)] == [f"{OBJECTOR}."]


def test_a_rule_that_the_ruling_states_twice_is_proposed_once():
    assert len(propose(add_ruling(CASE, f"הכלל הוא כי {ROOF}.", f"כידוע, {ROOF}."))) == 1


def test_a_passage_that_a_later_ruling_quotes_is_proposed_with_that_citation():
    ruling = add_ruling(CASE, f"{HEDGE}.", date="3.3.2015", parties=("צבעוני", "הוועדה המקומית גני רותם"))
    assert propose(ruling) == []
    add_ruling('עמ"נ 80002-01-19', library.argued(HEDGE))
    assert propose(ruling) == []
    later = add_ruling(LATER, follows(f'"{HEDGE}"'))
    [halacha] = propose(ruling)
    assert (halacha.origin, halacha.supporting_quote) == ("quoted", f"{HEDGE}.")
    assert propose(ruling) == []
    assert halacha.quotations.get().citation.citing == later


def test_a_repetition_points_to_the_ruling_and_then_to_the_halacha_that_it_repeats():
    later = add_ruling(LATER, follows())
    [repetition] = propose(later)
    assert (repetition.repeats, repetition.repeats_key) == (None, "ברמ|7001-14")
    roof, _ = propose(add_precedent())
    propose(later)
    assert fresh(repetition).repeats == roof


def test_a_rule_does_not_repeat_a_halacha_that_says_the_opposite():
    propose(add_precedent())
    [halacha] = propose(add_ruling(LATER, follows(OBJECTOR.replace("אינו ", ""), CITE)))
    assert halacha.repeats is None


def test_a_verified_line_becomes_a_proposal_whose_quote_is_the_evidence_and_the_others_show_their_fault():
    ruling = add_ruling(CASE, f"{HEDGE}.", f"לטענת המבקש, {ROOF}.")
    lines = f'- גדר חיה גבוהה דינה כקיר. [E2]\nבלי הפניה\nנקבע כי "גדר אינה קיר" [E2]\nכלל [E9]\n{ROOF} [E3]'
    answer = paste(ruling, lines)
    assert results(answer) == ["proposed", "faulty", "faulty", "faulty", "not_own"]
    assert (answer.raw_text, answer.verdict, answer.author) == (lines, "HYBRID", "test")
    line, halacha = answer.lines.first(), Halacha.objects.get()
    assert (line.halacha, line.evidence_ids) == (halacha, [evidence_id(f"{HEDGE}.")])
    assert (halacha.rule_statement, halacha.supporting_quote) == ("גדר חיה גבוהה דינה כקיר.", f"{HEDGE}.")
    assert (halacha.origin, halacha.paragraph, halacha.quote_found) == ("pointers", "2", True)
    with translation.override("en"):
        assert answer.lines.all()[3].explanations == ["There is no evidence E9."]


def test_a_person_may_draw_two_rules_from_a_paragraph_but_not_one_twice(chair):
    ruling = add_ruling(CASE, f"{HEDGE}. {ROOF}.")
    first = paste(ruling, f"{HEDGE} [E2]").lines.get().halacha
    decide(first, "reject", chair)
    assert results(paste(ruling, f"{HEDGE} [E2]\n{ROOF} [E2]\n{ROOF} [E2]")) == ["duplicate", "proposed", "duplicate"]


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (" \n- ", {}, "Write a rule"),
        ("כלל [E1]\n" * 501, {}, "The limit"),
        ("כלל [E1]", {"pack_digest": "another"}, "numbered anew"),
    ],
    ids=["empty", "too many", "stale"],
)
def test_empty_oversized_and_stale_lines_are_refused(lines, options, message):
    with pytest.raises(InputError, match=message):
        paste(add_precedent(), lines, **options)
    assert not PointerAnswer.objects.exists()


def test_the_model_is_shown_the_pack_and_asked_once(model_server):
    ruling = add_ruling(CASE, f"{HEDGE}.")
    model_server.reply = f"להלן ההלכות:\n{HEDGE} [E2]"
    answer, is_new = propose_with_model(ruling, "test")
    assert (results(answer), answer.author, is_new) == (["faulty", "proposed"], "test-model", True)
    assert propose_with_model(ruling, "test") == (answer, False)
    [request] = model_server.requests
    assert request.data == evidence_pack(ruling).render()


def test_a_model_cannot_bring_back_a_rejected_passage_in_other_words(model_server, chair):
    ruling = add_precedent()
    decide(propose(ruling)[0], "reject", chair)
    model_server.reply = "החיוב נדחה עד למימוש בפועל. [E2]"
    assert results(propose_with_model(ruling, "test")[0]) == ["duplicate"]


def test_a_cut_off_reply_stores_nothing(model_server):
    model_server.reply = Reply(f"{ROOF} [E2]", finish_reason="length")
    with pytest.raises(RetryableModelError):
        propose_with_model(add_precedent(), "test")
    assert not PointerAnswer.objects.exists()


def test_the_command_reads_the_oldest_ruling_first_and_passes_over_placeholders(capsys):
    later = add_ruling(LATER, follows())
    add_precedent()
    add_halacha(HEDGE, case='ע"א 7009/10')
    call_command("propose_halachot")
    assert capsys.readouterr().out == "Halachot proposed: 3.\n"
    assert later.halachot.get().repeats.rule_statement == f"{ROOF}."


def test_the_command_does_the_rest_when_a_case_is_unknown_or_has_no_text(capsys):
    add_precedent()
    add_ruling(LATER, follows())
    add_halacha(HEDGE, case='ע"א 7009/10')
    with pytest.raises(CommandError, match="2 failed"):
        call_command("propose_halachot", 'ע"א 1/99', 'ע"א 7009/10', CASE)
    assert "lacks the text" in capsys.readouterr().err
    assert Halacha.objects.exclude(origin="imported").count() == 2


def test_the_command_refuses_the_model_option_when_none_is_set_up():
    with pytest.raises(CommandError, match="LEGALREVIEW_LLM_BASE_URL"):
        call_command("propose_halachot", "--model")


def test_the_command_uses_the_model_only_when_asked_and_reports_faulty_lines(model_server, capsys):
    add_ruling(CASE, f"{HEDGE}.")
    model_server.reply = f"{HEDGE} [E2]\nכלל [E7]"
    call_command("propose_halachot")
    assert model_server.requests == []
    call_command("propose_halachot", "--model")
    assert Halacha.objects.get().origin == "pointers"
    assert "There is no evidence E7." in capsys.readouterr().err


@pytest.mark.parametrize("reply", ["NONE", f"<think>\n{HEDGE} [E2]\n</think>\nNONE"])
def test_neither_a_models_thinking_nor_its_word_for_no_rule_is_a_line(model_server, reply):
    model_server.reply = reply
    answer, _ = propose_with_model(add_ruling(CASE, f"{HEDGE}."), "test")
    assert (results(answer), Halacha.objects.count()) == ([], 0)
