"""What a sentence does with a case that it cites, apart from any verdict on it."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import takewhile

from citations.treatment.lexicon import OBJECTING, Term
from citations.treatment.references import Reference

_SIGNALS = ("see", "compare", "contrary", "see_and_compare", "no_holding")
_LEAD_IN = 5  # terms between "as" or "held" and the citation
_WINDOW = 60  # terms on each side of a citation that can bear on its use
_TO_STATEMENT = 14  # terms between a citation and the "that" or colon that opens its rule
_BRIEF = 3  # unknown words before a citation in its bracket, which leave it a bare citation


class Use(Enum):
    PASSING = auto()  # "the exemption is personal (see X)"
    LEANS = auto()  # "as was held in X, the exemption is personal"
    REPORTS = auto()  # "in X it was held that the exemption is personal"
    TELLS = auto()  # "X dealt with a shed"
    SPEAKS = auto()  # anything else that is said of the case itself
    COMPARES = auto()  # "compare X"
    NEUTRAL = auto()  # "but see X", or a stage of some litigation


ASSERTING = (Use.PASSING, Use.LEANS)  # the forum states the rule in its own words
ASIDE = (Use.COMPARES, Use.NEUTRAL)


def use_of(
    terms: Sequence[Term], reference: Reference, signal: Term | None, in_bracket: bool
) -> tuple[Use, Term | None]:
    """With the word that shows it. `signal` is the one in force at the reference."""
    first = max(0, reference.start - _WINDOW)
    terms = terms[first : reference.end + _WINDOW]
    if first:
        reference = replace(reference, start=reference.start - first, end=reference.end - first)
    before = terms[: reference.start]
    if signal and signal.is_a("no_holding"):
        cites = in_bracket or any(term.is_a("see", "compare") for term in before)
        return (Use.NEUTRAL if cites else Use.TELLS), signal
    if signal and signal.is_a("compare", "contrary"):
        return (Use.COMPARES if signal.is_a("compare") else Use.NEUTRAL), signal
    if signal or _is_bare(terms, reference, in_bracket):
        return (Use.SPEAKS if _is_remarked_on(terms[reference.end :]) else Use.PASSING), signal
    verb = None if _is_doubted(before) else _verb_of(terms, reference)
    states_law = any(term.is_a("that", "held", "negation") for term in terms[reference.end : reference.end + _LEAD_IN])
    if leaning := _leaning(before, verb, states_law):
        return Use.LEANS, leaning
    if refuting := _refuting(before, reference):
        return Use.LEANS, refuting
    if verb and verb.is_a("held", "it", "quotation"):
        return Use.REPORTS, verb
    if opening := _opening_of_statement(terms, reference):
        return Use.REPORTS, opening
    if (history := _history(terms, reference)) and (verb is None or _is_under_review(before)):
        return Use.NEUTRAL, history
    return (Use.TELLS if verb else Use.SPEAKS), verb


def signals_in_force(terms: Sequence[Term]) -> list[Term | None]:
    """For each term, the last signal before it. ראה is also "saw", so that one must not follow a "not"."""
    in_force: list[Term | None] = []
    signal = None
    for at, term in enumerate(terms):
        in_force.append(signal)
        if not term.kinds:
            continue
        if term.is_a("turn"):
            signal = None
        elif term.is_a(*_SIGNALS) and not (term.text.endswith("ראה") and at and terms[at - 1].is_a("negation")):
            contrary = (each for each in terms[max(0, at - _LEAD_IN) : at] if each.is_a("contrary", "no_holding"))
            signal = next(contrary, term)
    return in_force


def _opening_of_statement(terms: Sequence[Term], reference: Reference) -> Term | None:
    """Whatever its verb, "in X ... that", or "in X ...:", reports a rule, if nothing on the way takes a stand.

    So does any sentence about X that goes on to quote it.
    """
    if _is_doubted(terms[: reference.start]):
        return None
    if any(term.is_a(*OBJECTING, "negation", "we") for term in terms[: reference.start]):
        return None
    for term in terms[reference.end : reference.end + _TO_STATEMENT]:
        opens_quotation = term.text == ":" and (term is terms[-1] or terms[terms.index(term) + 1].is_a("quotation"))
        if opens_quotation or term.is_a("quotation") or (reference.preposition == "ב" and term.text in ("כי", ":")):
            return term
        if term.is_a(*OBJECTING, "negation", "we", "turn", "contrast", "stop", "citation", "party", "here"):
            break
    return None


def _refuting(before: Sequence[Term], reference: Reference) -> Term | None:
    """The verb of "this argument was already rejected in X", which leans on X and tells no history."""
    if not reference.is_place or not any(term.is_a("argument") for term in before):
        return None
    return next((term for term in before[-2:] if term.is_a("history") and "נדח" in term.text), None)


def _history(terms: Sequence[Term], reference: Reference) -> Term | None:
    """The word that makes the case a stage of some litigation: "was filed", "was dismissed"."""
    if not reference.head.is_a("citation", "ruling") or any(term.is_a("we") for term in terms):
        return None
    return next((term for term in terms[: reference.end + _LEAD_IN] if term.is_a("history")), None)


def _is_under_review(before: Sequence[Term]) -> bool:
    """As in "the applicant's appeal from the magistrate's sentence in X, in which ..."."""
    return any(term.is_a("lower_forum") for term in before) and any(term.is_a("history") for term in before)


def _is_bare(terms: Sequence[Term], reference: Reference, in_bracket: bool) -> bool:
    """Whether the citation stands by itself: in a bracket, after a quotation, in a string, or as a whole sentence."""
    before = terms[: reference.start]
    if reference.end == len(terms) and terms[-1].is_a("bracketed") and not reference.head.text.endswith("הלכת"):
        return True
    if before and before[-1].is_a("quotation") and not reference.preposition:
        return True
    since_last = before[max((at for at, term in enumerate(before) if term.is_a("stop")), default=-1) + 1 :]
    words = [term for term in since_last if not term.is_a("citation", "comma", "filler")]
    if in_bracket:
        return len(words) <= _BRIEF and not any(term.is_a("turn", "rule", "history") for term in words)
    following = terms[reference.end : reference.end + 1]
    return not words and reference.head.is_a("citation") and all(term.is_a("stop", "citation") for term in following)


def _is_doubted(before: Sequence[Term]) -> bool:
    """As in "I am not persuaded that X was decided rightly", which reports nothing."""
    clause = takewhile(lambda term: not term.is_a("comma", "stop"), reversed(before))
    return any(term.is_a("negation", "hedge", "wrong") for term in clause)


def _is_remarked_on(after: Sequence[Term]) -> bool:
    """As in "(see X, which was X-ed in Y)": a remark that only tells what it held is none."""
    if any(term.is_a("high_court") and term.preposition == "ב" for term in after[:_LEAD_IN]):
        return True  # "in a further hearing"
    words = [term for term in after[:3] if not term.is_a("comma")]
    if not words or not (words[0].is_relative or words[0].is_a("turn")):
        return False
    names_authority = any(term.is_a("citation", "high_court", "legislature") for term in after[:6])
    return words[0].is_a("turn") or (
        names_authority and not any(term.is_a("held", "dealt", "cancel") for term in words)
    )


def _leaning(before: Sequence[Term], verb: Term | None, states_law: bool) -> Term | None:
    """ "According to X", "as was held in X", "the starting point is X"."""
    for term in reversed(before[-_LEAD_IN:] if verb is None else before[-2 * _LEAD_IN :]):
        if term.is_a("according"):
            if term.text.endswith("מאז") and not verb and not states_law:
                return None  # "since X the map has changed"
            is_so = term.text.endswith("ככ")  # "so" leans only in "so it was held"
            place = before.index(term)
            # "The appraiser acted according to X."
            is_partys_act = not verb and any(each.is_a("party") for each in before[max(0, place - 2) : place])
            is_source = term is before[-1] and any(each.is_a("quotation") for each in before[-3:])  # "'...', so in X"
            return term if (verb or is_source or not is_so) and not is_partys_act else None
        if term.is_a("stop", "turn", "that", "negation", "citation") or (term.is_a("comma") and verb is None):
            break
    return None


def _verb_of(terms: Sequence[Term], reference: Reference) -> Term | None:
    """The "held" or "dealt with" of which the case is the place or the subject."""
    if reference.is_place or reference.preposition in ("ב", "מ") or reference.head.is_a("ruling"):
        reach = _LEAD_IN
    elif not reference.preposition:
        reach = 1
    else:
        return None
    after = [term for term in terms[reference.end :] if not term.is_a("comma", "filler")]
    if after and after[0].is_a("dealt") and after[0].is_relative is False and after[0].text.startswith("שב"):
        return _first_verb(after[1:_LEAD_IN], is_after=True) or after[0]  # "X, in which it was held"
    if reference.is_place and len(after) > 1 and after[0].text == ":" and after[1].is_a("quotation"):
        return after[1]  # "the words of the judge in X:"
    if reach == 1 and len(after) > 1 and after[0].is_a("it") and (after[1].is_a("that") or after[1].is_relative):
        return after[0]  # "the rule of X is that"
    before = [term for term in reversed(terms[: reference.start]) if not term.is_a("comma", "filler")]
    verb = _first_verb(after[:reach], is_after=True) or _first_verb(before[:reach], is_after=False)
    describes_noun = verb is not None and verb.is_relative and verb.start < terms[reference.start].start
    # "The law that was held in X" tells nothing of X, but "as was held in X" does.
    return None if describes_noun and not any(term.is_a("according") for term in before[: reach + 1]) else verb


def _first_verb(terms: Sequence[Term], is_after: bool) -> Term | None:
    for term in terms:
        if term.is_a("stop", "turn", "that", "we", "citation") or (
            is_after and (term.is_joined or term.prefix == "כש")
        ):
            break
        if term.is_a("held", "dealt"):
            return term
    return None
