"""All that can be read from a draft without the library."""

from dataclasses import dataclass, field

from citations.document import Document
from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.parsing import split_key
from citations.passages import cut_passages
from citations.readers import read_bytes
from citations.readers.limits import MEGABYTE
from citations.resolution import Stored, fits
from citations.treatment import read_treatments
from halachot.drafts.quotations import Quotation, find_quotations

MOST_BYTES = 20 * MEGABYTE
MOST_CHARACTERS = 1_000_000
MOST_CITATIONS = 2_000


@dataclass(slots=True)
class Cited:
    mention: Mention
    words: str  # the whole citation, as the draft has it
    proposition: str
    passage: str
    quotations: list[Quotation] = field(default_factory=list)  # those that it answers for


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    own_keys: tuple[str, ...]
    citations: list[Cited]


def too_large() -> InputError:
    return InputError(
        gettext_noop("A draft may be up to %(megabytes)s MB, and up to %(characters)s characters."),
        megabytes=MOST_BYTES // MEGABYTE,
        characters=f"{MOST_CHARACTERS:,}",
    )


def read_file(name: str, data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise too_large()
    return read_bytes(name, data)


def read_draft(text: str) -> Draft:
    if len(text) > MOST_CHARACTERS:
        raise too_large()
    if not text.strip():
        raise InputError(gettext_noop("The draft is empty."))
    text = text.replace("\0", " ")
    document = Document(text)
    caption = document.caption
    own = [Stored(0, key, caption.venue, caption.level) for key in caption.keys]
    mentions = [m for m in read_treatments(document) if not (m.in_caption and caption.kind) and not _is_own(m.key, own)]
    if len(mentions) > MOST_CITATIONS:
        message = gettext_noop("A draft may hold up to %(limit)s citations. Check it in parts.")
        raise InputError(message, limit=f"{MOST_CITATIONS:,}")
    for mention in mentions:
        mention.in_caption = False  # with no title, what looked like a caption may be a pasted paragraph
    citations = [
        Cited(m, " ".join(text[m.outer_start : m.outer_end].split()), cut.proposition, text[cut.start : cut.end])
        for m, cut in zip(mentions, cut_passages(document, mentions), strict=True)
    ]
    for quotation in find_quotations(document, mentions):
        citations[quotation.sources[0]].quotations.append(quotation)
    return Draft(text, caption.keys, citations)


def _is_own(key: str, own: list[Stored]) -> bool:
    return any(split_key(docket.key)[0] == split_key(key)[0] and fits(key, docket) for docket in own)
