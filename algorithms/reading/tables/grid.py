# mypy: disable-error-code="import-untyped"
"""Rows of text cells, of any lengths, held in one Arrow array."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algorithms.arrays import Flags, Ints

Texts: TypeAlias = Any
"""An Arrow array of strings."""

SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Grid:
    """A row's cells stand in `cells` at its start, start + step, and so on.

    So a block of columns and rows of other lengths share one array, and none is padded.
    """

    cells: Texts
    """Without the spaces around them. The last one is empty, and stands for missing cells."""
    starts: Ints
    steps: Ints
    widths: Ints
    """Up to the last cell that is not empty."""
    lines: Ints
    separator: str = ""

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def width(self) -> int:
        return int(self.widths.max(initial=0))

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first rows, from which the layout is guessed."""
        return [self.row(index) for index in range(min(len(self), SAMPLE_ROWS))]

    def row(self, index: int, most: int = 200) -> list[str]:
        places = self.starts[index] + self.steps[index] * np.arange(min(self.widths[index], most))
        return list(self.cells.take(places).to_pylist())

    def whole_row(self, index: int) -> list[str]:
        return self.row(index, self.width)

    def column(self, index: int) -> Texts:
        places = np.where(
            index < self.widths, self.starts + index * self.steps, len(self.cells) - 1
        )
        if len(places) and places[-1] - places[0] == len(places) - 1 and _rises(places):
            return self.cells.slice(places[0], len(places))
        return self.cells.take(places)

    def rows(self, which: slice | Flags | Ints) -> "Grid":
        return replace(
            self,
            starts=self.starts[which],
            steps=self.steps[which],
            widths=self.widths[which],
            lines=self.lines[which],
        )

    def without(self, dropped: Flags) -> "Grid":
        return self.rows(~dropped) if dropped.any() else self

    def entries(self) -> tuple[Ints, Ints, Texts]:
        """The row, column and text of every cell."""
        rows = np.repeat(np.arange(len(self)), self.widths)
        columns = np.arange(len(rows)) - (np.cumsum(self.widths) - self.widths)[rows]
        return rows, columns, self.cells.take(self.starts[rows] + columns * self.steps[rows])


def make_grid(
    block: Sequence[Texts], rows: Sequence[Sequence[str]], lines: Ints, separator: str = ""
) -> Grid:
    """A grid from equally long columns and from loose rows; `lines` numbers them in that order.

    Empty rows are left out.
    """
    height = len(block[0]) if block else 0
    loose = pa.array([cell for row in rows for cell in row] + [""], pa.string())
    cells = pc.utf8_trim_whitespace(pa.concat_arrays([*block, loose]))
    filled = flags(pc.not_equal(pc.binary_length(cells), 0))
    lengths = np.array([len(row) for row in rows], dtype=np.int64)
    loose_starts = np.cumsum(lengths) - lengths
    widths = np.zeros(height + len(rows), np.int64)
    for column in range(len(block)):
        widths[:height][filled[column * height : (column + 1) * height]] = column + 1
    places = np.flatnonzero(filled[height * len(block) :])
    owners = np.repeat(np.arange(len(rows)), lengths)[places]
    np.maximum.at(widths[height:], owners, places - loose_starts[owners] + 1)
    starts = np.concatenate([np.arange(height), height * len(block) + loose_starts])
    steps = np.repeat([height, 1], [height, len(rows)])
    grid = Grid(cells, starts, steps, widths, lines, separator)
    if block and rows:
        grid = grid.rows(np.argsort(lines, kind="stable"))
    return grid.without(grid.widths == 0)


def flags(truths: Any) -> Flags:
    return np.asarray(truths.to_numpy(zero_copy_only=False), dtype=bool)


def is_empty(texts: Texts) -> Flags:
    return flags(pc.equal(pc.binary_length(texts), 0))


def _rises(places: Ints) -> bool:
    return bool((places[1:] > places[:-1]).all())
