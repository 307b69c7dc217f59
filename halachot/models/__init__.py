from halachot.models.alert import Alert
from halachot.models.assessment import Assessment
from halachot.models.basket import BasketItem
from halachot.models.desk import Follow, Note, Recommendation, Visit
from halachot.models.edit import Edit
from halachot.models.event import ReviewEvent
from halachot.models.family import Fall, Family, Footing, Placement, Tie
from halachot.models.halacha import Halacha
from halachot.models.link import Link
from halachot.models.pointer_lines import PointerAnswer, PointerLine
from halachot.models.quotation import Quotation
from halachot.models.run import RebuildRun
from halachot.models.search_entry import HalachaEntry
from halachot.models.statute import (
    Amendment,
    AmendmentAnswer,
    Construction,
    ConstructionsRead,
    Suggestion,
    SuggestionsRead,
)
from halachot.models.table import TableUpload

__all__ = [
    "Alert",
    "Amendment",
    "AmendmentAnswer",
    "Assessment",
    "BasketItem",
    "Construction",
    "ConstructionsRead",
    "Edit",
    "Fall",
    "Family",
    "Follow",
    "Footing",
    "Halacha",
    "HalachaEntry",
    "Link",
    "Note",
    "Placement",
    "PointerAnswer",
    "PointerLine",
    "Quotation",
    "RebuildRun",
    "Recommendation",
    "ReviewEvent",
    "Suggestion",
    "SuggestionsRead",
    "TableUpload",
    "Tie",
    "Visit",
]
