"""The colours that a result has on screen, for the graph files that can hold them."""

from typing import Any

from algorithms import Result
from dashboard.stories import palette

GREY = "#a8b0bc"


def result_colours(result: Result[Any]) -> dict[int, str]:
    """By place in `result.groups`, with grey under -1 for the nodes that have no colour."""
    isolated = result.graph.isolated
    listed = (place for place, group in enumerate(result.groups) if not isolated[group].all())
    slots = zip(listed, range(palette.slot_count(result.graph)), strict=False)
    return {place: palette.css(slot) for place, slot in slots} | {-1: GREY}
