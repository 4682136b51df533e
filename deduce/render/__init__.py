"""Writes a trace as text, Markdown, HTML or JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.errors import PuzzleError, quoted, suggestion
from ..walkthrough import Walkthrough
from ..walkthrough.code import solution_code
from .layout import lay_out
from .text import Text

if TYPE_CHECKING:
    from ..solve.run import Run

FORMATS = ("text", "json", "markdown", "html")


def render(
    trace: Run, format: str = "text", *, full: bool = False, code: str | None = None, text: Text | None = None
) -> str:
    """The trace in one of `FORMATS`. `text` is the style for plain text, where it is going to a terminal."""
    if format not in FORMATS:
        raise PuzzleError(f"unknown format {quoted(format)}. {suggestion(format, FORMATS)}")
    if format == "json":
        from .saved import to_json

        return to_json(trace) if code is None else to_json(trace, code=solution_code(trace, code))
    walkthrough = Walkthrough(trace, full, code)
    if format == "html":
        from .page import page

        return page(walkthrough)
    if format == "markdown":
        from .markdown import Markdown

        return lay_out(walkthrough, Markdown())
    return lay_out(walkthrough, text or Text())
