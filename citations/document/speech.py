"""Reported speech whose speaker no list names: "the neighbour added that ...". In doubt it is not the forum's."""

from collections.abc import Sequence

from citations.document.prose import Prose
from citations.document.runs import is_governed
from citations.text.hebrew import likeliest_reading
from citations.text.phrases import CITATION, Found, TextWord, class_end, has_class

_TO_THAT = 5  # words between the verb and its "that": "added at the hearing before us that"
_PRONOUNS = ("הוא", "היא", "המ", "הנ")
# "That", "to us", "at the hearing", "further"
_BEFORE_THAT = (",", "ככ", "בככ", "לנו", "לפנינו", "בפנינו", "לפני", "בפני", "בדיונ", "עוד", "גמ")


def is_anothers_speech(prose: Prose, sentence: int, verb: Found, *, names_forum_below: bool) -> bool:
    """Whether a verb of speech reports the words of someone who is neither the forum nor an authority that it cites."""
    run = prose.runs(sentence)[0]
    words = run.words
    that = _that_after(words, verb.end)
    if that is None:
        return False
    is_in_passing = words[verb.start].text.startswith("ש") and not any(at >= that for at in run.cited)
    if is_in_passing:  # "the receiver, who announced that he agrees, does not bind the court (X)"
        return False
    return "pleads" in words[verb.start].classes or _is_anothers(prose, sentence, verb, that, names_forum_below)


def is_anothers_reliance(prose: Prose, sentence: int, verb: Found, *, names_forum_below: bool) -> bool:
    """The same of a verb that leans on a case: "the neighbour quotes X"."""
    return _is_anothers(prose, sentence, verb, verb.start, names_forum_below)


def _is_anothers(prose: Prose, sentence: int, verb: Found, end: int, names_forum_below: bool) -> bool:
    """The subject is sought in the words before `end`, and for a pronoun in the sentence before."""
    words = prose.runs(sentence)[0].words
    if names_forum_below:
        return not _names_a_case(words[:end])
    if _names_authority(words[:end]):
        return False
    subject = [each for each in words[: verb.start] if not each.is_filler or each.text in _PRONOUNS]
    is_named_earlier = not subject or subject[-1].text in _PRONOUNS
    return not (is_named_earlier and sentence > 0 and _names_authority(prose.runs(sentence - 1)[0].words))


def opens_report(word: TextWord) -> bool:
    """Whether it is "that", or has it as a prefix: שלפי ("that by") has, and שטח ("an area") has not."""
    if "that" in word.classes:
        return True
    if not word.text.startswith("ש"):
        return False
    is_before_small_word = not word.classes.isdisjoint(("isnt", "preposition")) and word.text != "של"
    return word.text.endswith(CITATION) or is_before_small_word or likeliest_reading(word.text).prefix.startswith("ש")


def _that_after(words: Sequence[TextWord], at: int) -> int | None:
    """After a noun the prefix opens a relative clause, as in "added a floor that ...", and does not count."""
    for place, each in enumerate(words[at : at + _TO_THAT + 1], at):
        follows_no_noun = place == at or words[place - 1].text in _BEFORE_THAT or each.text == "שלפי"
        if "כי" in each.forms or (follows_no_noun and opens_report(each)):
            return place
        if each.is_break:
            break
    return None


def _names_a_case(words: Sequence[TextWord]) -> bool:
    return any(f"ב{CITATION}" in each.forms for each in words) or has_class("there", words)


def _names_authority(words: Sequence[TextWord]) -> bool:
    if any(CITATION in each.forms for each in words):
        return True
    if any(has_class(name, words) for name in ("judge", "there", "lawgiver")):
        return True
    # A ruling or a statute speaks only as the subject: not in "in reply to the decision he wrote".
    texts = (at for at in range(len(words)) if class_end("ruling", words, at) or "statute" in words[at].classes)
    return any(not is_governed(words, at) and (at == 0 or words[at - 1].text != "לענינ") for at in texts)
