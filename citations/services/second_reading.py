"""Puts questions to the configured language model, each once, and records what came of them."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from citations.analysis import READER_VERSION
from citations.errors import InputError
from citations.models import SecondReading
from citations.second_reader import discussion, wording
from citations.second_reader.language_model import (
    LanguageModel,
    ModelError,
    TooLongError,
    configured_model,
    question_digest,
)

logger = logging.getLogger(__name__)

T = TypeVar("T")
_MOST_FAILURES_IN_A_ROW = 3


def stamp() -> str:
    """Names all that shapes the questions and the check of their answers. Empty when the second reader is off."""
    model = configured_model()
    if model is None:
        return ""
    prompts = discussion.INSTRUCTIONS, wording.INSTRUCTIONS
    return question_digest(model.name, str(model.context), READER_VERSION, *prompts)


class Asker:
    """Serves one run, outside any transaction: it waits on the network. It stops asking when the endpoint fails."""

    def __init__(self, model: LanguageModel) -> None:
        self.model = model
        self.asks_again = False  # whether it puts a question that failed in an earlier run
        self._failed: set[str] = set()
        self._failures_in_a_row = 0
        self.has_stopped = False

    def answer(
        self, instructions: str, data: str, read: Callable[[str], T], citation_id: int | None = None
    ) -> T | None:
        """What `read` makes of the stored reply, or else of a new one. It raises InputError for a malformed one."""
        digest = question_digest(self.model.name, instructions, data)
        stored = SecondReading.objects.filter(digest=digest).first()
        if stored and stored.result == SecondReading.Result.ANSWERED:
            return read(stored.reply)
        if self.has_stopped or digest in self._failed or (stored and not self.asks_again):
            return None
        reply = ""
        try:
            reply = self.model.ask(instructions, data)
            answer = read(reply)
        except InputError as error:
            self._record(digest, citation_id, SecondReading.Result.UNREAD, reply, *error.storable())
            self._note_failure(digest, error)
            return None
        self._failures_in_a_row = 0
        self._record(digest, citation_id, SecondReading.Result.ANSWERED, reply, "", {})
        return answer

    def _note_failure(self, digest: str, error: InputError) -> None:
        logger.warning("The second reader left a question unanswered. %s", error)
        self._failed.add(digest)
        if not isinstance(error, TooLongError):
            self._failures_in_a_row += 1
        is_down = isinstance(error, ModelError) and error.endpoint_down
        self.has_stopped = is_down or self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW

    def _record(
        self, digest: str, citation_id: int | None, result: str, reply: str, failure: str, params: dict[str, Any]
    ) -> None:
        values = {"citation_id": citation_id, "model_name": self.model.name, "result": result, "reply": reply}
        SecondReading.objects.update_or_create(
            digest=digest, defaults=values | {"failure": failure, "failure_params": params}
        )
