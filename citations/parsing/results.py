"""What a ruling's closing lines do with the decision under review."""

from citations.terms import Outcome


def read_result(body: str, caption: str, further_hearing: bool) -> tuple[Outcome, str]:
    return Outcome.UNDECIDED, ""
