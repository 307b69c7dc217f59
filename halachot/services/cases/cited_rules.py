"""The rules for which rulings cite a case, in their usual wording."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from operator import attrgetter

from citations.models import Citation
from halachot.cases.rules import as_rule, joined, terms_of, usual_wording
from halachot.cases.tally import CountedCitation, Tally
from halachot.families import Rule
from halachot.families.overruling import of_passage
from halachot.models import Halacha
from halachot.services.cases.tallies import propositions

RULES_READ = 12
RULES_SHOWN = 8
WORDINGS_READ = 30  # the latest of each rule
OVERRULINGS_READ = 20


@dataclass(slots=True)
class CitedRule:
    wording: str
    citation_id: int  # which gives that wording
    rulings: int
    is_general: bool
    numbers: list[int]  # in the tally
    is_overruled: bool = False
    halachot: list[Halacha] = field(default_factory=list)  # of the case, that state it


def cited_rules(tally: Tally, followers: Collection[int]) -> list[CitedRule]:
    """The most cited first. What one ruling says in no general words is left out, unless there is nothing else."""
    uses: dict[int, list[CountedCitation]] = defaultdict(list)
    for use in tally.uses.values():
        if use.rule and use.ruling in followers:
            uses[use.rule].append(use)
    most_cited = sorted(uses, key=lambda number: -len(uses[number]))[:RULES_READ]
    latest = {
        number: sorted(uses[number], key=attrgetter("day"), reverse=True)[:WORDINGS_READ] for number in most_cited
    }
    said = propositions(use.citation for some in latest.values() for use in some)
    rules = []
    for numbers in joined({number: [said[use.citation] for use in some] for number, some in latest.items()}):
        citation_ids = [use.citation for number in numbers for use in latest[number]]
        wording, is_general = usual_wording([said[pk] for pk in citation_ids])
        citation_id = next(pk for pk in citation_ids if said[pk] == wording)
        rulings = len({use.ruling for number in numbers for use in uses[number]})
        rules.append(CitedRule(as_rule(wording), citation_id, rulings, is_general, numbers))
    telling = [rule for rule in rules if rule.is_general or rule.rulings > 1] or rules
    return sorted(telling, key=lambda rule: -rule.rulings)[:RULES_SHOWN]


def add_halachot(rules: list[CitedRule], tally: Tally, halachot: list[Halacha]) -> None:
    by_wording = {rule.wording: rule for rule in rules}
    by_number = {number: rule for rule in rules for number in rule.numbers}
    for halacha in halachot:
        likest = tally.rules.likest(terms_of(halacha.leading_words))
        if rule := by_wording.get(halacha.rule_statement) or by_number.get(likest):
            rule.halachot.append(halacha)
            rule.is_overruled |= halacha.assessment.is_overruled


def mark_overruled(rules: list[CitedRule], overruling_ids: list[int]) -> None:
    """By the test that finds the fallen origins of families: in doubt, an overruling reaches the rule."""
    if not (overruling_ids and rules):
        return
    read = [Rule(rule.wording) for rule in rules]
    overrulings = Citation.objects.filter(pk__in=overruling_ids[:OVERRULINGS_READ])
    for origin, proposition, passage in overrulings.values_list("origin", "proposition", "passage"):
        is_reversal = origin == Citation.Origin.HISTORY
        for rule, is_reached in zip(rules, of_passage(read, proposition or passage), strict=True):
            rule.is_overruled |= is_reached or is_reversal
