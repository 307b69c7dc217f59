"""What stands against a case, weighed by the policy. It is always read afresh, so no new negative is hidden."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import F, Q

from citations.models import Candidate, Citation
from citations.parallel import chunked
from citations.parsing import litigants, number_of
from citations.services.plain_rows import id_list, plain_rows
from citations.terms import NEGATIVE, UNSETTLING, Resolution, Treatment
from halachot import policy
from halachot.cases.flag import GRAVEST_FIRST, gravity
from halachot.cases.spellings import Fit
from halachot.models import Link
from halachot.policy.weighing import Weight, weigh
from halachot.services.cases.identity import CitedCase, find_cases
from halachot.services.evidence import corrected_citations
from halachot.services.evidence.dossiers import CITATION, RULING
from halachot.services.evidence.scans import Confirmed
from halachot.services.rebuilding.stamps import thresholds
from halachot.terms import Correction, Effect

CASES_AT_ONCE = 500
_UNSURE_TARGETS = (Resolution.AMBIGUOUS, Resolution.OTHER_DETAILS)
_READ_AS_NEGATIVE = Q(treatment__in=NEGATIVE) | Q(origin=Citation.Origin.HISTORY)
_SUSPECT = ("pk", "treatment", "history__outcome", "citing__date")
_SOURCE = [f"citing__{name}" for name in RULING]
_source_in = itemgetter(*_SOURCE)
_READ = ("pk", "key", "parties", "cited_date", "treatment", "history__outcome", "citing__removed")


class Suspect(NamedTuple):
    """A citation that may be against the case. Suspects sort as `gravity` is likely to sort them."""

    rank: int  # 0 for whatever may be an overruling
    age: int
    id: int


@dataclass(slots=True)
class Weighed:
    weight: Weight
    links: list["LinkWeight"] = field(default_factory=list)  # to the case's halachot
    touched: list["LinkWeight"] = field(default_factory=list)  # those that are of other paragraphs than its own


class LinkWeight(NamedTuple):
    halacha: int
    treatment: str
    effect: str
    reason: str
    correction: str
    matched: bool
    touched: bool
    shared_words: str


def suspects_of(
    cases: Collection[CitedCase], without_unread: Collection[CitedCase] = ()
) -> dict[CitedCase, list[Suspect]]:
    """Of the cases in `without_unread`, most unread discussions are left out."""
    found: dict[CitedCase, dict[int, Suspect]] = {case: {} for case in cases}
    by_key = _by_key(cases, without_unread)
    read = {pk: details for _case, pk, *details in by_key}
    tied = _by_stored_ruling(cases, without_unread)
    if unseen := {pk for _case, pk, _treatment in tied} - read.keys():
        others = Citation.objects.filter(pk__in=id_list(unseen)).values_list(*_SUSPECT)
        read |= {pk: details for pk, *details in plain_rows(others)}
    rows = [*by_key, *_corrected(cases)]
    for case, pk, as_linked in tied:
        as_read, outcome, day = read[pk]
        rows.append((case, pk, as_read if as_linked is None else as_linked, outcome, day))
    for case, pk, treatment, outcome, day in rows:
        if outcome and outcome not in UNSETTLING:
            continue
        rank = 0 if outcome else GRAVEST_FIRST.index(treatment) if treatment in NEGATIVE else len(GRAVEST_FIRST)
        suspect = Suspect(rank, -(day or date.min).toordinal(), pk)
        found[case][pk] = min(suspect, found[case].get(pk, suspect))
    return {case: sorted(suspects.values()) for case, suspects in found.items()}


def _by_key(cases: Collection[CitedCase], without_unread: Collection[CitedCase]) -> list[tuple[Any, ...]]:
    """Only a citation that may be negative has a `number` or `possible_keys`, and each has a small index."""
    by_number = _by_number(cases)
    live, found = Citation.objects.filter(retired=False), []
    in_part, in_full = _parted(by_number, without_unread)
    numbered = live.filter(number__gt="").values_list("number", "key", "parties", *_SUSPECT)
    rows = plain_rows(numbered.filter(number__in=in_full)) if in_full else []
    rows += plain_rows(numbered.filter(_READ_AS_NEGATIVE, number__in=in_part)) if in_part else []
    for number, key, parties, *row in rows:
        found += [(case, *row) for case in by_number[number] if case.fit(key, parties)]
    unresolved = live.filter(possible_keys__gt="", possible_keys__regex="|".join(by_number) or "^$")
    for keys, *row in unresolved.values_list("possible_keys", *_SUSPECT):
        for key in keys.splitlines():
            found += [(case, *row) for case in by_number.get(number_of(key), ()) if case.fit(key)]
    return found


def _corrected(cases: Collection[CitedCase]) -> list[tuple[Any, ...]]:
    """She may have found a citation graver than it was read."""
    by_number, found = _by_number(cases), []
    for correction in corrected_citations.standing().values():
        key = correction.citation.key
        concerned = [case for case in by_number.get(number_of(key), ()) if case.fit(key)]
        found += [(case, correction.citation_id, correction.treatment, None, None) for case in concerned]
    return found


def _by_stored_ruling(
    cases: Collection[CitedCase], without_unread: Collection[CitedCase]
) -> list[tuple[CitedCase, int, str | None]]:
    """What is tied to its stored decisions: by a name alone, by the second reader, or by the chair.

    Each citation comes with its link's treatment, if a link ties it. Nothing here reads the positive citations.
    """
    by_ruling = defaultdict(list)
    for case in cases:
        for ruling in case.rulings:
            by_ruling[ruling.pk].append(case)
    if not by_ruling:
        return []
    _, with_unread = _parted(by_ruling, without_unread)
    # Given a list of effects, PostgreSQL would read all the links of a halacha.
    negative, *others = (
        Link.objects.filter(effect=effect, halacha__ruling__in=ids).values_list(
            "halacha__ruling", "citation", "treatment"
        )
        for effect, ids in [(Effect.NEGATIVE, by_ruling), (Effect.UNCERTAIN, by_ruling), (Effect.UNREAD, with_unread)]
        if ids
    )
    rows = plain_rows(negative.union(*others, all=True))
    if unsure := _unsure_negatives():
        candidates = Candidate.objects.filter(citation__in=id_list(unsure)).values_list("ruling", "citation")
        rows += [(ruling_id, pk, None) for ruling_id, pk in plain_rows(candidates)]
    return [(case, pk, treatment) for ruling_id, pk, treatment in rows for case in by_ruling.get(ruling_id, ())]


def _unsure_negatives() -> list[int]:
    """The library's citations that may be negative and fit no one stored ruling. They are few."""
    unsure = Citation.objects.filter(resolution__in=_UNSURE_TARGETS, retired=False).values_list("pk")
    return [pk for (pk,) in plain_rows(unsure.filter(_READ_AS_NEGATIVE).union(unsure.filter(unread__gt="")))]


def _by_number(cases: Collection[CitedCase]) -> dict[str, list[CitedCase]]:
    by_number = defaultdict(list)
    for case in cases:
        for number in case.numbers:
            by_number[number].append(case)
    return by_number


def _parted(cases_by: dict[Any, list[CitedCase]], without_unread: Collection[CitedCase]) -> tuple[set[Any], set[Any]]:
    """The numbers or rulings of which no case needs the unread discussions, and the rest."""
    in_part = {name for name, cases in cases_by.items() if all(case in without_unread for case in cases)}
    return in_part, cases_by.keys() - in_part


def weigh_suspects(chosen: dict[CitedCase, list[Suspect]]) -> dict[CitedCase, list[Weighed]]:
    """The gravest first. Those that turn out not to be against the case come last, each with its reason."""
    if not any(chosen.values()):
        return {case: [] for case in chosen}
    ids = id_list({suspect.id for suspects in chosen.values() for suspect in suspects})
    columns = (*_READ, *CITATION, *_SOURCE)
    read = plain_rows(Citation.objects.filter(pk__in=ids).values_list(*columns))
    rows = {row[0]: dict(zip(columns, row, strict=True)) for row in read}
    links = defaultdict(list)
    linked = Link.objects.filter(citation__in=ids).annotate(ruling=F("halacha__ruling"))
    for row in plain_rows(linked.values_list("citation", "ruling", *LinkWeight._fields)):
        links[row[:2]].append(LinkWeight._make(row[2:]))
    evidence = {
        case: [_evidence(rows[one.id], case) for one in suspects if not rows[one.id]["citing__removed"]]
        for case, suspects in chosen.items()
    }
    _add_what_people_said([one for some in evidence.values() for one in some])
    weighed = {}
    for case, some in evidence.items():
        facts, in_force, stored = case.facts, thresholds(), [ruling.pk for ruling in case.rulings]
        own_links = ([link for ruling_id in stored for link in links[one.citation_id, ruling_id]] for one in some)
        weights = [_with_links(weigh(one, facts, in_force), own) for one, own in zip(some, own_links, strict=True)]
        weighed[case] = sorted(weights, key=lambda one: gravity(one.weight))
    return weighed


def _evidence(row: dict[str, Any], case: CitedCase) -> policy.LinkEvidence:
    source = policy.Ruling(*_source_in(row))
    read: dict[str, Any] = {name: row[name] for name in CITATION} | {"resolution": _resolution(row, case)}
    return policy.LinkEvidence(source, row["treatment"], citation_id=row["pk"], outcome=row["history__outcome"], **read)


def _resolution(row: dict[str, Any], case: CitedCase) -> str:
    """A case that is not stored is held against the details that other rulings give of it."""
    if not row["key"] or case.fit(row["key"], row["parties"]) is Fit.MAYBE:
        return Resolution.AMBIGUOUS
    if row["resolution"] != Resolution.MISSING:
        return row["resolution"]
    if litigants.agree(row["parties"], case.parties) is False:
        return Resolution.OTHER_DETAILS
    is_other_decision = row["cited_date"] and case.date and row["cited_date"] != case.date
    return Resolution.OTHER_DATE if is_other_decision else Resolution.RESOLVED


def _add_what_people_said(evidence: list[policy.LinkEvidence]) -> None:
    corrected = corrected_citations.standing()
    scanned = {one.source.id for one in evidence if one.source.by_ocr}
    confirmed = Confirmed(scanned) if scanned else None
    for one in evidence:
        one.scan_confirmed = confirmed is not None and confirmed.has_evidence(one)
        if correction := corrected.get(one.citation_id):
            one.correction, one.corrected_treatment = Correction.CONFIRMED.value, correction.treatment


def _with_links(own: Weight, links: list[LinkWeight]) -> Weighed:
    """Links carry the chair's corrections and the second reader's findings, so the gravest of them decides.

    But a negative that fits no single halacha is uncertain only for each of them, and not for the case. And when
    she says that such an overruling is about none of them, it still overrules another rule of the case.
    A touched link can only add to what the citation itself says.
    """
    touched, links = [link for link in links if link.touched], [link for link in links if not link.touched]
    is_of_none = all(link.correction == Correction.DISMISSED and not link.matched for link in links)
    stands_alone = not links or (own.overrules and is_of_none)
    weights = [own] if stands_alone else [_as_linked(own, link) for link in links]
    weights += [_as_linked(own, link) for link in touched]
    return Weighed(min(weights, key=gravity), links, touched)


def _as_linked(own: Weight, link: LinkWeight) -> Weight:
    if link.reason == "no_single_halacha" and own.against:
        return own
    return Weight(own.evidence, link.treatment or Treatment.MENTIONED, Effect(link.effect), link.reason)


def overruling_among(citations: Collection[Citation]) -> set[int]:
    """The ids of those that overrule their case, as its page weighs them."""
    weights = weights_of([(citation.key, citation) for citation in citations])
    return {citation.pk for (_, citation), weight in weights.items() if weight.overrules}


def weights_of(aimed: Collection[tuple[str, Citation]]) -> dict[tuple[str, Citation], Weight]:
    """Each citation as the page of the case with that key weighs it."""
    found: dict[tuple[str, Citation], Weight] = {}
    for some in chunked(aimed, CASES_AT_ONCE):
        cases = find_cases({key for key, _ in some})
        chosen = defaultdict(list)
        for key, citation in some:
            chosen[cases[key]].append(Suspect(0, 0, citation.pk))
        weighed = weigh_suspects(chosen)
        weights = {(case, one.weight.evidence.citation_id): one.weight for case in weighed for one in weighed[case]}
        found |= {(key, one): weights[cases[key], one.pk] for key, one in some if (cases[key], one.pk) in weights}
    return found
