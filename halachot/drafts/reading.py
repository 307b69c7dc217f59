"""All that can be read from a draft, knowing no more of the library than the names of its rulings."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from citations.document import Document
from citations.errors import InputError, gettext_noop
from citations.mentions import Mention
from citations.parsing import split_key
from citations.passages import cut_passages
from citations.readers import read_bytes
from citations.readers.limits import MEGABYTE
from citations.resolution import Stored, fits
from citations.terms import Treatment
from citations.text.plain import Span
from citations.treatment import read_treatments
from halachot.drafts.names import FindBearers, with_named_cases
from halachot.drafts.quotations import DraftQuotation, find_quotations

MOST_BYTES = 20 * MEGABYTE
MOST_CHARACTERS = 1_000_000
MOST_CITATIONS = 2_000
_MOST_BESIDE = 20  # citations on each side of a passage


@dataclass(frozen=True, slots=True)
class Cited:
    mention: Mention
    words: str  # the whole citation, as the draft has it
    proposition: str
    passage: str
    is_by_name: bool  # the draft gives no docket, and the library supplied one
    called_overruled: Span | None  # the discussion, if it ends in saying that the rule was overruled


@dataclass(frozen=True)
class Draft:
    text: str
    document: Document
    citations: list[Cited]
    quotations: list[DraftQuotation]

    def beside(self, start: int, end: int) -> list[int]:
        """The citations next to a passage, the nearest first: those of its paragraph, then of the one before."""
        paragraph = self.document.paragraph_at(start)
        previous = self.document.paragraph_at(max(paragraph.start - 1, 0))
        own = self.document.sentences[self.document.sentence_at(max(start, end - 1))]
        inside = self._between(start, own[1])[:_MOST_BESIDE]
        before = self._between(paragraph.start, start)[::-1][:_MOST_BESIDE]
        after = self._between(own[1], max(paragraph.end, own[1]))[:_MOST_BESIDE]
        earlier = self._between(previous.start, paragraph.start)[::-1][:_MOST_BESIDE]
        return [*inside, *before, *after, *earlier]

    def _between(self, start: int, end: int) -> range:
        return range(bisect_left(self._starts, start), bisect_right(self._starts, end - 1))

    @cached_property
    def _starts(self) -> list[int]:
        return [cited.mention.start for cited in self.citations]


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


def read_draft(text: str, find_bearers: FindBearers = lambda words: []) -> Draft:
    if len(text) > MOST_CHARACTERS:
        raise too_large()
    if not text.strip():
        raise InputError(gettext_noop("The draft is empty."))
    text = text.replace("\0", " ")
    document = Document(text)
    document.mentions, by_name = with_named_cases(document.text, document.mentions, find_bearers)
    mentions = list(_cited_mentions(document))
    if len(mentions) > MOST_CITATIONS:
        message = gettext_noop("A draft may hold up to %(limit)s citations. Check it in parts.")
        raise InputError(message, limit=f"{MOST_CITATIONS:,}")
    overruling = {(one.key, one.discussed) for one in mentions if _reports_overruling(document, one)}
    citations = [
        Cited(
            mention,
            " ".join(text[mention.outer_start : mention.outer_end].split()),
            cut.proposition,
            text[cut.start : cut.end],
            is_by_name=mention.start in by_name,
            called_overruled=mention.discussed if (mention.key, mention.discussed) in overruling else None,
        )
        for mention, cut in zip(mentions, cut_passages(document, mentions), strict=True)
    ]
    return Draft(text, document, citations, find_quotations(document, mentions))


def _cited_mentions(document: Document) -> Iterator[Mention]:
    """With no title, what looked like a caption may be a pasted paragraph. A draft may report a rule and pass on."""
    caption = document.caption
    own = [Stored(0, key, caption.venue, caption.level) for key in caption.keys]
    for mention in read_treatments(document):
        if not (mention.in_caption and caption.kind) and not _is_own(mention.key, own):
            yield replace(mention, in_caption=False, unread=None)


def _is_own(key: str, own: list[Stored]) -> bool:
    return any(split_key(docket.key)[0] == split_key(key)[0] and fits(key, docket) for docket in own)


def _reports_overruling(document: Document, mention: Mention) -> bool:
    """In the draft's own words. The warning that came with copied text, in square brackets, is not hers."""
    if mention.treatment != Treatment.OVERRULED or mention.doubtful or mention.cue_start is None:
        return False
    before = document.text[max(0, mention.cue_start - 200) : mention.cue_start]
    return before.rfind("[") <= before.rfind("]")
