"""Typed settings. One declaration serves the form, the address, the command line and Python."""

import csv
import io
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, cast

import numpy as np

from algorithms.errors import SettingError


@dataclass(frozen=True)
class Parameter:
    """A setting whose value is passed on as it is. Subclasses check and parse."""

    name: str
    label: str
    help: str
    main: bool = field(default=False, kw_only=True)
    """Shown at once, where the others are folded away."""
    only_if: Mapping[str, tuple[Any, ...]] = field(default_factory=dict, kw_only=True)
    """The values that other settings must have for this one to matter."""
    unset: str = field(default="", kw_only=True)
    """What None means. Without this, None is refused."""
    default: Any = field(default=None, kw_only=True)
    """A method's defaults come from its function's signature."""

    def check(self, value: Any) -> Any:
        """The value in its proper type, or a `SettingError` that says what is allowed."""
        return None if value is None and self.unset else self._checked(value)

    def parse(self, text: str) -> Any:
        """The checked value that this text, from an address or a command line, stands for."""
        return self.check(self._parsed(text.strip()) if text.strip() else None)

    def format(self, value: Any) -> str:
        """The text that `parse` turns back into this value."""
        return "" if value is None else str(value)

    def applies(self, settings: Mapping[str, Any]) -> bool:
        return all(settings[name] in values for name, values in self.only_if.items())

    def _checked(self, value: Any) -> Any:
        return value

    def _parsed(self, text: str) -> Any:
        return text

    def _refusal(self, value: Any, allowed: str) -> SettingError:
        given = "empty" if value is None else f"“{str(value)[:40]}”"
        return SettingError(f"The setting {self.name} must be {allowed}, not {given}.")


@dataclass(frozen=True)
class Number(Parameter):
    low: float = 0
    high: float = math.inf
    step: float = 1
    """How far one press of an arrow key moves it."""
    whole: bool = False

    def format(self, value: Any) -> str:
        return super().format(value).removesuffix(".0")

    def _checked(self, value: Any) -> float:
        if isinstance(value, Real) and not isinstance(value, bool):
            number = float(value) if -1e300 < cast("float", value) < 1e300 else math.nan
            if self.low <= number <= self.high and not (self.whole and number % 1):
                return int(number) if self.whole else number
        kind = "a whole number" if self.whole else "a number"
        low, high = self.format(self.low), self.format(self.high)
        span = f"of at least {low}" if self.high == math.inf else f"from {low} to {high}"
        raise self._refusal(value, f"{kind} {span}")

    def _parsed(self, text: str) -> Any:
        try:
            return float(text)
        except ValueError:
            return text


@dataclass(frozen=True)
class Choice(Parameter):
    options: Mapping[str, str]
    """The label of each value."""

    def _checked(self, value: Any) -> str:
        if isinstance(value, str) and value in self.options:
            return value
        raise self._refusal(value, "one of " + ", ".join(self.options))


@dataclass(frozen=True)
class Flag(Parameter):
    def format(self, value: Any) -> str:
        return str(value).lower()

    def _checked(self, value: Any) -> bool:
        if isinstance(value, bool | np.bool_):
            return bool(value)
        raise self._refusal(value, "true or false")

    def _parsed(self, text: str) -> Any:
        return {"true": True, "1": True, "false": False, "0": False}.get(text.lower(), text)


@dataclass(frozen=True)
class Nodes(Parameter):
    """Some nodes by name. As text: comma-separated, with quotes around a name that has a comma."""

    def format(self, value: Any) -> str:
        text = io.StringIO()
        csv.writer(text, lineterminator="").writerow(value or ())
        return text.getvalue()

    def _checked(self, value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            return self._parsed(value)
        if not hasattr(value, "__iter__"):
            raise self._refusal(value, "a list of nodes")
        return tuple(value)

    def _parsed(self, text: str) -> tuple[str, ...]:
        rows = csv.reader(text.splitlines(), skipinitialspace=True)
        return tuple(name.strip() for row in rows for name in row if name.strip())


@dataclass(frozen=True)
class Partition(Parameter):
    """A grouping of the nodes. As text: the name of a node attribute."""


SEED = Number("seed", "Seed", "The same seed gives the same run.", 0, 2**32 - 1, whole=True)
