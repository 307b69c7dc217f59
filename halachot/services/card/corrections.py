"""The chair's corrections to links. Each is logged, and the halachot it touches are assessed again at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.models import Candidate, CaseLaw, Citation
from citations.services.rulings.editing import add_citation
from citations.terms import Treatment
from halachot.matching import locate_quote
from halachot.models import Halacha, Link, ReviewEvent
from halachot.services.audit.events import event_for, snapshots
from halachot.services.card.actions import on_card
from halachot.services.evidence import dossiers, linking
from halachot.services.evidence.settling import reassess
from halachot.terms import Correction


def correct_treatment(link_id: int, treatment: str, actor: User, version: str, note: str = "") -> None:
    """Also confirms that the citation is about this halacha, which restores a dismissed link."""
    with _correcting(_halacha_of(link_id), actor, version, note) as correct:
        correct(_link(link_id), Correction.CONFIRMED, treatment)


def dismiss(link_id: int, actor: User, version: str, note: str = "") -> None:
    with _correcting(_halacha_of(link_id), actor, version, note) as correct:
        correct(_link(link_id), Correction.DISMISSED)


def dismiss_everywhere(link_id: int, actor: User, version: str, note: str = "") -> None:
    """The citation is about none of the halachot that it holds. Her earlier corrections of it stay."""
    with _correcting(_halacha_of(link_id), actor, version, note) as correct:
        for link in _link(link_id).citation.links.all():
            if link.pk == link_id or not link.correction:
                correct(link, Correction.DISMISSED)


def assign(link_id: int, halacha_id: int, actor: User, version: str, treatment: str = "", note: str = "") -> None:
    """The citation is about this halacha and no other: a move, or the answer to a negative that fits several.

    `version` is that of the card on which the link was shown.
    """
    with _correcting(_halacha_of(link_id), actor, version, note) as correct:
        link = _link(link_id)
        linking.relink(list(link.citation.candidates.values_list("ruling", flat=True)))
        chosen = _link_between(Halacha.objects.get(pk=halacha_id), link.citation)
        for other in link.citation.links.exclude(halacha=halacha_id):
            if other.pk == link_id or not other.correction:
                correct(other, Correction.DISMISSED)
        correct(chosen, Correction.ASSIGNED, treatment or link.treatment)


def link_citation(halacha_id: int, citation_id: int, treatment: str, actor: User, version: str, note: str = "") -> None:
    """Adds a link to a citation that the reader found and the matcher left alone."""
    with _correcting(halacha_id, actor, version, note) as correct:
        link = _link_between(Halacha.objects.get(pk=halacha_id), Citation.objects.get(pk=citation_id))
        correct(link, Correction.CONFIRMED, treatment)


def link_passage(
    halacha_id: int, citing: CaseLaw, passage: str, treatment: str, actor: User, version: str, note: str = ""
) -> None:
    """Adds a link to a passage in which the reader found no citation."""
    span = locate_quote(citing.text, passage)
    if span is None:
        raise InputError(gettext_noop("The passage was not found in %(docket)s."), docket=citing.docket)
    with _correcting(halacha_id, actor, version, note) as correct:
        halacha = Halacha.objects.get(pk=halacha_id)
        citation = add_citation(citing, halacha.ruling, citing.text[span[0] : span[1]], span[0])
        correct(_link_between(halacha, citation), Correction.CONFIRMED, treatment)


class _Corrector:
    def __init__(self, actor: User) -> None:
        self.actor = actor
        self.links: dict[int, Link] = {}  # by halacha

    def __call__(self, link: Link, correction: Correction, treatment: str = "") -> None:
        if correction != Correction.DISMISSED and treatment not in set(Treatment):
            raise InputError(gettext_noop("Choose a treatment."))
        link.correction, link.corrected_treatment = correction.value, str(treatment)
        link.corrected_by, link.corrected_at = self.actor, timezone.now()
        link.save()
        self.links[link.halacha_id] = link


@contextmanager
def _correcting(halacha_id: int, actor: User, version: str, note: str) -> Iterator[_Corrector]:
    with on_card(halacha_id, actor, str(version), wide=True):
        correct = _Corrector(actor)
        yield correct
        cases = dossiers.load(Halacha.objects.filter(pk__in=correct.links))
        for case, snapshot in zip(cases, snapshots([case.assess() for case in cases]), strict=True):
            halacha = case.halacha
            values = {"actor": actor, "actor_name": actor.get_username(), "reason": note.strip()}
            snapshot["corrected_citation"] = correct.links[halacha.pk].citation_id
            event_for(halacha, ReviewEvent.Action.CORRECT, halacha.review_status, snapshot=snapshot, **values).save()
        reassess({case.halacha.ruling_id for case in cases} | _touched(correct.links.values()), act=True)


def _touched(links: Iterable[Link]) -> set[int]:
    candidates = Candidate.objects.filter(citation__in=[link.citation_id for link in links])
    return set(candidates.values_list("ruling", flat=True))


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
