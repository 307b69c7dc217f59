"""Fictional rulings as scans: real ones for Tesseract, and stand-ins for the tests that need none."""

import io
import os
from unittest.mock import patch

import pytest
from PIL import Image

from citations import readers
from citations.analysis import File
from citations.models import Scan
from citations.readers import tesseract
from citations.readers.reading import PlacedLine
from citations.services.intake import originals
from citations.services.intake.importing import import_files

needs_tesseract = pytest.mark.skipif(
    os.environ.get("CI") != "true" and not tesseract.is_installed(),
    reason="No OCR: install Tesseract with Hebrew (tesseract-ocr-heb).",
)


def saved(*pages, kind="PNG", **options):
    file = io.BytesIO()
    pages[0].save(file, kind, **({"save_all": True, "append_images": pages[1:]} if pages[1:] else {}), **options)
    return file.getvalue()


def blank_page(label=""):
    """Its label makes it a file of its own."""
    return saved(Image.new("L", (210, 297), "white")) + label.encode()


def add_scanned(text):
    """Imports a ruling as if OCR had read this text from a page."""
    lines = [PlacedLine(1, 0, n / 40, (n + 1) / 40, line) for n, line in enumerate(text.splitlines())]
    with patch.object(readers, "read", return_value=readers.Reading(text, lines)):
        [receipt] = import_files([File("scan.png", blank_page(text))])
    assert receipt.ruling, receipt.error
    return receipt.ruling


def add_blank_scan(ruling, line):
    file = File("scan.png", blank_page())
    originals.keep(file.sha256, file.data)
    Scan.objects.create(ruling=ruling, sha256=file.sha256, lines=[PlacedLine(1, 0, 0.1, 0.2, line)])
