"""Uploaded graphs on disk: one zip each, written atomically, with no pickle."""

import io
import re
import secrets
import zipfile
from pathlib import Path

import numpy as np
import orjson

from algorithms import Graph, GraphError

FORMAT = 1
_ID = re.compile(r"[0-9a-f]{32}")


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "uploads"
        self._folder.mkdir(parents=True, exist_ok=True)

    def add(self, title: str, graph: Graph) -> str:
        """Keep a graph, and return an id that cannot be guessed."""
        upload = secrets.token_hex(16)
        about = {"format": FORMAT, "title": title}
        nodes = {"names": graph.names, "attributes": graph.attributes, "notes": graph.notes}
        draft = self._folder / f"{upload}.part"
        with zipfile.ZipFile(draft, "w") as archive:
            archive.writestr("about.json", orjson.dumps(about))
            archive.writestr("nodes.json", orjson.dumps(nodes))
            for name in ("edges", "weights", "positions"):
                if (values := getattr(graph, name)) is not None:
                    with archive.open(f"{name}.npy", "w") as member:
                        np.save(member, values, allow_pickle=False)
        draft.replace(draft.with_suffix(".zip"))
        return upload

    def load(self, upload: str) -> tuple[str, Graph]:
        path = self._folder / f"{upload}.zip"
        if not _ID.fullmatch(upload) or not path.exists():
            raise GraphError("This link names a graph that is not here. Open its file again.")
        with zipfile.ZipFile(path) as archive:
            about, nodes = (
                orjson.loads(archive.read(name)) for name in ("about.json", "nodes.json")
            )
            arrays = {
                name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)))
                for name in archive.namelist()
                if name.endswith(".npy")
            }
        graph = Graph(
            nodes["names"], attributes=nodes["attributes"], notes=nodes["notes"], **arrays
        )
        return about["title"], graph
