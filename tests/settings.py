"""The real settings on a scratch data folder, whatever the developer's own environment holds."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith(("HALACHA_", "LEGALREVIEW_"))]:
    del os.environ[name]
os.environ["LEGALREVIEW_DATA_DIR"] = scratch = tempfile.mkdtemp(prefix="legalreview-tests-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)

from legalreview.settings import *  # noqa: E402, F403
from legalreview.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file rather than memory, so that threads and child processes share it under real locking.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
