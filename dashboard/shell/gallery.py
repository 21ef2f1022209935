"""The dialog of graphs, and the buttons for the one on show. assets/opening/ makes them work."""

from typing import Any

from dash import html

from algorithms.positions.given import has_positions
from dashboard.samples import SAMPLES, Sample
from dashboard.serving.site import visitor
from dashboard.serving.studio import ARRANGED, PLACED, Exhibit, without_layout
from dashboard.shell.parts import attributes, goes, icon


def gallery() -> html.Dialog:
    close = html.Button(
        icon("close"), className="button quiet", **attributes(aria_label="Close", data_closes="")
    )
    return html.Dialog(
        [
            html.Header([html.H2("Choose a graph", id="gallery-title"), close]),
            html.Div([_card(sample) for sample in SAMPLES.values()], className="cards"),
        ],
        id="gallery",
        className="dialog",
        **attributes(aria_labelledby="gallery-title"),
    )


def graph_actions(graph_id: str, exhibit: Exhibit) -> list[Any]:
    """What the visitor can do with the graph on show."""

    def button(label: str, action: str, **data: str) -> html.Button:
        return html.Button(label, className="link", **attributes(data_opening=action, **data))

    buttons = []
    if exhibit.recipe is None or visitor() in (None, exhibit.owner):
        if exhibit.recipe and exhibit.recipe.kind != "built-in":
            buttons.append(button("Change how it is read", "reread"))
        buttons.append(button("Add node attributes", "attach"))
    if has_positions(exhibit.graph):
        if exhibit.is_placed(graph_id):
            label, ending = "Lay out by forces", ARRANGED * exhibit.usually_placed
        else:
            label, ending = "Draw at its own positions", PLACED * (not exhibit.usually_placed)
        buttons.append(button(label, "redraw", data_graph=without_layout(graph_id) + ending))
    return [html.Div(buttons, className="graph-actions")] if buttons else []


def _card(sample: Sample) -> html.Button:
    return html.Button(
        [
            # A background is fetched only once the dialog is shown.
            html.Span(
                className="thumbnail",
                style={"backgroundImage": f"url(api/thumbnail/{sample.id}.svg)"},
            ),
            html.Strong(sample.title),
            html.Span(sample.shows),
            html.Small(sample.credit, title=sample.licence),
        ],
        className="card",
        **goes({"graph": sample.id}),
    )
