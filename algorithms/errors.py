"""The exceptions that callers are expected to catch."""


class GraphError(ValueError):
    """The input cannot become a graph. The message names the cause."""


class SettingError(ValueError):
    """A setting is unknown, out of range, or does not suit the graph."""


class CancelledError(Exception):
    """Raised by a progress listener to stop the work it is watching."""
