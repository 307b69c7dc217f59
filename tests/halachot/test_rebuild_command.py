import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from halachot.models import RebuildRun
from tests.library import add_halacha, add_precedent, add_sources


@pytest.fixture(autouse=True)
def halacha(db):
    add_precedent()
    add_sources(2)
    return add_halacha()


def run(*arguments):
    out = StringIO()
    call_command("corroboration_rebuild", *arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def test_it_prints_the_counts_before_and_after():
    assert ["approved", "0", "1"] in [line.split() for line in run().splitlines()]
    assert RebuildRun.objects.get().totals["approved"] == 1


def test_json_is_all_that_goes_to_standard_output():
    totals = {"precedents": 1, "citations": 2, "linked": 2, "approved": 1, "demoted": 0}
    assert json.loads(run("--json", "--dry-run")) == json.loads(run("--json")) == totals


def test_a_dry_run_says_why():
    assert "would become approved. Independent sources: 2, with 2 needed." in run("--dry-run")


def test_a_precedent_is_named_by_id_or_by_any_spelling_of_its_citation(halacha):
    for case in str(halacha.ruling_id), "ברמ 7001/2014", "ברמ|7001-14":
        assert json.loads(run(case, "--json"))["precedents"] == 1


@pytest.mark.parametrize(
    ("case", "cause"), [("404404", "No stored"), ('ע"א 1/99', "No stored"), ("x", "not a citation")]
)
def test_an_unknown_precedent_is_an_error(case, cause):
    with pytest.raises(CommandError, match=cause):
        run(case)
