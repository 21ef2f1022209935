"""Spectral clustering that copes with real networks: many components and dangling groups."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import TOLERANCE, Floats, Ints
from algorithms.declaration import Cost, Settings, method
from algorithms.errors import SettingError
from algorithms.graph import Graph
from algorithms.measures.modularity import modularity_terms
from algorithms.methods.spectral import rules
from algorithms.methods.spectral.eigen import DENSE_UP_TO, Spectrum, solve
from algorithms.parameters import SEED, Choice, Flag, Number
from algorithms.partition import groups_of
from algorithms.result import Result
from algorithms.words import count

MOST_SUGGESTED = 40
SMALL_COMPONENT = 0.05
TWO_WAY_RULES = ("sign", "sweep")
ALL_VECTOR_RULES = ("k-means", "closest-axis")


@dataclass(frozen=True)
class Attempt:
    """One component, solved and divided once. All arrays are in the order of `members`."""

    members: Ints
    spectrum: Spectrum
    k: int
    verdict: rules.Verdict
    gain: float
    """How much dividing the component raises the whole graph's Q."""
    kept: bool = False

    @property
    def largest_share(self) -> float:
        return float(np.bincount(self.verdict.labels).max() / len(self.members))

    @property
    def is_lopsided(self) -> bool:
        """One community holds over 80%, or both most of the nodes and four times its share."""
        return self.largest_share > min(0.8, max(0.5, 4 / self.k))


def suggested_k(values: Floats, node_count: int) -> int:
    """The k from 2 to min(40, n - 2) with the widest gap after it; of tied ones, the lowest."""
    gaps = np.diff(values)[1 : min(MOST_SUGGESTED, node_count - 2)]
    return 2 + int(np.argmax(gaps >= gaps.max() - 1e-9 * values[-1])) if len(gaps) else 1


def _cost(graph: Graph, settings: Settings) -> Cost:
    vectors = 2 if settings["rule"] in TWO_WAY_RULES else settings["k"] or MOST_SUGGESTED
    vectors = min(vectors, graph.node_count)
    seconds = 2e-6 * graph.edge_count * vectors**0.5 + 2e-7 * graph.node_count * vectors**2
    return Cost(seconds, {"Ask for 8 communities": {"k": 8}} if vectors > 8 else {})


@method(
    "Spectral",
    family="Main methods",
    use="Groups nodes by the Laplacian's eigenvectors. Good when you know how many you want.",
    parameters=[
        Choice(
            "rule",
            "Rule",
            "How the eigenvectors become communities.",
            {
                "k-means": "k-means",
                "sign": "Fiedler vector's sign",
                "sweep": "Sweep for the best cut",
                "1d-k-means": "1-D k-means",
                "recursive": "Recursive bisection",
                "closest-axis": "Closest axis",
            },
            main=True,
        ),
        Number(
            "k",
            "Communities",
            "Components under 5% of the largest one's size do not count towards it.",
            low=1,
            whole=True,
            main=True,
            unset="by eigengap",
            only_if={"rule": (*ALL_VECTOR_RULES, "1d-k-means", "recursive")},
        ),
        Choice(
            "laplacian",
            "Laplacian",
            "The normalised one balances volumes; the plain one, sizes.",
            {"normalised": "Normalised", "plain": "Plain, D − A"},
            main=True,
        ),
        Choice(
            "measure",
            "Sweep for the least",
            "What the best cut along the vector minimises.",
            {"conductance": "Conductance", "ncut": "Normalised cut", "ratio-cut": "RatioCut"},
            only_if={"rule": ("sweep", "recursive")},
        ),
        Flag(
            "regularise",
            "Guard against dangling groups",
            "If one community holds most nodes, solve again with D + τI and keep the higher Q.",
            only_if={"rule": ALL_VECTOR_RULES, "laplacian": ("normalised",)},
        ),
        SEED,
    ],
    cost=_cost,
    lecture={"laplacian": "plain", "rule": "sign"},
)
def spectral(
    graph: Graph,
    k: int | None = None,
    seed: int = 0,
    *,
    rule: str = "k-means",
    laplacian: str = "normalised",
    measure: str = "conductance",
    regularise: bool = True,
    record: bool = False,
) -> Result[Attempt]:
    """Place each node by the Laplacian's lowest eigenvectors, and group the nodes there.

    Those vectors minimise x'Lx, the sum over edges of w (x_u - x_v)^2, so they keep neighbours
    close. Each component is solved on its own. Von Luxburg, "A tutorial on spectral clustering"
    (2007); Qin and Rohe, "Regularized spectral clustering under the degree-corrected stochastic
    blockmodel" (2013).

    >>> spectral("AB AC BC BD DE DF DG EF FG".split()).labels.tolist()
    [1, 1, 1, 0, 0, 0, 0]
    """
    sizes = np.bincount(graph.components)
    large = int((sizes >= SMALL_COMPONENT * sizes.max(initial=0)).sum())
    notes = _component_notes(sizes, large, k)
    if rule in TWO_WAY_RULES and k is not None and k > max(2, large):
        raise SettingError(f"The {rule} rule cuts in two. For k = {k}, use the recursive rule.")
    if k is not None and k > sizes[:large].sum() > 0:
        notes.append(f"There are too few nodes for k = {k}.")

    def attempt(part: Graph, members: Ints, spectrum: Spectrum, share: int | None) -> Attempt:
        if share is None:
            share = 2 if rule in TWO_WAY_RULES else suggested_k(spectrum.values, len(members))
        verdicts: dict[str, Callable[[], rules.Verdict]] = {
            "k-means": lambda: rules.by_kmeans(spectrum, share, seed),
            "1d-k-means": lambda: rules.by_kmeans(spectrum, share, seed, fiedler_only=True),
            "sign": lambda: rules.by_sign(spectrum),
            "sweep": lambda: rules.by_sweep(part, spectrum, measure),
            "recursive": lambda: rules.by_recursion(part, spectrum, share, measure),
            "closest-axis": lambda: rules.by_closest_axis(spectrum, share),
        }
        verdict = verdicts[rule]()
        return Attempt(members, spectrum, share, verdict, _gain(graph, part, verdict.labels))

    # Without k, a component needs four nodes for there to be an eigengap to choose from.
    fewest = 4 if k is None and rule not in TWO_WAY_RULES else 2
    solved = int((sizes[:large] >= fewest).sum()) if k is None or k > large else 0
    groups = groups_of(graph.components)[:solved]
    parts = [graph if len(sizes) == 1 else graph.subgraph(members) for members in groups]
    wanted = 3 if rule in TWO_WAY_RULES else max(k - large + 1, 3) if k else MOST_SUGGESTED + 1
    if sizes.max(initial=0) <= DENSE_UP_TO:  # The dense solver finds them all anyway.
        wanted = max(wanted, MOST_SUGGESTED + 1)
    spectra = [solve(part, wanted, normalised=laplacian == "normalised") for part in parts]
    shares = _share_out(spectra, k - large) if k else [None] * len(parts)
    guarded = regularise and laplacian == "normalised" and rule in ALL_VECTOR_RULES

    labels, unused = graph.components.copy(), len(sizes)
    steps: list[Attempt] = []
    for part, members, spectrum, share in zip(parts, groups, spectra, shares, strict=True):
        if share == 1:
            continue
        tries = [attempt(part, members, spectrum, share)]
        if guarded and tries[0].is_lopsided:
            again = solve(part, wanted, tau=float(part.degrees.mean()))
            tries.append(attempt(part, members, again, share))
        best = tries[-1] if tries[-1].gain > tries[0].gain + TOLERANCE else tries[0]
        divided = k is not None or best.gain > TOLERANCE
        if divided:
            labels[members] = unused + best.verdict.labels
            unused += best.k
        steps += [replace(each, kept=divided and each is best) for each in tries]
    return Result(graph, labels, steps if record else (), notes + _attempt_notes(steps))


def _share_out(spectra: list[Spectrum], spare: int) -> list[int | None]:
    """One community per component, and the spare ones by smallest eigenvalue."""
    if not spectra:
        return []
    values = np.concatenate([spectrum.values[1:] for spectrum in spectra])
    owners = np.arange(len(spectra)).repeat([len(spectrum.values) - 1 for spectrum in spectra])
    winners = owners[np.argsort(np.round(values / (values.max() or 1), 10), kind="stable")[:spare]]
    return [1 + int(extra) for extra in np.bincount(winners, minlength=len(spectra))]


def _gain(graph: Graph, part: Graph, labels: Ints) -> float:
    coverage, expected = modularity_terms(part, labels)
    share = part.total_weight / graph.total_weight
    return share * (coverage - 1) + share * share * (1 - expected)


def _component_notes(sizes: Ints, large: int, k: int | None) -> list[str]:
    notes = []
    if small := int((sizes[large:] > 1).sum()):
        noun = count(small, "small component")
        notes.append(f"{noun} (under 5% of the largest) stayed whole, not counted in k.")
    if k is not None and large >= max(k, 2):
        notes.append(f"The graph has {large} large components, so for k = {k} they are the answer.")
    return notes


def _attempt_notes(attempts: list[Attempt]) -> list[str]:
    kept = [each for each in attempts if each.kept]
    whole = len({int(each.members[0]) for each in attempts}) - len(kept)
    notes = []
    if any(each.spectrum.tau for each in kept):
        notes.append(
            "One community held most nodes, and the regularised Laplacian gave a higher Q."
        )
    if any(each.spectrum.repeated for each in kept):
        notes.append("The second eigenvalue is repeated, so the Fiedler vector is one of many.")
    if whole:
        notes.append(f"{count(whole, 'component')} stayed whole: dividing did not raise Q.")
    return notes
