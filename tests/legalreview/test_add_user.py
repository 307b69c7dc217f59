from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from citations.permissions import DECIDE, MAINTAIN

pytestmark = pytest.mark.django_db


def add_user(*args):
    out = StringIO()
    call_command("add_user", *args, stdout=out)
    return out.getvalue()


@pytest.fixture
def typed(monkeypatch):
    answers = []
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("legalreview.management.commands.add_user.getpass", lambda prompt: answers.pop(0))
    return answers


def test_without_a_terminal_each_new_user_gets_a_password_of_her_own():
    first, second = (add_user(name, "Chair").split("Password: ")[1].strip() for name in ("נועה", "dana"))
    user = User.objects.get(username="נועה")
    assert first != second
    assert user.check_password(first)
    assert user.is_staff and user.has_perm(DECIDE) and not user.is_superuser


def test_a_typed_password_is_set_and_not_printed(typed):
    typed += ["a long fictional phrase"] * 2
    assert add_user("dana", "auditor") == "dana: auditor\n"
    assert User.objects.get().check_password("a long fictional phrase")


def test_passwords_that_differ_create_nobody(typed):
    typed += ["a long fictional phrase", "another"]
    with pytest.raises(CommandError, match="differ"):
        add_user("dana", "auditor")
    assert not User.objects.exists()


def test_an_existing_user_gains_the_role_and_keeps_her_password(auditor):
    assert add_user("auditor", "staff") == "auditor: auditor, staff\n"
    user = User.objects.get()
    assert user.check_password("auditor") and user.has_perm(MAINTAIN)


@pytest.mark.parametrize("args", [("dana", "judge"), ("two words", "staff"), ("", "staff"), ("x" * 200, "staff")])
def test_a_bad_name_or_role_creates_nobody(args):
    with pytest.raises(CommandError):
        add_user(*args)
    assert not User.objects.exists()
