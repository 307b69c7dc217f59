"""A ruling's halachot, beside which a proposal is either a duplicate or a new one."""

from dataclasses import dataclass

from citations.models import CaseLaw
from halachot.matching import SimilarRules, locate_quote, similarity, wording_fault
from halachot.matching.linker import Wording
from halachot.models import Halacha, ReviewEvent
from halachot.proposing import Proposal, ProposalRole
from halachot.services.records.creation import check_wording, create_halachot, set_wording
from halachot.terms import Status

_SAME_RULE = 0.8  # the similarity at which a rule stated elsewhere in the ruling is a duplicate
_REPEATED_RULE = 0.5  # and at which it repeats a halacha of a ruling that it cites


@dataclass(frozen=True, slots=True)
class _Shelved:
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
        wordings = {(each.pk, each.rule_statement, each.supporting_quote) for each in halachot.values()}
        if halachot:
            events = ReviewEvent.objects.filter(halacha__ruling=ruling)
            wordings.update(events.values_list("halacha", "rule_statement", "supporting_quote"))
        self._wordings = [
            _Shelved(halachot[pk], rule, locate_quote(ruling.text, quote)) for pk, rule, quote in sorted(wordings)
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
        halacha = self.hold(proposal, origin)
        self.save()
        return halacha

    def hold(self, proposal: Proposal, origin: Halacha.Origin, wording: Wording | None = None) -> Halacha:
        """A new halacha, which `save` stores. Its wording is checked, unless that is given."""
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
        if wording is None:
            check_wording(halacha)
        else:
            set_wording(halacha, wording)
        self.added.append(halacha)
        self._wordings.append(_Shelved(halacha, proposal.rule_statement, (proposal.start, proposal.end)))
        self._rules.add(proposal.rule_statement)
        return halacha

    def save(self) -> None:
        if unsaved := [halacha for halacha in self.added if halacha.pk is None]:
            create_halachot(unsaved, self.actor_name, is_checked=True)


def _origin(ruling: CaseLaw, proposal: Proposal) -> tuple[Halacha | None, str]:
    """The earlier halacha that the proposal repeats or, when none is stored, the key of the ruling that it follows."""
    if not proposal.authorities:
        return None, ""
    followed = ruling.citations.filter(key__in=proposal.authorities).values("target")
    earlier = Halacha.objects.filter(ruling__in=followed).exclude(review_status=Status.REJECTED).order_by("pk")
    alike = [each for each in earlier if _Shelved(each, each.rule_statement, None).is_like(proposal, _REPEATED_RULE)]
    if alike:
        nearest = max(alike, key=lambda each: similarity(each.rule_statement, proposal.rule_statement))
        return nearest.repeats or nearest, ""
    return None, "" if proposal.role == ProposalRole.APPLICATION else proposal.authorities[0]


def find_origin_again(halacha: Halacha, proposal: Proposal) -> None:
    """The ruling that a proposal repeats may have arrived, or gained halachot, since it was made."""
    if halacha.pk and halacha.repeats_key in proposal.authorities:
        repeats, _ = _origin(halacha.ruling, proposal)
        if repeats and repeats != halacha:
            Halacha.objects.filter(pk=halacha.pk).update(repeats=repeats, repeats_key="")
