"""A person compares what OCR read with the page's picture, a part at a time, and confirms it."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.models import CaseLaw, Citation, Confirmation
from citations.parsing import format_key
from citations.permissions import DECIDE, MAINTAIN, require
from citations.readers import isolation
from citations.readers.reading import PlacedLine
from citations.readers.scan_parts import DETAILS, ScanLayout, Strip, citation_part, digest, quote_part
from citations.services.graph.staleness import with_those_cited
from citations.services.intake import originals
from citations.services.locking import library_lock
from citations.terms import NEGATIVE
from halachot.models import Halacha
from halachot.services.evidence.settling import reassess

# Once they are confirmed, a newer reader leaves them alone.
KEPT_DETAILS = ("court", "level", "venue", "date", "kind", "parties")
NO_ORIGINAL = gettext_noop("The original file is missing from the data folder. Restore it from a backup.")


@dataclass(frozen=True, slots=True)
class ScanPart:
    name: str
    words: str
    start: int | None = None  # in the ruling's text
    citation: Citation | None = None
    halacha: Halacha | None = None

    @property
    def version(self) -> str:
        return digest(self.words)


def parts_of(ruling: CaseLaw) -> list[ScanPart]:
    """The details, and then each passage and quote on which the status of a halacha may come to rest."""
    dockets = map(format_key, ruling.dockets.order_by("key").values_list("key", flat=True))
    details = [*dockets, *(str(getattr(ruling, name) or "") for name in KEPT_DETAILS)]
    return [ScanPart(DETAILS, " | ".join(details)), *_citations(ruling), *_quotes(ruling)]


def _citations(ruling: CaseLaw) -> Iterator[ScanPart]:
    """A negative matters even if it fits no stored ruling: its docket may be the very thing that was misread."""
    is_history = Q(history__isnull=False)
    matters = Q(candidates__isnull=False) | Q(treatment__in=NEGATIVE) | ~Q(unread="") | is_history
    citations = ruling.citations.filter(matters, retired=False).exclude(history__corrected=True)
    for citation in citations.distinct().select_related("history").order_by("passage_start", "pk"):
        words = f"{citation} | {citation.passage}"
        yield ScanPart(citation_part(citation.pk), words, citation.passage_start, citation=citation)


def _quotes(ruling: CaseLaw) -> Iterator[ScanPart]:
    found = Halacha.objects.filter(ruling=ruling, quote_start__isnull=False).order_by("quote_start", "pk")
    for quote, halacha in {halacha.supporting_quote: halacha for halacha in found}.items():
        yield ScanPart(quote_part(quote), quote, halacha.quote_start, halacha=halacha)


def confirm(ruling_id: int, name: str, version: str, actor: User) -> None:
    """`version` is that of the part as she saw it. Confirming twice is confirming once."""
    require(actor, MAINTAIN)
    with library_lock():
        ruling = CaseLaw.objects.get(pk=ruling_id)
        part = next((part for part in parts_of(ruling) if part.name == name), None)
        if part is None or part.version != version:
            raise InputError(gettext_noop("This part has changed since the page was opened. Compare it again."))
        if not has_original(ruling):
            raise InputError(NO_ORIGINAL)
        ruling.confirmations.get_or_create(
            part=name, withdrawn_at=None, defaults={"words": part.words, "author": actor}
        )
        if name == DETAILS:
            kept = {"dockets", *(detail for detail in KEPT_DETAILS if getattr(ruling, detail))}
            CaseLaw.objects.filter(pk=ruling_id).update(corrected=sorted({*ruling.corrected, *kept}))
        reassess(with_those_cited([ruling_id]), act=True)


def withdraw(ruling_id: int, name: str, actor: User) -> None:
    """Only the chair may, since it can turn a certain negative into an uncertain one."""
    require(actor, DECIDE)
    with library_lock():
        standing = Confirmation.objects.standing().filter(ruling=ruling_id, part=name)
        standing.update(withdrawn_by=actor, withdrawn_at=timezone.now())
        reassess(with_those_cited([ruling_id]), act=True)


def has_original(ruling: CaseLaw) -> bool:
    return originals.path_of(ruling.scan.sha256).is_file()


def layout_of(ruling: CaseLaw) -> ScanLayout:
    return ScanLayout([PlacedLine(*line) for line in ruling.scan.lines])


def picture_of(ruling: CaseLaw, strip: Strip) -> bytes:
    """A PNG. It is drawn anew from the original, so that it cannot differ from it."""
    from citations.readers.pictures import strip_of_page  # slow to load

    data = originals.read_intact(ruling.scan.sha256)
    if data is None:
        raise InputError(NO_ORIGINAL)
    turn = layout_of(ruling).turn_of(strip.page)
    return isolation.call(strip_of_page, data, strip.page, turn, strip.top, strip.bottom)
