"""A page that could not be read leaves a line in the text, so that nobody takes the rest for the whole ruling."""

import re

from citations.errors import InputError, gettext_noop

NOTE = "[עמוד {} במקור הוא תמונה ולא נקרא]"  # page N of the original is a picture and was not read
PICTURE_NOTE = "[תמונה במקור לא נקראה]"  # a picture in the original was not read
GAP = re.compile("^" + re.escape(NOTE).replace(r"\{\}", r"(\d+)") + "$", re.MULTILINE)


def gap_warning(text: str) -> InputError | None:
    if pages := GAP.findall(text):
        message = gettext_noop(
            "These pages are pictures and were not read: %(pages)s. "
            "Look at them in the original. Scanned print is read only where Tesseract with Hebrew is installed."
        )
        return InputError(message, pages=", ".join(pages))
    if PICTURE_NOTE in text:
        return InputError(
            gettext_noop("A large picture in the document was not read. If it holds text, import the file as a PDF.")
        )
    return None
