"""Who did it, in the reader's language. An actor or a reviewer that is not a user is stored in English."""

import re

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

POLICY = "corroboration"  # the actor of an automatic event
PROGRAM = "program"  # a caller of the Python interface
IMPORTED = "imported"  # the reviewer of a status that came with its row
DEMOTION = "flagged: overruled by later citation"  # the reviewer of a demoted halacha

NAMES = {
    POLICY: _("Automatic"),
    PROGRAM: _("Another program"),
    IMPORTED: _("Imported with this status"),
    DEMOTION: _("Overruled, and returned to review"),
    "demo": _("The demo"),
}
COMMAND_LINE = re.compile(r"command line \((.*)\)")
CORROBORATED = re.compile(r"corroborated \((?P<sources>\d+) judicial citations ≥ (?P<needed>\d+)\)")


def actor_label(name: str) -> str:
    if account := COMMAND_LINE.fullmatch(name):
        return gettext("Command line (%(account)s)") % {"account": account[1]}
    if counts := CORROBORATED.fullmatch(name):
        return gettext("Approved by corroboration (sources: %(sources)s, needed: %(needed)s)") % counts.groupdict()
    return str(NAMES.get(name, name))
