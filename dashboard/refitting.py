"""Carrying a view over to a graph that has been edited."""

from collections.abc import Mapping
from dataclasses import replace

from algorithms.editing import Drawing
from algorithms.parameters import Branch, Flag, Nodes, Partition
from dashboard.address import View
from dashboard.reports.painting import BLANK


def refitted(view: View, before: Drawing, after: Drawing, graph_id: str) -> View:
    """Whatever names a node follows it, and whatever no longer fits returns to its default."""
    old_nodes = after.counterparts(before).tolist()
    now = {old: new for new, old in enumerate(old_nodes) if old >= 0}
    called = {before.graph.names[old]: after.graph.names[new] for old, new in now.items()}
    attributes = after.graph.attributes
    settings = dict(view.settings)
    for each in view.method.parameters:
        value = settings[each.name]
        if isinstance(each, Nodes) and value:
            settings[each.name] = _followed(value, called) or each.default
        elif (isinstance(each, Partition) and value not in attributes) or (
            isinstance(each, Branch) and after.graph is not before.graph
        ):
            settings[each.name] = each.default
    # A story's other options point at steps, edges and vectors of the run that is being left.
    options = {
        each.name: view.options[each.name] if isinstance(each, Flag) else each.default
        for each in view.teller.options
    }
    return replace(
        view,
        graph=graph_id,
        settings=settings,
        options=options,
        known=view.known if not view.known or view.known in attributes else None,
        names={now[node]: name for node, name in view.names.items() if node in now},
    )


def repainted(address: Mapping[str, str], before: Drawing, after: Drawing) -> dict[str, str]:
    """The student's painting, which stays in the address while another tab is on show."""
    if not (paint := address.get("paint")):
        return {}
    letters = dict(enumerate(paint))
    carried = "".join(letters.get(old, BLANK) for old in after.counterparts(before).tolist())
    return {"paint": carried or BLANK}


def _followed(names: tuple[str, ...], called: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(called[name] for name in names if name in called)
