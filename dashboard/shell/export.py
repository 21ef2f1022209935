"""The header's Export button and its dialog, which assets/exporting fills."""

from typing import Any

from dash import html

from dashboard.shell.parts import attributes, icon


def export_parts() -> list[Any]:
    close = html.Button(
        icon("close"), className="button quiet", **attributes(aria_label="Close", data_closes="")
    )
    return [
        html.Button(
            [icon("export"), html.Span("Export")],
            id="export-button",
            className="button",
            **attributes(data_opens="export", aria_haspopup="dialog"),
        ),
        html.Dialog(
            [
                html.Header([html.H2("Export", id="export-title"), close]),
                html.Div(id="export-body"),
            ],
            id="export",
            className="dialog",
            **attributes(aria_labelledby="export-title"),
        ),
    ]
