"""Have the configured language model read citations. The policy decides what its answers may do."""

import hashlib
import logging
from collections.abc import Iterator
from typing import Any

from django.db.models import F, Max, QuerySet

from citations import second_reader
from citations.errors import InputError
from citations.language_model import LanguageModel, ModelError, configured_model
from citations.models import Candidate, Citation, SecondReading
from citations.services.locking import rulings_lock
from citations.services.staleness import mark_stale

logger = logging.getLogger(__name__)

_MOST_FAILURES_IN_A_ROW = 3


def stamp() -> str:
    """Names the model and the prompt in use. Empty when the second reader is off."""
    model = configured_model()
    return _digest(model.name, second_reader.INSTRUCTIONS) if model else ""


def read_citations(citations: QuerySet[Citation]) -> None:
    """Read those that this model and prompt have not. Call it outside any transaction: it waits on the network."""
    model, current = configured_model(), stamp()
    if model is None:
        return
    failures = 0
    for citation in _unread(citations, current):
        question = _question(citation)
        digest = _digest(current, question)
        reading = SecondReading.objects.filter(digest=digest).exclude(result=SecondReading.Result.UNREAD).first()
        if reading is None:
            if failures >= _MOST_FAILURES_IN_A_ROW:
                continue  # The endpoint is down, but later citations may have cached answers.
            try:
                reply = model.ask(second_reader.INSTRUCTIONS, question)
            except ModelError as error:
                _record(digest, citation, model, result=SecondReading.Result.UNREAD, **_failure(error))
                logger.warning("The second reader left citation %s unread. %s", citation.pk, error)
                failures = _MOST_FAILURES_IN_A_ROW if error.endpoint_down else failures + 1
                continue
            failures = 0
            reading = _record(digest, citation, model, reply=reply, **_judge(reply, citation.passage))
        _apply(citation, reading, current)


def _unread(citations: QuerySet[Citation], current: str) -> Iterator[Citation]:
    """Those never asked about come first, so that passages which always fail cannot starve the rest."""
    ids = (
        Citation.objects.filter(pk__in=citations.values("pk"))
        .exclude(second_stamp=current)
        .annotate(asked_at=Max("second_readings__asked_at"))
        .order_by(F("asked_at").asc(nulls_first=True), "pk")
        .values_list("pk", flat=True)
    )
    for pk in list(ids):
        yield from Citation.objects.filter(pk=pk)


def _question(citation: Citation) -> str:
    start = (citation.start or 0) - (citation.passage_start or 0) if citation.words else 0
    return second_reader.question(citation.passage, start, start + len(citation.words))


def _judge(reply: str, passage: str) -> dict[str, Any]:
    try:
        answer = second_reader.read_answer(reply, passage)
    except InputError as error:
        return {"result": SecondReading.Result.DROPPED, **_failure(error)}
    return {"result": SecondReading.Result.ANSWERED, "treatment": answer.treatment, "quote": answer.quote}


def _failure(error: InputError) -> dict[str, Any]:
    return {"failure": error.message, "failure_params": error.params}


def _record(digest: str, citation: Citation, model: LanguageModel, **fields: Any) -> SecondReading:
    blank = {"treatment": "", "quote": "", "reply": "", "failure": "", "failure_params": {}}
    defaults = blank | fields | {"citation": citation, "model_name": model.name}
    return SecondReading.objects.update_or_create(digest=digest, defaults=defaults)[0]


def _apply(citation: Citation, reading: SecondReading, current: str) -> None:
    # The ruling may have been read again while the model was answering; the answer is about the old passage.
    unchanged = Citation.objects.filter(pk=citation.pk, passage=citation.passage)
    candidates = Candidate.objects.filter(citation=citation)
    targets = list(candidates.values_list("ruling", flat=True))
    with rulings_lock(targets):
        unchanged.update(second_treatment=reading.treatment, second_quote=reading.quote, second_stamp=current)
        candidates.update(matched_as="")
        mark_stale(targets)


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()
