"""The chair's labels on halachot: a corrected subject, and tags set in bulk. Neither changes a status or holds one."""

import json
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from citations.errors import InputError, gettext_noop
from citations.parallel import chunked
from citations.permissions import DECIDE, require
from citations.services.locking import rulings_lock
from halachot.models import Halacha, ReviewEvent
from halachot.services.audit.events import state_of
from halachot.services.card.actions import on_card
from halachot.services.card.deeds import Deed
from halachot.services.desk.scope import require_known
from halachot.services.evidence.settling import settle
from halachot.services.search.indexing import index_halachot

AT_ONCE = 200
LONGEST_TAG = 100


def set_subject(halacha_id: int, subject: str, actor: User) -> None:
    """It outlasts every rebuild. An empty one returns to what the rule's words show."""
    if subject:
        require_known(subject)
    with on_card(halacha_id, actor, None) as (dossier, _shown):
        halacha = dossier.halacha
        if halacha.corrected_subject == subject:
            raise InputError(gettext_noop("Nothing was changed."))
        before = {"corrected_subject": halacha.corrected_subject}
        halacha.corrected_subject = subject
        halacha.save(update_fields=["corrected_subject"])
        action = ReviewEvent.Action.SET_SUBJECT
        Deed(actor).record(halacha, action, halacha.review_status, before=before, reason=subject)
        settle([dossier], act=False)


def set_tag(halacha_ids: Iterable[int], tag: str, actor: User, wanted: bool = True) -> int:
    """Adds or removes it, as one action. Returns how many halachot it changed."""
    require(actor, DECIDE)
    tag = " ".join(tag.replace("\0", "").split())
    if not 0 < len(tag) <= LONGEST_TAG or (wanted and "," in tag):
        raise InputError(gettext_noop("Type one tag, of up to %(limit)s characters."), limit=LONGEST_TAG)
    deed, count = Deed(actor), 0
    for ids in chunked(halacha_ids, AT_ONCE):
        halachot = Halacha.objects.filter(pk__in=ids).select_related("ruling").order_by("pk")
        with rulings_lock(set(halachot.values_list("ruling", flat=True))):
            due = [halacha for halacha in halachot if (tag in halacha.tags) != wanted]
            for halacha in due:
                before = state_of(halacha)
                halacha.tags = [*halacha.tags, tag] if wanted else [one for one in halacha.tags if one != tag]
                halacha.edited = True
                halacha.save(update_fields=["tags", "edited"])
                reason = f"{'+' if wanted else '−'} {tag}"
                deed.record(halacha, ReviewEvent.Action.TAG, halacha.review_status, before=before, reason=reason)
            index_halachot(due)
        count += len(due)
    return count


def tagged(tag: str) -> QuerySet[Halacha]:
    if connection.features.supports_json_field_contains:
        return Halacha.objects.filter(tags__contains=[tag])
    # SQLite keeps the list as the text that `json.dumps` gave.
    return Halacha.objects.alias(written=Cast("tags", TextField())).filter(written__contains=json.dumps(tag))
