"""Grounded drafting. The pack is what her basket holds of reliable halachot. Her lines are never stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext

from citations.admin.pages import Request, page
from citations.admin.parameters import numbers
from citations.errors import InputError
from citations.permissions import MAINTAIN, require
from citations.second_reader.language_model import configured_model
from halachot.admin.consequences import named
from halachot.admin.drafts.confidential import confidential
from halachot.drafts.grounding import MOST_HALACHOT, Grounded, GroundedLine, renumber
from halachot.models import Halacha, PointerAnswer
from halachot.pointers import ClaimVerdict
from halachot.services.drafts import basket, drafting

TONES = {ClaimVerdict.GROUNDED: "good", ClaimVerdict.HYBRID: "warn", ClaimVerdict.UNGROUNDED: "bad"}


@dataclass
class Desk:
    lines: str
    query: str
    topic: str
    pack: list[Halacha] = field(default_factory=list)
    found: list[Halacha] = field(default_factory=list)
    result: Grounded | None = None
    problems: list[str] = field(default_factory=list)

    def repack(self, ids: list[int], held: list[int]) -> None:
        """`held` is the pack that her lines were written against."""
        reliable = drafting.reliable(ids)
        self.pack = reliable[:MOST_HALACHOT]
        self.lines = renumber(self.lines, held, self.ids)
        if unreliable := sorted(set(ids) - {halacha.pk for halacha in reliable}):
            told = gettext("What is not approved or published was left out of the pack: %(halachot)s.")
            self.problems.append(told % {"halachot": named(unreliable)})
        if len(reliable) > MOST_HALACHOT:
            told = gettext("An evidence pack holds up to %(limit)s halachot. Left out: %(halachot)s.")
            beyond = [halacha.pk for halacha in reliable[MOST_HALACHOT:]]
            self.problems.append(told % {"limit": MOST_HALACHOT, "halachot": named(beyond)})

    @property
    def ids(self) -> list[int]:
        return [halacha.pk for halacha in self.pack]


@confidential
def draft(request: Request) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    desk = Desk(request.POST.get("lines", ""), request.POST.get("q", ""), request.POST.get("topic", ""))
    held, removed, added = (numbers(sent.getlist(name)) for name in ("pack", "remove", "add"))
    if request.method == "POST":  # a link shapes this page's pack, and leaves her basket as it is
        basket.remove(request.user, removed)
        try:
            basket.add(request.user, added)
        except InputError as error:
            desk.problems.append(error.translated(gettext))
    desk.repack([pk for pk in [*held, *basket.ids_in(request.user), *added] if pk not in removed], held)
    try:
        _act(request, desk)
    except InputError as error:
        desk.problems.append(error.translated(gettext))
    model = configured_model() if request.user.has_perm(MAINTAIN) else None
    context = {"desk": desk, "model": model, "page_address": reverse("admin:drafting", query={"pack": desk.ids})}
    return page(request, "halachot/drafts/drafting.html", gettext("Grounded drafting"), **context, **_shown(desk))


def _act(request: Request, desk: Desk) -> None:
    if "ask" in request.POST:
        require(request.user, MAINTAIN)
        desk.lines = f"{desk.lines.strip()}\n{drafting.ask_model(desk.topic, desk.pack)}".strip()
    if "ask" in request.POST or "verify" in request.POST:
        desk.result = drafting.verify_lines(desk.lines, desk.pack)
    if desk.query.strip():
        desk.found = drafting.find(desk.query)


def _shown(desk: Desk) -> dict[str, object]:
    if desk.result is None:
        return {}
    verdict, lines = desk.result.verification.verdict, desk.result.lines
    needs_care = any(line.needs_care for line in lines)
    return {
        "verdict": verdict.value,
        "verdict_label": PointerAnswer.Verdict(verdict.value).label,
        "tone": "warn" if needs_care and verdict is ClaimVerdict.GROUNDED else TONES[verdict],
        "needs_care": needs_care,
        "prose": [(line, list(_flags(line))) for line in lines],
    }


def _flags(line: GroundedLine) -> Iterator[tuple[str, str]]:
    """Each with its tone. They are words, so that they survive copying into Word."""
    if faults := [fault.translated(gettext) for fault in line.verified.faults]:
        yield "bad", " ".join([gettext("Unsupported:"), *faults])
    for tone, pointers, warning in [
        ("bad", line.overruled, gettext("Caution: %(pointers)s was overruled.")),
        ("warn", line.doubted, gettext("Caution: %(pointers)s has a negative treatment or an open alert.")),
        ("warn", line.scanned, gettext("Caution: the ruling of %(pointers)s was read by OCR.")),
    ]:
        if pointers:
            yield tone, warning % {"pointers": ", ".join(pointers)}
