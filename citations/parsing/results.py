"""What a ruling's closing lines do with the decision under review."""

import re
from dataclasses import dataclass
from functools import cache

from citations import vocabulary
from citations.terms import Outcome

_WORDS = vocabulary.load("results")
_CLOSING_LINES = 900  # characters
_LONGEST_WORDS = 400  # of those that are kept with an outcome

_ENDINGS = ("not_decided", "struck_out", "settled")  # with no decision on the merits
_KINDS = ("allowed", "dismissed", "set_aside", "stands", "returned", "further_hearing", *_ENDINGS)

# A motion for a stay, an extension, an amendment or the like is not the application for leave.
_SOUGHT = r"\s?ל(?:עיכוב|עכב|סעד|צו|דחיי|הארכ|פטור|צירוף|הוספ|הגשת|תיקון|מתן\s(?:צו|סעד)|סילוק|עיון|מינוי)"
_ANCILLARY = f"(?!{_SOUGHT})"
MOTION_WITHIN = re.compile(rf"בקש\S+(?:\s\S+)?{_SOUGHT}")
# "The appeal", "the petition", "the State's appeal"; and not the last word of "the appeals committee".
_APPEAL = (
    r"(?:(?<![א-ת])|(?<=את))(?<!ועדת\s)[וש]?"
    r"(?:ה(?:ערעור|ערר)(?:ים)?|העתיר(?:ה|ות)|(?:ערעור|ערר|עתירת)(?:ו|ה|ם|ן|יהם|י)?(?=\s(?:של|ה|ז[הו]\s)))"
)
_APPEAL_ITSELF = re.compile(rf"(?<!רשות\s){_APPEAL}")  # and not "leave to appeal"
_PROCEEDING_BELOW = re.compile("עתיר|ערר")  # a petition, or an appeal to a committee
_APPLICATION = rf"(?<![א-ת])[וש]?(?:הבקש(?:ה|ות)|בקש(?:ת|ות)(?=\s?ה?רשות|\sהמבקש)|בקשת[והם]){_ANCILLARY}"
# "The judgment" or "the decision of the court", and the words that describe it.
_DECISION = (
    r"(?<![בלמכ])(?:פסקי?[\s-]ה?די(?:ן|נו|נה)|החלט(?:ת|תו|תה|ות)\s(?:של\s)?(?:בית|ועדת|הערכאות))"
    r"(?:(?!\sכי\s|צו\s|חיוב)[^.,;]|\.(?=[0-9])){0,110}?"
)
# What may stand between "the appeal" and its verb: the decision that it is against, and a few words.
_AGAINST = r"(?:\s(?:על|נגד)\s(?:פסק|החלט)[א-ת\s\"'-]{0,70}?)??"
_DESCRIBED = _AGAINST + r"(?:(?!עיכוב|ערעור\sש(?!כנגד))[^.]){0,45}?"
_SIGNED = re.compile(r"ני?ת(?:ן|נה)\s?היום")  # "given today"
_RESOLVED = re.compile(r"(?:^|[\n.]\s?|ש ו פ ט(?: ת)?\s)(?:[^\s.]+ ){0,3}?הוחלט\s")  # the panel's joint result
_DIVIDED = re.compile(r"ברוב\sדעות|בדעת\s(?:ה?רוב|ה?מיעוט)|דעת[וה]\sהחולקת")  # by a majority
_DISSENTS = re.compile(  # "my view differs", "I cannot agree"
    r"דעתי\sשונה|(?:איני|אינני|אין\sבידי)\s(?:\S+\s)?(?:מסכי|להסכים|להצטרף)|לו\s(?:דעתי|נשמעה)|חולקת?\sאני"
)
# The heading of a judge's opinion, at the start of a line or after the signature of the one before.
_OPINION = re.compile(
    r"ה(?:(?<=^ה)|(?<=^\sה)|(?<=\nה)|(?<=ש ו פ ט ה)|(?<=ש ו פ ט ת ה))(?:שופט|נשיא|משנה)[^:\n,.]{2,36}:"
)
_ADOPTED = re.compile(r"של\s(?:כב\S+\s)?ה(?:שופט|נשיא|משנה\sלנשיא)\S?\s(?:\S{1,2}'\s){0,2}([א-ת'-]+)")  # its author
# "If my view is heard, we would": the usual courtesy of a leading opinion, and no condition.
_IF_MY_VIEW = re.compile(r"(?:לו|אם)\s(?:\S+שמע\S*\sדעתי|דעתי\s\S+),?(?:\sהיינו)?")
_SENTENCE_END = re.compile(r"\.(?![0-9])|\n|$")
_CLAUSE_BREAK = re.compile(r"[,;]\s?|\s?-\s|\sו(?=ה|דין|לפיכך|על\sכן)|\sאלא\s")  # or "and so", "but"
_ROUTINE = re.compile("|".join(_WORDS["routine"]))
_WORD = re.compile("[א-ת]{2,}")
_SHORTEST_ORDER = 2  # words
_FORUM_BELOW = re.compile("המחוזי|קמא")
_HELD_BELOW = re.compile(r"(?:המחוזי|קמא|הערר)\s(?:\S+\s)?(?:קבע|החליט|פסק(?![\s-]ה?די)|מצא|סבר|הור[הת]|ציי[ןנ])")
_IN_SO_MANY_WORDS = re.compile("מתקבל|מקבל|החלטנו|החלטתי")  # "is allowed", "we allow", "we have decided"


@dataclass(frozen=True, slots=True)
class _Statement:
    kind: str
    words: str  # its whole sentence
    case: str  # the word for the appeal or petition that it is said of; none for an application for leave


def read_result(body: str, *, by_leave: bool, further_hearing: bool) -> tuple[Outcome, str]:
    """The outcome, and the sentence that gives it.

    A result that is not recognised is unread, and comes with the last lines in its place.
    `by_leave`: the proceeding is itself an application, for leave to appeal or for a further hearing.
    """
    read = (_result_in(passage, by_leave, further_hearing) for passage in _closing_passages(body))
    results = [result for result in read if result]
    if not results:
        return Outcome.UNREAD, _last_words(body)
    joint, adopted = results[0], results[-1]
    # A joint "the appeal is allowed" is only as wide as the opinion that it adopts.
    is_narrowed = joint[0] is Outcome.REVERSED and adopted[0] in (Outcome.PARTLY_REVERSED, Outcome.REMANDED)
    return adopted if is_narrowed else joint


def _last_words(body: str) -> str:
    lines = body[: _last_start(_SIGNED, body, 0)].strip()
    return lines if len(lines) <= _LONGEST_WORDS else "… " + lines[-_LONGEST_WORDS:].partition(" ")[2]


def _result_in(passage: str, by_leave: bool, further_hearing: bool) -> tuple[Outcome, str] | None:
    """From its last lines or, if they state no result, from a little further up."""
    for lines in passage[-_CLOSING_LINES:], passage[-_CLOSING_LINES * 3 :]:
        if statements := _statements(lines, by_leave):
            return _outcome({said.kind: said for said in _of_this_instance(statements)}, lines, further_hearing)
    return None


def _of_this_instance(statements: list[_Statement]) -> list[_Statement]:
    """In "the appeal is allowed, and the petition is dismissed", the petition is the proceeding below."""
    if not any(said.kind == "allowed" and "ערעור" in said.case for said in statements):
        return statements
    return [said for said in statements if said.kind != "dismissed" or not _PROCEEDING_BELOW.search(said.case)]


def _closing_passages(body: str) -> list[str]:
    """The panel's joint result, then the opinion that it adopts. With no joint result, a dissent is left out."""
    body = body[: _last_start(_SIGNED, body, 0)]
    end = _last_start(_RESOLVED, body, max(0, len(body) - _CLOSING_LINES * 2))
    joint = body[end:]
    headings = list(_OPINION.finditer(body, 0, end))
    adopted = _ADOPTED.search(joint)
    author = next((heading for heading in headings if adopted and adopted[1] in heading[0]), None)
    has_dissent = len(headings) > 1 and _DISSENTS.search(body, headings[1].start())
    if author is None and (has_dissent or _DIVIDED.search(joint)):
        return [joint]
    start = author.start() if author else 0
    next_opinion = next((heading.start() for heading in headings if heading.start() > start + 60), end)
    return [joint, body[start:next_opinion]]


def _last_start(pattern: re.Pattern[str], text: str, floor: int) -> int:
    """Where the pattern last matches, or else the end of the text."""
    return max((match.start() for match in pattern.finditer(text, floor)), default=len(text))


@cache
def _pattern(kind: str, by_leave: bool = False) -> re.Pattern[str]:
    case = f"(?:{_APPEAL}|{_APPLICATION})" if by_leave else _APPEAL
    patterns = (re.sub(r"\{case\}(?=.)", lambda _: case + _DESCRIBED, entry) for entry in _WORDS[kind])
    return re.compile("|".join(patterns).replace("{case}", case).replace("{decision}", _DECISION))


@cache
def _words(kind: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![א-ת])ו?(?:{'|'.join(_WORDS[kind])})(?![א-ת])")


def _statements(passage: str, by_leave: bool) -> list[_Statement]:
    found = []
    for kind in (*_KINDS, "leave_refused") if by_leave else _KINDS:
        for match in _pattern(kind, by_leave).finditer(passage):
            start, end = _sentence_around(passage, match)
            if _is_performed(kind, passage[start : match.start()], match[0]):
                named = _APPEAL_ITSELF.findall(passage, match.start(), match.end() + 4)  # it looks at the next word
                words = passage[start:end].strip()[:_LONGEST_WORDS]
                joined = [word for word in named if word.startswith("ו")]  # "..., *and the petition* is dismissed"
                case = next(iter(joined or named), "")
                found.append(_Statement("dismissed" if kind == "leave_refused" else kind, words, case))
    return found


def _sentence_around(passage: str, match: re.Match[str]) -> tuple[int, int]:
    ends_before = [end.end() for end in _SENTENCE_END.finditer(passage, 0, match.start()) if end[0]]
    end = _SENTENCE_END.search(passage, match.end())
    return max(ends_before, default=0), end.end() if end else len(passage)


def _is_performed(kind: str, before: str, wording: str) -> bool:
    """Whether the court itself does it. `before` is the sentence up to the wording of the result."""
    before, wording = _IF_MY_VIEW.sub("", before), _IF_MY_VIEW.sub("", wording)
    own_clause = _CLAUSE_BREAK.split(before)[-1]
    if kind == "leave_refused":
        return True
    if kind in _ENDINGS:
        return not _FORUM_BELOW.search(before) and "ככל" not in before  # a withdrawal below; "unless"
    if kind == "dismissed":  # it often follows a denial: "there is no ground, and the appeal is dismissed"
        return not _is_withheld(own_clause) and not _FORUM_BELOW.search(own_clause)
    if kind != "allowed":
        return not _is_withheld(before)
    if _IN_SO_MANY_WORDS.search(wording):  # "since the State did not object, the appeal is allowed"
        is_reported = _words("supposed").search(before) or _HELD_BELOW.search(before)
        return not is_reported and not _is_withheld(own_clause + wording)
    return not _is_withheld(before + wording) and not _FORUM_BELOW.search(before)


def _is_withheld(words: str) -> bool:
    return bool(_words("supposed").search(words) or _words("denied").search(words))


def _outcome(said: dict[str, _Statement], passage: str, further_hearing: bool) -> tuple[Outcome, str]:
    dismissed, returned = said.get("dismissed"), said.get("returned")
    if further_hearing and (ordered := said.get("further_hearing")) and not dismissed:
        return Outcome.FURTHER_HEARING, ordered.words
    success = _success(said, further_hearing)
    if returned and (success or not dismissed):
        sentences = dict.fromkeys(statement.words for statement in (success, returned) if statement)
        return Outcome.REMANDED, " ".join(sentences)
    if success is None:
        return _failure(said, passage, further_hearing)
    confined = dismissed or not said.keys().isdisjoint(_ENDINGS) or _confined(success.words, passage)
    return Outcome.PARTLY_REVERSED if confined else Outcome.REVERSED, success.words


def _success(said: dict[str, _Statement], further_hearing: bool) -> _Statement | None:
    allowed, set_aside = said.get("allowed"), said.get("set_aside")
    if further_hearing and not set_aside:  # there "the appeal is allowed" may confirm the first judgment or undo it
        return None
    return allowed if allowed and allowed.case else set_aside


def _failure(said: dict[str, _Statement], passage: str, further_hearing: bool) -> tuple[Outcome, str]:
    """Only a plain withdrawal or a plain dismissal leaves the decision standing."""
    if unclear := said.get("settled") or said.get("allowed"):
        return Outcome.UNREAD, unclear.words
    if (struck := said.get("struck_out")) and "not_decided" not in said and "dismissed" not in said:
        return Outcome.UNREAD, struck.words  # with no withdrawal, it may be the respondent who gave way
    if withdrawn := said.get("not_decided"):
        return Outcome.UNREAD if _is_qualified(withdrawn, passage) else Outcome.UNDECIDED, withdrawn.words
    refusal = said.get("dismissed") or said.get("stands")
    if refusal is None:
        return Outcome.UNREAD, _last_words(passage)
    # In a further hearing the petition is the case itself, and "the appeal" is that of the first judgment.
    is_of_first_judgment = further_hearing and refusal.case and "עתיר" not in refusal.words
    is_unclear = is_of_first_judgment or "returned" in said or _is_qualified(refusal, passage)
    return Outcome.UNREAD if is_unclear else Outcome.AFFIRMED, refusal.words


def _is_qualified(failure: _Statement, passage: str) -> bool:
    """Whether the appeal fails with a reservation, or anything but routine orders comes after it.

    "The appeal is dismissed, save for the interest." "The appeal is dismissed. The charge shall be halved."
    """
    sequel = passage.rpartition(failure.words)[2]
    if _words("reserved").search(failure.words) or _words("other_appeal").search(sequel):
        return True
    return not all(map(_is_routine, _SENTENCE_END.split(sequel)))


def _is_routine(sentence: str) -> bool:
    """Costs, security, reporting to prison, a failure told once more; or a signature or a paragraph's number."""
    is_fragment = len(_WORD.findall(sentence)) < _SHORTEST_ORDER
    return is_fragment or bool(_ROUTINE.search(sentence))


def _confined(allowance: str, passage: str) -> bool:
    only_the_sentence = _words("sentence").search(passage) and not _pattern("acquittal").search(passage)
    in_part = _words("in_part").search(allowance) or _pattern("rest_stands").search(passage, passage.find(allowance))
    return bool(only_the_sentence or in_part)
