from unittest.mock import patch

import pytest

from halachot.services.cases.flags import flags_of
from halachot.services.cases.report import CaseReport, key_of
from tests import library as lib

KEY = key_of(lib.CASE)


@pytest.fixture(autouse=True)
def english(db, settings):
    settings.LANGUAGE_CODE = "en"


def report(case=lib.CASE):
    return CaseReport(key_of(case))


def flag(case=lib.CASE):
    """The kind and the reason, on which the page and the lists must agree."""
    shown = report(case).flag
    assert flags_of([key_of(case)])[key_of(case)] == shown
    with patch("halachot.services.cases.flags.MUCH_CITED", 0):
        assert flags_of([key_of(case)])[key_of(case)] == shown
    return shown.kind, shown.reason(str)
