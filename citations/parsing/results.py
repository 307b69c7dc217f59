"""What a ruling's closing lines do with the decision under review."""

import re
from dataclasses import dataclass
from functools import cache

from citations import vocabulary
from citations.terms import Outcome

_WORDS = vocabulary.load("results")
_CLOSING_LINES = 900  # characters

_ANCILLARY = r"(?!\s?(?:ל(?:עיכוב|עכב|סעד|צו|דחיי|הארכ|פטור|צירוף|הוספ|הגשת|תיקון|מתן\s(?:צו|סעד)|סילוק|עיון|מינוי)))"
_APPEAL = (
    r"(?:(?<![א-ת])|(?<=את))[וש]?"
    r"(?:ה(?:ערעור|ערר)(?:ים)?|העתיר(?:ה|ות)|(?:ערעור|ערר|עתירת)(?:ו|ה|ם|ן|יהם)?(?=\s(?:של|ה)))"
)
_APPLICATION = rf"(?<![א-ת])[וש]?(?:הבקש(?:ה|ות)|בקש(?:ת|ות)(?=\s?ה?רשות|\sהמבקש)|בקשת[והם]){_ANCILLARY}"
_DECISION = (
    r"(?<![בלמכ])(?:פסקי?[\s-]ה?די(?:ן|נו|נה)|החלט(?:ת|תו|תה)\s(?:של\s)?(?:בית|ועדת))"
    r"(?:(?!\sכי\s|צו\s|חיוב)[^.,;]|\.(?=[0-9])){0,110}?"
)
_DESCRIBED = r"(?:(?!עיכוב|ערעור\sש(?!כנגד))[^.]){0,45}?"
_SIGNED = re.compile(r"ני?ת(?:ן|נה)\s?היום")
_RESOLVED = re.compile(r"(?:^|[\n.]\s?|ש ו פ ט(?: ת)?\s)(?:[^\s.]+ ){0,3}?הוחלט\s")  # the panel's joint result
_DIVIDED = re.compile(r"ברוב\sדעות|בדעת\s(?:ה?רוב|ה?מיעוט)|דעת[וה]\sהחולקת")  # by a majority
_DISSENTS = re.compile(
    r"דעתי\sשונה|(?:איני|אינני|אין\sבידי)\s(?:\S+\s)?(?:מסכי|להסכים|להצטרף)|לו\s(?:דעתי|נשמעה)|חולקת?\sאני"
)
_OPINION = re.compile(r"""(?:^|(?<=\n)|(?<=ש ו פ ט )|(?<=ש ו פ ט ת ))\s?ה(?:שופט|נשיא|משנה)[^:\n,.]{2,36}:""")
_ADOPTED = re.compile(r"של\s(?:כב\S+\s)?ה(?:שופט|נשיא|משנה\sלנשיא)\S?\s(?:\S{1,2}'\s){0,2}([א-ת'-]+)")  # its author
# "If my view is heard, we would": the usual courtesy of a leading opinion, and no condition.
_IF_MY_VIEW = re.compile(r"(?:לו|אם)\s(?:\S+שמע\S*\sדעתי|דעתי\s\S+),?(?:\sהיינו)?")
_SENTENCE_END = re.compile(r"\.(?![0-9])|\n|$")


@dataclass(frozen=True, slots=True)
class _Statement:
    kind: str
    words: str  # its whole sentence
    of_appeal: bool  # and not only of an application for leave


def read_result(body: str, *, by_leave: bool, further_hearing: bool) -> tuple[Outcome, str]:
    """`by_leave`: the proceeding is itself an application, for leave to appeal or for a further hearing."""
    results = []
    for passage in _closing_passages(body):
        for lines in passage[-_CLOSING_LINES:], passage[-_CLOSING_LINES * 3 :]:
            if statements := _statements(lines, by_leave):
                results.append(_outcome({said.kind: said for said in statements}, lines, further_hearing))
                break
    # A joint "the appeal is allowed" is only as wide as the opinion that it adopts.
    if len(results) > 1 and results[0][0] is Outcome.REVERSED:
        return results[1] if results[1][0] in (Outcome.PARTLY_REVERSED, Outcome.REMANDED) else results[0]
    return results[0] if results else (Outcome.UNDECIDED, "")


def _closing_passages(body: str) -> list[str]:
    """The panel's joint result, then the opinion that it adopts. With no joint result, a dissent is left out."""
    signed = [match.start() for match in _SIGNED.finditer(body)]
    body = body[: signed[-1]] if signed else body
    tail = max(0, len(body) - _CLOSING_LINES * 2)
    resolved = [match.start() for match in _RESOLVED.finditer(body, tail)]
    end = resolved[-1] if resolved else len(body)
    joint = body[end:]
    headings = list(_OPINION.finditer(body, 0, end))
    starts = [heading.start() for heading in headings]
    adopted = _ADOPTED.search(joint)
    author = next((heading for heading in headings if adopted and adopted[1] in heading[0]), None)
    if author is None and (_DIVIDED.search(joint) or (len(headings) > 1 and _DISSENTS.search(body, starts[1]))):
        return [joint]
    start = author.start() if author else 0
    return [joint, body[start : next((other for other in starts if other > start + 60), end)]]


@cache
def _pattern(kind: str, by_leave: bool = False) -> re.Pattern[str]:
    case = f"(?:{_APPEAL}|{_APPLICATION})" if by_leave else _APPEAL
    patterns = (re.sub(r"\{case\}(?=.)", lambda _: case + _DESCRIBED, entry) for entry in _WORDS[kind])
    return re.compile("|".join(patterns).replace("{case}", case).replace("{decision}", _DECISION))


@cache
def _words(kind: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![א-ת])ו?(?:{'|'.join(_WORDS[kind])})(?![א-ת])")


def _statements(passage: str, by_leave: bool) -> list[_Statement]:
    kinds = ["allowed", "dismissed", "set_aside", "stands", "returned", "further_hearing", "not_decided"]
    found = []
    for kind in kinds + ["leave_refused"] * by_leave:
        for match in _pattern(kind, by_leave).finditer(passage):
            start = max((end.end() for end in _SENTENCE_END.finditer(passage, 0, match.start()) if end[0]), default=0)
            end = _SENTENCE_END.search(passage, match.end())
            clause = passage[start : match.end() if kind == "allowed" else match.start()]
            if kind == "leave_refused" or _performed(kind, clause):
                words = passage[start : end.end() if end else None].strip()
                of_appeal = re.search(rf"(?<!רשות\s){_APPEAL}", match[0]) is not None
                found.append(_Statement("dismissed" if kind == "leave_refused" else kind, words[:400], of_appeal))
    return found


def _performed(kind: str, clause: str) -> bool:
    """A dismissal often follows a denial ("there is no ground, and the appeal is dismissed"); an allowance must not."""
    clause = _IF_MY_VIEW.sub("", clause)
    if kind == "not_decided":
        return not re.search("המחוזי|קמא|ככל", clause)  # a withdrawal below; "unless"
    if kind == "dismissed":
        clause = re.split(r"[,;-]\s?|\sו(?=ה|דין|לפיכך|על\sכן)|\sאלא\s", clause)[-1]
    elif kind != "allowed":
        clause = re.sub("המחוזי|קמא", "", clause)
    return _words("not_performed").search(clause) is None


def _outcome(said: dict[str, _Statement], passage: str, further_hearing: bool) -> tuple[Outcome, str]:
    allowed, dismissed, set_aside = said.get("allowed"), said.get("dismissed"), said.get("set_aside")
    if further_hearing and (ordered := said.get("further_hearing")) and not dismissed:
        return Outcome.FURTHER_HEARING, ordered.words
    if allowed and not allowed.of_appeal:
        allowed = None
    if further_hearing and not set_aside:  # there "the appeal is allowed" may confirm the first judgment or undo it
        allowed = None
    success = allowed or set_aside
    if (returned := said.get("returned")) and (success or not dismissed):
        return Outcome.REMANDED, " ".join(dict.fromkeys(((success or returned).words, returned.words)))
    if success is None:
        refusal = said.get("not_decided") or dismissed or said.get("stands")
        affirmed = refusal and refusal.kind != "not_decided" and "allowed" not in said
        if further_hearing and refusal and refusal.of_appeal and "עתיר" not in refusal.words:
            affirmed = False
        return Outcome.AFFIRMED if affirmed else Outcome.UNDECIDED, refusal.words if refusal else ""
    confined = dismissed or "not_decided" in said or _confined(success.words, passage)
    return Outcome.PARTLY_REVERSED if confined else Outcome.REVERSED, success.words


def _confined(allowance: str, passage: str) -> bool:
    only_the_sentence = _words("sentence").search(passage) and not _pattern("acquittal").search(passage)
    in_part = _words("in_part").search(allowance) or _pattern("rest_stands").search(passage, passage.find(allowance))
    return bool(only_the_sentence or in_part)
