"""The smallest eigenvalues and eigenvectors of a connected graph's Laplacian."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.linalg
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import LinearOperator, eigsh, splu

from algorithms.arrays import Floats
from algorithms.graph import Graph
from algorithms.progress import report

DENSE_UP_TO = 400
# Eigenvalues this close, relative to the largest possible, count as one repeated value.
REPEAT_GAP = 1e-11
# A breadth-first level separates the graph, so its width bounds a factor's densest block.
WIDEST_SEPARATOR = 4000


@dataclass(frozen=True)
class Spectrum:
    values: Floats
    """Rising, from the trivial one."""
    vectors: Floats
    """One column per value: unit vectors, times D^-1/2 for the normalised Laplacian."""
    normalised: bool
    tau: float
    """What was added to every degree; 0 unless regularised."""

    def embedding(self, k: int) -> Floats:
        """The nodes as points in the first k vectors, scaled to unit length when regularised."""
        points = self.vectors[:, :k]
        if self.tau:
            points = points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-300)
        return points

    def rounded(self, k: int) -> Floats:
        """The embedding, free of scale and of rounding noise, so that equal points stay equal."""
        points = self.embedding(k)
        return np.ascontiguousarray(np.round(points / np.abs(points).max(), 9))

    @property
    def fiedler(self) -> Floats:
        return self.vectors[:, 1]

    @property
    def repeated(self) -> bool:
        """Whether the Fiedler vector is one of many."""
        return len(self.values) > 2 and math.isclose(self.values[1], self.values[2], rel_tol=1e-7)


def laplacian_matrix(
    graph: Graph, *, normalised: bool, tau: float = 0.0
) -> "sparse.csr_array[Any]":
    """D - A, or I - D^-1/2 A D^-1/2 with `tau` added to the degrees."""
    if not normalised:
        return sparse.csr_array(sparse.diags_array(graph.degrees) - graph.matrix)
    scale = 1 / np.sqrt(np.where(graph.degrees > 0, graph.degrees + tau, 1))
    scaled = graph.matrix.copy()
    scaled.data *= scale[scaled.indices] * scale.repeat(np.diff(scaled.indptr))
    return sparse.csr_array(sparse.diags_array((graph.degrees > 0) * 1.0) - scaled)


def tensions(graph: Graph, vector: Floats) -> Floats:
    """w (x_u - x_v)^2 for each edge. They sum to x'Lx."""
    return graph.weights * np.diff(vector[graph.edges]).ravel() ** 2


def solve(graph: Graph, count: int, *, normalised: bool = True, tau: float = 0.0) -> Spectrum:
    """The `count` smallest eigenpairs. Each vector's first non-zero entry is positive."""
    count = min(count, graph.node_count)
    matrix = laplacian_matrix(graph, normalised=normalised, tau=tau)
    unit = 1.0 if normalised else float(matrix.diagonal().max()) or 1.0
    matrix.data /= unit
    if graph.node_count <= max(DENSE_UP_TO, 3 * count):
        report("Finding eigenvectors")
        values, vectors = scipy.linalg.eigh(matrix.toarray(), driver="evd", check_finite=False)
    else:
        values, vectors = iterate(matrix, count, factorise=not tau and is_long_and_thin(graph))
    vectors = _canonical(values, vectors, count)
    if normalised:
        vectors = vectors / np.sqrt(graph.degrees + tau)[:, None]
    values = np.where(values > 1e-14, values, 0.0)[:count] * unit
    return Spectrum(values, vectors, normalised, tau)


def is_long_and_thin(graph: Graph) -> bool:
    """Such graphs have tiny eigengaps, which stall Lanczos, but they factorise cheaply."""
    far_end = csgraph.breadth_first_order(graph.matrix, 0, return_predecessors=False)[-1]
    hops = csgraph.dijkstra(graph.matrix, indices=[far_end], unweighted=True)[0]
    widths = np.bincount(hops.astype(np.int64))
    is_long = len(widths) > 2 * np.log2(graph.node_count)
    return bool(is_long and widths.max() <= WIDEST_SEPARATOR)


def iterate(
    matrix: "sparse.csr_array[Any]", count: int, *, factorise: bool
) -> tuple[Floats, Floats]:
    """Lanczos on an operator whose largest eigenvalues are the Laplacian's smallest."""
    identity = sparse.eye_array(matrix.shape[0], format="csr")
    apply: Callable[[Any], Any]
    if factorise:
        apply = splu(
            (matrix + 1e-10 * identity).tocsc(),
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            options={"SymmetricMode": True},
        ).solve
    else:
        apply = (2 * identity - matrix).dot

    size, random = matrix.shape[0], np.random.default_rng(0)
    values, vectors = np.empty(0), np.empty((size, 0))

    def step(vector: Floats) -> Any:
        report("Finding eigenvectors")
        return outside(apply(outside(vector)))

    def outside(vector: Floats) -> Any:
        return vector - vectors @ (vectors.T @ vector) if len(values) else vector

    operator = LinearOperator(matrix.shape, matvec=step, dtype=np.float64)
    basis = min(max(2 * count + 1, 24), size)
    # Lanczos misses copies of a repeated eigenvalue, so where it shows one, look again elsewhere.
    while True:
        start = random.standard_normal(size)
        more = eigsh(operator, count, which="LA", v0=start, ncv=basis, tol=1e-8, rng=random)[1]
        found = np.einsum("ij,ij->j", more, matrix @ more)
        if len(values) and found.min() > values[-1] * (1 - 1e-7):
            return values, vectors
        order = np.argsort(np.append(values, found))[:count]
        values, vectors = np.append(values, found)[order], np.hstack([vectors, more])[:, order]
        lower = values[values < values[-1] * (1 - 1e-7)]
        if not (np.diff(lower) < REPEAT_GAP).any():
            return values, vectors


def _canonical(values: Floats, vectors: Floats, count: int) -> Floats:
    """Pick signs, and a basis for each repeated eigenvalue, that rounding cannot change."""
    chosen = vectors[:, :count].copy()
    breaks = np.flatnonzero(np.diff(values) > REPEAT_GAP) + 1
    for group in np.split(np.arange(len(values)), breaks):
        wanted = group[group < count]
        if len(group) > 1 and len(wanted) and values[group[0]] > REPEAT_GAP:
            space = vectors[:, group]
            probes = np.random.default_rng(0).standard_normal((len(wanted), len(space))).T
            chosen[:, wanted] = space @ np.linalg.qr(space.T @ probes)[0]
    chosen[np.abs(chosen) < 1e-9 * np.abs(chosen).max(axis=0)] = 0.0
    leading = chosen[(chosen != 0).argmax(axis=0), np.arange(count)]
    return np.asarray(chosen * np.sign(leading) + 0.0)
