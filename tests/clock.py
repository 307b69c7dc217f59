from contextlib import contextmanager
from unittest import mock


@contextmanager
def at(moment):
    """Whatever the services record meanwhile is recorded as of this moment."""
    with mock.patch("django.utils.timezone.datetime", **{"now.return_value": moment}):
        yield
