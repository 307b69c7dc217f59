"""Turns what the reader found into unsaved rows."""

from collections.abc import Collection, Iterator
from typing import Any

from citations.analysis import READER_VERSION, Analysis
from citations.mentions import Mention
from citations.models import CaseLaw, Citation, Docket
from citations.parsing import Caption, Review, level_of, number_of, split_key
from citations.parsing.litigants import first_litigant
from citations.parsing.publisher import blank_additions
from citations.resolution import Stored, fits
from citations.statutes.amendments import calls_former_law
from citations.subjects import subject_in
from citations.terms import NEGATIVE, POSITIVE


def details_of(caption: Caption, key: str) -> dict[str, Any]:
    # A docket that a person gave says which forum it is. One that was read, with no forum named, does not.
    level = caption.level if key in caption.keys else caption.level or level_of(key)
    return {
        "court": caption.court[:300],
        "level": int(level),
        "venue": (split_key(key)[1] or caption.venue)[:60],
        "date": caption.date,
        "kind": str(caption.kind or ""),
        "parties": caption.parties,
        "party_names": caption.party_names,
        "litigant": first_litigant(caption.party_names),
        "panel": caption.panel,
        "area": str(caption.area or ""),
        "is_draft": caption.is_draft,
    }


def dockets_of(ruling: CaseLaw, keys: Collection[str]) -> list[Docket]:
    return [
        Docket(ruling_id=ruling.pk, key=key, base_key=split_key(key)[0], number=number_of(key))
        for key in dict.fromkeys(keys)
    ]


def is_own_docket(key: str, ruling: CaseLaw, keys: Collection[str]) -> bool:
    base_key = split_key(key)[0]
    return any(split_key(own)[0] == base_key and fits(key, Stored(0, own, ruling.venue, ruling.level)) for own in keys)


def citations_of(ruling: CaseLaw, keys: Collection[str], analysis: Analysis) -> Iterator[Citation]:
    for mention, passage in analysis.citations:
        if mention.key and is_own_docket(mention.key, ruling, keys):
            continue
        may_be_negative = mention.treatment in NEGATIVE or bool(mention.unread)
        yield Citation(
            citing_id=ruling.pk,
            reader_version=READER_VERSION,
            start=mention.start,
            end=mention.end,
            form=mention.form.value,
            key=mention.key,
            base_key=split_key(mention.key)[0] if mention.key else "",
            number=number_of(mention.key) if may_be_negative else "",
            possible_keys="\n".join(mention.possible_keys) if may_be_negative else "",
            venue=mention.venue[:60],
            cited_date=mention.cited_date,
            parties=mention.parties or (_bare_name(analysis.text, mention) if may_be_negative else ""),
            pinpoint=" ".join(mention.pinpoint),
            voice=mention.voice.value,
            treatment=mention.treatment.value,
            unread=str(mention.unread or ""),
            cue=mention.cue,
            cue_start=mention.cue_start,
            compare=mention.compare,
            doubtful=mention.doubtful,
            reported=mention.reported,
            overruled_by=mention.overruled_by,
            passage_start=passage.start,
            passage=blank_additions(analysis.text)[passage.start : passage.end],
            proposition=passage.proposition,
            subject=subject_in(passage.proposition, ruling.area),
            sequel=passage.sequel,
            nearby=passage.nearby,
            unjudged=passage.unjudged,
            former_law=mention.treatment in POSITIVE and calls_former_law(analysis.text[passage.start : passage.end]),
        )


def _bare_name(text: str, mention: Mention) -> str:
    """The X of עניין X ("the matter of X"), where the ruling cites no case of that name."""
    return "" if mention.key or mention.possible_keys else " ".join(text[mention.start : mention.end].split()[1:])


def history_citation(ruling: CaseLaw, review: Review) -> Citation:
    return Citation(
        citing_id=ruling.pk,
        origin=Citation.Origin.HISTORY,
        reader_version=READER_VERSION,
        key=review.key,
        base_key=split_key(review.key)[0],
        number=number_of(review.key),
        venue=review.venue[:60],
        parties=review.parties,
        doubtful=review.doubtful,
        cited_date=review.date,
        passage=review.words,
    )
