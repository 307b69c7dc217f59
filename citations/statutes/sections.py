"""A place in legislation, from a whole law down to a subsection."""

import re
from dataclasses import dataclass, field, replace
from typing import Self

from citations.text.hebrew import FINALS

PLAN = 'תמ"א'  # a national outline plan
_UNSTABLE = re.compile(r"[^אבגדזחטכ-ת\d]")  # all but digits and the letters that every spelling has
_NUMBER = re.compile(r"(\d+)")


def skeleton(name: str) -> str:
    """What every spelling of a name shares: "חוק התכנון והבניה" and "חוקתכנון ובנייה" give the same."""
    return _UNSTABLE.sub("", name.translate(FINALS))


@dataclass(frozen=True, slots=True)
class Section:
    """With no number it is the whole part, and with no part the whole law."""

    law: str = field(compare=False)
    part: str = ""  # a schedule ("תוספת השלישית"), or an amending law ("תיקון 116"), whose sections are not the law's
    number: str = ""
    subsections: tuple[str, ...] = ()
    law_key: str = field(init=False)

    def __post_init__(self) -> None:
        plan_number = self.law.removeprefix(PLAN).strip().replace("/", "-")
        key = f"{skeleton(PLAN)}{plan_number}" if self.is_in_plan else skeleton(self.law)
        object.__setattr__(self, "law_key", key)

    @classmethod
    def of(cls, key: str, law: str) -> Self:
        steps = key.split("/")[1:-1]
        part = steps.pop(0) if steps and not steps[0][0].isdigit() else ""
        return cls(law, part, steps[0] if steps else "", tuple(steps[1:]))

    @property
    def key(self) -> str:
        """A path, so that the key of a whole begins the keys of all that it holds."""
        return "".join(f"{step}/" for step in (self.law_key, self.part, self.number, *self.subsections) if step)

    @property
    def is_in_plan(self) -> bool:
        return self.law.startswith(PLAN)

    @property
    def is_whole_law(self) -> bool:
        """A plan is construed and amended as a whole, so it counts as a section."""
        return not (self.part or self.number or self.is_in_plan)

    @property
    def whole_law(self) -> "Section":
        return Section(self.law)

    @property
    def whole_section(self) -> Self:
        return replace(self, subsections=())

    @property
    def wholes(self) -> list[Self]:
        """The section and the subsections that hold it: of 19(ב)(9), they are 19 and 19(ב)."""
        return [replace(self, subsections=self.subsections[:depth]) for depth in range(len(self.subsections))]

    def touches(self, other: "Section") -> bool:
        """Whether a change here is a change there: 19(ב) touches 19 and 19(ב)(9), and not 19(ג)."""
        return other.key.startswith(self.key) or other in self.wholes

    @property
    def order(self) -> tuple[str, list[int | str]]:
        """Within a law: 9 before 19, and the schedules last."""
        pieces = _NUMBER.split("/".join((self.number, *self.subsections)))
        return self.part, [int(piece) if piece.isdigit() else piece for piece in pieces]

    @property
    def in_law(self) -> str:
        """As it is cited where the law is understood."""
        if not self.number:
            return self.part.replace("תוספת", "התוספת") or self.law
        word = "תקנה" if self.law.startswith("תקנות") and not self.part else "סעיף"
        numbered = f"{word} {self.number}" + "".join(f"({one})" for one in self.subsections)
        return f"{numbered} ל{self.part}" if self.part else numbered

    def __str__(self) -> str:
        return f"{self.in_law} ל{self.law}" if self.number or self.part else self.law
