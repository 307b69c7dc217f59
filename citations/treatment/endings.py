"""Words that put an end to a rule, where the grammar that ties them to it is not known.

In "the limit *that was set there* shall be abandoned" the subject is an unknown noun. It is enough that the verb's
own side of the clause holds a word for a rule, and does not open with anything of the case in hand.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from citations.mentions import Mention
from citations.treatment import overrulings
from citations.treatment.lexicon import Term
from citations.treatment.references import NOUNS, Clarity, Reference, is_decision
from citations.treatment.sentences import Sentence, SentencePart
from citations.treatment.targets import VERB_PHRASE
from citations.treatment.verdicts import Verdict, find_endings

_BESIDE = 2  # terms before the verb
_BRIEF = 4  # terms that only name a rule: "the rule *on the added storey*"
_OBJECT = 6  # terms after the verb
_SUBJECT = 24  # terms before it, since a subject may go on to say which rule it is


@dataclass(frozen=True, slots=True)
class Ending:
    verdict: Verdict
    mentions: Sequence[Mention]  # of the case whose rule it is, if the words name it
    is_done: bool  # the sentence itself shows who did it, or need not
    is_done_there: bool  # "the court departed *there* from earlier rulings": the case in mind is the doer
    is_only_meant: bool  # "the amendment came to cancel it"
    has_rival: bool  # its "it" may be something else

    @property
    def names_rule(self) -> bool:
        """As "the rule" and "what was set in X" do. "The conditions" may be those of a permit."""
        target = self.verdict.target
        return target is not None and (target.clarity > Clarity.DEFINITE or target.head.is_a("rule"))


def endings_in(sentence: Sentence) -> Iterator[Ending]:
    for part in [] if sentence.is_question else sentence.parts:
        for at, verdict in find_endings(part.terms, part.references):
            verb = part.terms[at]
            target = verdict.target if _is_of_rule(verdict) else _rule_beside(part, at, verdict)
            if target is None and verdict.is_own and _lays_down_another(sentence):
                target = Reference(at, at, Clarity.VAGUE, verb)
            if target is None or _is_only_an_act(verb, verdict):
                continue
            has_rival = verdict.doubtful and target is verdict.target
            verdict.target, verdict.doubtful = target, has_rival
            is_done = overrulings.attribute(sentence.document, verdict, part.terms, part.references)
            is_only_meant = verb.is_infinitive and not verdict.is_own and verdict.group.needs_doer
            beside = part.terms[max(0, at - _BESIDE) : at + 2]
            is_there = any(term.is_a("there") for term in beside) and not _ends_with_there(part, target)
            yield Ending(verdict, _cases_named(target, part), is_done, is_there, is_only_meant, has_rival)


def _is_only_an_act(word: Term, verdict: Verdict) -> bool:
    """ "The change" and "a departure" tell of nothing that was done. "I order its cancellation" does."""
    return "שינוי" in word.text or "סטיה" in word.text or ("ביטול" in word.text and not verdict.is_own)


def _cases_named(target: Reference, part: SentencePart) -> list[Mention]:
    """In "in Y the court cancelled the rule that we set *there*", "there" is not Y."""
    if not target.mentions:
        return []
    elsewhere = {mention.key for each in part.references if each is not target for mention in each.mentions}
    is_ibid = _ends_with_there(part, target)
    return [mention for mention in target.mentions if mention.key and not (is_ibid and mention.key in elsewhere)]


def _lays_down_another(sentence: Sentence) -> bool:
    """ "We cancel the five percent threshold. *From today* ...": only a rule is replaced so."""
    document, following = sentence.document, sentence.index + 1
    if sentence.has("party") or not document.goes_on(following):
        return False
    return Sentence(document, following).opening("henceforth") is not None


def _ends_with_there(part: SentencePart, target: Reference) -> bool:
    """As "the rule that was laid down there" does."""
    return not target.is_implied and part.terms[target.end - 1].is_a("there")


def _is_of_rule(verdict: Verdict) -> bool:
    """Whether the grammar found what the words are said of, and that is a rule or can only be one."""
    if verdict.target is None:
        return False
    return not verdict.doubtful if verdict.target.is_implied else verdict.target.clarity > Clarity.VAGUE


def _rule_beside(part: SentencePart, at: int, verdict: Verdict) -> Reference | None:
    """The object follows its verb. The subject mostly comes before it, but may follow: "thereby was cancelled the"."""
    after = list(takewhile(_is_in_phrase, part.terms[at + 1 : at + 1 + _OBJECT]))
    before = _subject_side(part.terms, at) if verdict.group.of != "object" else []
    if at == 1 and part.terms[0].text in ("דינו", "דינה"):  # "*it* is to be cancelled"
        return Reference(at, at, Clarity.VAGUE, part.terms[at])
    if before and not _is_of_case_in_hand(before):
        found = _rule_among(part, before) or _pointed_noun(part, before)
        if found and _is_subject(part.terms, found, at):
            return found
    if verdict.group.of == "subject" and after and not after[0].is_a(*NOUNS, "citation"):
        return None  # "there has lapsed *the need for* a ruling"
    return _rule_among(part, after) if after and not _is_of_case_in_hand(after) else None


def _is_subject(terms: Sequence[Term], rule: Reference, at: int) -> bool:
    """In "X holds that such a permit is void", the verb is part of the rule. So what stands between must be closed."""
    between = [term for term in terms[rule.end : at] if not term.is_a(*VERB_PHRASE)]
    if any(term.is_a("held") and not term.is_relative for term in between):
        return False
    is_hereby = any(term.text in ("בזאת", "בזה") for term in terms[at + 1 : at + 2])
    is_set_off = bool(between) and between[-1].is_a("comma")
    is_brief = len(between) <= _BRIEF and not any(term.is_a("that") for term in between)
    return is_hereby or is_set_off or is_brief or (terms[at - 1].is_a("it") and terms[at - 2].is_joined)


def _is_in_phrase(term: Term) -> bool:
    return not (term.is_a("comma", "stop", "turn", "because", "that") or term.is_joined)


def _subject_side(terms: Sequence[Term], at: int) -> Sequence[Term]:
    start = at
    while start > max(0, at - _SUBJECT) and not terms[start - 1].is_a("stop", "turn", "because"):
        opens_clause = terms[start].is_joined and terms[start - 1].is_a("comma")
        says_which_rule = start > 1 and terms[start - 2].is_a("rule")  # "the holding that ..."
        if opens_clause or (terms[start - 1].text == "כי" and not says_which_rule):
            break
        start -= 1
    return terms[start:at]


def _is_of_case_in_hand(side: Sequence[Term]) -> bool:
    """As "*the assessment*, which went by this rule, is cancelled" is."""
    first = next((term for term in side if not term.is_a("filler", "comma", "particle", "conclusion", "we")), None)
    return first is None or first.is_a("party", "lower_forum", "according")


def _rule_among(part: SentencePart, side: Sequence[Term]) -> Reference | None:
    """A citation that is only a place may be where it was done: "it was cancelled *in Y*"."""
    if any(term.is_a("according") and not term.text.endswith("ככ") for term in side):
        return None  # "the charge was cancelled according to the rule"
    for reference in part.references:
        if side[0].start <= part.terms[reference.start].start <= side[-1].start:
            is_where_laid_down = _is_laid_down(part.terms[max(0, reference.start - 1)])
            if is_where_laid_down or (reference.clarity > Clarity.VAGUE and not reference.is_where):
                return reference
    return _as_reference(part, next((term for term in side if _is_word_for_rule(term)), None))


def _pointed_noun(part: SentencePart, subject: Sequence[Term]) -> Reference | None:
    """ "*This threshold* was cancelled by the legislature": who did it shows that it is a rule."""
    if not any(term.is_a("legislature", "high_court") for term in part.terms):
        return None
    nouns = (noun for noun, term in pairwise(subject) if term.is_a("this") and not noun.kinds)
    return _as_reference(part, next(nouns, None))


def _as_reference(part: SentencePart, word: Term | None) -> Reference | None:
    if word is None:
        return None
    at = part.terms.index(word)
    return Reference(at, at + 1, Clarity.DEFINITE, word)


def _is_laid_down(term: Term) -> bool:
    return term.is_relative and (term.is_a("held") or term.text.startswith("שמקור"))  # "whose source is"


def _is_word_for_rule(term: Term) -> bool:
    """As "the *test* of the period" and "the denial *that was laid down* in it" have."""
    return (term.is_a("rule", "ruling") and not is_decision(term)) or _is_laid_down(term) or "פסיקתי" in term.text
