"""The report on how the result changes with the setting that sets its scale."""

import itertools
import math

import numpy as np

from algorithms.evidence.flags import community_flags
from algorithms.evidence.scales import (
    Plateau,
    Point,
    ScaleSweep,
    scale_setting,
    sweep_scale,
    sweep_seconds,
)
from algorithms.words import count
from dashboard.reports.questioning import WAIT, asks_first
from dashboard.reports.report import Report, reports
from dashboard.stories import figures
from dashboard.stories.formula import math as formula
from dashboard.stories.numbers import decimal
from dashboard.stories.scene import Changes, Chart, Row, Section, Table
from dashboard.stories.story import MOST_SPOTLIT, Telling

TITLE = "Across scales"
MOST_ROWS = 60


@reports("scale", "Scale", WAIT)
class ScaleReport(Report):
    def __init__(self, telling: Telling) -> None:
        super().__init__(telling)
        method, settings = self.method, self.result.settings
        setting = scale_setting(method, settings)
        if setting is None:
            text = f"{method.title}, as it is set up, has no setting that changes its scale."
            self.sections = [Section(TITLE, text, verdict=True)]
        elif not asks_first(self, TITLE, sweep_seconds(self.graph, method, settings)):
            others = tuple(each for each in settings.items() if each[0] != setting.name)
            # Taking a point makes a new run and so a new report, but its sweep is the same.
            self.sweep: ScaleSweep = telling.remember(
                ("sweep", method.name, others),
                lambda: sweep_scale(self.graph, method=method.name, settings=dict(others)),
            )
            self.setting = setting
            self.current = settings[setting.name]
            text = " ".join([self.sweep.verdict, *self.sweep.notes])
            self.sections = [Section(TITLE, text, verdict=True, chart=self._chart())]
            self.sections += [self._plateaus()] if self.sweep.plateaus else []
        if self.graph.edge_count:
            self.sections.append(self._flags())
        if hasattr(self, "sweep"):
            self.sections.append(self._points())

    def _take(self, point: Point) -> Changes:
        return {self.setting.name: self.setting.format(point.value), "branch": None}

    def _x(self, value: float) -> float:
        """Ratios matter for all but whole settings. The player needs a linear axis to click on."""
        return value if self.setting.whole else math.log10(value)

    def _ticks(self, low: float, high: float) -> list[float]:
        if self.setting.whole or high / low < 6:
            every = 5 if high > 12 and self.setting.whole else 1
            return [each for each in range(math.ceil(low), int(high) + 1) if not each % every]
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        digits = (1, 2, 5) if high / low < 1000 else (1,)
        rounds = (digit * 10.0**power for power in powers for digit in digits)
        return [each for each in rounds if low <= each <= high]

    def _chart(self) -> Chart:
        points, text = self.sweep.points, self.setting.format
        xs = [self._x(point.value) for point in points]
        counts = [point.communities for point in points]
        line = figures.curve(xs, counts, "") | {
            "mode": "lines+markers",
            "marker": {"size": 5},
            "text": [
                f"{text(point.value)}: {count(point.communities, 'community')}" for point in points
            ],
            "hovertemplate": "%{text}<br>click to take it<extra></extra>",
        }
        traces = [line]
        if self.current and xs[0] <= (here := self._x(self.current)) <= xs[-1]:
            side = "top left" if here > (3 * xs[0] + xs[-1]) / 4 else "top right"
            traces.append(figures.pin(here, len(self.listed), "now", side))
        bands = [
            {
                "type": "rect",
                "x0": self._x(plateau.low),
                "x1": self._x(plateau.high),
                "yref": "paper",
                "y0": 0,
                "y1": 1,
                "fillcolor": "var(--accent-wash)",
                "line": {"width": 0},
                "layer": "below",
                "label": {"text": str(plateau.communities), "textposition": "top center"},
            }
            for plateau in self.sweep.plateaus
        ]
        ticks = self._ticks(points[0].value, points[-1].value)
        margin = 0.03 * (xs[-1] - xs[0]) or 1
        x_axis = figures.titled(
            self.setting.name,
            range=[xs[0] - margin, xs[-1] + margin],
            tickvals=list(map(self._x, ticks)),
            ticktext=[f"{tick:g}" for tick in ticks],
        )
        y_axis = figures.titled("communities", range=[0, 1.2 * max(*counts, len(self.listed), 4)])
        return Chart(
            "Communities by scale",
            figures.figure(traces, x_axis, y_axis, shapes=bands),
            stops=[(x, self._take(point)) for x, point in zip(xs, points, strict=True)],
        )

    def _plateaus(self) -> Section:
        plateaus = self.sweep.plateaus
        rows = [
            Row(
                [
                    self.sweep.span(each),
                    f"{each.communities:,}",
                    decimal(each.middle.modularity),
                ],
                chosen=self.current is not None and each.low <= self.current <= each.high,
                changes=self._take(each.middle),
            )
            for each in plateaus
        ]
        return Section(
            "Plateaus",
            "These divisions survive a range of values"
            + ", and a change of seed" * ("seed" in self.result.settings)
            + ". Click one, or any point of the chart, to take it.",
            table=Table([self.setting.name.capitalize(), "Communities", "Q at γ = 1"], rows),
        ).exporting(
            lambda: {
                "from": [each.low for each in plateaus],
                "to": [each.high for each in plateaus],
                "communities": [each.communities for each in plateaus],
                "Q at resolution 1": [each.middle.modularity for each in plateaus],
            }
        )

    def _points(self) -> Section:
        points, rows = self.sweep.points, []
        for outcome, equal in itertools.groupby(
            points, lambda each: (f"{each.communities:,}", decimal(each.modularity))
        ):
            run = Plateau(list(equal))
            span = " to ".join(map(self.setting.format, sorted({run.low, run.high})))
            here = self.current is not None and run.low <= self.current <= run.high
            rows.append(Row([span, *outcome], chosen=here, changes=self._take(run.middle)))
        return Section(
            "Every value tried",
            table=Table([self.setting.name.capitalize(), "Communities", "Q at γ = 1"], rows),
        ).exporting(
            lambda: {
                self.setting.name: [each.value for each in points],
                "communities": [each.communities for each in points],
                "Q at resolution 1": [each.modularity for each in points],
            }
        )

    def _flags(self) -> Section:
        groups = self.result.groups
        broken, small, limit, typical = community_flags(self.graph, groups, self.resolution)
        terms = map(decimal, (self.graph.total_weight, typical, self.resolution, limit))
        flagged = np.append(np.flatnonzero(broken), np.flatnonzero(small & ~broken)).tolist()
        rows = [
            Row(
                [
                    self.community_name(label),
                    f"{len(groups[label]):,}",
                    "in pieces" if broken[label] else "under the limit",
                ],
                slot=int(self.result_slots[label]),
                nodes=groups[label][:MOST_SPOTLIT].tolist(),
            )
            for label in flagged[:MOST_ROWS]
        ]
        more = f"The download has all {len(flagged):,}." * (len(flagged) > MOST_ROWS)
        return Section(
            "Worth a second look",
            f"{_some(int(broken.sum()))} in disconnected pieces. "
            f"{_some(int(small.sum()))} under the resolution limit. With less inner weight than "
            "that, modularity would merge even two clear groups that one typical edge, of weight "
            "w, joins.",
            formulas=[formula('"limit" = "√" (2 m w / γ) = "√" (2 ⋅ {} ⋅ {} / {}) = {}', *terms)],
            table=Table(["Community", "Size", "Flag"], rows, footer=more) if rows else None,
        ).exporting(
            lambda: {
                "community": [self.community_name(label) for label in flagged],
                "size": [len(groups[label]) for label in flagged],
                "in pieces": broken[flagged].tolist(),
                "under the resolution limit": small[flagged].tolist(),
            }
        )


def _some(number: int) -> str:
    return count(number, "community is", "communities are") if number else "No community is"
