"""Reading files: a large table against igraph, and how each format grows with its size."""

import io
import json
import tempfile
import tracemalloc
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import igraph
import numpy as np
import pyarrow

from algorithms import read_graph
from benchmarks.race import Entrant, Race

TITLE = "Reading"
LARGE, SMALL = 1_000_000, 3_000
Rows = list[tuple[int, int, int]]


def _rows(edges: int, seed: int) -> tuple[int, Rows]:
    """A node count, and weighted edges among nodes numbered from 1, with a few repeats."""
    rng, nodes = np.random.default_rng(seed), edges // 10
    sources = rng.integers(nodes, size=edges)
    targets = (sources + rng.integers(1, nodes, size=edges)) % nodes
    columns = sources + 1, targets + 1, rng.integers(1, 10, size=edges)
    return nodes, list(zip(*(column.tolist() for column in columns), strict=True))


def _each(form: str, rows: Rows) -> str:
    return "".join(form.format(*row) + "\n" for row in rows)


def _listed(form: str, nodes: int) -> str:
    return "".join(form.format(node + 1) + "\n" for node in range(nodes))


def _metis(nodes: int, rows: Rows) -> str:
    neighbours: list[dict[int, None]] = [{} for _ in range(nodes)]
    for source, target, _ in rows:
        neighbours[source - 1][target] = neighbours[target - 1][source] = None
    lines = [" ".join(map(str, each)) for each in neighbours]
    return "\n".join([f"{nodes} {sum(map(len, neighbours)) // 2}", *lines])


def _matrix(_: int, rows: Rows) -> str:
    side = int((4 * len(rows)) ** 0.5)
    cells = np.zeros((side, side), int)
    for source, target, weight in rows:
        cells[source % side, target % side] = weight
    return "\n".join(",".join(map(str, row)) for row in cells.tolist())


def _xlsx(_: int, rows: Rows) -> bytes:
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r" Type="{}/{}" Target="{}"/></Relationships>'
    row = (
        '<row><c r="A{3}"><v>{0}</v></c><c r="B{3}"><v>{1}</v></c><c r="C{3}"><v>{2}</v></c></row>'
    )
    cells = "".join(row.format(*edge, line) for line, edge in enumerate(rows, 1))
    parts = {
        "_rels/.rels": link.format(kind, "officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link.format(kind, "worksheet", "worksheets/1.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>'
        '<sheet name="Edges" sheetId="1" r:id="r"/></sheets></workbook>',
        "xl/worksheets/1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


WRITERS: dict[str, Callable[[int, Rows], str | bytes]] = {
    "csv": lambda _, rows: "source,target,weight\n" + _each("n{},n{},{}", rows),
    "matrix.csv": _matrix,
    "xlsx": _xlsx,
    "pairs.txt": lambda _, rows: _each("n{} -- n{}", rows),
    "mtx": lambda n, rows: (
        f"%%MatrixMarket matrix coordinate real general\n{n} {n} {len(rows)}\n"
        + _each("{} {} {}", rows)
    ),
    "gml": lambda n, rows: (
        "graph [\n"
        + _listed("node [ id {} ]", n)
        + _each("edge [ source {} target {} weight {} ]", rows)
        + "]"
    ),
    "graphml": lambda n, rows: (
        '<graphml><key id="w" attr.name="weight"/><graph>'
        + _listed('<node id="{}"/>', n)
        + _each('<edge source="{}" target="{}"><data key="w">{}</data></edge>', rows)
        + "</graph></graphml>"
    ),
    "gexf": lambda n, rows: (
        "<gexf><graph>"
        + _listed('<node id="{}"/>', n)
        + _each('<edge source="{}" target="{}" weight="{}"/>', rows)
        + "</graph></gexf>"
    ),
    "net": lambda n, rows: f"*Vertices {n}\n*Edges\n" + _each("{} {} {}", rows),
    "dot": lambda _, rows: "graph {\n" + _each("{} -- {} [weight={}]", rows) + "}",
    "dl": lambda n, rows: f"dl n={n} format=edgelist1\ndata:\n" + _each("{} {} {}", rows),
    "graph": _metis,
    "sif": lambda _, rows: _each("n{} pp n{}", rows),
    "json": lambda n, rows: json.dumps(
        {
            "nodes": [{"id": node + 1} for node in range(n)],
            "links": [{"source": u, "target": v, "weight": w} for u, v, w in rows],
        }
    ),
}


def _peak_megabytes(path: Path) -> float:
    """The most that Python, NumPy and Arrow hold during one more reading."""
    usual = pyarrow.default_memory_pool()
    _POOLS.append(counted := pyarrow.proxy_memory_pool(usual))
    pyarrow.set_memory_pool(counted)
    tracemalloc.start()
    try:
        read_graph(path)
        return (tracemalloc.get_traced_memory()[1] + counted.max_memory()) / 1e6
    finally:
        tracemalloc.stop()
        pyarrow.set_memory_pool(usual)


# A pool must outlive the buffers that came from it.
_POOLS: list[object] = []


def races(seed: int) -> Iterator[Race]:
    with tempfile.TemporaryDirectory() as folder:
        _, rows = _rows(LARGE, seed)
        for title, form in (("numbers", "{},{}"), ("weighted names", "n{},n{},{}")):
            table, ncol = Path(folder, "large.csv"), Path(folder, "large.ncol")
            table.write_text(text := _each(form, rows))
            # Read_Ncol takes spaces only, and leaves repeated edges as they are.
            ncol.write_text(text.replace(",", " "))
            peer = Entrant(partial(igraph.Graph.Read_Ncol, str(ncol), directed=False))
            ours = Entrant(partial(read_graph, table))
            yield Race(f"CSV of {title}, {LARGE:,} rows", ours, {"igraph": peer})
        for suffix, write in WRITERS.items():
            for edges in (SMALL, 10 * SMALL):
                content, path = write(*_rows(edges, seed)), Path(folder, f"g.{suffix}")
                path.write_bytes(content.encode() if isinstance(content, str) else content)
                read_graph(path)  # The first reading imports what the format needs.
                peak = _peak_megabytes(path)
                ours = Entrant(partial(read_graph, path), lambda _, peak=peak: peak)
                yield Race(f"{suffix}, {edges:,} rows", ours, measure="peak MB")
