"""Check a draft. The answer to the upload is the only page that ever holds it."""

from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from citations.admin.pages import page
from citations.errors import InputError, gettext_noop
from citations.parsing import format_key
from citations.readers import SUFFIXES
from citations.readers.limits import MEGABYTE
from halachot.admin.drafts.confidential import confidential
from halachot.drafts.findings import LABELS, Checked, Code, DraftReport, Finding
from halachot.drafts.reading import MOST_BYTES, read_file
from halachot.drafts.word import is_docx, with_comments
from halachot.models import Halacha
from halachot.services.drafts.check import check_draft

TONES = dict.fromkeys(Code, "warn") | dict.fromkeys([Code.OVERRULED, Code.REJECTED, Code.MISQUOTED], "bad")
TONES |= {Code.UNKNOWN: "info", Code.UNREVIEWED: "info", Code.OK: "good"}


@dataclass
class CheckEntry:
    """What was found of a citation, and of any others of the same ruling of which the same was found."""

    checked: Checked
    halacha: Halacha | None
    numbers: list[int] = field(default_factory=list)  # of the citations, in the draft's order

    @property
    def docket(self) -> str:
        return format_key(self.checked.mention.key)

    @property
    def tone(self) -> str:
        return TONES[self.checked.code]

    @property
    def findings(self) -> list[tuple[Finding, str, str, str]]:
        return [(f, _label(f.code), TONES[f.code], f.message(gettext, _isolate)) for f in self.checked.findings]


@confidential
def check(request: HttpRequest) -> HttpResponse:
    title, error = gettext("Check a draft"), ""
    if request.method == "POST":
        try:
            return page(request, "halachot/drafts/report.html", title, **_checked(request))
        except InputError as refusal:
            error = refusal.translated(gettext)
    limits = {"suffixes": ",".join(sorted(SUFFIXES)), "megabytes": MOST_BYTES // MEGABYTE}
    return page(request, "halachot/drafts/check.html", title, error=error, text=request.POST.get("text", ""), **limits)


def _checked(request: HttpRequest) -> dict[str, Any]:
    upload, pasted = request.FILES.get("file"), request.POST.get("text", "")
    if bool(upload) == bool(pasted.strip()):
        raise InputError(gettext_noop("Either choose a file or paste the draft's text."))
    name, data = (upload.name or "", upload.read()) if upload else ("", b"")
    report = check_draft(read_file(name, data) if upload else pasted)
    return {
        "name": name,
        "copy": b64encode(with_comments(data, report, gettext)).decode() if is_docx(data) else "",
        "copy_name": gettext("%(name)s - with comments.docx") % {"name": PurePath(name).stem},
        "warning": report.warning(gettext),
        "own": ", ".join(map(format_key, report.own_keys)),
        "citations": len(report.citations),
        "set_aside": [one.message(gettext, _isolate) for one in report.set_aside],
        "counts": [(_label(code), TONES[code], count) for code, count in _counts(report).items()],
        "entries": _entries(report),
        "pieces": _pieces(report),
    }


def _counts(report: DraftReport) -> dict[Code, int]:
    """Citations and passages, by the worst that was found of each."""
    worst = [checked.code for checked in report.checked]
    return {code: worst.count(code) for code in Code if code in worst}


def _entries(report: DraftReport) -> list[CheckEntry]:
    halachot = Halacha.objects.with_marks().in_bulk({checked.halacha_id for checked in report.checked} - {None})
    entries: dict[object, CheckEntry] = {}
    for number, checked in enumerate(report.checked, 1):
        said = tuple(finding.full_message(str) for finding in checked.findings)
        alike = checked.mention.key or checked.words, checked.ruling_id, checked.halacha_id, checked.wanted, said
        entries.setdefault(alike, CheckEntry(checked, halachot.get(checked.halacha_id))).numbers.append(number)
    return sorted(entries.values(), key=lambda entry: entry.checked.code.rank)


def _pieces(report: DraftReport) -> list[dict[str, Any]]:
    """The draft cut at its citations: the text before each, and last the text after them all."""
    pieces, done = [], 0
    starts = [checked.mention.start for checked in report.checked[1:]] + [len(report.text)]
    for number, (checked, following) in enumerate(zip(report.checked, starts, strict=False), 1):
        start = max(done, checked.mention.outer_start)
        end = max(start, min(checked.mention.outer_end, following))
        cited = {"number": number, "words": report.text[start:end], "tone": TONES[checked.code]}
        pieces.append({"text": report.text[done:start], "label": _label(checked.code), **cited})
        done = end
    return [*pieces, {"text": report.text[done:]}]


def _label(code: Code) -> str:
    return gettext(LABELS[code])


def _isolate(words: str) -> str:
    return f"\u2068{words}\u2069"
