"""The rebuild, for programs. Each call is recorded as a run, and returns a plain dict."""

from citations.errors import InputError, gettext_noop
from citations.models import CaseLaw
from halachot.services.audit.actors import PROGRAM
from halachot.services.rebuilding.runs import rebuild
from halachot.services.rebuilding.stamps import thresholds


class RebuildError(Exception):
    """A precedent could not be rebuilt. Nothing of it was written."""


def build_for_precedent(id: int, actor_name: str = PROGRAM) -> dict[str, int]:
    """Returns `citations`, `linked`, `approved` and `demoted`."""
    if not CaseLaw.objects.filter(pk=id).exists():
        raise InputError(gettext_noop("No stored ruling fits %(case)s."), case=id)
    report = rebuild([int(id)], actor_name=actor_name)
    if report.failures:
        raise RebuildError("; ".join(f"{failure['ruling']}: {failure['error']}" for failure in report.failures))
    return {name: total for name, total in report.totals.items() if name != "precedents"}


def build_all(actor_name: str = PROGRAM) -> dict[str, int]:
    """Every precedent. Returns those totals and `precedents`. One that fails is recorded in the run, and skipped."""
    return rebuild(actor_name=actor_name, full=True).totals


def reconcile_approvals(id: int, actor_name: str = PROGRAM) -> dict[str, int | bool]:
    """Links one precedent's new evidence and applies the policy. Returns `approved`, `demoted`, `disabled`."""
    totals = build_for_precedent(id, actor_name)
    return {"approved": totals["approved"], "demoted": totals["demoted"], "disabled": not thresholds().auto_approve}
