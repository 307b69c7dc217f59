"""Notes on a halacha or a case, and following either."""

from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from citations.errors import InputError, gettext_noop
from citations.parsing import split_key
from citations.permissions import MAINTAIN, READ, require
from halachot.models import Follow, Note
from halachot.services.cases.identity import CitedCase

LONGEST = 2000


class Topic(NamedTuple):
    """What a note is on, or what is followed."""

    columns: dict[str, Any]  # of a new row
    rows: Q  # of a case, also those written under its other dockets

    @classmethod
    def of_halacha(cls, halacha_id: int) -> "Topic":
        return cls({"halacha_id": halacha_id}, Q(halacha=halacha_id))

    @classmethod
    def of_case(cls, case: CitedCase) -> "Topic":
        return cls({"case_key": split_key(case.key)[0]}, Q(case_key__in=case.base_keys))


def notes_on(topic: Topic) -> QuerySet[Note]:
    return Note.objects.filter(topic.rows).select_related("author").order_by("pk")


def add_note(topic: Topic, text: str, actor: User) -> Note:
    require(actor, MAINTAIN)
    text = text.replace("\r\n", "\n").replace("\0", "").strip()
    if not 0 < len(text) <= LONGEST:
        raise InputError(gettext_noop("A note takes from 1 to %(limit)s characters."), limit=f"{LONGEST:,}")
    return Note.objects.create(author=actor, text=text, **topic.columns)


def remove_note(note: Note, actor: User) -> None:
    require(actor, MAINTAIN)
    if note.author != actor:
        raise PermissionDenied
    note.delete()


def is_followed(topic: Topic, user: User) -> bool:
    return Follow.objects.filter(topic.rows, user=user).exists()


def follow(topic: Topic, user: User, wanted: bool = True) -> None:
    require(user, READ)
    if wanted:
        Follow.objects.get_or_create(user=user, **topic.columns)
    else:
        Follow.objects.filter(topic.rows, user=user).delete()
