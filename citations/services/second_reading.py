"""Have the configured language model read citations. The policy decides what its answers may do."""

import logging
from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from citations.errors import InputError
from citations.models import Candidate, Citation, SecondReading
from citations.parallel import chunked
from citations.second_reader import questions
from citations.second_reader.language_model import LanguageModel, ModelError, configured_model, question_digest
from citations.services.graph.staleness import IN_LIST, mark_stale
from citations.services.locking import rulings_lock

logger = logging.getLogger(__name__)

_MOST_FAILURES_IN_A_ROW = 3


def stamp() -> str:
    """Names the model and the prompt in use. Empty when the second reader is off."""
    model = configured_model()
    return question_digest(model.name, questions.INSTRUCTIONS) if model else ""


def read_citations(citations: QuerySet[Citation]) -> None:
    """Read those that this model and prompt have not. Call it outside any transaction: it waits on the network."""
    model, current = configured_model(), stamp()
    if model is None:
        return
    asked_at, waiting = _apply_cached(citations.exclude(second_stamp=current), current)
    failures = 0
    # What was never asked comes first, so that passages which always fail cannot starve the rest.
    for digest in sorted(waiting, key=lambda digest: asked_at.get(digest, 0)):
        fresh = Citation.objects.filter(pk__in=waiting[digest])
        if not (alike := [citation for citation in fresh if question_digest(current, _question(citation)) == digest]):
            continue
        try:
            reading = _ask(model, alike[0], digest)
        except ModelError as error:
            _record(digest, alike[0], model, result=SecondReading.Result.UNREAD, **_failure(error))
            logger.warning("The second reader left citation %s unread. %s", alike[0].pk, error)
            failures += 1
            if error.endpoint_down or failures == _MOST_FAILURES_IN_A_ROW:
                return
        else:
            failures = 0
            for citation in alike:
                _apply(citation, reading, current)


def _apply_cached(citations: QuerySet[Citation], current: str) -> tuple[dict[str, float], dict[str, list[int]]]:
    """For each question that has no answer: when it last failed, if it did, and the citations that wait for it."""
    asked_at, waiting = {}, defaultdict(list)
    for ids in chunked(list(citations.order_by("pk").values_list("pk", flat=True)), IN_LIST):
        digests = {
            each: question_digest(current, _question(each))
            for each in Citation.objects.filter(pk__in=ids).order_by("pk")
        }
        readings = SecondReading.objects.in_bulk(set(digests.values()), field_name="digest")
        for citation, digest in digests.items():
            reading = readings.get(digest)
            if reading and reading.result != SecondReading.Result.UNREAD:
                _apply(citation, reading, current)
                continue
            waiting[digest].append(citation.pk)
            if reading:
                asked_at[digest] = reading.asked_at.timestamp()
    return asked_at, waiting


def _ask(model: LanguageModel, citation: Citation, digest: str) -> SecondReading:
    reply = model.ask(questions.INSTRUCTIONS, _question(citation))
    return _record(digest, citation, model, reply=reply, **_judge(reply, citation.passage))


def _question(citation: Citation) -> str:
    start = (citation.start or 0) - (citation.passage_start or 0) if citation.words else 0
    return questions.question(citation.passage, start, start + len(citation.words))


def _judge(reply: str, passage: str) -> dict[str, Any]:
    try:
        answer = questions.read_answer(reply, passage)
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
