"""Brings a precedent's links up to date. Links are changed in place, and a corrected one is never touched."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import connection
from django.db.models import Q, QuerySet

from citations.models import Candidate, Citation, CitationCorrection, RulingText
from citations.parallel import chunked
from citations.services.graph.staleness import IN_LIST
from citations.services.plain_rows import id_list, plain_rows
from citations.terms import NEGATIVE, UNSETTLING
from halachot import matching
from halachot.matching.linker import Job, Matched, Question, Wording, match_precedent, paragraph_at
from halachot.models import Halacha, Link
from halachot.services.desk import scope
from halachot.services.rebuilding.stamps import digest, wording_stamp
from halachot.services.second_reader.opinions import Opinions
from halachot.services.statutes.constructions import read_constructions
from halachot.terms import Correction, Effect


class Columns(NamedTuple):
    """The matcher's columns of a link."""

    matched: bool = True
    score: float = 0.0
    agrees: bool = True
    shared_words: str = ""
    matcher_version: int | None = None
    rules: str = ""
    by_model: bool = False
    touched: bool = False


@dataclass(slots=True)
class _Work:
    """What is to be done for one precedent."""

    ruling_id: int
    halachot: list[tuple[int, str, str]] = field(default_factory=list)
    wordings: dict[int, Wording] = field(default_factory=dict)
    fingerprint: str = ""
    already_read: dict[int, Wording] = field(default_factory=dict)  # of the wordings, those that are up to date
    stamp: str = ""
    citations: set[int] = field(default_factory=set)  # all that may be about it
    due: set[int] = field(default_factory=set)  # of those, the ones to link again
    questions: list[Question] = field(default_factory=list)  # of those, the ones for the matcher
    unsettling: list[int] = field(default_factory=list)  # and the case history that bears on every halacha


def jobs_for(ruling_ids: Collection[int], full: bool = False) -> list[Job]:
    """The matching that `relink` would need. It is done before the lock is taken."""
    return _jobs(_work(ruling_ids, full), full)


def relink(ruling_ids: Collection[int], ready: dict[int, Matched] | None = None, full: bool = False) -> int:
    """Call under the rulings' lock, and then settle their halachot. Returns how many citations they have."""
    work = _work(ruling_ids, full)
    ready = dict(ready or {})
    late = [one for one in work if not _covers(ready.get(one.ruling_id), one)]
    ready |= {job.ruling_id: match_precedent(job) for job in _jobs(late, full)}
    wanted: dict[tuple[int, int], Columns] = {}
    for one in work:
        _save_wordings(one, ready[one.ruling_id])
        wanted |= _wanted_links(one, ready[one.ruling_id])
    scope.follow_sections(read_constructions([one.ruling_id for one in work]))
    opinions = Opinions({one.ruling_id: one.due for one in work if one.due})
    for pair, is_placed in opinions.needing_a_link().items():
        wanted.setdefault(pair, Columns(is_placed, matcher_version=matching.VERSION, by_model=True))
    _save_links(work, wanted, opinions.negative_citations())
    opinions.save()
    _save_stamps(work)
    return sum(len(one.citations) for one in work)


def pin_negatives(ruling_id: int) -> None:
    """Call before a rewording, which must not shake a negative off this halacha or its siblings."""
    may_be_negative = Q(treatment__in=NEGATIVE) | Q(effect=Effect.UNREAD)
    Link.objects.filter(may_be_negative, halacha__ruling=ruling_id).update(pinned=True)


def _work(ruling_ids: Collection[int], full: bool) -> list[_Work]:
    work: dict[int, _Work] = {}
    halachot = Halacha.objects.filter(ruling__in=ruling_ids).order_by("pk")
    for ruling_id, pk, rule, quote, read_as, fingerprint, *stored in halachot.values_list(
        "ruling", "pk", "rule_statement", "supporting_quote", "read_as", "ruling__fingerprint", *Wording._fields
    ):
        one = work.get(ruling_id) or work.setdefault(ruling_id, _Work(ruling_id, fingerprint=fingerprint))
        one.halachot.append((pk, rule, quote))
        one.wordings[pk] = wording = Wording(*stored)
        if read_as == wording_stamp(fingerprint, rule, quote, wording):
            one.already_read[pk] = wording
    for one in work.values():
        one.stamp = digest(matching.VERSION, one.fingerprint, one.halachot)
    due: dict[int, list[_Work]] = defaultdict(list)
    for ruling_id, matched_as, citation_id in Candidate.objects.filter(ruling__in=work).values_list(
        "ruling", "matched_as", "citation"
    ):
        one = work[ruling_id]
        one.citations.add(citation_id)
        if full or matched_as != one.stamp:
            due[citation_id].append(one)
    _add_due(due)
    return list(work.values())


def _add_due(due: dict[int, list[_Work]]) -> None:
    """Only these citations are read: a much-cited precedent has thousands, of which one is new."""
    read = ("pk", "origin", "reader_version", "treatment", "second_treatment", "unread", "history__outcome")
    negative_to_chair = set(CitationCorrection.objects.negative().values_list("citation", flat=True)) if due else set()
    for ids in chunked(sorted(due), IN_LIST):
        rows = Citation.objects.filter(pk__in=ids).values_list(*read)
        for pk, origin, version, treatment, second, unread, outcome in rows:
            is_negative = treatment in NEGATIVE or second in NEGATIVE or pk in negative_to_chair
            for one in due[pk]:
                one.due.add(pk)
                if origin == Citation.Origin.READER:
                    one.questions.append(Question(pk, version, is_negative, bool(unread) and not is_negative))
                elif outcome in UNSETTLING:
                    one.unsettling.append(pk)


def _jobs(work: list[_Work], full: bool) -> list[Job]:
    if not work:
        return []
    texts = dict(RulingText.objects.filter(pk__in=[one.ruling_id for one in work]).values_list("pk", "text"))
    said: dict[int, matching.Said] = {}
    for ids in chunked({question.citation_id for one in work for question in one.questions}, IN_LIST):
        rows = Citation.objects.filter(pk__in=ids).values_list("pk", *matching.Said._fields)
        said |= {row[0]: matching.Said(*row[1:]) for row in rows}
    jobs = []
    for one in work:
        asked = {question: said[question.citation_id] for question in one.questions}
        known = {} if full else one.already_read
        jobs.append(Job(one.ruling_id, one.stamp, texts.get(one.ruling_id, ""), one.halachot, asked, known))
    return jobs


def _covers(matched: Matched | None, work: _Work) -> bool:
    return matched is not None and matched.stamp == work.stamp and all(q in matched.matches for q in work.questions)


def _save_wordings(work: _Work, matched: Matched) -> None:
    for pk, rule, quote in work.halachot:
        wording, changes = matched.wordings[pk], {}
        if wording != work.wordings[pk]:
            halacha = Halacha.objects.select_related("ruling").get(pk=pk)
            paragraph = halacha.paragraph or paragraph_at(halacha.ruling.text, wording.quote_start)
            changes = wording._asdict() | {"paragraph": paragraph}
        if changes or pk not in work.already_read:
            read_as = wording_stamp(work.fingerprint, rule, quote, wording)
            Halacha.objects.filter(pk=pk).update(read_as=read_as, **changes)


def _wanted_links(work: _Work, matched: Matched) -> dict[tuple[int, int], Columns]:
    version = matching.VERSION
    wanted = {(pk, entry): Columns(matcher_version=version) for pk in work.wordings for entry in work.unsettling}
    for question in work.questions:
        for match in matched.matches[question]:
            if match.halacha_id is not None:
                columns = Columns(True, match.score, match.agrees, match.shared, version, match.rules)
                wanted[match.halacha_id, question.citation_id] = columns
            else:
                columns = Columns(False, shared_words=match.shared, matcher_version=version, touched=match.is_touched)
                wanted |= {(pk, question.citation_id): columns for pk in match.among or work.wordings}
    return wanted


def _save_links(work: list[_Work], wanted: dict[tuple[int, int], Columns], negative_to_model: set[int]) -> None:
    by_halacha = {pk: one for one in work for pk in one.wordings}
    negative = {question.citation_id for one in work for question in one.questions if question.holds}
    negative.update(negative_to_model, *(one.unsettling for one in work))
    assigned = set(
        Link.objects.filter(correction__gt="", correction=Correction.ASSIGNED).values_list("citation", flat=True)
    )
    for pair in [pair for pair in wanted if pair[1] in assigned and not wanted[pair].touched]:
        # She did not see a halacha that came or changed since, so a negative that fits it still holds it.
        if (columns := wanted.pop(pair)).matched and pair[1] in negative:
            wanted[pair] = columns._replace(matched=False)
    gone, changed = [], defaultdict(list)
    for pk, halacha_id, citation_id, correction, pinned, *stored in _links_in_question(by_halacha).values_list(
        "pk", "halacha", "citation", "correction", "pinned", *Columns._fields
    ):
        one, new = by_halacha[halacha_id], wanted.pop((halacha_id, citation_id), None)
        is_negative = citation_id in negative
        # A touched link yields to a negative or a discussion that is now read as of its own rule.
        is_superseded = is_negative and new is not None
        holds = not is_superseded if Columns(*stored).touched else is_negative
        stays = pinned and citation_id in one.citations and holds
        if correction or stays:
            continue
        if new is None:
            gone.append(pk)
        elif new != tuple(stored):
            changed[new].append(pk)
    for ids in chunked(gone, IN_LIST):
        Link.objects.filter(pk__in=ids).delete()
    for new, pks in changed.items():
        for ids in chunked(pks, IN_LIST):
            Link.objects.filter(pk__in=ids).update(**new._asdict())
    links = [Link(halacha_id=h, citation_id=c, **new._asdict()) for (h, c), new in wanted.items()]
    Link.objects.bulk_create(links, batch_size=1000)


def _links_in_question(by_halacha: dict[int, _Work]) -> QuerySet[Link]:
    """Those whose citation is due, or is no longer about the ruling. The others are read only from an index."""
    links = plain_rows(Link.objects.filter(halacha__in=id_list(by_halacha)).values_list("pk", "halacha", "citation"))
    settled = {pk: one.citations - one.due for pk, one in by_halacha.items()}
    return Link.objects.filter(
        pk__in=id_list(pk for pk, halacha, citation in links if citation not in settled[halacha])
    )


def _save_stamps(work: list[_Work]) -> None:
    """As plain SQL, since Django takes several times longer to build each of these statements than they take to run."""
    sql = f"UPDATE {Candidate._meta.db_table} SET matched_as = %s WHERE ruling_id = %s AND matched_as <> %s"
    with connection.cursor() as cursor:
        cursor.executemany(sql, [(one.stamp, one.ruling_id, one.stamp) for one in work if one.due])
