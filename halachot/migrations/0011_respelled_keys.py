"""Spells stored keys as the parser now does. What must be read from a ruling's text waits for the next rebuild.

The first release kept a publisher's words in a venue, as in ערר(תכנון ובנייה מרכז), and a committee's month in a
base key. The parser's own functions are used, so a library of any age arrives at the spelling of the day.
"""

from functools import cache
from typing import Any

from django.db import migrations
from django.db.models import Q

from citations.parsing import citation_dedup_key, number_of, split_key
from citations.parsing.keys import key_parts, make_key
from citations.parsing.venues import committee_district, read_venue
from citations.terms import Level

ANSWERED_BY = "by:"


@cache
def respelled(key: str) -> str:
    proceeding, venue, number = key_parts(key)
    return make_key(proceeding, respelled_venue(venue, key), number) if venue else key


def respelled_venue(venue: str, key: str) -> str:
    place = read_venue(venue)
    return committee_district(place) if key_parts(key)[0].level is Level.COMMITTEE else place


def may_change(field: str) -> Q:
    return Q((f"{field}__contains", "(")) | Q((f"{field}__contains", "ערר|")) | Q((f"{field}__contains", "בלמ|"))


def update(row: Any, **values: Any) -> bool:
    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    if changed:
        type(row)._base_manager.filter(pk=row.pk).update(**changed)
    return bool(changed)


def respell_rulings(apps: Any) -> None:
    rulings, halachot = apps.get_model("citations", "CaseLaw")._base_manager, apps.get_model("halachot", "Halacha")
    for ruling in list(rulings.filter(may_change("dockets__key") | Q(fingerprint="")).distinct()):
        key = respelled(ruling.key)
        if not ruling.fingerprint and "dockets" not in ruling.corrected:
            typed = halachot.objects.filter(ruling=ruling).values_list("imported_case", flat=True)
            key = key_of_rows(list(typed), key)
        venue = ruling.venue if "venue" in ruling.corrected else split_key(key)[1] or respelled_venue(ruling.venue, key)
        if respell_dockets(ruling, key) | update(ruling, key=key, venue=venue):
            rulings.filter(pk=ruling.pk).update(needs_rebuild=True)


def key_of_rows(typed: list[str], key: str) -> str:
    """A placeholder's key comes from the spreadsheet rows that made it, if they agree and are of its serial."""
    keys = {citation_dedup_key(case) for case in typed if case}
    if len(keys) != 1:
        return key
    [read] = keys
    same_serial = number_of(read).partition("-")[0] == number_of(key).partition("-")[0]
    loses_its_venue = split_key(key)[1] and not split_key(read)[1]
    return read if same_serial and not loses_its_venue else key


def respell_dockets(ruling: Any, main_key: str) -> bool:
    changed = False
    for docket in list(ruling.dockets.all()):
        key = main_key if docket.key == ruling.key else respelled(docket.key)
        if ruling.dockets.filter(key=key).exclude(pk=docket.pk).exists():
            docket.delete()
        else:
            changed |= update(docket, key=key, base_key=split_key(key)[0], number=number_of(key))
    return changed


def respell_citations(apps: Any) -> None:
    spelling = may_change("key") | may_change("possible_keys") | may_change("overruled_by")
    citations = apps.get_model("citations", "Citation").objects.filter(spelling).defer("passage", "proposition")
    for citation in list(citations):
        key = respelled(citation.key)
        update(
            citation,
            key=key,
            base_key=split_key(key)[0],
            venue=respelled_venue(citation.venue, key),
            possible_keys="\n".join(map(respelled, citation.possible_keys.splitlines())),
            overruled_by=respelled(citation.overruled_by),
        )


def respell_missing(apps: Any) -> None:
    """Two spellings of one docket become one row, with all that people said of either."""
    notes = apps.get_model("citations", "MissingRuling").objects
    for note in list(notes.filter(may_change("key"))):
        twin = notes.filter(key=respelled(note.key)).exclude(pk=note.pk).first()
        if twin is None:
            update(note, key=respelled(note.key))
            continue
        said = ("cited_date", "parties", "added_by", "unobtainable_by")
        update(twin, **{name: getattr(twin, name) or getattr(note, name) for name in said})
        note.delete()


def respell_answers(apps: Any) -> None:
    for halacha in list(apps.get_model("halachot", "Halacha").objects.only("answered")):
        if halacha.answered:
            update(halacha, answered=sorted({respelled_answer(token) for token in halacha.answered}))


def respelled_answer(token: str) -> str:
    is_of_a_docket = token.startswith(ANSWERED_BY) and "|" in token
    return ANSWERED_BY + split_key(token.removeprefix(ANSWERED_BY))[0] if is_of_a_docket else token


def respell_reasons(apps: Any) -> None:
    for model in "Alert", "Assessment":
        for row in list(apps.get_model("halachot", model).objects.only("reasons")):
            update(row, reasons=[one | {"key": respelled(one["key"])} if "key" in one else one for one in row.reasons])


def respell_keys(apps: Any, editor: Any) -> None:
    for step in respell_rulings, respell_citations, respell_missing, respell_answers, respell_reasons:
        step(apps)
    for app, model, field in (
        ("citations", "CaseHistory", "read_key"),
        ("citations", "IncomingFile", "sought"),
        ("halachot", "Halacha", "repeats_key"),
    ):
        for row in list(apps.get_model(app, model).objects.filter(may_change(field))):
            update(row, **{field: respelled(getattr(row, field))})


class Migration(migrations.Migration):
    dependencies = [
        ("citations", "0007_ranges_and_chains"),
        ("halachot", "0010_settings_changes"),
    ]

    operations = [migrations.RunPython(respell_keys, migrations.RunPython.noop)]
