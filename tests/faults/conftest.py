"""A small library of fictional rulings, in which some halachot are approved, some held and some demoted."""

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from citations.models import CaseLaw, Citation
from citations.services.intake import originals
from halachot.models import Alert, Assessment, Halacha, Link, ReviewEvent
from tests import processes
from tests.conftest import empty_database
from tests.faults.doomed import in_small_groups
from tests.library import OBJECTOR, ROOF, add_halacha, distinguishes, follows, overrules, ruling_text

CASES = [f'בר"ם {7001 + number}/14' for number in range(6)]
HELD, OVERRULED = CASES[1], CASES[2]
# The overruled case has a rule of its own, since its fall would hold every restatement of that rule.
# "A relief on a plot's building lines needs a special reason."
RULES = dict.fromkeys(CASES, ROOF) | {OVERRULED: "הקלה בקווי הבניין של מגרש טעונה נימוק תכנוני מיוחד"}

only_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite fails in this way")
only_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL fails in this way")


@pytest.fixture(autouse=True)
def own_library(transactional_db, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path / "data/originals"
    in_small_groups(monkeypatch.setattr)


@pytest.fixture
def folder(tmp_path):
    """The negatives come last, so that an approval from half of the import would be a wrong one."""
    texts = [
        ruling_text(case, f"הכלל הוא כי {rule}.", f"ועוד נקבע כי {OBJECTOR}.", date="3.3.2015")
        for case, rule in RULES.items()
    ]
    for number, case in enumerate(CASES * 2):
        adoption = follows(RULES[case], case)
        texts.append(ruling_text(f'עמ"נ {80000 + number}-01-19', adoption, parties=(f"יזם{number}", "פלוני")))
    texts.append(ruling_text('עמ"נ 81000-01-19', distinguishes(cite=HELD)))
    texts.append(ruling_text('עע"ם 9000/19', overrules(RULES[OVERRULED], OVERRULED)))
    folder = tmp_path / "rulings"
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number:02}.txt").write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def unbuilt(folder):
    fill(folder)


def add_halachot():
    for case in CASES:
        add_halacha(RULES[case], case=case, status="approved" if case == OVERRULED else "")
        add_halacha(OBJECTOR, case=case)


def fill(folder):
    call_command("import_rulings", folder)
    add_halachot()


def start_over():
    empty_database(lambda: call_command("flush", interactive=False))


def doomed(fault, number, *command):
    if fault == "limit_files":
        pytest.importorskip("resource", reason="this system cannot limit the size of a file")
    return processes.run(fault, number, *command, module="tests.faults.doomed")


def statements_of(*command):
    """Runs the command unbroken, and counts."""
    statements = []
    with connection.execute_wrapper(lambda execute, sql, *args: statements.append(sql) or execute(sql, *args)):
        call_command(*command)
    return len(statements)


def outcome():
    """The library without its ids and times, which a broken run uses up."""
    halacha = ("halacha__ruling__key", "halacha__rule_statement")
    queries = [
        CaseLaw.objects.values_list("key", "date", "fingerprint", "litigation"),
        Citation.objects.values_list("citing__key", "start", "key", "resolution", "target__key", "treatment"),
        Halacha.objects.values_list("ruling__key", "rule_statement", "review_status", "reviewer", "hold"),
        Link.objects.values_list(*halacha, "citation__citing__key", "effect", "reason"),
        Assessment.objects.values_list(*halacha, "state", "sources", "negatives"),
        ReviewEvent.objects.values_list(*halacha, "action", "old_status", "new_status"),
        Alert.objects.values_list(*halacha, "kind"),
    ]
    models = [model for app in ("citations", "halachot") for model in apps.get_app_config(app).get_models()]
    counts = {m.__name__: m.objects.count() for m in models if m.__name__ not in ("RebuildRun", "ImportBatch")}
    return [sorted(query, key=repr) for query in queries], counts


def assert_whole():
    """No record is half-written."""
    call_command("audit_verify")
    connection.check_constraints()
    for ruling in CaseLaw.objects.exclude(fingerprint=""):
        assert ruling.text
        assert ruling.dockets.exists()
        assert originals.read_intact(ruling.originals.get().sha256)
        assert Citation.objects.filter(citing=ruling).exists() != ruling.key.endswith("-14")
