"""The forum adopts a case by accepting the argument that leant on it, or by rejecting the one that attacked it."""

from citations.document import Document
from citations.terms import Unread, Voice
from citations.treatment.echo import count_shared
from citations.treatment.lexicon import kinds_of
from citations.treatment.points import NEAR, Point
from citations.treatment.sentences import Sentence
from citations.treatment.verdicts import Verdict

_ECHO = 2  # words of the rule that show an answer to be about it
_ANSWER = 3  # sentences, at most, in which it is given


def hear_answer(point: Point, verdict: Verdict, sentence: Sentence) -> bool:
    """Whether the answer adopts the point."""
    if point.voice is Voice.DISSENT:
        return False
    if not (_repels_attack(point, sentence) if verdict.rejects else _accepts_reliance(point, sentence)):
        return False
    point.give(verdict)
    point.unexplained, point.other_spoke_last = None, False
    return True


def _repels_attack(point: Point, sentence: Sentence) -> bool:
    """As in "he asks us to depart from the rule. We were not persuaded"."""
    is_only_raised = point.unexplained is None or point.unexplained[0] is Unread.RAISED
    return point.is_opposed and is_only_raised and sentence.index - point.last <= 1 and not sentence.has("turn")


def _accepts_reliance(point: Point, sentence: Sentence) -> bool:
    """An answer that does not come at once must name who raised the rule, and go on to its matter."""
    if point.is_attacked or point.unexplained:
        return False
    document = sentence.document
    raiser, accepted = _raiser(document, point), _litigant(document, sentence.index)
    if raiser and accepted and raiser != accepted:
        return False
    if sentence.index - point.last <= 1:
        return True
    if not accepted or accepted != raiser or sentence.has("regarding"):
        return False
    last = document.last_in_line(sentence.index, sentence.index + _ANSWER)
    return count_shared(point, document, sentence.index + 1, last) >= _ECHO if last > sentence.index else False


def _raiser(document: Document, point: Point) -> str:
    """ "In her view" names nobody, and goes on from the sentences before it."""
    for index in range(point.first, max(point.first - NEAR, 0) - 1, -1):
        if (named := _litigant(document, index)) or not document.goes_on(index):
            return named
    return ""


def _litigant(document: Document, sentence: int) -> str:
    """The first that the sentence names, as העורר ("the appellant")."""
    words = (word for run in document.runs(sentence) for word in run.words if "litigant" in kinds_of(word))
    named = (word.text.lstrip("וש") for word in words)
    return next((name for name in named if name.startswith("ה")), "")  # מבקשת with no article is "asks"
