"""Many at work on one library. tests/halachot/test_races.py holds single races open at their worst moments."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection

from citations.errors import InputError
from citations.services.locking import library_lock
from halachot.models import Halacha, RebuildRun, ReviewEvent
from tests import processes
from tests.faults.conftest import CASES, assert_whole
from tests.library import OBJECTOR, ROOF, add_halacha, add_precedent, decide, fresh


def review(actor, seed, busy):
    """Decides on cards at random, at least ten times. Returns the decisions that she was told were saved."""
    chance, saved = random.Random(seed), []
    with closing(connection):
        # Two precedents are left to the rebuilds alone.
        halachot = list(Halacha.objects.order_by("pk")[: 2 * (len(CASES) - 2)])
        processes.wait_until(RebuildRun.objects.exists)
        while len(saved) < 10 or busy():
            halacha = fresh(chance.choice(halachot))
            actions = ["reject", "defer", "approve"] if halacha.review_status == "pending_review" else ["reopen"]
            with suppress(InputError):  # Another got there first, and she is told so.
                saved.append(decide(halacha, chance.choice(actions), actor))
    return saved


def test_two_rebuilds_and_two_reviewers_lose_no_decision_and_approve_nothing_wrongly(unbuilt, chair):
    deputy = User.objects.create_user("deputy")
    deputy.groups.set(chair.groups.all())
    rebuilds = [
        processes.start("none", 0, "corroboration_rebuild", "--full", module="tests.faults.doomed") for _ in range(2)
    ]

    def busy():
        return any(process.poll() is None for process in rebuilds)

    with ThreadPoolExecutor(2) as pool:
        saved = [event for events in pool.map(review, (chair, deputy), (1, 2), (busy, busy)) for event in events]
    assert [(done.returncode, done.stderr) for done in map(processes.finish, rebuilds)] == [(0, "")] * 2
    call_command("corroboration_rebuild")

    assert set(ReviewEvent.objects.filter(action__in=ReviewEvent.DECISIONS)) == set(saved)
    for event in {event.halacha_id: event for event in sorted(saved, key=lambda event: event.pk)}.values():
        assert fresh(event.halacha).review_status == event.new_status
    approved = list(ReviewEvent.objects.filter(action="auto_approve").values_list("halacha", flat=True))
    deserving = list(Halacha.objects.filter(rule_statement=ROOF).order_by("pk").values_list("pk", flat=True))
    del deserving[1]  # the one that is distinguished
    assert len(approved) == len(set(approved))
    assert set(deserving[-2:]) <= set(approved) <= set(deserving)
    assert_whole()


def test_the_chair_goes_next_though_a_long_job_takes_the_lock_back_at_once(chair):
    add_precedent()
    halacha, groups, done = add_halacha(OBJECTOR), [], threading.Event()

    def long_job():
        with closing(connection):
            while not done.is_set() and len(groups) < 40:
                with library_lock():
                    groups.append(done.wait(0.25))

    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(long_job)
        processes.wait_until(lambda: groups)
        for action in "approve", "reopen":
            decide(halacha, action, chair)
        User.objects.update(first_name="רות")  # a write outside any transaction, as at log-in
        done.set()
        job.result()
    assert len(groups) < 20
