"""The header's Export button and its dialog."""

from typing import Any


def export_parts() -> list[Any]:
    return []
