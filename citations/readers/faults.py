"""What can be wrong with a file of any format."""

from citations.errors import InputError, gettext_noop


def damaged() -> InputError:
    return InputError(gettext_noop("The file is damaged, or is not of the type that its name says. Get another copy."))


def locked() -> InputError:
    return InputError(gettext_noop("The file is locked with a password. Save a copy without one."))


def empty() -> InputError:
    return InputError(gettext_noop("The file is empty."))


class NeedsOcr(InputError):
    """The file may yet be read, from the pictures of its pages. It is held until a person asks for that."""


def no_tesseract() -> NeedsOcr:
    return NeedsOcr(
        gettext_noop(
            "Reading the pages' pictures needs Tesseract with Hebrew, which is not installed. On Debian or Ubuntu, "
            "run: apt install tesseract-ocr tesseract-ocr-heb. For other systems, see tesseract-ocr.github.io."
        )
    )


def wrong_letters() -> NeedsOcr:
    return NeedsOcr(gettext_noop("The PDF's fonts do not say which letters they show, so its text is wrong."))


def wrong_digits(docket: str) -> NeedsOcr:
    return NeedsOcr(
        gettext_noop("The PDF's text gives the docket %(docket)s, which cannot exist, so its digits may all be wrong."),
        docket=docket,
    )


WRONG_TEXT_LAYER = (wrong_letters().message, wrong_digits("").message)


def scan_not_read() -> InputError:
    return InputError(gettext_noop("The file is a scan with no text layer. A scan is read only when it is imported."))


def illegible_scan() -> InputError:
    return InputError(gettext_noop("Most of the scan's pages could not be read. Scan it again, upright, at 300 dpi."))
