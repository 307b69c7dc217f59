"""What a verdict's words are said of: their subject, or their object."""

from collections.abc import Sequence

from citations.treatment.lexicon import Term
from citations.treatment.references import NOUNS, Clarity, Reference, is_decision

# What may stand in a verb's own phrase: "it *can, then, no longer* stand".
VERB_PHRASE = ("negation", "anymore", "modal", "filler", "we", "must", "it", "hedge", "lasts")
_BEFORE_OBJECT = ("particle", "filler", "anymore", "we", "here", "aspect", "this")
_BEFORE_SUBJECT = ("filler", "we", "here")
_WITH_OBJECT = ("מבטלו", "מבטלה", "מאמצו", "מאמצה", "מאמצמ")  # "(I) cancel it", "(I) adopt it"
_LONGEST_DOER = 8  # terms between a verb and its את: "cancelled *the Supreme Court* the rule"


def subject_of(terms: Sequence[Term], references: Sequence[Reference], at: int) -> Reference | None:
    """ "The rule is mistaken", "accepted is the rule", "X, which was cancelled", or "and it is mistaken"."""
    following = _reference_at(references, _skip(terms, at + 1, _BEFORE_SUBJECT))
    if following and not (following.preposition or following.is_place or terms[following.start].is_relative):
        return following
    opening = verb_phrase_start(terms, references, at)
    last = _last_before(references, at)
    if last and _is_subject(terms, last, opening, at):
        return last
    has_pronoun = any(term.is_a("it") for term in terms[opening:at])
    if (has_pronoun and _opens_clause(terms, opening)) or (opening == 0 and terms[0].is_relative):
        return _antecedent(terms, references, at)
    return None


def object_of(terms: Sequence[Term], references: Sequence[Reference], at: int) -> Reference | None:
    """ "We depart from the rule", "we depart from it", "to cancel-it", or "the rule we cannot accept"."""
    place = at + 1
    while place < len(terms):
        if found := _reference_at(references, place):
            return found
        if terms[place].is_a("pronoun") and not terms[place].is_relative:
            return _antecedent(terms, references, at)
        if not terms[place].is_a(*_BEFORE_OBJECT) or terms[place].is_joined:
            break
        place += 1
    if _has_object_suffix(terms[at]):
        return _antecedent(terms, references, at)
    return _after_doer(terms, references, place) or _fronted(terms, references, at)


def has_rival(terms: Sequence[Term], target: Reference, at: int) -> bool:
    """In "the rule voids the appraisal, and it is time to cancel it", "it" may as well be the appraisal."""
    if target.is_implied:  # "*the permit* was given in error, and we cancel it"
        subject = next((term for term in terms[:at] if not term.is_a("filler", "comma", "conclusion", "turn")), None)
        if any(term.text == "את" for term in terms[:at]):
            return True
        return subject is not None and (subject.is_a("party") or is_decision(subject) or _is_unknown_noun(subject))
    between = terms[target.end : at]
    is_by_pronoun = any(term.is_joined or term.is_a("turn") for term in between)
    return is_by_pronoun and any(term.text == "את" or term.is_a("party", "ruling") for term in between)


def _is_unknown_noun(term: Term) -> bool:
    return not term.kinds and term.text.startswith("ה")


def verb_phrase_start(terms: Sequence[Term], references: Sequence[Reference], at: int) -> int:
    """Back from a verb over its negation and auxiliaries, as far as a reference or an "and"."""
    last = _last_before(references, at)
    if at > 1 and terms[at - 1].is_a(*NOUNS) and not terms[at - 1].prefix and terms[at - 2].is_a("it", "negation"):
        at -= 1  # "it is *a rule* that is sound" says what "it is sound" does
    while at > (last.end if last else 0) and terms[at - 1].is_a(*VERB_PHRASE):
        if terms[at].is_joined and not terms[at - 1].is_a("anymore"):  # להוסיף ולעמוד ("go on standing") is one verb
            break
        at -= 1
    return at


def _is_subject(terms: Sequence[Term], reference: Reference, opening: int, at: int) -> bool:
    between, phrase = terms[reference.end : opening], terms[opening : at + 1]
    is_adjacent = all(term.is_a("comma", "filler", "we") for term in between)
    if is_adjacent and phrase[0].is_relative:
        return reference.clarity >= Clarity.POINTED  # "a rule that does not bind" is some other rule
    if reference.preposition or reference.is_place:
        if len(between) > 1 and _only_describes(between):
            between = ()
        # "There is nothing in X to help", "to the rule there is no force".
        return not between and (phrase[0].text == "כדי" or (reference.preposition == "ל" and phrase[0].text == "אינ"))
    if is_adjacent:
        return not phrase[0].is_joined and (
            not between or len(between) > 1 or not between[0].is_a("comma") or reference.start == 0
        )
    if any(term.is_a("stop", "because") for term in between) or not _agrees(reference, phrase):
        return False
    states_rule = any(term.is_a("that") for term in between)
    if phrase[0].is_joined or between[-1].is_a("turn"):  # "the rule is old, and does not apply"
        return not states_rule
    return _only_describes(between)


def _only_describes(between: Sequence[Term]) -> bool:
    """Whether the words after a subject say which rule it is, and end where its verb begins."""
    first = between[1] if between[0].is_a("comma") else between[0]
    if first.is_a("regarding") and not any(term.is_a("that") for term in between):
        return True
    if first.is_relative and first.is_a("held") and not any(term.is_a("that", "comma") for term in between):
        return True
    describes = first.is_a("that", "regarding") or first.is_relative or first.text.startswith("ה")
    return describes and between[0].is_a("comma") and between[-1].is_a("comma")


def _agrees(subject: Reference, phrase: Sequence[Term]) -> bool:
    """In "the rule, by which a late permit, *is void*", the masculine verb shows that it is the permit's."""
    if subject.head.is_a("citation"):
        return True
    is_feminine = any(term.text.endswith(("ה", "ת")) for term in phrase if not term.is_a("filler"))
    return is_feminine == subject.head.text.endswith(("ה", "ת"))


def _opens_clause(terms: Sequence[Term], at: int) -> bool:
    return at == 0 or terms[at].is_joined or terms[at - 1].is_a("comma", "turn", "because")


def _has_object_suffix(verb: Term) -> bool:
    """As לבטלה ("to cancel it") and ביטולה ("its cancellation") have."""
    takes_suffix = verb.is_infinitive or "ביטול" in verb.text
    return (takes_suffix and verb.text.endswith(("ה", "ו"))) or verb.text.lstrip("ו") in _WITH_OBJECT


def _fronted(terms: Sequence[Term], references: Sequence[Reference], at: int) -> Reference | None:
    last = _last_before(references, at)
    if last is None or not last.preposition or last.is_place:
        return None
    opens_clause = last.start <= 1 or terms[last.start - 2].is_a("comma", "stop", "turn")
    between = terms[last.end : verb_phrase_start(terms, references, at)]
    is_adjacent = not between and not terms[last.end].is_joined
    return last if opens_clause and (is_adjacent or (len(between) > 1 and _only_describes(between))) else None


def _after_doer(terms: Sequence[Term], references: Sequence[Reference], start: int) -> Reference | None:
    for place in range(start, min(start + _LONGEST_DOER, len(terms))):
        is_aside = any(term.is_a("high_court") for term in terms[place - 1 : place + 2])  # ", in an enlarged panel,"
        if terms[place].is_a("stop") or terms[place].is_joined or (terms[place].is_a("comma") and not is_aside):
            break
        if terms[place].text == "את":
            return _reference_at(references, place + 1)
        if terms[place].is_a("high_court") and (found := _reference_at(references, place + 1)):
            return found  # "departed the Supreme Court from the rule"
    return None


def _antecedent(terms: Sequence[Term], references: Sequence[Reference], at: int) -> Reference:
    """What "it" means: the sentence's last clear reference, or else whatever the sentence before spoke of."""
    earlier = [each for each in references if each.end <= at and not each.is_where and each.clarity > Clarity.VAGUE]
    return earlier[-1] if earlier else Reference(at, at, Clarity.VAGUE, terms[at])


def _skip(terms: Sequence[Term], at: int, kinds: Sequence[str]) -> int:
    while at < len(terms) and terms[at].is_a(*kinds):
        at += 1
    return at


def _reference_at(references: Sequence[Reference], at: int) -> Reference | None:
    return next((reference for reference in references if reference.start == at), None)


def _last_before(references: Sequence[Reference], at: int) -> Reference | None:
    return next((reference for reference in reversed(references) if reference.end <= at), None)
