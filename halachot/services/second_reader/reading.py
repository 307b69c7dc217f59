"""Asks the model about all that it has yet to read, and stores its answers. The policy decides what they may do."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from citations.document import Document, document_of
from citations.models import Candidate, CaseLaw, Citation
from citations.parallel import chunked
from citations.second_reader import discussion, findings, wording
from citations.second_reader.discussion import AskedRule
from citations.second_reader.findings import ModelFinding
from citations.second_reader.language_model import configured_model
from citations.services import second_reading
from citations.services.graph.staleness import IN_LIST, mark_stale
from citations.services.locking import rulings_lock
from citations.services.second_reading import Asker
from citations.terms import NEGATIVE, POSITIVE, Resolution
from citations.treatment import Discussion, read_discussions
from halachot.models import Halacha
from halachot.services.second_reader import backlog


def read_precedents(ruling_ids: Collection[int]) -> None:
    """Call it outside any transaction: it waits on the network."""
    model = configured_model()
    if model is None:
        return
    asker = Asker(model)
    # What was never asked comes first, so that questions which always fail cannot starve the rest.
    _read(asker, ruling_ids)
    if not asker.has_stopped:
        asker.asks_again = True
        _read(asker, ruling_ids)


def _read(asker: Asker, ruling_ids: Collection[int]) -> None:
    for chunk in chunked(ruling_ids, IN_LIST):
        _read_discussions(asker, chunk)
        _compare_wordings(asker, chunk)


def _read_discussions(asker: Asker, ruling_ids: Collection[int]) -> None:
    cited_by = defaultdict(list)
    for citing_id, precedent_id in sorted(backlog.unread_discussions(ruling_ids)):
        cited_by[citing_id].append(precedent_id)
    for citing_id, precedent_ids in cited_by.items():
        citing = CaseLaw.with_removed.get(pk=citing_id)
        document = Document(citing.text)
        discussions = read_discussions(document)
        for precedent in CaseLaw.objects.filter(pk__in=precedent_ids).order_by("pk"):
            _read_discussion(asker, citing, document, discussions, precedent)


def _read_discussion(
    asker: Asker, citing: CaseLaw, document: Document, discussions: list[Discussion], precedent: CaseLaw
) -> None:
    of_pair = citing.citations.filter(origin=Citation.Origin.READER, candidates__ruling=precedent)
    citations = list(of_pair.order_by("start", "key"))
    rules = backlog.rules_of([precedent.pk])[precedent.pk]
    if not (citations and rules):  # They went while the model was answering another question.
        return
    listed, references = backlog.listed(rules), [(one.start or 0, one.end or 0) for one in citations]
    names, room = (citing.court, precedent.full_citation), asker.model.room(discussion.INSTRUCTIONS)
    found: list[ModelFinding] = []
    for question in discussion.questions(document, discussions, references, names, listed, room):
        read = partial(
            findings.read_findings, question=question, document=document, rules=len(listed), references=len(references)
        )
        answer = asker.answer(discussion.INSTRUCTIONS, question.data, read, citations[0].pk)
        if answer is None:
            return
        found += answer
    _store_findings(precedent, rules, citations, found, asker.model.name)


def _store_findings(
    precedent: CaseLaw,
    rules: dict[int, AskedRule],
    citations: list[Citation],
    found: list[ModelFinding],
    model_name: str,
) -> None:
    """Each citation's candidate gets all the findings, each marked with what it is to that citation."""
    names = [backlog.name_of(rule) for rule in backlog.listed(rules)]
    is_contested = any(one.unread or one.treatment in NEGATIVE for one in citations)
    bearers = [_bearer(finding, citations) for finding in found]
    found = [
        replace(finding, verified=False) if _is_barred(finding, citations[bearer]) else finding
        for finding, bearer in zip(found, bearers, strict=True)
    ]
    with rulings_lock([precedent.pk]):
        for candidate in Candidate.objects.filter(ruling=precedent, citation__in=citations):
            at = [one.pk for one in citations].index(candidate.citation_id)
            stored = [
                _stored(finding, names) | {"covers": at in finding.references or at == bearer, "bears": at == bearer}
                for finding, bearer in zip(found, bearers, strict=True)
            ]
            reading = {"model": model_name, "rules": names, "contested": is_contested, "findings": stored}
            reading["findings"] = [*stored, *_negatives_kept(candidate.second_reading, reading)]
            values = {"second_reading": reading, "read_as": backlog.reading_stamp(rules), "matched_as": ""}
            Candidate.objects.filter(pk=candidate.pk).update(**values)
        mark_stale([precedent.pk])


def _stored(finding: ModelFinding, names: list[str]) -> dict[str, Any]:
    rule = names[finding.rule] if isinstance(finding.rule, int) else finding.rule
    kept = {name: value for name, value in asdict(finding).items() if name not in ("references", "quote_start")}
    return kept | {"rule": rule}


def _bearer(finding: ModelFinding, citations: list[Citation]) -> int:
    """The citation whose link shows the finding: of those fit to, the last before the quoted words."""

    def fitness(at: int) -> tuple[bool, bool, bool, int]:
        citation = citations[at]
        distance = (finding.quote_start or 0) - (citation.start or 0)
        return (
            citation.resolution == Resolution.RESOLVED,
            not _is_barred(finding, citation),
            distance >= 0,
            -abs(distance),
        )

    return max(finding.references or range(len(citations)), key=fitness)


def _is_barred(finding: ModelFinding, citation: Citation) -> bool:
    """No adoption is taken from a citation that is a comparison or a negative, even one of another rule."""
    is_negative = citation.treatment in NEGATIVE or citation.second_treatment in NEGATIVE
    return finding.treatment in POSITIVE and (citation.compare or is_negative)


def _negatives_kept(earlier: dict[str, Any] | None, reading: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Asked again because a rule was added, a model may not repeat a negative. It stays, for a person to settle."""
    if not earlier or earlier["model"] != reading["model"]:
        return
    repeated = {finding["rule"] for finding in reading["findings"] if finding["treatment"] in NEGATIVE}
    still_open = {*reading["rules"], findings.ALL} if repeated else {*reading["rules"], findings.ALL, findings.UNCLEAR}
    for finding in earlier["findings"]:
        if finding["treatment"] in NEGATIVE and finding["rule"] in still_open - repeated:
            yield finding | {"verified": False}


def _compare_wordings(asker: Asker, ruling_ids: Collection[int]) -> None:
    unconfirmed = Halacha.objects.filter(ruling__in=ruling_ids, in_own_words=False, confirmed_by="")
    for halacha in filter(backlog.awaits_comparison, unconfirmed.order_by("ruling", "pk")):
        statement, span = halacha.rule_statement, (halacha.quote_start or 0, halacha.quote_end or 0)
        # The ruling's own passage, since an ellipsis in the quote may hide a condition.
        passage = document_of(CaseLaw.with_removed.get(pk=halacha.ruling_id).text).plain_text(*span)
        read = partial(wording.read_comparison, statement=statement, passage=passage)
        if comparison := asker.answer(wording.INSTRUCTIONS, wording.question(statement, passage), read):
            source = {"model": asker.model.name, "stamp": second_reading.stamp(), "of": halacha.wording_digest}
            with rulings_lock([halacha.ruling_id]):
                Halacha.objects.filter(pk=halacha.pk).update(second_wording=asdict(comparison) | source)
                mark_stale([halacha.ruling_id])
