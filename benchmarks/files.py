"""A graph file of any size in each format that Communiscope reads."""

import io
import json
import zipfile
from collections.abc import Callable

import numpy as np

Rows = list[tuple[int, int, int]]


def random_rows(edges: int, seed: int) -> tuple[int, Rows]:
    """A node count, and weighted edges among nodes numbered from 1, with a few repeats."""
    rng, nodes = np.random.default_rng(seed), edges // 10
    sources = rng.integers(nodes, size=edges)
    targets = (sources + rng.integers(1, nodes, size=edges)) % nodes
    columns = sources + 1, targets + 1, rng.integers(1, 10, size=edges)
    return nodes, list(zip(*(column.tolist() for column in columns), strict=True))


def lines(form: str, rows: Rows) -> str:
    return "".join(form.format(*row) + "\n" for row in rows)


def _listed(form: str, nodes: int) -> str:
    return "".join(form.format(node + 1) + "\n" for node in range(nodes))


def _metis(nodes: int, rows: Rows) -> str:
    neighbours: list[dict[int, None]] = [{} for _ in range(nodes)]
    for source, target, _ in rows:
        neighbours[source - 1][target] = neighbours[target - 1][source] = None
    listed = [" ".join(map(str, each)) for each in neighbours]
    return "\n".join([f"{nodes} {sum(map(len, neighbours)) // 2}", *listed])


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
    "csv": lambda _, rows: "source,target,weight\n" + lines("n{},n{},{}", rows),
    "matrix.csv": _matrix,
    "xlsx": _xlsx,
    "pairs.txt": lambda _, rows: lines("n{} -- n{}", rows),
    "mtx": lambda n, rows: (
        f"%%MatrixMarket matrix coordinate real general\n{n} {n} {len(rows)}\n"
        + lines("{} {} {}", rows)
    ),
    "gml": lambda n, rows: (
        "graph [\n"
        + _listed("node [ id {} ]", n)
        + lines("edge [ source {} target {} weight {} ]", rows)
        + "]"
    ),
    "graphml": lambda n, rows: (
        '<graphml><key id="w" attr.name="weight"/><graph>'
        + _listed('<node id="{}"/>', n)
        + lines('<edge source="{}" target="{}"><data key="w">{}</data></edge>', rows)
        + "</graph></graphml>"
    ),
    "gexf": lambda n, rows: (
        "<gexf><graph>"
        + _listed('<node id="{}"/>', n)
        + lines('<edge source="{}" target="{}" weight="{}"/>', rows)
        + "</graph></gexf>"
    ),
    "net": lambda n, rows: f"*Vertices {n}\n*Edges\n" + lines("{} {} {}", rows),
    "dot": lambda _, rows: "graph {\n" + lines("{} -- {} [weight={}]", rows) + "}",
    "dl": lambda n, rows: f"dl n={n} format=edgelist1\ndata:\n" + lines("{} {} {}", rows),
    "graph": _metis,
    "sif": lambda _, rows: lines("n{} pp n{}", rows),
    "json": lambda n, rows: json.dumps(
        {
            "nodes": [{"id": node + 1} for node in range(n)],
            "links": [{"source": u, "target": v, "weight": w} for u, v, w in rows],
        }
    ),
}
