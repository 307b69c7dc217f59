import secrets
import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from citations.management import base
from legalreview.accounts import ROLES, add_user


class Command(base.Command):
    help = "Give a user a role, creating the user if need be. A new user's password is asked for, or generated."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", type=User.normalize_username)
        parser.add_argument("role", type=str.lower, choices=ROLES)
        parser.add_argument("--no-input", action="store_true", help="Generate the password without asking.")

    def handle(self, *args: Any, name: str, role: str, no_input: bool, **options: Any) -> None:
        password = generated = None
        if not User.objects.filter(username=name).exists():
            password = self.ask() if sys.stdin.isatty() and not no_input else ""
            if not password:
                password = generated = secrets.token_urlsafe(12)
        try:
            user = add_user(name, role, password)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        roles = ", ".join(user.groups.order_by("name").values_list("name", flat=True))
        self.stdout.write(f"{name}: {roles}")
        if generated:
            self.stdout.write(f"Password: {generated}")
        if not user.is_active:
            self.note("The account is deactivated, and stays so.")

    def ask(self) -> str:
        password = getpass("Password (empty to generate one): ")
        if password and password != getpass("Again: "):
            raise CommandError("The passwords differ. No user was created.")
        return password
