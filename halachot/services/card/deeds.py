"""One action of the chair's, however many events it takes. One undo takes back all of them."""

from typing import Any

from django.contrib.auth.models import User

from halachot.models import Halacha, ReviewEvent
from halachot.services.audit.events import event_for


class Deed:
    """Its first event stands for it, and the others are `part_of` that one. It may span several transactions."""

    def __init__(self, actor: User) -> None:
        self.actor = actor
        self.first: ReviewEvent | None = None

    def record(self, halacha: Halacha, action: str, old_status: str, **values: Any) -> ReviewEvent:
        signed = {"actor": self.actor, "actor_name": self.actor.get_username(), "part_of": self.first}
        event = event_for(halacha, action, old_status, **signed, **values)
        event.save()
        self.first = self.first or event
        return event
