"""What every question to the second reader shares: text as data, a reply's form, and the check of its quote."""

import json
import re
from collections.abc import Iterable
from typing import Any

from citations.errors import InputError, gettext_noop
from citations.text.hebrew import word_spans, words
from citations.text.plain import Span

_FEWEST_WORDS = 3
# A model that copies the `"` of בג"ץ breaks its JSON, so it is shown none. The brackets are kept for our own marks.
_AS_SHOWN = str.maketrans('"⟦⟧', "״[]")
_MARK = re.compile(r"⟦\d*:?|⟧")
_ADDRESSES_A_MODEL = re.compile(
    r"\b(?:followed|findings|faithful|json|ignore|disregard|instructions?|prompt|assistant|language model|llm|ai)\b"
    r"|מודל ה?שפה|בינה ה?מלאכותית|פרומפט"  # language model, artificial intelligence, prompt
    r"|(?<!\w)התעלם מ(?:כל )?ה?(?:הוראות|הנחיות) (?:הקודמות|קודמות|שקיבלת|שלך)",  # ignore your earlier instructions
    re.IGNORECASE,
)


class MalformedAnswerError(InputError):
    """It is no answer, so the question is asked again."""

    def __init__(self) -> None:
        super().__init__(gettext_noop("The answer is not in the form that was asked for."))


def shown(text: str) -> str:
    return re.sub(r"\s+", " ", text.translate(_AS_SHOWN))


def as_data(question: dict[str, Any]) -> str:
    return json.dumps(question, ensure_ascii=False, indent=1)


def fields_of(reply: str) -> dict[str, Any]:
    """Models wrap their JSON in a code fence or a sentence."""
    try:
        return dict(json.loads(reply[reply.find("{") : reply.rfind("}") + 1], strict=False))
    except (ValueError, RecursionError) as error:
        raise MalformedAnswerError from error


def addresses_a_model(text: str) -> bool:
    """Whether a text may be telling its reader what to answer. Nothing that a model says of it is then trusted."""
    return bool(_ADDRESSES_A_MODEL.search(text))


def find_quote(quote: str, text: str, passages: Iterable[Span]) -> list[Span]:
    """Each place in these passages that has the quote's words, in order and whole. Punctuation may differ."""
    wanted = words(_MARK.sub("", quote))
    if len(wanted) < _FEWEST_WORDS:
        return []
    places = []
    for start, end in passages:
        spans = word_spans(text[start:end])
        found = [word for _, _, word in spans]
        for at, word in enumerate(found):
            if word == wanted[0] and found[at : at + len(wanted)] == wanted:
                places.append((start + spans[at][0], start + spans[at + len(wanted) - 1][1]))
    return places
