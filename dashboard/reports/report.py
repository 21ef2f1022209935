"""How a report is declared. It is a story with sections, so it plays and caches like one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from algorithms import METHODS
from algorithms.parameters import Parameter
from dashboard.stories.scene import Beat, Scene
from dashboard.stories.story import Story, Tell, Teller, Telling

TABS = {
    "Communities": ("communities", "bridges", "coordinates"),
    "Measures": ("measures", "graph", "locality", "null-model"),
    "Is it real?": ("chance", "stability", "scale", "axioms"),
    "Your turn": ("yours",),
}
"""The reports under each tab, by their names in the address."""


class Report(Story):
    """A subclass fills `sections`.

    The stage shows `picture()`, the result unless overridden. A report that replaces `beats` with
    several gets the transport, and their sentences appear under the sections.
    """

    def __init__(self, telling: Telling) -> None:
        super().__init__(telling)
        self.method = METHODS[self.result.method]
        self.beats = [Beat(self.picture)]

    def picture(self) -> Scene:
        return self.plain_result()

    def plain_result(self, **parts: Any) -> Scene:
        """The result's colours and legend, without its table."""
        return self.result_scene(**{"table": None, "formulas": (), **parts})


@dataclass(frozen=True)
class Declared:
    title: str
    teller: Teller


REPORTS: dict[str, Declared] = {}


def reports(name: str, title: str, *options: Parameter) -> Callable[[Tell], Tell]:
    """Declare a report, with its own keys of the address. `TABS` gives it its place."""

    def declare(tell: Tell) -> Tell:
        REPORTS[name] = Declared(title, Teller(tell, options))
        return tell

    return declare
