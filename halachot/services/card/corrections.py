"""The chair's corrections to links. Each is logged, and the halachot it touches are assessed again at once."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.models import Candidate, CaseLaw, Citation
from citations.services.rulings.editing import add_citation
from citations.terms import Treatment
from halachot.matching import locate_quote
from halachot.models import Halacha, Link, ReviewEvent
from halachot.services.audit.events import snapshots
from halachot.services.card.actions import on_card
from halachot.services.card.deeds import Deed
from halachot.services.evidence import dossiers, linking
from halachot.services.evidence.settling import reassess
from halachot.terms import AGAINST, Correction

Action = ReviewEvent.Action
Events = list[ReviewEvent]  # one for each halacha whose links were corrected


def correct_treatment(link_id: int, treatment: str, actor: User, version: str, note: str = "") -> Events:
    """Also confirms that the citation is about this halacha, which restores a dismissed link."""
    with _correcting(_halacha_of(link_id), actor, version, note) as correct:
        correct(_link(link_id), Correction.CONFIRMED, treatment)
    return correct.events


def dismiss(link_id: int, actor: User, version: str, note: str = "") -> Events:
    with _correcting(_halacha_of(link_id), actor, version, note) as correct:
        correct.dismiss_passage(_link(link_id))
    return correct.events


def dismiss_everywhere(link_id: int, actor: User, version: str, note: str = "") -> Events:
    """The citation is about none of the halachot that it holds. Her earlier corrections of it stay."""
    with _correcting(_halacha_of(link_id), actor, version, note) as correct:
        link = _link(link_id)
        correct.dismiss_passage(link)
        for other in _of_the_same_words(link):
            correct(other, Correction.DISMISSED)
    return correct.events


def assign(link_id: int, halacha_id: int, actor: User, version: str, treatment: str = "", note: str = "") -> Events:
    """The citation is about this halacha and no other: a move, or the answer to a negative that fits several.

    `version` is that of the card on which the link was shown.
    """
    with _correcting(_halacha_of(link_id), actor, version, note) as correct:
        linking.relink(list(_link(link_id).citation.candidates.values_list("ruling", flat=True)))
        link = _link(link_id)
        chosen = _link_between(Halacha.objects.get(pk=halacha_id), link.citation)
        if link.halacha_id != halacha_id:
            if link.touched and chosen.effect in AGAINST and not chosen.touched:
                raise InputError(
                    gettext_noop("This ruling already weighs against that halacha. Correct it on that card.")
                )
            correct.dismiss_passage(link)
            correct.move = {"from": link.halacha_id, "to": halacha_id}
        for other in _of_the_same_words(link).exclude(halacha=halacha_id):
            correct(other, Correction.DISMISSED)
        # To assign a touched link would take its citation, which is of another rule, off that one.
        correct(chosen, Correction.CONFIRMED if link.touched else Correction.ASSIGNED, treatment or link.treatment)
    return correct.events


def link_citation(
    halacha_id: int, citation_id: int, treatment: str, actor: User, version: str, note: str = ""
) -> Events:
    """Adds a link to a citation that the reader found and the matcher left alone."""
    with _correcting(halacha_id, actor, version, note) as correct:
        link = _link_between(Halacha.objects.get(pk=halacha_id), Citation.objects.get(pk=citation_id))
        correct(link, Correction.CONFIRMED, treatment)
    return correct.events


def link_passage(
    halacha_id: int, citing: CaseLaw, passage: str, treatment: str, actor: User, version: str, note: str = ""
) -> Events:
    """Adds a link to a passage in which the reader found no citation."""
    span = locate_quote(citing.text, passage)
    if span is None:
        raise InputError(gettext_noop("The passage was not found in %(docket)s."), docket=citing.docket)
    with _correcting(halacha_id, actor, version, note) as correct:
        halacha = Halacha.objects.get(pk=halacha_id)
        citation = add_citation(citing, halacha.ruling, citing.text[span[0] : span[1]], span[0])
        correct(_link_between(halacha, citation), Correction.CONFIRMED, treatment)
    return correct.events


class _Corrector:
    def __init__(self, actor: User) -> None:
        self.actor, self.now = actor, timezone.now()
        self.before: dict[int, list[dict[str, Any]]] = defaultdict(list)  # the links as they were, by halacha
        self.move: dict[str, int] = {}  # the halachot "from" and "to"
        self.events: Events = []

    def __call__(self, link: Link, correction: Correction, treatment: str = "") -> None:
        if correction != Correction.DISMISSED and treatment not in set(Treatment):
            raise InputError(gettext_noop("Choose a treatment."))
        self.before[link.halacha_id].append(_state_of(link))
        link.correction, link.corrected_treatment = correction.value, str(treatment)
        link.corrected_by, link.corrected_at = self.actor, self.now
        link.save()

    def dismiss_passage(self, link: Link) -> None:
        """A passage may cite the ruling twice, as by name and then by `שם` (ibid.). A negative is dismissed alone."""
        self(link, Correction.DISMISSED)
        for twin in _in_the_same_passage(link).filter(correction="").exclude(effect__in=AGAINST):
            self(twin, Correction.DISMISSED)

    def log(self, first_halacha_id: int, note: str) -> None:
        deed, cases = Deed(self.actor), dossiers.load(Halacha.objects.filter(pk__in=self.before))
        cases.sort(key=lambda case: case.halacha.pk != first_halacha_id)
        moved = {self.move.get("from"): Action.MOVE_LINK_OUT, self.move.get("to"): Action.MOVE_LINK_IN}
        for case, snapshot in zip(cases, snapshots([case.assess() for case in cases]), strict=True):
            halacha, links = case.halacha, self.before[case.halacha.pk]
            snapshot["corrected_citation"] = links[0]["citation"]
            if halacha.pk in moved:
                snapshot["move"] = self.move
            values = {"reason": note.strip(), "snapshot": snapshot, "before": {"links": links}, "created_at": self.now}
            action = moved.get(halacha.pk, Action.CORRECT)
            self.events.append(deed.record(halacha, action, halacha.review_status, **values))

    def rulings(self) -> set[int]:
        citations = [link["citation"] for links in self.before.values() for link in links]
        may_be_cited = Candidate.objects.filter(citation__in=citations).values_list("ruling", flat=True)
        return {event.its_halacha.ruling_id for event in self.events} | set(may_be_cited)


@contextmanager
def _correcting(halacha_id: int, actor: User, version: str, note: str) -> Iterator[_Corrector]:
    with on_card(halacha_id, actor, str(version), wide=True):
        correct = _Corrector(actor)
        yield correct
        correct.log(halacha_id, note)
        reassess(correct.rulings(), act=True, part_of=correct.events[0])


def _state_of(link: Link) -> dict[str, Any]:
    return {
        "citation": link.citation_id,
        "existed": link.pk is not None,
        "columns": {name: getattr(link, name) for name in ("correction", "corrected_treatment", "corrected_by_id")},
        "corrected_at": link.corrected_at and link.corrected_at.isoformat(),
    }


def _of_the_same_words(link: Link) -> QuerySet[Link]:
    """Its citation's links that she has not corrected. A touched link is of a paragraph of its own."""
    return Link.objects.none() if link.touched else link.citation.links.filter(correction="", touched=False)


def _in_the_same_passage(link: Link) -> QuerySet[Link]:
    citation = link.citation
    of_the_ruling = Link.objects.filter(halacha=link.halacha_id, citation__citing=citation.citing_id, touched=False)
    if link.touched or not citation.passage:
        return of_the_ruling.none()
    return of_the_ruling.filter(citation__passage_start=citation.passage_start, citation__passage=citation.passage)


def _halacha_of(link_id: int) -> int:
    return _link(link_id).halacha_id


def _link(link_id: int) -> Link:
    try:
        return Link.objects.get(pk=link_id)
    except Link.DoesNotExist:
        raise InputError(gettext_noop("This link no longer exists. Open the halacha again.")) from None


def _link_between(halacha: Halacha, citation: Citation) -> Link:
    if citation.citing_id == halacha.ruling_id:
        raise InputError(gettext_noop("A ruling cannot be its own source."))
    return Link.objects.filter(halacha=halacha, citation=citation).first() or Link(halacha=halacha, citation=citation)
