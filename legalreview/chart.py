"""The geometry of the backlog chart: a line for what waits, and two bars a period for the decisions."""

import math
from dataclasses import dataclass

from halachot.services.backlog import Period

LEFT, RIGHT, TOP, BOTTOM = 56, 712, 12, 192  # of the plot, in the SVG's own units
BAR = 16
GRID_LINES = 4


@dataclass(frozen=True)
class Bar:
    x: int
    y: int
    height: int


@dataclass(frozen=True)
class Column:
    period: Period
    x: int
    waiting_y: int
    automatic: Bar
    manual: Bar


class Chart:
    left, right, bar_width = LEFT, RIGHT, BAR

    def __init__(self, periods: list[Period]) -> None:
        highest = max(max(period.waiting, period.automatic, period.manual) for period in periods)
        step = _round_step(highest / GRID_LINES)
        self.ceiling = step * GRID_LINES
        self.grid = [(step * line, self._y(step * line)) for line in range(GRID_LINES + 1)]
        width = (RIGHT - LEFT) / len(periods)
        self.columns = [self._column(period, round(LEFT + width * (i + 0.5))) for i, period in enumerate(periods)]
        self.line = " ".join(f"{column.x},{column.waiting_y}" for column in self.columns)
        self.automatic = sum(period.automatic for period in periods)
        self.manual = sum(period.manual for period in periods)

    def _y(self, value: int) -> int:
        """Rounded upwards, so that a single decision still shows."""
        return BOTTOM - math.ceil(value * (BOTTOM - TOP) / self.ceiling)

    def _column(self, period: Period, x: int) -> Column:
        automatic, manual = self._bar(x - BAR - 1, period.automatic), self._bar(x + 1, period.manual)
        return Column(period, x, self._y(period.waiting), automatic, manual)

    def _bar(self, x: int, value: int) -> Bar:
        return Bar(x, self._y(value), BOTTOM - self._y(value))


def _round_step(least: float) -> int:
    power = 10 ** int(math.log10(max(least, 1)))
    return next(step * power for step in (1, 2, 3, 5, 10) if step * power >= least)
