"""Telling a story without a server."""

from algorithms import layout
from dashboard.address import View
from dashboard.stories import TELLERS
from dashboard.stories.story import Telling


def tell(graph, method, attribute=None, **address):
    """The story for these keys of the address, given as text."""
    view = View.parse({"method": method, **address})
    result = view.method.run(graph, **view.settings, record=True)
    return TELLERS[method].tell(Telling(result, layout(graph), attribute, view.options))


def scenes(story):
    return [beat.draw() for beat in story.beats]


def text_of(formula):
    """A formula on one line, with fractions as a/b."""
    if isinstance(formula, str):
        return formula
    tag, *parts = formula
    return ("/" if tag == "mfrac" else "").join(map(text_of, parts))
