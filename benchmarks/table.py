"""The figures, and the Markdown table that shows them beside their targets."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    measure: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        target = ""
        if self.at_most is not None:
            target = f"at most {self.at_most:g}" + ("" if self.value <= self.at_most else " **missed**")
        if self.at_least is not None:
            target = f"at least {self.at_least:g}" + ("" if self.value >= self.at_least else " **missed**")
        digits = 0 if self.value >= 100 else 1 if self.value >= 10 else 2
        return f"| {self.measure} | {self.value:.{digits}f} {self.unit} | {target} |"


def show(title: str, rows: Iterable[Row]) -> None:
    """Prints each row as soon as it is measured."""
    print(f"\n| {title} | Result | Target |\n|---|---|---|", flush=True)
    for row in rows:
        print(row, flush=True)
