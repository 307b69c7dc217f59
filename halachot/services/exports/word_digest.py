"""A digest of halachot for Word. Its XML is streamed, since a library that builds the tree needs gigabytes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from citations.parsing import format_date
from halachot.models.choices import STATUSES
from halachot.services.exports.rows import Record, export, warnings_of, wording_warnings_of
from halachot.tables.workbooks import NOT_XML
from halachot.terms import RELIABLE, Standing

PARTS = {
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "package.xml",
    "word/_rels/document.xml.rels": "parts.xml",
    "word/styles.xml": "styles.xml",
    "word/footer.xml": "footer.xml",
    "word/settings.xml": "settings.xml",
}
# Word lays out a run by its own flag, so Latin words need runs of their own.
LATIN = re.compile(r"([A-Za-z](?:[ -~]*[A-Za-z0-9])?)")


def write_digest(ids: Sequence[int], file: IO[bytes]) -> None:
    entries = (_entry(number, record) for number, record in enumerate(export(ids, with_links=False), 1))
    write_document(chain([_title(len(ids))], map("".join, entries)), file)


def write_document(paragraphs: Iterable[str], file: IO[bytes]) -> None:
    opening, closing = render_to_string("halachot/digest/document.xml").split("<!-- body -->")
    with ZipFile(file, "w", ZIP_DEFLATED) as package:
        for name, template in PARTS.items():
            package.writestr(name, render_to_string(f"halachot/digest/{template}"))
        with package.open("word/document.xml", "w") as document:
            for piece in chain([opening], paragraphs, [closing]):
                document.write(piece.encode())


def _title(count: int) -> str:
    summary = ngettext("%(count)s halacha, as of %(date)s", "%(count)s halachot, as of %(date)s", count)
    values = {"count": f"{count:,}", "date": format_date(timezone.localdate())}
    return paragraph("Title", _("Digest of halachot")) + paragraph("Details", summary % values)


def _entry(number: int, record: Record) -> Iterator[str]:
    yield paragraph("Heading1", f"{number}. {record['pinpoint_citation']}")
    status, warnings = str(STATUSES[record["review_status"]]), warnings_of(record)
    if record["review_status"] not in RELIABLE:
        warnings.append(_("%(status)s: not to be relied on") % {"status": status})
    if record["supporting_quote"] and not record["quote_found"]:
        warnings.append(_("Quote not found"))
    yield from (paragraph("Warning", warning) for warning in warnings)
    yield from _wording(record)
    details = [_("Halacha %(id)s") % {"id": record["id"]}, status, f"{_('Sources')}: {record['positive_sources']}"]
    yield paragraph("Details", " · ".join([*details, *record["tags"]]))


def _wording(record: Record) -> Iterator[str]:
    rule, quote = record["rule_statement"], f'"{record["supporting_quote"]}"'
    if record["quote_leads"]:
        label = _("Summary differs") if record["wording_standing"] == Standing.FAULTY else _("Unchecked summary")
        yield paragraph("Rule", quote)
        yield paragraph("Details", f"{label}: {rule}")
        return
    yield from (paragraph("Warning", warning) for warning in wording_warnings_of(record))
    yield paragraph("Rule", rule)
    if record["supporting_quote"]:
        yield paragraph("Quote", quote)


def paragraph(style: str, text: str) -> str:
    lines = "<w:r><w:br/></w:r>".join(map(_runs, NOT_XML.sub(" ", text).split("\n")))
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/><w:bidi/></w:pPr>{lines}</w:p>'


def _runs(line: str) -> str:
    return "".join(
        f'<w:r>{"" if place % 2 else "<w:rPr><w:rtl/></w:rPr>"}<w:t xml:space="preserve">{escape(piece)}</w:t></w:r>'
        for place, piece in enumerate(LATIN.split(line))
        if piece
    )
