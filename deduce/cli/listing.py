"""A list of names with their descriptions, for `deduce rules` and `deduce techniques`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from shutil import get_terminal_size
from textwrap import fill


def listing(entries: Sequence[tuple[str, str]]) -> str:
    """Two columns: wrapped on a terminal, and otherwise one line to an entry, to suit grep."""
    indent = max(len(head) for head, _ in entries) + 2
    lines = [f"{head:<{indent}}{about}".rstrip() for head, about in entries]
    if sys.stdout.isatty():
        width = max(get_terminal_size().columns, indent + 30)
        lines = [fill(line, width, subsequent_indent=" " * indent) for line in lines]
    return "\n".join(lines)
