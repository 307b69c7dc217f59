"""Gives the stored halachot and citations their subjects. The next rebuild gives the queue its order."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db import migrations

from citations.parallel import chunked
from citations.subjects import subject_in
from halachot import worth

AT_ONCE = 500


def read_subjects(apps: Any, schema_editor: Any) -> None:
    assessments = apps.get_model("halachot", "Assessment").objects
    rules = assessments.values_list(
        "pk", "halacha__rule_statement", "halacha__supporting_quote", "halacha__ruling__area"
    )
    _save(
        assessments, ((pk, subject_in(f"{rule}; {quote}", area) or area) for pk, rule, quote, area in rules.iterator())
    )
    assessments.filter(halacha__hold="demoted").update(need=worth.DEMOTED)

    citations = apps.get_model("citations", "Citation").objects
    cited_for = citations.exclude(proposition="").values_list("pk", "proposition", "citing__area")
    _save(citations, ((pk, subject_in(words, area)) for pk, words, area in cited_for.iterator()))


def _save(rows: Any, subjects: Iterable[tuple[int, str]]) -> None:
    by_subject = defaultdict(list)
    for pk, subject in subjects:
        if subject:
            by_subject[subject].append(pk)
    for subject, pks in by_subject.items():
        for some in chunked(pks, AT_ONCE):
            rows.filter(pk__in=some).update(subject=subject)


class Migration(migrations.Migration):
    dependencies = [("citations", "0016_desk"), ("halachot", "0018_desk")]
    operations = [migrations.RunPython(read_subjects, migrations.RunPython.noop)]
