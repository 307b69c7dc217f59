"""One new ruling, from its upload to the end of the rebuild that a running worker does for it."""

import time
from collections.abc import Iterator
from statistics import median

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from benchmarks.pages import client_of
from benchmarks.rulings import MEAN_LENGTH, Ruling
from benchmarks.table import Row
from halachot.models import RebuildRun

PATIENCE = 60  # seconds


def measure(stored: int, uploads: int) -> Iterator[Row]:
    client, times = client_of("staff"), []
    ended = RebuildRun.objects.exclude(ended_at=None)
    for number in range(stored, stored + uploads):
        file, runs = SimpleUploadedFile("new.txt", Ruling(number).text(MEAN_LENGTH).encode()), ended.count()
        started = time.perf_counter()
        client.post(reverse("admin:upload_rulings"), {"files": file})
        while ended.count() == runs:
            assert time.perf_counter() - started < PATIENCE, "The worker does not answer."
            time.sleep(0.01)
        times.append(time.perf_counter() - started)
    yield Row("One new ruling, uploaded and its precedents rebuilt, median", median(times), "s", at_most=1)
    yield Row(f"… the slowest of {uploads}", max(times), "s", at_most=1)
