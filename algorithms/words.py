"""Small pieces of English for notes and messages."""

import re
from collections.abc import Sequence


def count(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> count(1, "edge"), count(1200, "community")
    ('1 edge', '1,200 communities')
    """
    if number == 1:
        return f"1 {noun}"
    regular = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {plural or regular}"


def listing(items: Sequence[str], most: int = 5, joiner: str = "and") -> str:
    """Items joined as in a sentence, cut short when there are many.

    >>> listing(["A", "B", "C"]), listing(["A", "B", "C", "D"], most=3)
    ('A, B and C', 'A, B and 2 more')
    """
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def natural_key(name: str) -> str:
    """A key that sorts names alphabetically, ignoring case, with 2 before 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.casefold())


def duration(seconds: float) -> str:
    """A rough length of time.

    >>> duration(25), duration(70), duration(7400)
    ('25 seconds', '70 seconds', '2 hours')
    """
    units = {"year": 3.15e7, "day": 86400, "hour": 3600, "minute": 60}
    unit = next((name for name, length in units.items() if seconds >= 1.5 * length), "second")
    return count(max(round(float(f"{seconds / units.get(unit, 1):.2g}")), 1), unit)
