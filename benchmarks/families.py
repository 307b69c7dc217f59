"""How finding families grows with the library, when a seventh of it restates one formula. Run in an empty library."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from django.urls import reverse

from benchmarks.pages import LIMIT, client_of
from benchmarks.rulings import Ruling
from benchmarks.table import Row
from citations.analysis import File
from citations.services.intake.importing import import_files
from halachot import tables
from halachot.models import Family
from halachot.services.families import kin, upkeep
from halachot.services.intake.tables import import_rows
from halachot.services.rebuilding.runs import rebuild

# Three wordings of "leave for a third instance is given only on a question of principle".
FORMULA = (
    "רשות ערעור בגלגול שלישי תינתן רק בשאלה משפטית עקרונית",
    "אין מעניקים רשות לערעור שני אלא בסוגיה ציבורית החורגת מעניינם של הצדדים",
    "רשות ערעור ניתנת רק במקרים חריגים, המעוררים שאלה משפטית בעלת חשיבות כללית",
)


def measure(rulings: int) -> Iterator[Row]:
    """The library gets so many rulings, and then nine times as many again."""
    _add(range(10))
    _finding_seconds()  # loads the vocabulary
    _add(range(10, rulings))
    small = _finding_seconds()
    _add(range(rulings, rulings * 10))
    large = small + _finding_seconds()
    yield Row(f"Finding the families of {rulings * 10:,} rulings, processor time", large, "s")
    yield Row("… against a tenth as many", large / small, "×", at_most=12)

    for number in range(rulings * 10, rulings * 10 + kin.SHOWN + 1):
        _add_with_text(Ruling(number))
    rebuild(actor_name="bench")
    _add_with_text(Ruling(rulings * 11))
    rebuilding = partial(rebuild, actor_name="bench")
    yield Row("A rebuild with one more restatement", 1000 * _seconds(rebuilding), "ms", at_most=1000)
    yield Row("A rebuild with nothing new, without its start", 1000 * _seconds(rebuilding), "ms")

    family, client = Family.objects.latest("size"), client_of("chair")
    card = reverse("admin:halachot_halacha_change", args=[family.best_id])
    seconds = min(_seconds(partial(client.get, card)) for _ in range(3))
    yield Row(f"The card of a family of {family.size:,}", 1000 * seconds, "ms", LIMIT)
    shown = client.get(card).context_data or {}
    form = {"action": "approve", "version": shown["card"].version, "members": shown["family"].versions}
    seconds = _seconds(partial(client.post, card, form))
    yield Row(f"One decision on {len(shown['family'].covered) + 1} of its members", 1000 * seconds, "ms")


def _add(numbers: range) -> None:
    rows = []
    for number in numbers:
        ruling = Ruling(number)
        rules = [*ruling.rules, FORMULA[number // 3 % 3]] if number % 3 == 0 else ruling.rules
        rows += [tables.Row(1, "", ruling.docket, rule, rule, "") for rule in rules]
    assert not any(receipt.error for receipt in import_rows(rows, "bench"))


def _add_with_text(ruling: Ruling) -> None:
    list(import_files([File("ruling.txt", ruling.text(3000).replace(ruling.rules[0], FORMULA[0]).encode())]))
    list(import_rows([tables.Row(1, "", ruling.docket, FORMULA[0], FORMULA[0], "")], "bench"))


def _finding_seconds() -> float:
    return _seconds(partial(upkeep.before_settling, [], None, processes=1, cited=()))


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started
