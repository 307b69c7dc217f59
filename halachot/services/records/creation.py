"""The one way in which a halacha comes to exist."""

from django.contrib.auth.models import User
from django.utils import timezone

from citations.errors import InputError, gettext_noop
from citations.models import CaseLaw
from citations.permissions import DECIDE, require
from citations.services.graph.staleness import mark_stale
from citations.services.locking import rulings_lock
from halachot.matching.linker import Wording, paragraph_at, read_wording
from halachot.models import Assessment, Halacha, ReviewEvent
from halachot.services.audit.actors import IMPORTED
from halachot.services.audit.events import event_for
from halachot.services.desk.scope import mark_outside
from halachot.services.evidence.assessments import unassessed
from halachot.services.evidence.settling import reassess
from halachot.services.rebuilding.stamps import wording_stamp
from halachot.services.search.indexing import index_halachot
from halachot.services.statutes.cautions import cautions_on
from halachot.services.statutes.constructions import read_constructions, save_constructions, sections_of_new
from halachot.terms import RELIABLE, Status


def create_halachot(
    halachot: list[Halacha], actor_name: str, actor: User | None = None, reason: str = "", is_checked: bool = False
) -> None:
    """Saves new halachot, each with its first event. The next rebuild links them.

    Only an imported one may have a status other than pending. To check for duplicates without a race, do so
    under `rulings_lock`, and call this inside it. With `is_checked`, the caller has set what `check_wording` would.
    """
    sections = []
    for halacha in halachot:
        if not is_checked:
            check_wording(halacha)
            sections.append((halacha, sections_of_new(halacha)))
        if halacha.review_status != Status.PENDING:
            assert halacha.origin == Halacha.Origin.IMPORTED
            halacha.reviewer, halacha.reviewed_at = IMPORTED, timezone.now()
    ruling_ids = {halacha.ruling_id for halacha in halachot}
    with rulings_lock(ruling_ids):
        Halacha.objects.bulk_create(halachot)
        index_halachot(halachot)
        save_constructions({halacha.pk: read for halacha, read in sections})
        Assessment.objects.bulk_create(map(unassessed, halachot))
        mark_outside(Assessment.objects.filter(halacha__ruling__in=ruling_ids))
        ReviewEvent.objects.bulk_create(
            event_for(halacha, _first_action(halacha), "", actor=actor, actor_name=actor_name, reason=reason)
            for halacha in halachot
        )
        mark_stale(ruling_ids)
        if any(halacha.review_status in RELIABLE for halacha in halachot):  # it may be relied on before any rebuild
            read_constructions(ruling_ids)
            cautioned = [pk for pk, cautions in cautions_on(halachot).items() if cautions]
            Assessment.objects.filter(pk__in=cautioned).update(amended=True)


def add_halacha(ruling: CaseLaw, rule: str, quote: str, actor: User, role: str = "") -> Halacha:
    """The chair's own, from a passage that she selected. It starts as pending, with its evidence linked."""
    require(actor, DECIDE)
    halacha = Halacha(
        ruling=ruling,
        rule_statement=rule.strip(),
        supporting_quote=quote.strip(),
        role=role,
        origin=Halacha.Origin.PERSON,
        confirmed_by=actor.get_username(),
    )
    with rulings_lock([ruling.pk]):
        if ruling.halachot.filter(rule_statement=halacha.rule_statement).exists():
            raise InputError(gettext_noop("The ruling already has a halacha with this wording."))
        create_halachot([halacha], actor.get_username(), actor)
        reassess([ruling.pk], act=False)
    return halacha


def check_wording(halacha: Halacha) -> None:
    """Sets, unsaved, what follows from the rule and the quote."""
    if not halacha.rule_statement.strip():
        raise InputError(gettext_noop("A halacha needs a rule."))
    text = halacha.ruling.text
    set_wording(halacha, read_wording(text, halacha.rule_statement, halacha.supporting_quote))
    halacha.paragraph = halacha.paragraph or paragraph_at(text, halacha.quote_start)


def set_wording(halacha: Halacha, wording: Wording) -> None:
    """Unsaved. `wording` is what `read_wording` gave for its rule, its quote and its ruling's text."""
    for name, value in wording._asdict().items():
        setattr(halacha, name, value)
    rule, quote = halacha.rule_statement, halacha.supporting_quote
    halacha.read_as = wording_stamp(halacha.ruling.fingerprint, rule, quote, wording)


def _first_action(halacha: Halacha) -> str:
    return ReviewEvent.Action.IMPORT if halacha.origin == Halacha.Origin.IMPORTED else ReviewEvent.Action.CREATE
