"""The sheets of an xlsx workbook as grids."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook

from algorithms.progress import report
from algorithms.reading import limits
from algorithms.reading.job import Job
from algorithms.reading.refusal import ReadError, quoted
from algorithms.reading.tables.grid import Grid, make_grid
from algorithms.reading.unpacking import damage_refused
from algorithms.words import listing

_CELL_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)([0-9]+)""")
_COUNT = re.compile(rb"""(?:uniqueCount\s*=\s*["'])([0-9]{1,30})""")


def sheets(data: bytes, job: Job) -> Iterator[tuple[str, Grid]]:
    """The sheet that was asked for, or else every sheet that holds something."""
    _check_size(data)
    job.applicable.add("sheet")
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        job.sheets = list(workbook.sheet_names)
        asked = job.options["sheet"]
        if asked is not None and str(asked) not in job.sheets:
            known = listing([quoted(name) for name in job.sheets], 8)
            raise ReadError(f"There is no sheet {quoted(asked)}. The workbook has {known}.")
        for name in job.sheets if asked is None else [str(asked)]:
            report("Reading the workbook")
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            values = sheet.to_python(skip_empty_area=False)
            rows = [[_as_text(value) for value in row] for row in values]
            if len(grid := make_grid([], rows, np.arange(1, len(rows) + 1))):
                yield name, grid
    except CalamineError as error:
        raise ReadError(f"The workbook is damaged or locked: {quoted(error)}.") from None


def _as_text(value: Any) -> str:
    # A spreadsheet holds the 7 that was typed as 7.0.
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _check_size(data: bytes) -> None:
    """A sheet is loaded as a full rectangle, so two far-apart cells could claim gigabytes."""
    with damage_refused(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_bytes(sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            with archive.open(member) as stream:
                content = stream.read(member.file_size)
            for claimed in _COUNT.findall(content[:2000]):
                limits.check_sheet_cells(int(claimed))
            height, letters = 0, set()
            for address in _CELL_ADDRESS.finditer(content):
                letters.add(address[1])
                height = max(height, int(address[2][:20]))
            width = max(map(_column_number, letters), default=0)
            limits.check_sheet_cells(height * width)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(letters.upper()[:9][::-1]))
