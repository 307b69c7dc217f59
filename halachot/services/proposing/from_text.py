"""Pending halachot from a ruling's own text and from what later rulings quote of it."""

from dataclasses import dataclass

from django.db.models import F, QuerySet

from citations.errors import InputError, gettext_noop
from citations.models import CaseLaw, Citation
from citations.services.locking import rulings_lock
from citations.terms import NEGATIVE, Voice
from halachot.matching import SimilarRules, locate_quote, similarity, wording_fault
from halachot.models import Halacha, Quotation, ReviewEvent
from halachot.proposing import Proposal, Role, RulingProse, propose, quoted_passages
from halachot.services.records.creation import create_halachot
from halachot.terms import Status

_SAME_RULE = 0.8  # the similarity at which a rule stated elsewhere in the ruling is a duplicate
_REPEATED_RULE = 0.5  # and at which it repeats a halacha of a ruling that it cites


def propose_for_ruling(ruling: CaseLaw, actor_name: str) -> list[Halacha]:
    """The new halachot. Running it again makes none, and nothing rejected comes back."""
    prose = read_prose(ruling)
    found = [(Halacha.Origin.QUOTED, *each) for each in quoted_passages(prose, _citing_passages(ruling))]
    found += [(Halacha.Origin.TEXT, proposal, []) for proposal in propose(prose)]
    with rulings_lock([ruling.pk]):
        shelf = Shelf(ruling, actor_name)
        for origin, proposal, citation_ids in found:
            if halacha := shelf.duplicate_of(proposal):
                _find_origin_again(halacha, proposal)
            else:
                halacha = shelf.add(proposal, origin)
            quotations = [Quotation(halacha=halacha, citation_id=pk) for pk in citation_ids]
            Quotation.objects.bulk_create(quotations, ignore_conflicts=True)
    return shelf.added


def oldest_first(rulings: QuerySet[CaseLaw]) -> QuerySet[CaseLaw]:
    """The order in which to propose, so that a ruling which repeats another finds the other's halacha."""
    return rulings.order_by(F("date").asc(nulls_last=True), "pk")


def read_prose(ruling: CaseLaw) -> RulingProse:
    if ruling.is_placeholder:
        raise InputError(gettext_noop("The library lacks the text of %(case)s. Import it first."), case=ruling.docket)
    return RulingProse(ruling.text)


@dataclass(frozen=True, slots=True)
class _Wording:
    halacha: Halacha
    rule: str
    span: tuple[int, int] | None

    def overlaps(self, proposal: Proposal) -> bool:
        return self.span is not None and self.span[0] < proposal.end and proposal.start < self.span[1]

    def is_like(self, proposal: Proposal, least: float) -> bool:
        rule = proposal.rule_statement
        return similarity(self.rule, rule) >= least and wording_fault(rule, self.rule) != "reverses"


class Shelf:
    """A ruling's halachot in every status, under every wording that each has had. Use it under the ruling's lock."""

    def __init__(self, ruling: CaseLaw, actor_name: str) -> None:
        self.ruling, self.actor_name = ruling, actor_name
        self.added: list[Halacha] = []
        halachot = ruling.halachot.in_bulk()
        events = ReviewEvent.objects.filter(halacha__ruling=ruling)
        wordings = {(each.pk, each.rule_statement, each.supporting_quote) for each in halachot.values()}
        wordings.update(events.values_list("halacha", "rule_statement", "supporting_quote"))
        self._wordings = [
            _Wording(halachot[pk], rule, locate_quote(ruling.text, quote)) for pk, rule, quote in sorted(wordings)
        ]
        self._rules = SimilarRules()
        for wording in self._wordings:
            self._rules.add(wording.rule)

    def duplicate_of(self, proposal: Proposal) -> Halacha | None:
        """The halacha whose quote overlaps the proposal's, or whose rule is the same."""
        return next(iter(self.overlapping(proposal)), None) or self.alike(proposal)

    def overlapping(self, proposal: Proposal) -> list[Halacha]:
        return [wording.halacha for wording in self._wordings if wording.overlaps(proposal)]

    def alike(self, proposal: Proposal) -> Halacha | None:
        """The halacha with the same rule. On the same passage, a looser likeness is enough."""
        on_passage = [at for at, wording in enumerate(self._wordings) if wording.overlaps(proposal)]
        for at in sorted({*on_passage, *self._rules.like(proposal.rule_statement, _SAME_RULE)}):
            wording = self._wordings[at]
            if wording.is_like(proposal, _REPEATED_RULE if wording.overlaps(proposal) else _SAME_RULE):
                return wording.halacha
        return None

    def add(self, proposal: Proposal, origin: Halacha.Origin) -> Halacha:
        repeats, repeats_key = _origin(self.ruling, proposal)
        halacha = Halacha(
            ruling=self.ruling,
            rule_statement=proposal.rule_statement,
            supporting_quote=proposal.quote,
            paragraph=proposal.paragraph,
            role=proposal.role.value,
            origin=origin,
            repeats=repeats,
            repeats_key=repeats_key,
        )
        create_halachot([halacha], self.actor_name)
        self.added.append(halacha)
        self._wordings.append(_Wording(halacha, proposal.rule_statement, (proposal.start, proposal.end)))
        self._rules.add(proposal.rule_statement)
        return halacha


def _citing_passages(ruling: CaseLaw) -> dict[int, str]:
    """What other courts say in their own voice. A later stage of the same case quotes in order to review."""
    citations = (
        Citation.objects.in_text()
        .filter(target=ruling, voice=Voice.COURT, citing__is_draft=False)
        .exclude(treatment__in=NEGATIVE)
        .exclude(citing__litigation=ruling.litigation)
    )
    return dict(citations.order_by("pk").values_list("pk", "passage"))


def _origin(ruling: CaseLaw, proposal: Proposal) -> tuple[Halacha | None, str]:
    """The earlier halacha that the proposal repeats or, when none is stored, the key of the ruling that it follows."""
    if not proposal.authorities:
        return None, ""
    followed = ruling.citations.filter(key__in=proposal.authorities).values("target")
    earlier = Halacha.objects.filter(ruling__in=followed).exclude(review_status=Status.REJECTED).order_by("pk")
    alike = [each for each in earlier if _Wording(each, each.rule_statement, None).is_like(proposal, _REPEATED_RULE)]
    if alike:
        nearest = max(alike, key=lambda each: similarity(each.rule_statement, proposal.rule_statement))
        return nearest.repeats or nearest, ""
    return None, "" if proposal.role == Role.APPLICATION else proposal.authorities[0]


def _find_origin_again(halacha: Halacha, proposal: Proposal) -> None:
    """The ruling that a proposal repeats may have arrived, or gained halachot, since it was made."""
    if halacha.repeats_key in proposal.authorities:
        repeats, _ = _origin(halacha.ruling, proposal)
        if repeats and repeats != halacha:
            Halacha.objects.filter(pk=halacha.pk).update(repeats=repeats, repeats_key="")
