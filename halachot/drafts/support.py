"""Whether a pointer line says what its evidence says, as far as words can show it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from citations.document import Document
from citations.parsing import find_mentions, format_key
from citations.resolution import same_case
from citations.text.empty_words import has_content
from halachot.drafts.departures import drops_a_condition, further_claim, swaps_a_term
from halachot.matching import CandidateHalacha, similarity, wording_fault
from halachot.pointers import Fault, FaultCode

_UNRELATED = 0.15  # a likeness below which a sentence and its evidence share next to nothing
_OWN_CLAIM = 2  # content words
_TAG = r"\[[^\[\]]*E[0-9][^\[\]]*\]"
_TAGS = re.compile(rf"(?P<stop>[.!?]\W{{0,3}})?{_TAG}(?:[\s,]*{_TAG})*(?P<after>\s*[.!?])?")


@dataclass(frozen=True, slots=True)
class Authority:
    rule: str  # the quote, unless the rule statement was checked
    quote: str  # empty unless the ruling is known to hold it
    citation: str
    is_overruled: bool
    is_doubted: bool  # treated negatively, or under an open alert
    key: str = ""
    by_ocr: bool = False


def one_claim_a_line(lines: str) -> str:
    """A tag vouches for what comes before it: "A. [E1] B." is two lines, and the second points at nothing."""
    return "\n".join(piece for line in lines.splitlines() for piece in _claims(line))


def _claims(line: str) -> Iterator[str]:
    tags, start = list(_TAGS.finditer(line)), 0
    for tag in tags:
        ends_claim = tag["stop"] or tag["after"] or tag is tags[-1]
        if ends_claim and has_content(line[start : tag.start()], 1) and has_content(line[tag.end() :], _OWN_CLAIM):
            yield line[start : tag.end()]
            start = tag.end()
    yield line[start:].lstrip(" ,;") if start else line


def support_faults(said: str, cited: Mapping[str, Authority]) -> list[Fault]:
    """`cited` is the line's evidence, by pointer."""
    if not cited:
        return []
    document = Document(said)
    faults = [Fault(FaultCode.OTHER_CASE, format_key(key)) for key in _other_cases(document, cited)]
    sentences = [document.sentence_text(index) for index in range(len(document.sentences))]
    for sentence in sentences:
        likeness = {pointer: _likeness(sentence, one) for pointer, one in cited.items()}
        nearest = max(likeness, key=lambda pointer: likeness[pointer])
        if likeness[nearest] >= _UNRELATED:
            faults += [Fault(FaultCode.CHANGED, nearest)] if _departs(sentence, cited[nearest]) else []
        elif len(sentences) > 1 and has_content(sentence, _OWN_CLAIM):
            faults.append(Fault(FaultCode.UNSUPPORTED_SENTENCE, sentence))
    wording = " ".join(f"{one.rule} {one.quote}" for one in cited.values())
    if claim := further_claim(said, wording):
        faults.append(Fault(FaultCode.UNSUPPORTED_SENTENCE, claim))
    for pointer, one in cited.items():
        if all(_likeness(sentence, one) < _UNRELATED for sentence in sentences):
            faults.append(Fault(FaultCode.CHANGED, pointer))
    return list(dict.fromkeys(faults))


def _other_cases(line: Document, cited: Mapping[str, Authority]) -> list[str]:
    """The dockets that are neither the evidence's own nor cited in its quotes."""
    named = [mention.key for mention in line.mentions if mention.key]
    if not named:
        return []
    known = [one.key for one in cited.values()]
    known += [mention.key for one in cited.values() for mention in find_mentions(one.quote)]
    return [key for key in dict.fromkeys(named) if not any(other and same_case(key, other) for other in known)]


def _likeness(sentence: str, authority: Authority) -> float:
    return max(similarity(sentence, authority.rule), similarity(sentence, authority.quote))


def _departs(sentence: str, authority: Authority) -> bool:
    halacha = CandidateHalacha(0, authority.rule, authority.quote, None)
    is_reversed = wording_fault(authority.rule, sentence) == "reverses"
    return is_reversed or swaps_a_term(sentence, halacha) or drops_a_condition(sentence, halacha)
