import os
import stat
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from legalreview.environment import count, secret_key, switch


@pytest.mark.parametrize(("value", "on"), [("1", True), ("TRUE", True), (" Yes", True), ("On", True), ("OFF", False)])
def test_the_switch_is_read_in_any_case(monkeypatch, value, on):
    monkeypatch.setenv("SWITCH", value)
    assert switch("SWITCH", not on) is on


@pytest.mark.parametrize(
    ("read", "value"), [(switch, ""), (switch, "flase"), (count, "0"), (count, "1.5"), (count, "")]
)
def test_an_unclear_value_is_refused(monkeypatch, read, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured, match="SETTING"):
        read("SETTING", True)


def test_an_unclear_switch_stops_start_up_with_one_line():
    environment = os.environ | {"HALACHA_CORROBORATION_AUTO_APPROVE": "maybe"}
    del environment["DJANGO_SETTINGS_MODULE"]
    done = subprocess.run([sys.executable, "manage.py", "check"], env=environment, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot start: HALACHA_CORROBORATION_AUTO_APPROVE is 'maybe'")


def test_the_key_is_generated_once_and_only_its_owner_reads_it(tmp_path):
    assert secret_key(tmp_path / "a") == secret_key(tmp_path / "a") != secret_key(tmp_path / "b")
    assert os.name == "nt" or stat.S_IMODE((tmp_path / "a/secret_key").stat().st_mode) == 0o600
