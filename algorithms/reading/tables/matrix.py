# mypy: disable-error-code="import-untyped"
"""A table that is an adjacency matrix, labelled or bare, or a two-mode matrix."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algorithms.arrays import Ints
from algorithms.progress import report
from algorithms.reading import limits
from algorithms.reading.collector import unique_names
from algorithms.reading.job import Job
from algorithms.reading.records import Records, is_directed
from algorithms.reading.refusal import ReadError, quoted
from algorithms.reading.tables.grid import Grid, Texts, flags
from algorithms.reading.tables.numbers import is_number, to_numbers
from algorithms.reading.vocabulary import end_columns, weight_name

_CELLS_AT_ONCE = 1_000_000
_NO_EDGE = r"^(|-|–|0([.,]0*)?([eE][-+]0+)?)$"
_BLANKS = ("", "-", "–")


@dataclass(frozen=True)
class Matrix:
    body: Grid
    across: list[str]
    """The labels of the columns."""
    down: list[str]
    margin: int
    """1 where the first column holds labels, else 0."""
    header: int
    """The line of the columns' labels, or 0."""


def find_matrix(rows: Grid) -> Matrix | None:
    """The matrix that these rows are, or None where they read as one edge to a row."""
    width, height = rows.width, len(rows)
    if height < 2 or width < 2:
        return None
    top, body, line = rows.whole_row(0), rows.rows(slice(1, None)), int(rows.lines[0])
    inner = [cell for row in body.sample for cell in row[1:] if cell not in _BLANKS]
    if sum(map(is_number, inner)) < 0.8 * len(inner):
        return None
    binary = set(inner) <= {"0", "1", "0.0", "1.0"}
    numbered_side = all(is_number(row[0]) for row in body.sample if row[0])
    numbered_top = all(is_number(cell) for cell in top[1:] if cell)
    if numbered_side and numbered_top and is_number(top[0]):
        return _bare(rows, binary)
    if height <= limits.MAX_COLUMNS:
        side = body.column(0).to_pylist()
        for across in (top[1:], top):
            if len(across) > 1 and sorted(across) == sorted(side):
                return Matrix(body, across, side, 1, line)
        if numbered_top and top[0] and not numbered_side and width == height + 1 > 3:
            return Matrix(rows, [top[0], *side], [top[0], *side], 1, 0)
    if end_columns(top[:20]) and width <= 20 and not (binary and width == height - 1 > 2):
        return None
    if numbered_side and top[0] and width == height - 1 and not weight_name(top):
        small_binary = binary and all(row[0] in "01" for row in body.sample)
        return Matrix(body, top, top, 0, line) if width > 3 or small_binary else None
    if not numbered_side and width > 2 and (not top[0] or (binary and not numbered_top)):
        return Matrix(body, top[1:], body.column(0).to_pylist(), 1, line)
    if not numbered_side and width > 3 and len(set(top) & {row[0] for row in body.sample}) > 1:
        return Matrix(body, top[1:], body.column(0).to_pylist(), 1, line)
    return None


def _bare(rows: Grid, binary: bool) -> Matrix | None:
    width, height = rows.width, len(rows)
    edge = {row[0] for row in rows.sample} | set(rows.sample[0])
    binary = binary and edge <= {"0", "1", "0.0", "1.0"}
    if width == height and (width > 3 or binary):
        names = [str(number + 1) for number in range(width)]
        return Matrix(rows, names, names, 0, 0)
    if width > 3 and binary:
        raise ReadError(f"This matrix is not square: it has {height} rows and {width} columns.")
    return None


def read_matrix(matrix: Matrix, job: Job) -> Records:
    job.format = "Adjacency matrix"
    job.applicable.add("decimal")
    body = matrix.body
    too_long = body.widths > len(matrix.across) + matrix.margin
    if too_long.any():
        line = body.lines[np.argmax(too_long)]
        raise ReadError("This row of the matrix has more cells than there are columns.", line)
    names, column_nodes = _nodes(matrix, job)
    rows, columns, texts = _filled(body, matrix.margin)
    lines = body.lines[rows]
    weights = to_numbers(texts, job.options["decimal"], separator=body.separator, lines=lines)
    edges = np.flatnonzero(weights)
    ends = np.column_stack([rows, np.array(column_nodes)[columns]])[edges]
    records = Records(names, ends, weights[edges], lines=lines[edges])
    records.spelling = lambda record: str(texts[edges[record]].as_py())
    if len(names) > len(matrix.down):
        records.attributes["mode"] = [1 + (at >= len(matrix.down)) for at in range(len(names))]
    else:
        records.directed = is_directed(records)
    return records


def _filled(body: Grid, margin: int) -> tuple[Ints, Ints, Texts]:
    """The cells that may be edges, found a few rows at a time since most cells are not."""
    parts, total = [], 0
    step = max(_CELLS_AT_ONCE // body.width, 1)
    for start in range(0, len(body), step):
        report("Reading the matrix", start / len(body))
        rows, columns, texts = body.rows(slice(start, start + step)).entries()
        kept = (columns >= margin) & ~flags(pc.match_substring_regex(texts, _NO_EDGE))
        total += int(kept.sum())
        limits.check_edges(total)
        parts.append((rows[kept] + start, columns[kept] - margin, texts.filter(kept)))
    all_rows, all_columns, all_texts = zip(*parts, strict=True)
    return np.concatenate(all_rows), np.concatenate(all_columns), pa.concat_arrays(all_texts)


def _nodes(matrix: Matrix, job: Job) -> tuple[list[str], list[int]]:
    """The nodes' names, with the rows' first, and the node of each column."""
    across, down = matrix.across, matrix.down
    limits.check_nodes(len(down))
    if "" in across or "" in down:
        raise ReadError("A row or column of the matrix has no label.", matrix.header or None)
    if across == down:
        if not matrix.header and not matrix.margin:
            job.notes.append("The table was read as a matrix, with its nodes numbered from 1.")
        labels, column_nodes = down, list(range(len(down)))
    elif set(across).isdisjoint(down):
        job.notes.append("Rows and columns have different names, and are two kinds of node.")
        labels, column_nodes = down + across, list(range(len(down), len(down) + len(across)))
    elif sorted(across) == sorted(set(down)) and len(across) == len(down):
        place = {label: row for row, label in enumerate(down)}
        labels, column_nodes = down, [place[label] for label in across]
    else:
        odd = sorted(set(across) ^ set(down)) or ["a repeated label"]
        raise ReadError(
            f"The matrix's rows and columns do not match: see {quoted(odd[0])}.", matrix.header
        )
    ids = [str(number + 1) for number in range(len(labels))]
    return unique_names(labels, ids, job.notes), column_nodes
