"""Settings that change the policy cannot differ in silence between two processes."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from halachot.models import RebuildRun, ReviewEvent
from halachot.services.corroboration import build_all
from halachot.services.evidence.settling import reassess
from halachot.services.rebuilding import jobs, settings_changes
from tests.library import add_halacha, add_precedent, add_sources, fresh, rebuild

pytestmark = pytest.mark.django_db


@pytest.fixture
def held(settings):
    """A halacha that the last rebuild held, and that this process's settings would approve."""
    add_precedent()
    add_sources(2)
    halacha = add_halacha()
    settings.HALACHA_CORROBORATION_MIN_CITES = 3
    rebuild()
    settings.HALACHA_CORROBORATION_MIN_CITES = 2
    return halacha


def warnings_of(*command):
    errors = StringIO()
    call_command(*command, stdout=StringIO(), stderr=errors)
    return errors.getvalue()


@pytest.mark.parametrize(
    ("name", "strict", "lax"),
    [
        ("HALACHA_CORROBORATION_AUTO_APPROVE", False, True),
        ("HALACHA_CORROBORATION_MIN_CITES", 3, 2),
        ("HALACHA_CORROBORATION_COUNT_OWN", False, True),
        ("LLM_MODEL", "a-model", ""),
        ("LLM_MAY_CORROBORATE", False, True),
    ],
)
def test_each_setting_is_laxer_in_one_direction(settings, model_server, name, strict, lax):
    verdicts = []
    for value in strict, lax, lax, strict:
        setattr(settings, name, value)
        verdicts.append([change["laxer"] for change in rebuild().run.settings_changes])
    assert verdicts == [[], [True], [], [False]]


def test_every_threshold_is_compared():
    assert set(settings_changes.in_force()) == set(settings_changes.VARIABLES)


def test_a_laxer_rebuild_says_so_on_standard_error_on_its_pages_and_in_the_audit(held, browse):
    said = "laxer than the previous rebuild's: HALACHA_CORROBORATION_MIN_CITES is 2, and was 3."
    assert said in warnings_of("corroboration_rebuild", "--dry-run")
    assert said in warnings_of("corroboration_rebuild")
    assert said in warnings_of("audit_verify")
    approval = ReviewEvent.objects.get(action="auto_approve")
    for page in (
        reverse("admin:halachot_rebuildrun_change", args=[approval.run_id]),
        reverse("admin:halachot_reviewevent_change", args=[approval.pk]),
        reverse("admin:halachot_rebuildrun_changelist"),
        reverse("admin:index"),
    ):
        assert "laxer than" in browse.get(page).text.lower()
    assert warnings_of("corroboration_rebuild") == ""


def test_a_dry_run_shows_what_the_laxer_settings_would_approve(held):
    assert rebuild(dry_run=True).totals["approved"] == 1


@pytest.mark.parametrize("start", [build_all, lambda: jobs.rebuild_library.call("staff")], ids=["program", "worker"])
def test_a_program_and_a_worker_log_it(held, caplog, start):
    start()
    assert "laxer than" in caplog.text


def test_outside_a_rebuild_laxer_settings_approve_nothing(held, browse):
    reassess([held.ruling_id], act=True)
    assert fresh(held).review_status == "pending_review"
    assert "settings differ from the last rebuild" in browse.get(reverse("admin:index")).text
    rebuild()
    assert fresh(held).review_status == "approved"


def test_a_worker_without_the_model_refuses_its_share(held):
    run = RebuildRun.objects.create(thresholds=settings_changes.in_force() | {"model": "a-model"})
    assert jobs.rebuild_share.call([held.ruling_id], run.pk, False)["failures"]
    assert fresh(held).review_status == "pending_review"


def test_the_model_of_a_run_of_the_first_release_is_known_by_its_readings(settings, model_server):
    add_precedent()
    add_sources(1)
    add_halacha()
    rebuild()
    RebuildRun.objects.update(thresholds={"auto_approve": True, "min_cites": 2, "count_own": True})
    assert settings_changes.since_last_rebuild() == []
    settings.LLM_MODEL = ""
    assert settings_changes.are_laxer(settings_changes.since_last_rebuild())
