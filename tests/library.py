"""Builds small libraries through the real services. Every ruling, name and rule here is fictional."""

import re
from random import Random

from django.apps import apps

from citations.analysis import File
from citations.services.intake.importing import import_files
from halachot.models import Halacha
from halachot.services.card import decisions
from halachot.services.card.versions import version_of
from halachot.services.intake.tables import import_rows
from halachot.services.rebuilding.runs import rebuild as run_rebuild
from halachot.tables import Row

CASE = 'בר"ם 7001/14'
CITE = f"{CASE} צבעוני נ' הוועדה המקומית גני רותם"
# The levy on a roof's building rights is paid only when a permit is issued.
ROOF = "היטל השבחה בשל זכויות בנייה על הגג ישולם רק במועד הוצאת היתר הבנייה"
# An objector's appeal may not raise claims that the objection did not.
OBJECTOR = "מתנגד אינו רשאי להעלות בערר טענות חדשות שלא נכללו בכתב ההתנגדות"

SUPREME = "בבית המשפט העליון"
DISTRICT = "בית המשפט המחוזי בחיפה בשבתו כבית משפט לעניינים מינהליים"
COMMITTEE = "ועדת הערר לתכנון ולבנייה – מחוז חיפה"


def town_of(docket):
    """A made-up name for each docket. Rulings between the very same parties would be taken for one litigation."""
    return "".join(Random(re.sub(r"\D", "", docket)).sample("אבגדזחטלסעקרשת", 6))


def ruling_text(docket, *paragraphs, court=None, date="1.6.2020", parties=None, head=""):
    parties = parties or ("אורנית", f"הוועדה המקומית {town_of(docket)}")
    court = court or (COMMITTEE if docket.startswith("ערר") else DISTRICT if docket.count("-") == 2 else SUPREME)
    body = [f"{number}. {paragraph}" for number, paragraph in enumerate(["לפנינו הליך בענייני תכנון.", *paragraphs], 1)]
    caption = [
        court,
        docket,
        "לפני: כבוד השופטת ר' בדויה",
        f"המבקש: {parties[0]}",
        "נגד",
        f"המשיבה: {parties[1]}",
        head,
    ]
    return "\n".join([*filter(None, caption), "פסק דין", *body, f"ניתן היום, {date}." if date else ""])


def add_text(text, own=False, name="ruling.txt"):
    [receipt] = import_files([File(name, text.encode())], own=own)
    assert receipt.ruling, receipt.error
    return receipt.ruling


def add_ruling(docket, *paragraphs, own=False, **caption):
    return add_text(ruling_text(docket, *paragraphs, **caption), own)


def add_precedent(docket=CASE, **caption):
    caption = {"date": "3.3.2015", "parties": ("צבעוני", "הוועדה המקומית גני רותם")} | caption
    return add_ruling(docket, f"הכלל הוא כי {ROOF}.", f"ועוד נקבע כי {OBJECTOR}.", **caption)


def add_halacha(rule=ROOF, quote=None, case=CASE, status="", external_id=""):
    row = Row(1, external_id, case, rule, rule if quote is None else quote, status)
    [receipt] = import_rows([row], "test")
    assert not receipt.error, receipt.error
    return Halacha.objects.latest("pk")


def follows(rule=ROOF, cite=CITE):
    return f"הלכה היא כי {rule} (ראו: {cite})."


def distinguishes(rule=ROOF, cite=CITE):
    return f"יש לאבחן את ההלכה שנקבעה ב{cite}, שלפיה {rule}."


def overrules(rule=ROOF, cite=CITE):
    return f"אנו מבטלים את ההלכה שנקבעה ב{cite}, שלפיה {rule}."


def reports_overruling(by, rule=ROOF, cite=CITE):
    return f"ההלכה שנקבעה ב{cite}, שלפיה {rule}, בוטלה ב{by}."


def argued(rule=ROOF, cite=CITE):
    return f"לטענת המבקש, {rule} (ראו: {cite})."


def add_sources(count, rule=ROOF, first=1):
    """Independent district-court rulings that adopt the rule."""
    return [add_ruling(f'עמ"נ {80000 + number}-01-19', follows(rule)) for number in range(first, first + count)]


def rebuild(**options):
    report = run_rebuild(actor_name="test", **options)
    assert not report.failures
    return report


def fresh(halacha):
    return Halacha.objects.select_related("assessment", "ruling").get(pk=halacha.pk)


def decide(halacha, action, actor, **options):
    """A decision on the card as it now stands."""
    if action == "reject":
        options.setdefault("rejection", "not_a_rule")
    return decisions.decide(halacha.pk, action, actor, version_of(halacha.pk), **options)


def contents():
    """Every row that a rebuild or an import may write, but for the record of its having run."""
    skipped = {"RebuildRun", "ImportBatch"}
    models = [m for app in ("citations", "halachot") for m in apps.get_app_config(app).get_models()]
    return {m.__name__: list(m.objects.order_by("pk").values()) for m in models if m.__name__ not in skipped}
