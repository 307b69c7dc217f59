"""All that one ruling proposes, without the database, so that it can run on every core and outside any lock."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from halachot.matching.linker import Wording, read_wording
from halachot.proposing.choosing import worth_proposing
from halachot.proposing.proposal import Proposal, ProposalRole
from halachot.proposing.quoted import quoting
from halachot.proposing.ruling import RulingProse
from halachot.proposing.statements import statements


def propose(ruling: RulingProse, citing_passages: Mapping[int, str] | None = None) -> list[Proposal]:
    """In the order of the text. A rule that a later ruling quotes is proposed though nothing else speaks for it."""
    rules = statements(ruling, every=bool(citing_passages))
    quoted = quoting(ruling, rules, citing_passages or {})
    chosen = {*worth_proposing(ruling, rules), *quoted}
    return [
        replace(ruling.rule_proposal(rule.lead_in, rule.start, rule.end), quoted_by=tuple(quoted.get(rule, ())))
        for rule in rules
        if rule in chosen and not ruling.is_only_reported(rule.start, rule.end)
    ]


class ProposingJob(NamedTuple):
    text: str
    citing_passages: dict[int, str]


class CheckedProposal(NamedTuple):
    proposal: Proposal
    wording: Wording


def read_ruling(job: ProposingJob) -> list[CheckedProposal]:
    """The wording is checked here, where the ruling's document is at hand."""
    proposals = propose(RulingProse(job.text), job.citing_passages)
    checked = [CheckedProposal(each, read_wording(job.text, each.rule_statement, each.quote)) for each in proposals]
    return [each for each in checked if _is_sound(each)]


def _is_sound(checked: CheckedProposal) -> bool:
    """A rule that had to take in a sentence about the case is proposed, and its fault keeps it for her to decide."""
    return checked.proposal.role is ProposalRole.APPLICATION or not checked.wording.quote_fault


def read_rulings(jobs: list[ProposingJob]) -> list[list[CheckedProposal] | None]:
    """None for one that fails. It is read again in the main process, where its error is reported."""
    results: list[list[CheckedProposal] | None] = []
    for job in jobs:
        try:
            results.append(read_ruling(job))
        except Exception:
            results.append(None)
    return results
