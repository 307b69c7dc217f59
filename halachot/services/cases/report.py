"""All that the library knows of one case, for its page and for assistants."""

from collections import Counter
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from citations.errors import InputError, gettext_noop
from citations.models import Citation, CitationCorrection, MissingRuling
from citations.parsing import format_key
from citations.parsing.keys import KEY
from citations.services.intake.importing import parse_case
from halachot.cases.flag import FlagKind, flag_of
from halachot.models import Halacha
from halachot.services.cases.cited_rules import CitedRule, add_halachot, cited_rules, mark_overruled
from halachot.services.cases.identity import find_cases
from halachot.services.cases.negatives import Weighed, suspects_of, weigh_suspects
from halachot.services.cases.tallies import tally_of
from halachot.services.evidence import corrected_citations
from halachot.services.rebuilding.stamps import thresholds
from halachot.terms import Effect, Status

LONGEST_CITATION = 2000

_place = attrgetter("ruling", "passage")  # of a citation in the tally
_OVERRULED_SOME = gettext_noop("This is not so of all its rules: those that were overruled are marked below.")


class CaseYear(NamedTuple):
    """Rulings, each once, under its weightiest treatment."""

    year: int
    against: int
    counted: int
    other: int


class CitingPassage(NamedTuple):
    citation: Citation
    weighed: Weighed | None  # of one that may be against the case
    correction: CitationCorrection | None


def key_of(citation: str) -> str:
    """Of a key, or of a citation in any spelling."""
    citation = citation[:LONGEST_CITATION].replace("\0", "")
    return citation if KEY.fullmatch(citation) else parse_case(citation).key


class CaseReport:
    def __init__(self, key: str) -> None:
        self.case = case = find_cases([key])[key]
        self.tally = tally_of(case)
        self.weighed = weigh_suspects(suspects_of([case]))[case]
        if not (case.rulings or self.tally.uses or self.weighed or MissingRuling.objects.filter(key=key).exists()):
            raise InputError(gettext_noop("No ruling in the library cites %(case)s."), case=format_key(key))
        self.against = [one.weight for one in self.weighed if one.weight.against]
        self.followers = self._followers()
        independent = case.independent(self.followers.values())
        self.flag = flag_of(self.against, len(independent), thresholds().min_cites, case.partly_stands)

    @property
    def title(self) -> str:
        """Until a rebuild has met an unstored case, only its citations describe it."""
        return self.case.full_citation if self.case.parties else f"{self.case.docket} {self.tally.parties}".strip()

    @property
    def name(self) -> str:
        return self.tally.name or self.case.name

    @cached_property
    def counts(self) -> dict[str, int]:
        """Of distinct rulings."""
        negative = {weight.evidence.source.id for weight in self.against if weight.effect != Effect.UNREAD}
        unread = {weight.evidence.source.id for weight in self.against} - negative
        followed = self.followers.keys() - negative - unread
        return {"citing": len(self._days), "followed": len(followed), "negative": len(negative), "unread": len(unread)}

    @cached_property
    def years(self) -> list[CaseYear]:
        against = {weight.evidence.source.id for weight in self.against if weight.effect != Effect.UNREAD}
        following = self.followers.keys() - {weight.evidence.source.id for weight in self.against}
        year_of = {ruling: date.fromordinal(day).year for ruling, day in self._days.items() if day}
        every, negative, counted = (Counter(map(year_of.get, some)) for some in (year_of, against, following))
        return [
            CaseYear(year, negative[year], counted[year], every[year] - negative[year] - counted[year])
            for year in sorted(set(year_of.values()))
        ]

    @cached_property
    def halachot(self) -> list[Halacha]:
        return list(Halacha.objects.with_marks().filter(ruling__in=self.case.rulings).order_by("pk"))

    @cached_property
    def rules(self) -> list[CitedRule]:
        rules = cited_rules(self.tally, self.followers)
        add_halachot(rules, self.tally, self.halachot)
        mark_overruled(rules, [weight.evidence.citation_id for weight in self.against if weight.overrules])
        return rules

    @property
    def qualification(self) -> str:
        """A sentence to translate, when what was overruled is only part of the case."""
        is_reversed = any(weight.overrules and weight.evidence.outcome for weight in self.against)
        if self.flag.kind != FlagKind.OVERRULED or is_reversed:
            return ""
        standing = [halacha for halacha in self.halachot if halacha.review_status != Status.REJECTED]
        fallen = [halacha.assessment.is_overruled for halacha in standing]
        if not any(fallen):
            fallen = [rule.is_overruled for rule in self.rules]
        return _OVERRULED_SOME if any(fallen) and not all(fallen) else ""

    @property
    def passage_count(self) -> int:
        return len(self.weighed) + len(set(map(_place, self.tally.uses.values())) - self._suspected_places)

    def passages(self, shown: slice) -> list[CitingPassage]:
        """Each passage once: the gravest negatives, then what was set aside, then the latest."""
        in_order = [one.weight.evidence.citation_id for one in self.weighed]
        citation_ids = (in_order if shown.stop <= len(in_order) else in_order + self._unsuspected())[shown]
        citations = Citation.objects.select_related("citing", "history").in_bulk(citation_ids)
        weighed = {one.weight.evidence.citation_id: one for one in self.weighed}
        corrections = corrected_citations.standing()
        return [CitingPassage(citations[pk], weighed.get(pk), corrections.get(pk)) for pk in citation_ids]

    def _unsuspected(self) -> list[int]:
        """A citation for each of the other passages, the latest first."""
        first: dict[tuple[int, int], int] = {}
        for use in sorted(self.tally.uses.values(), key=attrgetter("day"), reverse=True):
            first.setdefault(_place(use), use.citation)
        return [pk for place, pk in first.items() if place not in self._suspected_places]

    @cached_property
    def _suspected_places(self) -> set[tuple[int, int]]:
        uses = (self.tally.uses.get(one.weight.evidence.citation_id) for one in self.weighed)
        return {_place(use) for use in uses if use}

    @cached_property
    def _days(self) -> dict[int, int]:
        """Of each ruling that cites the case, or that stands against it."""
        sources = (weight.evidence.source for weight in self.against)
        days = {source.id: source.date.toordinal() if source.date else 0 for source in sources}
        return days | {use.ruling: use.day for use in self.tally.uses.values()}

    def _followers(self) -> dict[int, str]:
        """The litigation of each ruling that follows it."""
        suspected = {one.weight.evidence.citation_id: one.weight for one in self.weighed}
        uses = (use for use in self.tally.uses.values() if use.follower and use.citation not in suspected)
        counted = (weight.evidence.source for weight in suspected.values() if weight.effect == Effect.COUNTS)
        return {use.ruling: use.follower for use in uses} | {source.id: source.litigation for source in counted}
