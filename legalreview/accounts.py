"""Gives a person a role."""

from django.contrib.auth.models import Group, User
from django.contrib.auth.password_validation import validate_password
from django.db import transaction

ROLES = ("chair", "staff", "auditor")


@transaction.atomic
def add_user(name: str, role: str, password: str | None = None) -> User:
    """Creates the user if there is none. Without a password she keeps the one that she has. Raises ValidationError."""
    user = User.objects.filter(username=name).first() or User(username=name)
    if password is not None:
        validate_password(password, user)
        user.set_password(password)
    user.is_staff = True
    user.full_clean()
    user.save()
    user.groups.add(Group.objects.get(name=role))
    return user
