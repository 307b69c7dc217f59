import sys
import time

import pytest

from citations.second_reader.language_model import ModelError, RetryableModelError, configured_model, required_model
from tests.model_server import Reply


def ask():
    return required_model().ask("instructions", "data")


@pytest.mark.parametrize(("url", "name"), [("", ""), ("http://127.0.0.1/v1", " "), ("", "a-model")])
def test_it_is_off_unless_both_the_address_and_the_name_are_set(settings, url, name):
    settings.LLM_BASE_URL, settings.LLM_MODEL = url, name
    assert configured_model() is None
    with pytest.raises(ModelError, match="LEGALREVIEW_LLM_MODEL"):
        required_model()


def test_instructions_and_data_travel_in_separate_messages(model_server, settings):
    settings.LLM_API_KEY = "office-key"
    model_server.reply = "תשובה"
    assert ask() == "תשובה"
    [request] = model_server.requests
    assert (request.instructions, request.data, request.body["model"]) == ("instructions", "data", "test-model")
    assert request.headers["authorization"] == "Bearer office-key"


@pytest.mark.parametrize(("key", "header"), [("", None), ("office-key", "Bearer office-key")])
def test_nothing_from_openai_variables_is_used(model_server, monkeypatch, settings, key, header):
    settings.LLM_API_KEY = key
    for name in "API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID":
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model_server.url}/ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient\nauthorization: Bearer ambient")
    ask()
    [request] = model_server.requests
    assert "ambient" not in str(request.headers)
    assert request.headers.get("authorization") == header


@pytest.mark.parametrize(
    "reply",
    [
        Reply(hang=True),
        Reply(status=429),
        Reply(status=503),
        Reply("half an ans", finish_reason="length"),
        Reply("half an ans", finish_reason="abort"),
        Reply("half an ans", finish_reason=None),
        Reply(" \n"),
        Reply("<think>It may be"),
        Reply("<think>It may be so.</think>"),
        Reply(body=b'{"choices": [{"mess'),
        Reply(body=b'{"choices": []}'),
        Reply(body=b'"a web page"'),
    ],
)
def test_a_timeout_a_rate_limit_and_a_cut_off_reply_are_one_retryable_error(model_server, settings, reply):
    settings.LLM_TIMEOUT = 0.2 if reply.hang else 60
    model_server.reply = reply
    with pytest.raises(RetryableModelError):
        ask()


def test_a_stopped_server_is_reported_as_down(model_server):
    model_server.stop()
    with pytest.raises(RetryableModelError, match="cannot be reached") as raised:
        ask()
    assert raised.value.endpoint_down


@pytest.mark.parametrize(("status", "down"), [(401, True), (404, True), (400, False)])
def test_a_refusal_names_its_status(model_server, status, down):
    model_server.reply = Reply(status=status)
    with pytest.raises(ModelError, match=f"HTTP {status}") as raised:
        ask()
    assert raised.value.endpoint_down is down


@pytest.mark.parametrize(
    "body",
    [
        b'{"error": {"message": "unsupported", "param": "temperature"}}',
        b'{"error": {"message": "`temperature` is deprecated for this model.", "param": null}}',
    ],
)
def test_a_model_that_refuses_a_temperature_is_asked_without_one(model_server, body):
    refusal = Reply(status=400, body=body)
    model_server.reply = lambda data: refusal if "temperature" in model_server.requests[-1].body else "yes"
    assert ask() == "yes"


def test_a_redirect_is_not_followed(model_server):
    model_server.reply = Reply(status=307, location=f"{model_server.url}/elsewhere")
    with pytest.raises(ModelError, match="HTTP 307"):
        ask()
    assert len(model_server.requests) == 1


def test_a_reply_holds_nothing_that_a_database_would_refuse(model_server):
    model_server.reply = "a\0b\ud800"
    assert ask() == "ab?"


def test_a_missing_package_is_named(model_server, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(ModelError, match=r"legalreview\[llm\]"):
        ask()


@pytest.mark.parametrize("reply", ["<think>A rule. [E1]</think>\nyes", "A rule.</think>yes", "[THINK]no[/THINK]yes"])
def test_thinking_is_no_part_of_the_reply(model_server, reply):
    model_server.reply = reply
    assert ask() == "yes"


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(time, "sleep", waited.append)
    return waited


@pytest.mark.parametrize(("header", "seconds"), [("1", 1), ("Wed, 21 Oct 2015 07:28:00 GMT", 0)])
def test_it_waits_as_long_as_it_is_told_and_asks_again(model_server, waits, header, seconds):
    model_server.reply = lambda data: "yes" if waits else Reply(status=429, retry_after=header)
    assert (ask(), waits) == ("yes", [seconds])


@pytest.mark.parametrize(("header", "requests"), [("1", 4), ("3600", 1), ("soon", 1)])
def test_it_waits_neither_for_ever_nor_past_the_timeout(model_server, waits, header, requests):
    model_server.reply = Reply(status=429, retry_after=header)
    with pytest.raises(RetryableModelError, match="HTTP 429"):
        ask()
    assert len(model_server.requests) == requests


def test_a_text_that_cannot_fit_the_context_is_not_sent(model_server, settings):
    settings.LLM_CONTEXT = 4096
    with pytest.raises(ModelError, match="Raise LEGALREVIEW_LLM_CONTEXT"):
        required_model().ask("instructions", "א" * 12_000)
    assert model_server.requests == []


@pytest.mark.parametrize("limit", [1500, 2050, 4000, 4096])
def test_a_question_that_the_endpoint_cut_in_silence_has_no_answer(model_server, limit):
    model_server.reply = lambda data: Reply("yes", prompt_tokens=min(len(data) // 2, limit))
    with pytest.raises(ModelError, match=f"read only {limit} tokens"):
        required_model().ask("instructions", "א" * 12_000)


def test_a_count_that_is_round_by_chance_is_no_cut(model_server):
    model_server.reply = lambda data: Reply("yes", prompt_tokens=len(data) // 2)
    assert required_model().ask("instructions", "א" * 8192) == "yes"
