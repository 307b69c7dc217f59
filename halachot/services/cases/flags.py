"""The flags of the cases that a list shows. Only as much is weighed as decides each flag."""

from collections.abc import Collection, Iterable

from halachot.cases.flag import Flag, flag_of
from halachot.services.cases.identity import CitedCase, find_cases
from halachot.services.cases.negatives import Suspect, Weighed, suspects_of, weigh_suspects
from halachot.services.rebuilding.stamps import thresholds
from halachot.terms import Effect

FIRST_WEIGHED = 5  # beyond all that may be overrulings
MUCH_CITED = 500  # citing rulings


def flags_of(keys: Iterable[str]) -> dict[str, Flag]:
    cases = find_cases(keys)
    flags = flag_cases(cases.values())
    return {key: flags[case] for key, case in cases.items()}


def flag_cases(cases: Collection[CitedCase]) -> dict[CitedCase, Flag]:
    """Negatives are as they now stand, and followers as the last rebuild counted them."""
    flags = {}
    # A negative outweighs any unread discussion, and a much cited case has thousands of those.
    much_cited = [case for case in cases if case.records and case.records[0].citing >= MUCH_CITED]
    gravest = gravest_of(cases, without_unread=much_cited)
    gravest |= gravest_of([case for case in much_cited if not _has_negative(gravest[case])])
    for case, weighed in gravest.items():
        summed = [litigation for record in case.records for litigation in record.followers.splitlines()]
        corrected = [one.weight.evidence.source.litigation for one in weighed if one.weight.effect == Effect.COUNTS]
        followers = case.independent(summed + corrected)
        flags[case] = flag_of(
            (one.weight for one in weighed), len(followers), thresholds().min_cites, case.partly_stands
        )
    return flags


def gravest_of(
    cases: Collection[CitedCase], without_unread: Collection[CitedCase] = ()
) -> dict[CitedCase, list[Weighed]]:
    """Every overruling of each case, and at least one negative if it has any."""
    suspects = suspects_of(cases, without_unread) if cases else {}
    weighed = weigh_suspects({case: _likeliest(some) for case, some in suspects.items()}) if cases else {}
    undecided = {
        case: suspects[case]
        for case, some in weighed.items()
        if len(some) < len(suspects[case]) and not any(one.weight.against for one in some)
    }
    return weighed | weigh_suspects(undecided) if undecided else weighed


def _has_negative(weighed: list[Weighed]) -> bool:
    return any(one.weight.against and one.weight.effect != Effect.UNREAD for one in weighed)


def _likeliest(suspects: list[Suspect]) -> list[Suspect]:
    return suspects[: sum(suspect.rank == 0 for suspect in suspects) + FIRST_WEIGHED]
