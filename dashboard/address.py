"""The address holds the whole view. This reads and checks it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from algorithms import METHODS, SettingError
from algorithms.declaration import Method
from dashboard.stories import TELLERS

DEFAULTS = {"graph": "karate", "method": "girvan-newman"}


@dataclass(frozen=True)
class View:
    graph: str
    method: Method
    settings: Mapping[str, Any]
    options: Mapping[str, Any]
    """The story's own keys."""
    known: str | None
    """The attribute to compare with. None leaves the choice to the graph; "" is no attribute."""

    @classmethod
    def parse(cls, address: Mapping[str, str]) -> "View":
        """Raises `SettingError` for a value that is not allowed. Unknown keys are ignored."""
        address = {**DEFAULTS, **address}
        if address["method"] not in METHODS:
            name = address["method"][:40]
            raise SettingError(f"There is no method “{name}”. Choose one from the list.")
        method = METHODS[address["method"]]
        options = {
            each.name: each.parse(address[each.name]) if each.name in address else each.default
            for each in TELLERS[method.name].options
        }
        return cls(address["graph"], method, method.parse(address), options, address.get("known"))

    @property
    def run_key(self) -> tuple[Any, ...]:
        """Equal for views of the same run."""
        return self.graph, self.method.name, *self.settings.items()

    @property
    def story_key(self) -> tuple[Any, ...]:
        return *self.run_key, self.known, *self.options.items()


def parse_step(text: str | None, last: int) -> int:
    """A step from the address: a number, held to the story's length, or "result"."""
    if text == "result":
        return last
    return min(int(text[:12]), last) if text and text.isascii() and text.isdigit() else 0
