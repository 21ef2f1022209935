"""From files and choices to a graph that can be stored."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from algorithms import METHODS, Graph, GraphError
from algorithms.measures.known import groupings, known_grouping
from algorithms.positions.frame import LARGE_FROM
from algorithms.reading.attributes import attach_bytes
from algorithms.reading.files import file_bytes, read_bytes
from algorithms.reading.points import points_from_bytes
from dashboard.address import DEFAULTS
from dashboard.serving.archive import Reading
from dashboard.serving.recipes import File, Recipe
from dashboard.serving.store import Store

PROMPT_SECONDS = 10
"""A new graph opens with another method if the chosen one would take longer than this."""


def make(recipe: Recipe, contents: Callable[[File], bytes]) -> Reading:
    """Read the recipe's file, and attach its tables again."""
    read = points_from_bytes if recipe.kind == "points" else read_bytes
    graph = read(contents(recipe.source), recipe.source.name, **recipe.options)
    reading = described(replace(recipe, tables=(), unmatched=()), graph)
    for table in (*recipe.tables, *recipe.unmatched):
        data = contents(table)
        try:
            reading = with_table(reading, table, data)
        except GraphError:
            note = f"{table.name} matches no node when the file is read this way."
            reading = replace(
                reading,
                graph=replace(reading.graph, notes=[*reading.graph.notes, note]),
                recipe=replace(reading.recipe, unmatched=(*reading.recipe.unmatched, table)),
            )
    return reading


def described(recipe: Recipe, graph: Graph) -> Reading:
    title = recipe.source.name if recipe.text is None else f"Typed {recipe.kind}"
    # Beside coordinates, a column that sorts the points into groups has no other purpose.
    known = _labels(graph) if recipe.kind == "points" else known_grouping(graph)
    return Reading(title, graph, recipe, known)


def with_table(reading: Reading, table: File, data: bytes) -> Reading:
    """The table's likeliest grouping becomes the known one."""
    graph = attach_bytes(reading.graph, data, table.name)
    recipe = replace(reading.recipe, tables=(*reading.recipe.tables, table))
    return Reading(
        reading.title, graph, recipe, new_grouping(reading.graph, graph) or reading.known
    )


def new_grouping(before: Graph, after: Graph) -> str | None:
    added = {
        name: values for name, values in after.attributes.items() if name not in before.attributes
    }
    return _labels(replace(after, attributes=added))


def _labels(graph: Graph) -> str | None:
    """The grouping that says it is one, else the one with fewest groups. Measurements are none."""
    sizes = {
        name: len(set(graph.attributes[name]))
        for name in groupings(graph)
        if not any(isinstance(value, float) and value % 1 for value in graph.attributes[name])
    }
    named = known_grouping(graph)
    return named if named in sizes else min(sizes, key=sizes.__getitem__, default=None)


def quicker_method(graph: Graph, name: str) -> str | None:
    """The method to open a new graph with, if this one would keep the user waiting."""
    method = METHODS.get(name, METHODS[DEFAULTS["method"]])
    slow = method.cost(graph, method.parse({})).seconds > PROMPT_SECONDS
    return "louvain" if slow and method.name != "louvain" else None


def first_step(graph: Graph) -> dict[str, str]:
    """A large graph opens at its result, since so many nodes show little without colours."""
    return {"step": "result"} if graph.node_count >= LARGE_FROM else {}


def open_path(store: Store, path: Path, options: Mapping[str, Any]) -> dict[str, str]:
    """Store a file from this machine, and return the address that shows it."""
    data = file_bytes(path)
    source = File.of(path.name, data)
    reading = make(Recipe("edges", source, options), lambda _: data)
    address = {"graph": store.add(reading, {source.digest: data})}
    if method := quicker_method(reading.graph, DEFAULTS["method"]):
        address["method"] = method
    return address | first_step(reading.graph)
