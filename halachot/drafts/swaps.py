"""A proposition that copies a halacha and changes one of its terms matches it well, and says something else."""

from difflib import SequenceMatcher

from halachot.matching import Candidate
from halachot.matching.concepts import count_weighty
from halachot.matching.wording import Statement

_LONGEST_TERM = 2  # concepts; more that are new make a paraphrase


def swaps_a_term(proposition: str, halacha: Candidate) -> bool:
    """As when "valued on the day the plan took effect" becomes "valued on the day of the sale"."""
    said, rule, quote = Statement(proposition), Statement(halacha.rule), Statement(halacha.quote)
    known = rule.bag | quote.bag
    for source in (rule, quote):
        steps = SequenceMatcher(None, said.concepts, source.concepts, autojunk=False).get_opcodes()
        # What comes before the first shared word is a lead-in, such as "we accept that".
        changes = [
            (said.concepts[a:b], source.concepts[c:d]) for step, a, b, c, d in steps if step != "equal" and 0 < a < b
        ]
        if len(changes) == 1 and len(changes[0][0]) <= _LONGEST_TERM:
            [(ours, theirs)] = changes
            new = count_weighty(said.bag[concept] for concept in ours if concept not in known)
            if new and count_weighty(known[concept] for concept in theirs if concept not in said.bag):
                return True
    return False
