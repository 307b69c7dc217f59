"""What a rebuild makes of families, and what the chair's ties and decisions do to them."""

import random

import pytest
from django.db import transaction

from citations.errors import InputError
from halachot.families import Rule, founding, group
from halachot.models import Assessment, Family, Halacha, Placement
from halachot.services.audit.replay import verify
from halachot.services.card import tying
from halachot.services.card.decisions import Rewording
from halachot.services.card.undo import undo
from halachot.services.exports.rows import export
from halachot.services.families import placing
from halachot.services.search.results import Search
from tests.halachot.families.restating import add_restatement, families, sizes
from tests.library import OBJECTOR, ROOF, add_halacha, add_precedent, contents, decide, fresh, rebuild

pytestmark = pytest.mark.django_db
OPPOSITE = ROOF.replace("ישולם רק", "לא ישולם")


def folds():
    return list(Assessment.objects.order_by("pk").values_list("fold", flat=True))


def test_restatements_of_an_unstored_case_are_one_family_with_it_as_origin():
    members = [add_restatement(number) for number in range(3)]
    other = add_restatement(3, OPPOSITE)
    rebuild()
    family = Family.objects.get()
    assert (family.size, family.origin_key, family.origin, family.latest) == (3, "ברמ|7001-14", None, members[2])
    assert [row["family"] for row in export(one.pk for one in [*members, other])] == [*[members[0].pk] * 3, other.pk]
    assert Search("היטל הגג", ()).halachot(slice(0, 10)).count == 2
    assert len(Search("היטל הגג", ()).all_halachot()) == 4
    before = contents()
    rebuild()
    rebuild(full=True)
    assert contents() == before


def test_the_origin_takes_its_place_when_it_arrives():
    add_restatement(1)
    rebuild()
    add_precedent()
    origin = add_halacha()
    rebuild()
    assert (Family.objects.get().origin, Family.objects.get().best) == (origin, origin)
    assert folds() == ["behind", ""]


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_arrival_gives_what_sorting_afresh_gives(seed, monkeypatch):
    monkeypatch.setattr(placing, "BATCH", 2)
    for module in (founding, placing):
        monkeypatch.setattr(module, "FOUNDERS_TO_A_KEY", 2)
    base = "עם סיום הליכי השומה {} ערבות בנקאית להבטחת היטל השבחה לנישום"
    rules = [base.format(verb) for verb in ("תיפדה", "", "תיחלט", "תיחלט", "", "תיפרע", "תיפרע")]
    arrivals = random.Random(seed).sample(range(len(rules)), len(rules))
    for number in arrivals:
        add_restatement(number, rules[number], year=2016 + number)
        rebuild()
    oldest_first = [Rule(rule, [f"עמנ|{81000 + at}-01-17", "ברמ|7001-14"]) for at, rule in enumerate(rules)]
    expected = [[f"עמנ|{81000 + at}-01-17" for at in ids] for ids in group(oldest_first)]
    assert families() == sorted(expected)
    assert not Placement.objects.filter(placed=False).exists()


def test_her_joining_and_parting_outlast_a_rebuild_and_are_undone(chair):
    first, second, third = (add_restatement(number) for number in range(3))
    other = add_restatement(3, OBJECTOR)
    joining = tying.join(other.pk, first.pk, chair)
    rebuild()
    assert sizes() == [4]
    parting = tying.part(first.pk, chair)
    assert sizes() == [1, 3]
    add_restatement(4, OBJECTOR)
    rebuild(full=True)
    assert sizes() == [1, 4]
    undo(parting.pk, chair)
    assert sizes() == [5]
    undo(joining.pk, chair)
    assert sizes() == [2, 3]
    assert set(Halacha.objects.values_list("review_status", "hold")) == {("pending_review", "")}
    assert not any(faults for _, faults in verify())
    for refused in (lambda: tying.join(second.pk, third.pk, chair), lambda: tying.join(second.pk, 999, chair)):
        with pytest.raises(InputError), transaction.atomic():
            refused()


def test_a_reworded_member_leaves_at_once_and_carries_no_family_into_her_tie(chair):
    first, second = add_restatement(0), add_restatement(1)
    other = add_restatement(2, OBJECTOR)
    add_restatement(3, OPPOSITE)
    rebuild()
    decide(second, "edit", chair, draft=Rewording(OPPOSITE, ROOF))
    assert sizes() == [1, 1, 2]
    tying.join(other.pk, first.pk, chair)
    decide(other, "edit", chair, draft=Rewording(OPPOSITE, OBJECTOR))
    assert fresh(other).assessment.family_id == fresh(first).assessment.family_id != fresh(second).assessment.family_id


@pytest.mark.parametrize(
    ("action", "rejection", "fold"),
    [
        ("approve", "", "restated"),
        ("reject", "bad_law", "restated"),
        ("reject", "misstates", ""),
        ("defer", "", "behind"),
    ],
)
def test_a_later_restatement_waits_only_while_the_rule_is_undecided(chair, action, rejection, fold):
    first = add_restatement(0)
    event = decide(first, action, chair, rejection=rejection)
    later = add_restatement(1)
    rebuild()
    assert (fresh(later).assessment.fold, fresh(later).review_status) == (fold, "pending_review")
    undo(event.pk, chair)
    assert sorted(folds()) == ["", "behind"]
