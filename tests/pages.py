"""Every page that the URL configuration holds, and a library in which each has something to show."""

import re
from typing import NamedTuple

from django.contrib.auth.models import Group, User
from django.contrib.contenttypes.models import ContentType
from django.urls import get_resolver

from citations.models import CaseHistory, CaseLaw, ImportBatch, IncomingFile, MissingRuling, SecondReading
from citations.services.rulings.naming import ruling_or_placeholder
from halachot.models import Alert, RebuildRun, TableUpload
from halachot.services.proposing.from_pointers import propose_from_lines
from halachot.services.rulings import editing
from tests import library as lib
from tests.scanning import add_blank_scan

MARKUP = '"><img src=x onerror=alert(1)><script>alert(1)</script>'
ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>|\(\?P<(\w+)>[^)]*\)")


class Page(NamedTuple):
    name: str  # the URL's name, or its route if it has none
    url: str


def furnish(chair, staff):
    """A record of every kind, by the names that routes give them. Whatever a user can write holds `MARKUP`."""
    text = lib.ruling_text(
        lib.CASE, f"הכלל הוא כי {lib.ROOF} {MARKUP}.", f"ועוד נקבע כי {lib.OBJECTOR}.", MARKUP, date="3.3.2015"
    )
    ruling = lib.add_text(text, name=f"{MARKUP}.txt")
    details = {"parties": f"צבעוני {MARKUP}", "panel": MARKUP, "court": MARKUP}
    editing.edit_details(ruling.pk, details, staff)
    halacha, approved = lib.add_halacha(f"{lib.ROOF} {MARKUP}"), lib.add_halacha(lib.OBJECTOR)
    lib.add_sources(2, lib.OBJECTOR)
    lib.rebuild()
    citing = lib.add_ruling('עמ"נ 80009-01-19', f"{MARKUP} {lib.distinguishes()}", lib.distinguishes(lib.OBJECTOR))
    lib.rebuild()
    editing.edit_details(citing.pk, {"parties": MARKUP}, staff)
    editing.edit_history(ruling_or_placeholder('דנ"מ 7700/16').pk, {"earlier": lib.CASE, "outcome": "affirmed"}, staff)
    edit = editing.edit_details(ruling.pk, {"dockets": ['בר"ם 7009/14'], "panel": f"{MARKUP}!"}, staff)
    event = lib.decide(halacha, "defer", chair, reason=MARKUP)
    RebuildRun.objects.update(actor_name=MARKUP, scope=MARKUP, failures=[{"ruling": MARKUP, "error": MARKUP}])
    batch = ImportBatch.objects.create(actor_name=MARKUP, ended_at=event.created_at)
    MissingRuling.objects.create(key=f"{ruling.key}0", parties=MARKUP, added_by=MARKUP)
    add_blank_scan(ruling, MARKUP)
    link = halacha.links.filter(citation__citing=citing).first()
    return {
        "alert": Alert.objects.filter(halacha=approved).first(),
        "casehistory": CaseHistory.objects.get(),
        "caselaw": ruling,
        "citation": link.citation,
        "content_type": ContentType.objects.get_for_model(CaseLaw),
        "edit": edit,
        "group": Group.objects.get(name="staff"),
        "halacha": halacha,
        "importbatch": batch,
        "incomingfile": IncomingFile.objects.create(batch=batch, name=MARKUP, opening=MARKUP, state="waiting"),
        "link": link,
        "original": ruling.originals.get(),
        "pointeranswer": propose_from_lines(ruling, f"{MARKUP} [E99]", MARKUP),
        "rebuildrun": RebuildRun.objects.earliest("pk"),
        "reviewevent": event,
        "secondreading": SecondReading.objects.create(citation=link.citation, model_name=MARKUP, quote=MARKUP),
        "tableupload": TableUpload.objects.create(name=MARKUP, actor=staff, dry_run=True, packed=b""),
        "user": User.objects.get(pk=staff.pk),
    }


# Where the word before an argument in its route is not the name of its record.
SYNONYMS = {
    "files": "incomingfile",
    "links": "link",
    "originals": "original",
    "r": "content_type",
    "rebuild": "caselaw",
    "ruling": "caselaw",
    "stages": "casehistory",
    "undo": "reviewevent",
    "waiting": "incomingfile",
}


def pages(records):
    return [Page(name or route, "/" + _filled(route, records)) for route, name in routes()]


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).removeprefix("^").removesuffix("$")
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route, pattern.name


def _filled(route, records):
    def value(argument):
        if fixed := {"app_label": "halachot", "url": "no/such/page/"}.get(argument[1] or argument[2]):
            return fixed
        word = re.findall(r"(?<=/)\w+(?=/)", route[: argument.start()])[-1]
        return str(records[SYNONYMS.get(word, word)].pk)

    return ARGUMENT.sub(value, route)
