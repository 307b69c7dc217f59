"""On the labelled discussions of the benchmarks, nothing false is a source and no overruling is silent."""

import pytest

from benchmarks.treatment import LIBRARIES, checks_of

SAFETY = (
    "arguments and asides that do not count",
    "rules not discussed that do not count",
    "overrulings that demote or alert",
)


@pytest.mark.parametrize("library", LIBRARIES, ids=lambda path: path.name)
def test_a_library_is_read_safely(library):
    checks = [check for check in checks_of(library) if check.measure in SAFETY]
    assert checks
    assert [check for check in checks if not check.holds] == []
