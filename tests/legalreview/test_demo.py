import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from citations.models import CaseLaw
from citations.services.missing import worklist
from halachot.admin.families.lookalikes import lookalikes
from halachot.models import Halacha
from halachot.services.cases.report import CaseReport
from halachot.services.cases.search import key_meant
from legalreview.demo import library

ROOT = Path(__file__).parents[2]

# status, evidence, the first reason, alerts
OUTCOMES = {
    "valuation-date": ("approved", "corroborated", "enough_sources", []),
    "reasonable-buyer": ("approved", "corroborated", "enough_sources", []),
    "limited-use": ("approved", "corroborated", "enough_sources", []),
    "claim-period": ("approved", "short", "short", []),
    "soil-cleanup": ("pending_review", "short", "short", []),
    "exemption-burden": ("pending_review", "unread", "unread_discussion", []),
    "bordering-strip": ("pending_review", "negative", "negative", []),
    "study-absence": ("pending_review", "uncertain", "uncertain", []),
    "guarantee-reversed": ("pending_review", "uncertain", "uncertain", []),
    "combination-deal": ("pending_review", "overruled", "overruled", ["demoted", "reliance"]),
    "actual-knowledge": ("pending_review", "overruled", "reversed", []),
    "property-dispute": ("pending_review", "corroborated", "quote_not_found", []),
    "assessor-deference": ("pending_review", "corroborated", "no_text", []),
    "written-reasons": ("pending_review", "unsupported", "unsupported", []),
    "written-reasons-again": ("pending_review", "unsupported", "unsupported", []),
    "part-sold": ("pending_review", "unsupported", "unsupported", []),
    "personal-notice": ("pending_review", "unsupported", "unsupported", []),
    "policy-paper": ("published", "short", "short", []),
    "newspaper-notice": ("published", "overruled", "overruled", ["overruled", "reliance"]),
    "pergola-view": ("rejected", "unsupported", "rule_applied", []),
    "property-dispute-court": ("pending_review", "unsupported", "unsupported", []),
    "property-dispute-own": ("pending_review", "unsupported", "unsupported", []),
    "valuation-date-again": ("pending_review", "unsupported", "unsupported", []),
    "combination-deal-again": ("approved", "unsupported", "origin_fell", ["origin_fell"]),
}


def outcome(halacha):
    alerts = sorted(alert.kind for alert in halacha.alerts.all())
    return halacha.review_status, halacha.assessment.state, halacha.assessment.reasons[0]["code"], alerts


def test_the_library_shows_every_outcome(chair):
    library.load(chair)
    halachot = {halacha.external_id: halacha for halacha in Halacha.objects.all()}

    assert {name: outcome(halacha) for name, halacha in halachot.items()} == OUTCOMES
    assert halachot["valuation-date"].reviewer == "corroborated (2 judicial citations ≥ 2)"
    demoted = halachot["combination-deal"].events.order_by("pk")
    assert [event.new_status for event in demoted][-2:] == ["approved", "pending_review"]
    assert sorted(halachot["exemption-burden"].links.values_list("citation__voice", flat=True)) == ["court", "party"]
    assert [name for name, halacha in halachot.items() if halacha.assessment.amended] == ["exemption-burden"]
    faults = {name: halacha.wording_fault for name, halacha in halachot.items() if halacha.wording_fault}
    assert faults == {"guarantee-reversed": "reverses"}
    assert [near.halacha for near in lookalikes(halachot["written-reasons"], 3)] == [halachot["written-reasons-again"]]
    assert halachot["property-dispute-own"].assessment.family.origin == halachot["property-dispute"]
    assert halachot["valuation-date-again"].assessment.fold == "restated"
    assert {row.court.tier for row in worklist(0, 50)} == {"supreme", "admin", "skip", "unknown"}
    assert CaseLaw.objects.filter(is_own=True).count() == 4
    unstored = CaseReport(key_meant("הלכת כרכומי"))
    assert (unstored.case.rulings, unstored.flag.kind, unstored.counts["followed"]) == ([], "overruled", 2)


def test_every_ruling_says_that_it_is_fictional():
    texts = [path.read_text(encoding="utf-8") for path in (library.HERE / "rulings").rglob("*.txt")]
    assert len(texts) == 19
    assert all("מסמך בדיוני" in text for text in texts)  # "a fictional document"


def manage(*arguments, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]
    return subprocess.run(command, env=inherited | environment, capture_output=True, encoding="utf-8")


def test_it_ignores_the_real_settings_and_keeps_her_decisions_until_it_is_reset(tmp_path):
    real, folder = tmp_path / "real", tmp_path / "demo"
    office = {
        "LEGALREVIEW_DATA_DIR": str(real),
        "DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite3",
        "HALACHA_CORROBORATION_AUTO_APPROVE": "off",
        "HALACHA_CORROBORATION_MIN_CITES": "many",
        "LEGALREVIEW_LLM_TIMEOUT": "never",
    }

    def demo(*options):
        done = manage("demo", "--no-serve", "--folder", folder, *options, **office)
        assert done.returncode == 0, done.stderr
        return done.stdout

    first = demo()
    assert "16 pending_review, 5 approved" in first
    passwords = dict(re.findall(r"(\w+) +password: (\S+)", first))
    assert list(passwords) == ["chair", "staff", "auditor"]
    script = (
        "from django.contrib.auth.models import User; from halachot.models import Halacha; from tests import library;"
        f"chair = User.objects.get(username='chair'); assert chair.check_password({json.dumps(passwords['chair'])});"
        "library.decide(Halacha.objects.get(external_id='part-sold'), 'approve', chair)"
    )
    decided = manage("shell", "-c", script, LEGALREVIEW_DATA_DIR=str(folder), DATABASE_URL="")
    assert decided.returncode == 0, decided.stderr

    assert demo() == first.replace("16 pending_review, 5 approved", "15 pending_review, 6 approved")
    (folder / "notes.txt").write_text("mine")
    assert demo("--reset") == first
    assert (folder / "notes.txt").exists()
    assert list(tmp_path.iterdir()) == [folder]


def test_it_refuses_a_folder_that_holds_another_library(tmp_path):
    (tmp_path / "library.sqlite3").write_text("real")
    done = manage("demo", "--no-serve", "--reset", "--folder", tmp_path)
    assert done.returncode == 1
    assert "not the demo's" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["real"]


def test_it_refuses_the_real_data_folder_before_that_exists(tmp_path):
    real = tmp_path / "real"
    done = manage("demo", "--no-serve", "--folder", real, LEGALREVIEW_DATA_DIR=str(real))
    assert "where the real library is kept" in done.stderr
    assert not real.exists()


def test_it_refuses_to_run_under_settings_that_are_already_loaded():
    with pytest.raises(CommandError, match="not the demo's"):
        call_command("demo", "--no-serve", "--reset")
