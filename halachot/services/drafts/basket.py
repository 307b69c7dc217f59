"""Each person's basket of halachot. It is hers alone, and is no part of the library or its audit."""

from collections.abc import Collection, Sequence

from django.contrib.auth.models import User

from citations.errors import InputError, gettext_noop
from halachot.models import BasketItem, Halacha

MOST_HALACHOT = 200


def ids_in(user: User) -> list[int]:
    """In the order in which she added them. One whose ruling was withdrawn has left the library."""
    items = BasketItem.objects.filter(user=user, halacha__ruling__removed=False)
    return list(items.order_by("pk").values_list("halacha", flat=True))


def halachot_in(user: User) -> list[Halacha]:
    ids = ids_in(user)
    found = Halacha.objects.with_marks().in_bulk(ids)
    return [found[pk] for pk in ids]


def add(user: User, ids: Sequence[int]) -> None:
    """All of them, or none if they do not fit."""
    held = set(ids_in(user))
    new = [pk for pk in dict.fromkeys(ids) if pk not in held]
    if len(held) + len(new) > MOST_HALACHOT:
        message = gettext_noop("The basket holds up to %(limit)s halachot, so nothing was added.")
        raise InputError(message, limit=MOST_HALACHOT)
    stored = set(Halacha.objects.filter(pk__in=new).values_list("pk", flat=True))
    items = [BasketItem(user=user, halacha_id=pk) for pk in new if pk in stored]
    BasketItem.objects.bulk_create(items, ignore_conflicts=True)


def remove(user: User, ids: Collection[int]) -> None:
    BasketItem.objects.filter(user=user, halacha__in=ids).delete()


def empty(user: User) -> None:
    BasketItem.objects.filter(user=user).delete()
