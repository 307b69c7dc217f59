"""Every field that points at a ruling, and what a merge does with it. A test fails when one is not listed here.

A withdrawal moves nothing: these rows stay with the withdrawn ruling, and return with it. So a list that starts from
one of their tables must leave out `ruling__removed=True`.
"""

# The rows move to the ruling that is kept. One that would break a unique constraint there stays behind.
MOVED = (
    "citations.CaseHistory.earlier",
    "citations.IncomingFile.ruling",
    "citations.Original.ruling",
    "halachot.Halacha.ruling",
)

# `merging` and `citations.services.rulings.removal` deal with each in a way of its own.
HANDLED = (
    "citations.Candidate.ruling",
    "citations.Citation.citing",
    "citations.Citation.target",
    "citations.Docket.ruling",
    "citations.RulingEntry.ruling",
)

# The rows are about this copy's text or record, not about the decision, and stay with it.
STAYING = (
    "citations.CaseLaw.distinct_from",
    "citations.CaseLaw.merged_into",
    "citations.Confirmation.ruling",
    "citations.RulingText.ruling",
    "citations.Scan.ruling",
    "halachot.Edit.ruling",
    "halachot.PointerAnswer.ruling",
    "halachot.Suggestion.ruling",
    "halachot.SuggestionsRead.ruling",
)
