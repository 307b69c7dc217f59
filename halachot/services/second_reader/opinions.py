"""Turns what the model found in a discussion into its opinion on each link."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from citations.models import Candidate
from citations.parallel import chunked
from citations.second_reader.findings import ALL, OTHER, UNCLEAR
from citations.services.graph.staleness import IN_LIST
from citations.terms import NEGATIVE, POSITIVE, Treatment
from halachot.models import Link
from halachot.policy.facts import SecondOpinion
from halachot.services.second_reader import backlog

Pair = tuple[int, int]  # a halacha and a citation
_GRAVITY = list(Treatment)


class Opinions:
    """On these citations, for every halacha of the precedent that each may be about."""

    def __init__(self, citations: dict[int, set[int]]) -> None:
        """`citations` are given by precedent."""
        self._by_pair: dict[Pair, SecondOpinion] = {}
        self._due = citations
        read = Candidate.objects.filter(ruling__in=citations, second_reading__isnull=False)
        rows = [row for row in read.values_list("ruling", "citation", "pk") if row[1] in citations[row[0]]]
        rules = backlog.rules_of({ruling_id for ruling_id, _, _ in rows}) if rows else {}
        names = {ruling_id: {pk: backlog.name_of(rule) for pk, rule in own.items()} for ruling_id, own in rules.items()}
        for ids in chunked([pk for _, _, pk in rows], IN_LIST):
            for candidate in Candidate.objects.filter(pk__in=ids):
                current = set(names[candidate.ruling_id].values())
                for halacha_id, name in names[candidate.ruling_id].items():
                    if opinion := _opinion(candidate.second_reading or {}, name, current):
                        self._by_pair[halacha_id, candidate.citation_id] = opinion

    def needing_a_link(self) -> dict[Pair, bool]:
        """Each with whether the model placed its finding on this rule."""
        return {pair: opinion.placed for pair, opinion in self._by_pair.items() if opinion.bears}

    def negative_citations(self) -> set[int]:
        return {pair[1] for pair, opinion in self._by_pair.items() if opinion.treatment in NEGATIVE}

    def save(self) -> None:
        """Call when the links are in place. One that the chair corrected keeps the opinion that she saw."""
        links = Link.objects.filter(halacha__ruling__in=self._due, correction="")
        if not self._by_pair:
            links = links.filter(second_opinion__isnull=False)
        columns = ("pk", "halacha__ruling", "halacha", "citation", "second_opinion")
        for pk, ruling_id, halacha_id, citation_id, stored in list(links.values_list(*columns)):
            opinion = self._by_pair.get((halacha_id, citation_id))
            fresh = asdict(opinion) if opinion else None
            if citation_id in self._due[ruling_id] and fresh != stored:
                Link.objects.filter(pk=pk).update(second_opinion=fresh)


def _opinion(reading: dict[str, Any], rule: str, current: Collection[str]) -> SecondOpinion | None:
    found, shared = reading["findings"], {"model": reading["model"], "contested": reading["contested"]}
    was_listed = rule in reading["rules"]

    def may_strike(finding: dict[str, Any]) -> bool:
        """A negative on a quote that has since been changed may be about any rule that the model has not seen."""
        is_orphan = finding["rule"] != OTHER and finding["rule"] not in current
        return finding["rule"] in (rule, ALL, UNCLEAR) or (is_orphan and not was_listed)

    negatives = [finding for finding in found if finding["treatment"] in NEGATIVE and may_strike(finding)]
    if borne := [finding for finding in negatives if finding["bears"]]:
        gravest = max(borne, key=lambda finding: (_GRAVITY.index(finding["treatment"]), finding["verified"]))
        is_placed = was_listed and gravest["rule"] in (rule, ALL)
        return SecondOpinion(
            treatment=gravest["treatment"],
            quote=gravest["quote"],
            verified=gravest["verified"] and is_placed,
            bears=True,
            placed=is_placed,
            reported=gravest["reported"],
            overruled_by=gravest["overruled_by"],
            **shared,
        )
    if not was_listed:
        return None

    covering = [finding for finding in found if finding["covers"]]
    verified = bool(covering) and all(finding["verified"] for finding in covering)
    about = [finding for finding in found if finding["rule"] == rule]
    adoptions = [finding for finding in about if finding["treatment"] in POSITIVE]
    if adoptions and not negatives:
        best = max(adoptions, key=lambda finding: (finding["bears"], finding["verified"]))
        verified = best["verified"] if best["bears"] else verified
        return SecondOpinion(
            treatment=best["treatment"], quote=best["quote"], verified=verified, bears=best["bears"], **shared
        )
    quote = next((finding["quote"] for finding in [*about, *covering]), "")
    partly = any(finding["partly"] for finding in about)
    return SecondOpinion(treatment=Treatment.MENTIONED.value, quote=quote, verified=verified, partly=partly, **shared)
