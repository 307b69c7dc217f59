"""A cited ruling with its halachot, which answers what each citation of it is about."""

from collections.abc import Callable, Sequence
from functools import cached_property

from halachot.matching import adoptions, attacks, naming, placing
from halachot.matching.candidates import CandidateHalacha, Profile
from halachot.matching.choice import Chooser
from halachot.matching.matches import Match, Said, match_of
from halachot.matching.rivals import RivalPassages
from halachot.matching.wording import Statement


class Precedent:
    """The text is empty for a placeholder. `is_general` tells the sentences of it that may be rules."""

    def __init__(
        self, text: str, candidates: Sequence[CandidateHalacha], is_general: Callable[[str], bool] = bool
    ) -> None:
        self._candidates = candidates
        self._text = RivalPassages(text, [candidate.span for candidate in candidates if candidate.span], is_general)

    def match(self, proposition: str, passage: str, pinpoint: tuple[str, ...], negative: bool) -> Match:
        """The one halacha that a proposition as a whole is about, or none."""
        if not self._candidates:
            return Match(None, 0.0)
        said = Said(proposition, passage, " ".join(pinpoint))
        if negative:
            return placing.attack(self._chooser(said), said)
        statement = Statement(proposition)
        return match_of(adoptions.adoption(self._chooser(said), statement), statement)

    def adopted(self, said: Said) -> list[Match]:
        """Every halacha that a positive citation adopts, which may be none."""
        return adoptions.adoptions(self._chooser(said), said) if self._candidates else []

    def attacked(self, said: Said) -> list[Match]:
        return attacks.attacks(self._chooser(said), said) if self._candidates else []

    def left_unread(self, said: Said) -> list[Match]:
        return attacks.unread(self._chooser(said), said) if self._candidates else []

    def touched(self, paragraphs: str, by_matter: bool) -> list[Match]:
        if not (self._candidates and paragraphs):
            return []
        return naming.touched(self._chooser(Said("")), paragraphs, by_matter)

    @cached_property
    def _halachot(self) -> list[Profile]:
        return [Profile(candidate) for candidate in self._candidates]

    def _chooser(self, said: Said) -> Chooser:
        return Chooser(self._halachot, self._text, tuple(said.pinpoint.split()))
