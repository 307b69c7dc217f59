"""Other programs that some tests need. Without one they are skipped, except in CI."""

import os
import shutil

import pytest


def required_program(name):
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    if not path:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"This test needs `{name}`, which is not installed.")
    return path
