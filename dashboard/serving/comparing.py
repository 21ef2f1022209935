"""What the Compare page asks for, computed once and cached."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from algorithms import METHODS, SettingError, watch
from algorithms.comparison import in_running_order, try_method
from algorithms.declaration import ASK_FIRST_SECONDS
from algorithms.progress import listener
from algorithms.words import duration
from dashboard.address import View
from dashboard.comparing.overview import overview
from dashboard.comparing.pair import SIDES, Pair, Side, explore_action, side_address, side_controls
from dashboard.serving.studio import Studio
from dashboard.stories.reel import Reel
from dashboard.stories.scene import Section
from dashboard.stories.story import Grouping, Telling


@dataclass(frozen=True)
class Comparison:
    studio: Studio
    address: Mapping[str, str]

    @property
    def _view(self) -> View:
        return View.parse(
            {key: self.address[key] for key in ("graph", "known") if key in self.address}
        )

    @property
    def _known(self) -> str | None:
        return self.studio.exhibit(self._view.graph).known_in(self._view)

    def overview(self, methods: int = len(METHODS), *, cached_only: bool = False) -> list[Section]:
        """The table once this many methods have run, quickest first."""
        exhibit, cache, trials = self.studio.exhibit(self._view.graph), self.studio.cache, []
        outer = listener()
        for done, method in enumerate(in_running_order(exhibit.graph)[:methods]):
            key = ("trial", self._view.graph, method.name)
            if cached_only and key not in cache:
                continue
            with watch(partial(_as_one_of_all, outer, method.title, done)):
                trials.append(cache.get(key, partial(try_method, exhibit.graph, method)))
        return overview(exhibit.graph, trials, self._known, exhibit.groupings)

    def pair(self) -> tuple[Pair, list[dict[str, Any]]]:
        """The pair, and for each side its controls and either its address or its whole story."""
        graph_id, known = self._view.graph, self._known
        graph = self.studio.exhibit(graph_id).graph
        sides, parts = [], []
        for name in SIDES:
            address = side_address(self.address, name, known)
            view = View.parse(address) if address else None
            parts.append(
                {
                    "address": address,
                    "actions": [explore_action(view, self.address)] if view else [],
                    "controls": side_controls(name, view, known),
                }
            )
            if view:
                self._check_quick(view)
                sides.append(Side(view.method.title, self.studio.result(view), {}))
            else:
                sides.append(Side.of_attribute(graph, str(known)))
                telling = Telling(
                    sides[-1].result, self.studio.home(graph_id), known, names=sides[-1].names
                )
                parts[-1]["story"] = Reel(Grouping(telling)).whole()
        return Pair(*sides), parts

    def _check_quick(self, view: View) -> None:
        cost = view.method.cost(self.studio.exhibit(view.graph).graph, view.settings)
        if cost.seconds > ASK_FIRST_SECONDS and not self.studio.has_run(view):
            raise SettingError(
                f"{view.method.title} would take about {duration(cost.seconds)} on this graph. "
                "Run it under Explore first, which offers quicker ways."
            )


def _as_one_of_all(outer: Any, title: str, done: int, _: str, share: float | None) -> None:
    outer(f"Running {title}", (done + (share or 0)) / len(METHODS))
