"""All that can be read from a ruling without the database, so that it can run on every core."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from citations import parsing, passages, readers, treatment
from citations.document import Document
from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.parsing.keys import is_impossible
from citations.parsing.later_appeals import LaterAppeal, read_later_appeals
from citations.parsing.publisher import without_watermarks
from citations.readers.faults import wrong_digits
from citations.readers.identity import fingerprint
from citations.readers.reading import PlacedLine
from citations.search.terms import Indexed, index_text

# A ruling that another version read is read again by the next rebuild.
READER_VERSION = f"{parsing.VERSION}.{treatment.VERSION}"


@dataclass(slots=True)
class Analysis:
    text: str
    fingerprint: str
    caption: parsing.Caption
    citations: list[tuple[Mention, passages.Passage]]
    reviews: list[parsing.Review]
    indexed: Indexed
    later_appeals: list[LaterAppeal]
    ocr_lines: list[PlacedLine] = field(default_factory=list)  # if any page was read by OCR


@dataclass(slots=True)
class File:
    """A file on its way in. A stage that cannot go on sets `error`, and later stages pass it along."""

    name: str
    data: bytes = b""
    error: InputError | None = None
    analysis: Analysis | None = None
    ocr: bool = False  # a person asked that every page be read from its picture

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def analyse(text: str) -> Analysis:
    document = Document(text)
    caption, mentions = document.caption, treatment.read_treatments(document)
    cited = zip(mentions, passages.cut_passages(document, mentions), strict=True)
    return Analysis(
        text,
        fingerprint(text),
        caption,
        [(mention, passage) for mention, passage in cited if not mention.in_caption],
        parsing.read_history(document.text, caption, mentions),
        index_text(document.text),
        read_later_appeals(text, caption),
    )


def analyse_files(files: list[File]) -> list[File]:
    for file in files:
        if file.error is None:
            try:
                file.analysis = _analyse_file(file)
            except InputError as error:
                file.error = error
            except Exception as error:  # One file must never cost the batch.
                file.error = _unreadable(error)
    return files


def caption_of(file: File) -> parsing.Caption:
    """For a check before the import, which then reads the rest."""
    try:
        return Document(without_watermarks(_read(file).text)).caption
    except InputError:
        raise
    except Exception as error:  # One file must never cost the others.
        raise _unreadable(error) from error


def _unreadable(error: Exception) -> InputError:
    return InputError(gettext_noop("The file could not be read: %(error)s"), error=repr(error))


def _read(file: File) -> readers.Reading:
    return readers.read(Path(file.name).name, file.data, readers.Ocr.ALL if file.ocr else readers.Ocr.SCANS)


def _analyse_file(file: File) -> Analysis:
    reading = _read(file)
    analysis = analyse(without_watermarks(reading.text))
    analysis.ocr_lines = reading.ocr_lines
    if reading.has_text_layer and not reading.ocr_lines:
        _refuse_wrong_digits(analysis)
    return analysis


def _refuse_wrong_digits(analysis: Analysis) -> None:
    """A font that maps its digits wrongly shows in a docket with no such month. One such citation may be a slip."""
    cited = {mention.key for mention, _ in analysis.citations if parsing.number_of(mention.key).count("-") == 2}
    impossible = sorted(filter(is_impossible, cited))
    is_the_rule = len(impossible) >= 2 and len(impossible) > len(cited) / 2
    if wrong := [*filter(is_impossible, analysis.caption.keys), *(impossible if is_the_rule else [])]:
        raise wrong_digits(parsing.number_of(wrong[0]))


def analyse_texts(texts: dict[int, str]) -> dict[int, Analysis | Exception]:
    analyses: dict[int, Analysis | Exception] = {}
    for pk, text in texts.items():
        try:
            analyses[pk] = analyse(text)
        except Exception as error:  # One ruling must never cost the rebuild.
            analyses[pk] = error
    return analyses
