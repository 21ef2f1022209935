"""The one way in for files, from the browser, the command line and Python."""

from os import PathLike
from pathlib import Path

from algorithms.graph import Graph
from algorithms.reading.gml import read_gml
from algorithms.reading.records import build_graph


def read_graph(path: str | PathLike[str], *, weighted: bool = True) -> Graph:
    """Open a graph file. Raises `GraphError`, naming the cause, if it cannot be read."""
    return build_graph(read_gml(Path(path).read_text()), weighted=weighted)
