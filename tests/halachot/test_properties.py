"""Whatever the order of imports, rebuilds, setting changes and decisions, the three promises hold."""

from contextlib import suppress

import pytest
from django.db import transaction
from django.test import override_settings
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from citations.errors import InputError
from citations.models import Citation
from halachot.models import Halacha, Link
from halachot.services.card import corrections
from halachot.services.card.decisions import Rewording
from halachot.services.card.undo import last_action, undo
from halachot.services.card.versions import version_of
from halachot.services.intake.tables import import_rows
from halachot.tables import Row
from tests import library
from tests.library import CASE, CITE, OBJECTOR, ROOF, contents, rebuild

RULES = [ROOF, OBJECTOR]
SAYINGS = {
    "follows": library.follows,
    "argued": library.argued,
    "distinguishes": library.distinguishes,
    "overrules": library.overrules,
    "overrules something": lambda rule: f"אנו מבטלים את ההלכה שנקבעה ב{CITE}.",
}
rules = st.sampled_from(RULES)
steps = st.one_of(
    st.tuples(st.just("cite"), st.sampled_from([*SAYINGS, "follows", "follows"]), rules),
    st.tuples(st.just("cite"), st.just("follows"), rules),
    st.tuples(st.just("row"), rules, st.sampled_from(["", "approved", "published", "rejected"]), st.booleans()),
    st.tuples(st.just("decide"), rules, st.sampled_from(["approve", "reject", "publish", "reopen", "defer", "edit"])),
    st.tuples(st.just("configure"), st.booleans(), st.integers(1, 3)),
    st.tuples(st.just("dismiss"), rules),
    st.tuples(st.sampled_from(["rebuild", "rebuild", "precedent", "undo"])),
)


class Office:
    """Takes the steps, and keeps its own account of what was said about each rule and what she last decided."""

    def __init__(self, chair):
        self.chair = chair
        self.settings = {"HALACHA_CORROBORATION_AUTO_APPROVE": True, "HALACHA_CORROBORATION_MIN_CITES": 2}
        self.said = {rule: [] for rule in RULES}  # (saying, citing ruling's id)
        self.answered = {rule: set() for rule in RULES}
        self.dismissed = set()
        self.touched = set()  # by her, so never to be approved automatically
        self.citing = 0

    def halacha(self, rule):
        return Halacha.objects.filter(external_id=str(RULES.index(rule))).first()

    def statuses(self):
        return {rule: halacha.review_status for rule in RULES if (halacha := self.halacha(rule))}

    def cite(self, saying, rule):
        self.citing += 1
        ruling = library.add_ruling(f'עע"ם {7100 + self.citing}/19', SAYINGS[saying](rule))
        for about in RULES if saying == "overrules something" else [rule]:
            self.said[about].append((saying, ruling.pk))

    def precedent(self):
        library.add_precedent()

    def row(self, rule, status, reworded):
        import_rows([Row(1, str(RULES.index(rule)), CASE, rule + "." * reworded, rule, status)], "test")

    def configure(self, switch, needed):
        self.settings = dict(zip(self.settings, (switch, needed), strict=True))

    def decide(self, rule, action):
        if halacha := self.halacha(rule):
            draft = Rewording(f"{rule}!", rule) if action == "edit" else None
            with suppress(InputError):
                library.decide(halacha, action, self.chair, draft=draft)
                self.touched.add(rule)
                if action in ("approve", "publish"):
                    self.answered[rule] = {pk for _, pk in self.said[rule]}
                    assert self.halacha(rule).review_status in ("approved", "published")

    def undo(self):
        if event := last_action(self.chair).event:
            with suppress(InputError):
                undo(event.pk, self.chair)
                rule = event.halacha.supporting_quote
                self.answered[rule] = set()
                if event.action == "correct":
                    citing = Citation.objects.get(pk=event.snapshot["corrected_citation"]).citing_id
                    self.dismissed.discard((rule, citing))

    def dismiss(self, rule):
        if link := Link.objects.filter(halacha=self.halacha(rule), correction="").order_by("pk").last():
            with suppress(InputError):
                corrections.dismiss(link.pk, self.chair, version_of(link.halacha_id))
                self.dismissed.add((rule, link.citation.citing_id))

    def rebuild(self):
        rebuild()
        before = contents()
        assert rebuild(full=True).changes == []
        assert contents() == before

    def check_unasked_change(self, rule, old, new):
        standing = [(saying, pk) for saying, pk in self.said[rule] if (rule, pk) not in self.dismissed]
        sayings = [saying for saying, _ in standing]
        assert self.settings["HALACHA_CORROBORATION_AUTO_APPROVE"]
        if (old, new) == ("pending_review", "approved"):
            assert rule not in self.touched
            assert sayings.count("follows") >= self.settings["HALACHA_CORROBORATION_MIN_CITES"]
            assert set(sayings) <= {"follows", "argued"}
            assert not self.halacha(rule).ruling.is_placeholder
        else:
            assert (old, new) == ("approved", "pending_review")
            assert any(saying == "overrules" and pk not in self.answered[rule] for saying, pk in standing)
            self.touched.add(rule)


@pytest.mark.django_db
@settings(max_examples=40, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.booleans(), st.lists(steps, min_size=8, max_size=18))
def test_a_status_moves_by_itself_only_as_the_policy_allows(chair, text_first, sequence):
    office = Office(chair)
    opening = [("precedent",), ("row", ROOF, "", False), ("cite", "follows", ROOF)] if text_first else []
    with transaction.atomic():
        for name, *arguments in [*opening, *sequence, ("rebuild",)]:
            before = office.statuses()
            with override_settings(**office.settings):
                getattr(office, name)(*arguments)
            for rule, old in before.items():
                new, hers = office.statuses()[rule], name == "undo" or (name == "decide" and arguments[0] == rule)
                if old != new and not hers:
                    office.check_unasked_change(rule, old, new)
        for halacha in Halacha.objects.all():
            events = list(halacha.events.order_by("pk").values_list("old_status", "new_status"))
            assert [old for old, _ in events] == ["", *(new for _, new in events[:-1])]
            assert events[-1][1] == halacha.review_status
        transaction.set_rollback(True)
