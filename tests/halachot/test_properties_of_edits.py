"""Whatever the order of corrections, merges, withdrawals and case history, only the chair removes a negative."""

from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from citations.errors import InputError
from citations.models import CaseHistory, CaseLaw
from citations.services.rulings.duplicates import surviving
from halachot.models import Edit
from halachot.services.audit.replay import verify
from halachot.services.rulings import editing, stages
from tests import library
from tests.halachot.test_merging import add_copy
from tests.library import ROOF, fresh

DOCKET = 'עמ"נ 80100-01-14'
OTHER_DOCKET = 'עמ"נ 80200-01-14'
CORRECTIONS = [
    {"dockets": [OTHER_DOCKET]},
    {"dockets": [DOCKET]},
    {"date": "2015-04-04"},
    {"date": "2012-01-01"},
    {"date": None},
    {"level": 0},
    {"is_draft": True},
    {"parties": "אלמונית נ' פלונית"},
]
which = st.integers(0, 7)  # counted round the rulings, entries or edits that there are
steps = st.one_of(
    st.tuples(st.just("cite"), st.sampled_from([library.follows, library.distinguishes, library.overrules])),
    st.tuples(st.just("review"), st.sampled_from(["reversed", "remanded", "affirmed"])),
    st.tuples(st.just("correct"), which, st.sampled_from(CORRECTIONS)),
    st.tuples(st.just("rename_as_chair"), st.sampled_from(CORRECTIONS[:3])),
    st.tuples(st.just("merge"), which, which),
    st.tuples(st.sampled_from(["copy", "withdraw", "take_back", "remove_stage", "soften_stage"]), which),
    st.tuples(st.just("decide"), st.booleans()),
)


def pick(rows, number):
    rows = list(rows.order_by("pk"))
    if not rows:
        raise InputError("There is none.")
    return rows[number % len(rows)]


class Office:
    """Takes the steps, and keeps its own account of what stands against the halacha until the chair removes it."""

    def __init__(self, chair, staff):
        self.chair, self.staff, self.dockets = chair, staff, 0
        library.add_precedent(DOCKET)
        self.halacha = library.add_halacha(case=DOCKET)
        self.is_opposed = self.is_overruled = self.is_unsettled = False

    def precedent(self):
        return surviving(fresh(self.halacha).ruling)

    def new_docket(self):
        self.dockets += 1
        return f'עע"ם {7100 + self.dockets}/19'

    def cite(self, saying):
        library.add_ruling(self.new_docket(), saying(ROOF, self.precedent().docket))

    def review(self, outcome):
        stages.add_stage(self.new_docket(), self.precedent(), outcome, self.staff)

    def copy(self, number):
        ruling = pick(CaseLaw.objects.exclude(fingerprint=""), number)
        add_copy(ruling, "בענייני", "בענייני" + " עוד" * CaseLaw.with_removed.count())

    def correct(self, number, values):
        editing.edit_details(pick(CaseLaw.objects, number).pk, values, self.staff)

    def rename_as_chair(self, values):
        editing.edit_details(self.precedent().pk, values, self.chair)

    def merge(self, copy, kept):
        editing.merge_rulings(pick(CaseLaw.objects, copy).pk, pick(CaseLaw.objects, kept).pk, self.staff)

    def withdraw(self, number):
        editing.withdraw_ruling(pick(CaseLaw.objects, number).pk, "בטעות", self.staff)

    def take_back(self, number):
        editing.take_back(pick(Edit.objects.filter(kind__in=["merge", "withdraw"]), number).pk, self.staff)

    def remove_stage(self, number):
        stages.remove_stage(pick(CaseHistory.objects.filter(citation__retired=False), number), self.staff)

    def soften_stage(self, number):
        entry = pick(CaseHistory.objects.filter(citation__retired=False), number)
        stages.correct_stage(entry, self.precedent(), "affirmed", self.staff)

    def decide(self, accept):
        editing.decide_edit(pick(Edit.objects.filter(state="waiting"), 0).pk, accept, self.chair)
        if accept:
            self.is_opposed = self.is_overruled = self.is_unsettled = False

    def take(self, step, *arguments):
        status = fresh(self.halacha).review_status
        with suppress(InputError):
            getattr(self, step)(*arguments)
        library.rebuild()
        self.check(step, status)

    def check(self, step, status_before):
        halacha = fresh(self.halacha)
        is_opposed, is_overruled = halacha.assessment.negatives > 0, halacha.assessment.state == "overruled"
        assert self.precedent().is_unsettled >= self.is_unsettled
        if step != "rename_as_chair":
            assert is_opposed >= self.is_opposed
        # A new copy may leave it unclear which ruling was overruled. The halacha is still held.
        if step not in ("rename_as_chair", "copy"):
            assert is_overruled >= self.is_overruled
        if is_opposed and status_before == "pending_review":
            assert halacha.review_status != "approved"
        self.is_opposed, self.is_overruled, self.is_unsettled = is_opposed, is_overruled, self.precedent().is_unsettled


@pytest.mark.django_db
@settings(
    max_examples=12,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.sampled_from([("review", "reversed"), ("cite", library.overrules)]), st.lists(steps, min_size=5, max_size=9))
def test_no_edit_removes_a_negative_or_a_reversal_without_the_chair(chair, staff, negative, sequence):
    with transaction.atomic():
        office = Office(chair, staff)
        office.take("cite", library.follows)
        office.take(*negative)
        assert office.is_overruled
        for step in sequence:
            office.take(*step)
        assert not any(faults for _, faults in verify())
        transaction.set_rollback(True)
