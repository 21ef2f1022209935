"""Community detection that records what it decides: graphs, methods, measures and layouts."""

from algorithms.catalogue import METHODS
from algorithms.convert import as_graph
from algorithms.errors import CancelledError, GraphError, SettingError
from algorithms.graph import Graph
from algorithms.measures.agreement import agreement
from algorithms.measures.modularity import modularity
from algorithms.methods.girvan_newman.method import edge_betweenness, girvan_newman
from algorithms.methods.louvain.method import louvain
from algorithms.methods.spectral.method import spectral
from algorithms.positions.packing import layout
from algorithms.progress import watch
from algorithms.reading.files import read_graph
from algorithms.result import Result

__all__ = [
    "METHODS",
    "CancelledError",
    "Graph",
    "GraphError",
    "Result",
    "SettingError",
    "agreement",
    "as_graph",
    "edge_betweenness",
    "girvan_newman",
    "layout",
    "louvain",
    "modularity",
    "read_graph",
    "spectral",
    "watch",
]
