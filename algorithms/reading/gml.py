"""GML: nested lists of keys and values."""

import html
import re
from typing import Any

import numpy as np

from algorithms.errors import GraphError
from algorithms.reading.records import Records

_TOKEN = re.compile(r'"[^"]*"|#[^\n]*|[\[\]]|[^\s\[\]"]+')
Block = list[tuple[str, Any]]


def read_gml(text: str) -> Records:
    graph = dict(_parse(text)).get("graph")
    if not isinstance(graph, list):
        raise GraphError("This GML file has no “graph [ … ]” block.")
    nodes = [dict(value) for key, value in graph if key == "node"]
    edges = [dict(value) for key, value in graph if key == "edge"]
    place = {node["id"]: index for index, node in enumerate(nodes)}
    ends = np.array([(place[edge["source"]], place[edge["target"]]) for edge in edges])
    keys = {key for node in nodes for key, value in node.items() if isinstance(value, str)}
    return Records(
        [node.get("label", node["id"]) for node in nodes],
        ends.reshape(-1, 2),
        [edge.get("weight", edge.get("value", 1)) for edge in edges],
        {key: [node.get(key) for node in nodes] for key in sorted(keys - {"id", "label"})},
        directed=("directed", "1") in graph,
    )


def _parse(text: str) -> Block:
    open_blocks: list[Block] = [[]]
    key = None
    for token in _TOKEN.findall(text):
        if token.startswith("#"):
            continue
        if token == "]":
            open_blocks.pop()
        elif key is None:
            key = token
        else:
            value = [] if token == "[" else html.unescape(token.strip('"'))
            open_blocks[-1].append((key, value))
            if isinstance(value, list):
                open_blocks.append(value)
            key = None
    return open_blocks[0]
