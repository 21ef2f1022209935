"""The gallery of sample graphs."""

import tomllib
from dataclasses import dataclass
from importlib import resources

from algorithms import Graph, read_graph

_FOLDER = resources.files("dashboard.sample_graphs")


@dataclass(frozen=True)
class Sample:
    id: str
    title: str
    shows: str
    credit: str
    licence: str
    known: str | None = None

    def load(self) -> Graph:
        with resources.as_file(_FOLDER / f"{self.id}.gml") as path:
            return read_graph(path)


SAMPLES = {
    key: Sample(key, **entry)
    for key, entry in tomllib.loads((_FOLDER / "catalogue.toml").read_text("utf-8")).items()
}
