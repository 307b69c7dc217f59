from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.db import connection
from django.utils.crypto import salted_hmac

from citations.management import base
from citations.models import CaseLaw
from halachot.services.rebuilding.runs import count_statuses, rebuild
from legalreview.accounts import ROLES, add_user
from legalreview.demo import folder, library


class Command(base.Command):
    help = "Load a fictional planning-law library into a data folder of its own, and serve it on this machine."

    def add_arguments(self, parser: CommandParser) -> None:
        folder.add_folder_option(parser)
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--no-serve", action="store_true", help="load the library, print the log-in and stop")
        parser.add_argument("--reset", action="store_true", help="erase the demo's library and decisions first")

    def handle(self, *args: Any, port: int, no_serve: bool, reset: bool, **options: Any) -> None:
        home = settings.DATA_DIR
        if not folder.is_demo(home) or connection.settings_dict["NAME"] != str(home / "library.sqlite3"):
            raise CommandError("These settings are not the demo's. Start it with `manage.py demo`.")
        if reset:
            connection.close()
            folder.clear(home)
        self.note(f"Preparing the demo in {home}")
        call_command("migrate", verbosity=0)
        passwords = {role: self.password_for(role) for role in ROLES}
        if CaseLaw.objects.exists():
            rebuild(actor_name=library.ACTOR)
        else:
            library.load(User.objects.get(username="chair"))
        statuses = ", ".join(f"{count} {status}" for status, count in count_statuses().items())
        self.stdout.write(f"Every ruling here is fictional. Halachot: {statuses}.\nLog in as:")
        for role, password in passwords.items():
            self.stdout.write(f"  {role:<8} password: {password}")
        self.stdout.write(f"A draft to check under Drafts: {library.HERE / 'draft.txt'}")
        if not no_serve:
            call_command("serve", port=port, stdout=self.stdout)

    def password_for(self, role: str) -> str:
        """Derived from the folder's secret key, so that it is the same at each start and is stored nowhere."""
        password = salted_hmac("demo", role, algorithm="sha256").hexdigest()[:16]
        user = User.objects.filter(username=role).first()
        add_user(role, role, None if user and user.check_password(password) else password)
        User.objects.filter(username=role).update(is_active=True)
        return password
