from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, User
from django.db import connection
from django.test import TransactionTestCase

from tests.court_server import court  # noqa: F401
from tests.model_server import model_server  # noqa: F401

triggers = import_module("halachot.migrations.0002_append_only_events")
roles = import_module("legalreview.migrations.0001_roles")


def empty_database(flush):
    """Flushing is exactly what the triggers on review events refuse, and it also takes the roles away."""
    with connection.schema_editor() as editor:
        triggers.drop_triggers(apps, editor)
    flush()
    with connection.schema_editor() as editor:
        triggers.add_triggers(apps, editor)
    roles.create_roles(apps, None)


@pytest.fixture(scope="session", autouse=True)
def flushable():
    teardown = TransactionTestCase._fixture_teardown
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda case: empty_database(lambda: teardown(case)))
        yield


def user_in(role, name=""):
    user = User.objects.create_user(name or role, password=role, is_staff=True)
    user.groups.add(Group.objects.get(name=role))
    return user


@pytest.fixture
def chair(db):
    return user_in("chair")


@pytest.fixture
def staff(db):
    return user_in("staff")


@pytest.fixture
def auditor(db):
    return user_in("auditor")


@pytest.fixture
def browse(client, staff, settings):
    """A client on which a member of staff reads the pages in English."""
    settings.LANGUAGE_CODE = "en"
    client.force_login(staff)
    return client
