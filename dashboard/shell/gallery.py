"""The dialog of sample graphs."""

from dash import html

from dashboard.samples import SAMPLES, Sample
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
