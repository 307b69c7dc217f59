"""Plays the demo's story through the services that people use. No status is set by any other means."""

from datetime import date
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from citations.errors import InputError
from citations.services.intake import importing
from citations.services.intake.batches import batch_of
from citations.statutes import parse_sections
from halachot.models import Halacha, ReviewEvent
from halachot.services.card.decisions import decide
from halachot.services.card.versions import version_of
from halachot.services.intake.tables import import_rows
from halachot.services.rebuilding.runs import rebuild
from halachot.services.statutes.amendments import record_amendment
from halachot.tables import read_rows

HERE = Path(__file__).parent
ACTOR = "demo"
# "A fictional amendment, for the demo only: the burden of proof is now the claimant's."
FICTIONAL_AMENDMENT = "תיקון בדיוני, להדגמה בלבד: נטל ההוכחה הועבר אל התובע."
Action = ReviewEvent.Action


@transaction.atomic
def load(chair: User) -> None:
    """The chair decides a few halachot, and only then do the two rulings that overrule arrive."""
    _import_rulings("courts")
    _import_rulings("own", own=True)
    _import_halachot()
    _rebuild()
    for name in ("policy-paper", "newspaper-notice"):
        _decide(name, Action.APPROVE, chair)
        _decide(name, Action.PUBLISH, chair)
    for name in ("claim-period", "combination-deal-again"):
        _decide(name, Action.APPROVE, chair)
    _decide("pergola-view", Action.REJECT, chair, rejection="not_a_rule")
    _import_rulings("later")
    _import_rulings("publisher")
    _rebuild()
    record_amendment(parse_sections("סעיף 200 לחוק"), date(2020, 1, 1), ACTOR, "999", FICTIONAL_AMENDMENT)


def _import_rulings(name: str, own: bool = False) -> None:
    folder = HERE / "rulings" / name
    with batch_of([folder], ACTOR):
        receipts = importing.import_files(importing.load_files(importing.find_files([folder])), own)
        _stop_at([receipt.error for receipt in receipts])


def _import_halachot() -> None:
    table = HERE / "halachot.csv"
    with batch_of([table], ACTOR):
        _stop_at([receipt.error for receipt in import_rows(read_rows(table.name, table.read_bytes()), ACTOR)])


def _rebuild() -> None:
    _stop_at([failure["error"] for failure in rebuild(actor_name=ACTOR).failures])


def _decide(external_id: str, action: str, chair: User, rejection: str = "") -> None:
    pk = Halacha.objects.get(external_id=external_id).pk
    decide(pk, action, chair, version_of(pk), rejection=rejection)


def _stop_at(errors: list[object]) -> None:
    if error := next(filter(None, errors), None):
        raise InputError("The demo's library could not be loaded: %(error)s", error=str(error))
