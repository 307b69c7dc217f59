"""How a proposition that copies a halacha, and so matches it well, may still say something else."""

import re
from difflib import SequenceMatcher

from citations.text.empty_words import has_content
from citations.text.sentences import sentences_of
from halachot.matching import CandidateHalacha, similarity
from halachot.matching.concepts import count_weighty, covered
from halachot.matching.lexicon import Role
from halachot.matching.wording import Statement

_LONGEST_TERM = 2  # concepts; more that are new make a paraphrase
_COPY = 0.85  # the share of a proposition that the wording it copies holds
_MOST_OF_IT = 0.7
_LAST_WORDS = 4  # of a proposition; a limit among them, such as "only", was copied too
_OWN_CLAIM = 4  # content words, from which a clause says something of its own
_UNRELATED = 0.2
_LIMITING = (Role.NEGATION, Role.WITHOUT, Role.EXCEPTION, Role.LIMIT, Role.CONDITION)
_FURTHER_CLAUSE = re.compile(r"[,;] (?=ו)| (?=וכי )")  # ", and", "and that"
_DRAWS_RESULT = re.compile(r"ו(?:לכן|לפיכך|מכאן|על כן|משכך|בענייננו|כך|ממילא)")  # "and so", "and here"
_CLAUSE_END = re.compile(r"; |, (?=ו)")


def swaps_a_term(proposition: str, halacha: CandidateHalacha) -> bool:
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


def drops_a_condition(proposition: str, halacha: CandidateHalacha) -> bool:
    """As when "may not refuse a permit that conforms to the plan" becomes "may not refuse a permit".

    It may leave out a whole sentence of the quote, or a clause that "and" joins to it.
    """
    said = Statement(proposition)
    copied = [
        wording for wording in (halacha.quote, halacha.rule) if covered(said.bag, Statement(wording).bag) >= _COPY
    ]
    return bool(copied) and all(_is_cut_short(said, wording) for wording in copied)


def _is_cut_short(said: Statement, wording: str) -> bool:
    clauses = [Statement(clause) for sentence in sentences_of(wording) for clause in _CLAUSE_END.split(sentence)]
    clause = max(clauses, key=lambda one: covered(said.bag, one.bag))
    concepts = [word.concept for word in clause.words]
    copied_to = max((concepts.index(concept) for concept in said.bag if concept in clause.bag), default=0)
    roles = {word.role for word in clause.words[copied_to + 1 :]} - {word.role for word in said.words[-_LAST_WORDS:]}
    return covered(clause.bag, said.bag) < _MOST_OF_IT or not roles.isdisjoint(_LIMITING)


def further_claim(proposition: str, wording: str) -> str:
    """A clause that "and" joins to the rule and that has nothing to do with it; or empty."""
    clauses = _FURTHER_CLAUSE.split(proposition)
    claims = (one for one in clauses[1:] if has_content(one, _OWN_CLAIM) and not _DRAWS_RESULT.match(one))
    return next((claim for claim in claims if similarity(claim, wording) < _UNRELATED), "")
