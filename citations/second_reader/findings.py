"""The answer about a discussion, and how much of it the ruling's text bears out."""

import re
from dataclasses import dataclass
from typing import Any

from citations.document import Document
from citations.second_reader.discussion import DiscussionQuestion
from citations.second_reader.replies import MalformedAnswerError, addresses_a_model, fields_of, find_quote
from citations.terms import NEGATIVE, Treatment
from citations.text.hebrew import word_spans
from citations.text.plain import Span

OTHER, ALL, UNCLEAR = "other", "all", "unclear"
_PARTLY = "partly"
_LONGEST_QUOTE = 600
_DOCKET_NUMBER = re.compile(r"\d+(?:[/-]\d+)+")


@dataclass(frozen=True, slots=True)
class ModelFinding:
    rule: int | str  # its index among the listed rules, OTHER, ALL or UNCLEAR
    references: list[int]  # indices of the references that it is about
    treatment: Treatment
    partly: bool  # it adopts only a part of the rule
    quote: str  # as the ruling has it; empty if the ruling does not
    quote_start: int | None
    verified: bool  # the model is sure, read the whole discussion, and quotes the majority's own words in it
    reported: bool  # an overruling that another made
    overruled_by: str  # the key of that other, where it is a ruling


def read_findings(
    reply: str, question: DiscussionQuestion, document: Document, rules: int, references: int
) -> list[ModelFinding]:
    """Raises MalformedAnswerError unless every finding is well formed. `rules` and `references` are their counts."""
    answer = fields_of(reply)
    listed = answer.get("findings")
    if not isinstance(listed, list) or (not listed and "⟦" in question.data):
        raise MalformedAnswerError
    text_shown = " ".join(document.plain_text(*passage) for passage in question.passages)
    is_addressed = bool(answer.get("addresses_you")) or addresses_a_model(f"{text_shown} {_heading(question)}")
    may_verify = question.is_whole and not is_addressed
    try:
        return [_finding(fields, question, document, rules, references, may_verify) for fields in listed]
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise MalformedAnswerError from error


def _heading(question: DiscussionQuestion) -> str:
    """The names and the rules, which are users' text too."""
    asked = fields_of(question.data)
    return f"{asked['forum']} {asked['cited_case']} {asked['rules']}"


def _finding(
    fields: dict[str, Any],
    question: DiscussionQuestion,
    document: Document,
    rules: int,
    references: int,
    may_verify: bool,
) -> ModelFinding:
    said = fields["treatment"].strip().lower()
    treatment = Treatment.MENTIONED if said == _PARTLY else Treatment(said)
    places = find_quote(fields["quote"], document.text, question.passages)
    own = [place for place in places if _is_majority_speaking(document, place)]
    start, end = next(iter(own or places), (None, 0))
    by = str(fields.get("by") or "").strip().lower()
    reported = treatment is Treatment.OVERRULED and by != "self"
    overruled_by = _key_named(document, by) if reported else ""
    author_is_known = not reported or bool(overruled_by) or by in ("statute", "supreme")
    return ModelFinding(
        rule=_rule(fields["rule"], treatment, rules),
        references=[_index(number, references) for number in fields["references"]],
        treatment=treatment,
        partly=said == _PARTLY,
        quote="" if start is None else " ".join(document.plain_text(start, end).split())[:_LONGEST_QUOTE],
        quote_start=start,
        verified=may_verify and bool(own) and fields.get("sure") is True and author_is_known,
        reported=reported,
        overruled_by=overruled_by,
    )


def _rule(named: Any, treatment: Treatment, rules: int) -> int | str:
    """Praise of the whole case adopts no rule of it."""
    if named not in (OTHER, ALL, UNCLEAR):
        return _index(named, rules)
    return str(named) if treatment in NEGATIVE else OTHER


def _index(number: Any, count: int) -> int:
    if not 1 <= int(number) <= count:
        raise ValueError(number)
    return int(number) - 1


def _is_majority_speaking(document: Document, span: Span) -> bool:
    words = word_spans(document.text[span[0] : span[1]])
    return all(document.is_court_speaking(span[0] + start) for start, _, _ in words)


def _key_named(document: Document, by: str) -> str:
    """Of the ruling that the text cites under this number."""
    numbers = set(_DOCKET_NUMBER.findall(by))
    for mention in document.mentions:
        written = _DOCKET_NUMBER.findall(document.plain_text(mention.start, mention.end))
        if mention.key and not mention.in_caption and numbers.intersection(written):
            return mention.key
    return ""
