"""Walking through a long text, with line numbers and progress."""

import io
import re
from collections.abc import Iterator

from algorithms.progress import report
from algorithms.reading.refusal import ReadError, quoted

_REPORT_EVERY = 20_000
_WORD = re.compile(r'"([^"]*)"|([^\s,]+)')


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, without the spaces around it."""
    done = 0
    for number, line in enumerate(io.StringIO(text), 1):
        done += len(line)
        if not number % _REPORT_EVERY:
            report("Reading the file", done / len(text))
        yield number, line.strip()


def tokens(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, str]]:
    """Each match of the pattern, with the number of the line where it starts."""
    line, seen = 1, 0
    for number, match in enumerate(pattern.finditer(text), 1):
        start = match.start()
        line += text.count("\n", seen, start)
        seen = start
        if not number % _REPORT_EVERY:
            report("Reading the file", start / len(text))
        yield line, match[0]


def split_words(line: str) -> list[str]:
    """The words between spaces or commas, where quotes hold a word together."""
    return [in_quotes or bare for in_quotes, bare in _WORD.findall(line)]


def is_whole(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 40


def whole_number(word: str, meaning: str, line: int | None) -> int:
    if not is_whole(word):
        raise ReadError(f"{quoted(word)} stands where {meaning} should.", line)
    return int(word)


def node_index(word: str, node_count: int, line: int) -> int:
    """The index of the node that a file numbers from 1."""
    number = whole_number(word, "a node's number", line)
    if not 1 <= number <= node_count:
        raise ReadError(f"There is no node {number}: they run from 1 to {node_count}.", line)
    return number - 1
