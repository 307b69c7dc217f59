"""All that can be read from a ruling without the database, so that it can run on every core."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from citations import parsing, passages, readers, treatment
from citations.document import Document
from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.parsing.later_appeals import LaterAppeal, read_later_appeals
from citations.parsing.publisher import without_watermarks
from citations.readers.identity import fingerprint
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


@dataclass(slots=True)
class File:
    """A file on its way in. A stage that cannot go on sets `error`, and later stages pass it along."""

    name: str
    data: bytes = b""
    error: InputError | None = None
    analysis: Analysis | None = None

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
                file.analysis = analyse(without_watermarks(readers.read_bytes(Path(file.name).name, file.data)))
            except InputError as error:
                file.error = error
            except Exception as error:  # One file must never cost the batch.
                file.error = InputError(gettext_noop("The file could not be read: %(error)s"), error=repr(error))
    return files


def analyse_texts(texts: dict[int, str]) -> dict[int, Analysis | Exception]:
    analyses: dict[int, Analysis | Exception] = {}
    for pk, text in texts.items():
        try:
            analyses[pk] = analyse(text)
        except Exception as error:  # One ruling must never cost the rebuild.
            analyses[pk] = error
    return analyses
