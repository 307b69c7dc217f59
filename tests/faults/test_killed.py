"""A real process is killed outright just before a statement chosen at random, time after time."""

import random

import pytest
from django.core.management import call_command

from halachot.models import Halacha, ReviewEvent
from tests.faults.conftest import add_halachot, assert_whole, doomed, fill, outcome, start_over, statements_of
from tests.faults.doomed import KILLED

KILLS = 3
IN_THE_MIGRATIONS = 150  # a statement of a restore, after it has dropped the old tables


def points(statements, seed):
    """Each run has less left to do than the one before, so each goes only part of the way."""
    return random.Random(seed).sample(range(statements // 10, statements // KILLS), KILLS)


@pytest.mark.parametrize("seed", [1])
def test_an_import_that_is_killed_and_run_again_ends_as_an_unbroken_one(folder, seed):
    add_halachot()
    statements = statements_of("import_rulings", folder)
    call_command("corroboration_rebuild")
    unbroken = outcome()
    start_over()

    add_halachot()
    for point in points(statements, seed):
        assert doomed("kill", point, "import_rulings", folder).returncode == KILLED
        assert_whole()
        call_command("corroboration_rebuild")
        assert not ReviewEvent.objects.filter(action="auto_approve").exists()
    call_command("import_rulings", folder)
    call_command("corroboration_rebuild")
    assert outcome() == unbroken
    assert_whole()


@pytest.mark.parametrize("seed", [1])
def test_a_rebuild_that_is_killed_and_run_again_ends_as_an_unbroken_one(folder, seed):
    fill(folder)
    statements = statements_of("corroboration_rebuild")
    unbroken = outcome()
    assert (Halacha.objects.filter(automatic=True).count(), Halacha.objects.filter(hold="demoted").count()) == (4, 1)
    start_over()

    fill(folder)
    for point in points(statements, seed):
        assert doomed("kill", point, "corroboration_rebuild").returncode == KILLED
        assert_whole()
    assert outcome() != unbroken
    call_command("corroboration_rebuild")
    assert outcome() == unbroken
    assert_whole()


def test_a_restore_that_is_killed_leaves_the_library_as_it_was(unbuilt, tmp_path):
    call_command("backup", str(path := tmp_path / "backup.zip"))
    call_command("corroboration_rebuild")
    before = outcome()
    assert doomed("kill", IN_THE_MIGRATIONS, "restore", path, "--overwrite").returncode == KILLED
    assert outcome() == before
    assert_whole()
