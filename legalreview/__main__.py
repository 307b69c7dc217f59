"""The `legalreview` command, which is also what manage.py runs."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error

from citations.faults import explained, fault_of
from legalreview.demo.folder import isolate


def main() -> None:
    os.umask(0o077)  # The database, the originals and the backups are for their owner alone.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "legalreview.settings")
    try:
        if sys.argv[1:2] == ["demo"]:
            isolate(sys.argv[2:])
        # Django defers a settings error and then reports something else, so load them first.
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
    except ImproperlyConfigured as error:
        sys.exit(f"Cannot start: {error}")
    try:
        execute_from_command_line(sys.argv)
    except Error as error:  # from Django's own commands, such as `migrate`
        if not fault_of(error) or "--traceback" in sys.argv:
            raise
        sys.exit(explained(error))


if __name__ == "__main__":
    main()
