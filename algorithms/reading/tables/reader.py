"""From a text or a workbook to records, by way of a grid."""

from algorithms.reading.job import Job
from algorithms.reading.records import Records
from algorithms.reading.refusal import ReadError, quoted
from algorithms.reading.tables.edge_list import read_edge_list
from algorithms.reading.tables.grid import Grid
from algorithms.reading.tables.matrix import find_matrix, read_matrix
from algorithms.reading.tables.outline import outline_edges, table_rows
from algorithms.reading.tables.pairs import one_pair_per_line, read_pairs
from algorithms.reading.tables.splitting import split_text
from algorithms.reading.tables.workbook import sheets
from algorithms.reading.vocabulary import end_columns, plain

_EDGE_SHEETS = ("edges", "edge", "edgelist", "links", "ties", "connections", "matrix")


def read_text_table(text: str, job: Job) -> Records:
    if job.options["source"] is None and (pairs := read_pairs(text, job)):
        return pairs
    return _read_grid(split_text(one_pair_per_line(text)), job)


def read_workbook(data: bytes, job: Job) -> Records:
    best: tuple[int, str, Grid] | None = None
    for name, grid in sheets(data, job):
        headed = any(map(end_columns, grid.sample[:20]))
        merit = 2 if headed or plain(name) in _EDGE_SHEETS else int(grid.width > 1)
        if best is None or merit > best[0]:
            best = merit, name, grid
        if merit == 2:
            break
    if best is None:
        raise ReadError("The sheet is empty.")
    _, job.guesses["sheet"], grid = best
    if len(job.sheets) > 1 and job.options["sheet"] is None:
        job.notes.append(f"Of {len(job.sheets)} sheets, {quoted(best[1])} was read.")
    return _read_grid(grid, job)


def _read_grid(grid: Grid, job: Job) -> Records:
    job.grid = grid
    job.applicable.add("header")
    rows = table_rows(grid, job)
    columns_asked = any(job.options[name] is not None for name in ("source", "target"))
    konect = job.text.lstrip()[:1] == "%" and rows.width <= 4
    matrix = None if columns_asked or konect else find_matrix(rows)
    if matrix and (job.options["header"] in (None, matrix.header)):
        job.guesses["header"] = matrix.header
        return read_matrix(matrix, job)
    outline = outline_edges(grid, rows, job)
    job.guesses["header"] = outline.line
    return read_edge_list(outline, job)
