"""How this process's settings differ from the last rebuild's.

The server, each worker, cron and an assistant all have an environment of their own, and any of them may approve.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypedDict

from citations.models import SecondReading
from citations.second_reader.language_model import configured_model
from halachot.models import RebuildRun
from halachot.services.rebuilding.stamps import thresholds

# By its name in a run's record: the variable, and whether a change from `was` to `now` may approve more.
# What one model held, another may let through, and so may none.
VARIABLES: dict[str, tuple[str, Callable[[Any, Any], bool]]] = {
    "auto_approve": ("HALACHA_CORROBORATION_AUTO_APPROVE", lambda was, now: now),
    "min_cites": ("HALACHA_CORROBORATION_MIN_CITES", lambda was, now: now < was),
    "count_own": ("HALACHA_CORROBORATION_COUNT_OWN", lambda was, now: now),
    "model": ("LEGALREVIEW_LLM_MODEL", lambda was, now: bool(was)),
    "model_may_corroborate": ("LEGALREVIEW_LLM_MAY_CORROBORATE", lambda was, now: now),
}


class SettingChange(TypedDict):
    variable: str
    was: str
    now: str
    laxer: bool


def in_force() -> dict[str, Any]:
    """Every setting that bears on a status, as a run records them."""
    model = configured_model()
    return asdict(thresholds()) | {"model": model.name if model else ""}


def since_last_rebuild() -> list[SettingChange]:
    recorded = RebuildRun.objects.order_by("pk").values_list("thresholds", flat=True).last()
    if recorded is None:
        return []
    last = recorded if "model" in recorded else _model_of_first_release() | recorded
    current = in_force()
    changes = []
    for name, (variable, is_laxer) in VARIABLES.items():
        now = current[name]
        was = last.get(name, now)  # A setting may be newer than the run.
        if was != now:
            changes.append(SettingChange(variable=variable, was=_shown(was), now=_shown(now), laxer=is_laxer(was, now)))
    return changes


def are_laxer(changes: list[SettingChange]) -> bool:
    return any(change["laxer"] for change in changes)


def described(changes: list[SettingChange]) -> str:
    """For an administrator, in English."""
    comparison = "are laxer than" if are_laxer(changes) else "differ from"
    listed = "; ".join("{variable} is {now}, and was {was}".format_map(change) for change in changes)
    return f"The settings {comparison} the previous rebuild's: {listed}."


def _model_of_first_release() -> dict[str, Any]:
    """Its runs do not name their model, but its readings do."""
    name = SecondReading.objects.order_by("asked_at").values_list("model_name", flat=True).last()
    return {"model": name or "", "model_may_corroborate": False}


def _shown(value: object) -> str:
    """As it is written in the environment."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) or '""'
