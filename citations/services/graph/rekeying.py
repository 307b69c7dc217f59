"""Corrects the dockets that an older reader misread from a ruling's caption."""

from collections.abc import Sequence

from citations.models import CaseLaw, Docket
from citations.parsing import number_of, split_key
from citations.parsing.keys import key_parts
from citations.parsing.venues import other_committee


def rekey(ruling: CaseLaw, read: Sequence[str]) -> set[str]:
    """Call under the library lock, and save the ruling afterwards. Returns the base keys that it had until now.

    A docket that was given with --case bears no mark, so the caption's dockets are taken only where they are
    plainly a better reading of the stored one.
    """
    stored = dict(ruling.dockets.values_list("key", "base_key"))
    better = next((key for key in read if _is_reading_of(ruling.key, key)), None)
    if better is None or "dockets" in ruling.corrected:
        return set(stored.values())
    misread = [old for old in stored if old not in read and any(_is_reading_of(old, key) for key in read)]
    ruling.dockets.filter(key__in=misread).delete()
    Docket.objects.bulk_create(
        Docket(ruling=ruling, key=key, base_key=split_key(key)[0], number=number_of(key))
        for key in dict.fromkeys(read)
        if key not in stored
    )
    if ruling.key not in read:
        ruling.key = better
    return set(stored.values())


def _is_reading_of(old: str, new: str) -> bool:
    """The same serial and year, with a type and venue that are the same or were lacking: ערר|1-20, ערר(מרכז)|1-20."""
    (old_type, old_venue, old_number), (new_type, new_venue, new_number) = key_parts(old), key_parts(new)
    same_serial = old_number.partition("-")[0] == new_number.partition("-")[0]
    same_year = old_number[-2:] == new_number[-2:]
    same_type = old_type.designator in ("", new_type.designator)
    same_venue = old_venue in ("", new_venue) or bool(other_committee(new_venue))
    return same_serial and same_year and same_type and same_venue
