"""Which format a text is in: by what it says, and by its file name where that cannot tell."""

import re
from collections.abc import Callable
from typing import NamedTuple

from algorithms.reading.formats.gml import read_gml
from algorithms.reading.formats.graphml import read_graphml
from algorithms.reading.job import Job
from algorithms.reading.records import Records
from algorithms.reading.refusal import ReadError

_HEAD_LETTERS = 100_000


class Format(NamedTuple):
    title: str
    read: Callable[[str, Job], Records]
    sign: str = ""
    """A pattern that the start of such a file holds."""
    suffixes: tuple[str, ...] = ()
    """Those that settle it when no format's sign is found."""


def _read_table(text: str, job: Job) -> Records:
    # Arrow is slow to import, and only tables need it.
    from algorithms.reading.tables.reader import read_text_table

    return read_text_table(text, job)


def _refuse_markup(text: str, job: Job) -> Records:
    raise ReadError("This is XML or a web page, but neither GraphML nor GEXF.")


_FORMATS = (
    Format("GraphML", read_graphml, r"(?s)\A\s*+(?=<).*?<(\w+:)?graphml\b"),
    Format("XML", _refuse_markup, r"(?i)\A\s*+<(\?xml|!doctype|html)"),
    Format("GML", read_gml, r"(?im)(^[ \t]*+|^Creator.*\s)graph\s*+\[", ("gml",)),
)
_TABLE = Format("Table", _read_table)


def detect(text: str, suffix: str) -> Format:
    head = text[:_HEAD_LETTERS]
    signed = (format for format in _FORMATS if format.sign and re.search(format.sign, head))
    named = (format for format in _FORMATS if suffix in format.suffixes)
    return next(signed, None) or next(named, _TABLE)
