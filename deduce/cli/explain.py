"""`deduce explain`: the walkthrough of a puzzle."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace

from ..render import FORMATS, render
from ..render.text import WIDTH, Text
from ..solve.run import solve
from ..walkthrough.code import code_lines
from . import common
from .suffixes import format_for

_NARROWEST = 40


def add_arguments(parser: ArgumentParser) -> None:
    common.add_puzzle(parser)
    parser.add_argument("--format", choices=FORMATS, help="default: by the -o file's suffix, or else text")
    parser.add_argument("--full", action="store_true", help="show every step, not only those that are needed")
    parser.add_argument("--code", metavar="LINES", help="end with a solution code from these lines, such as r3,c3")
    common.add_output(parser)
    common.add_solving_options(parser)


def run(args: Namespace) -> int:
    format = format_for(args.output, args.format, FORMATS)
    puzzle, options = common.read_puzzle(args), common.solving_options(args)
    if args.code is not None:
        code_lines(puzzle.grid, args.code)
    trace = solve(puzzle, options)
    for warning in trace.warnings:
        common.warn(warning)
    style = text_style(args)
    output = render(trace, format, full=args.full, code=args.code, text=style)
    if format == "text":
        write_text(args, style, output)
    else:
        common.write_output(args, output, data=True)
    return common.EXIT_STATUS[trace.status]


def text_style(args: Namespace) -> Text:
    """Colour and a fitted width on a terminal; the same plain text for every file and pipe."""
    if getattr(args, "output", None) or not sys.stdout.isatty():
        return Text()
    try:
        columns = os.get_terminal_size(sys.stdout.fileno()).columns
    except (OSError, ValueError):
        columns = 0
    old_console = os.name == "nt" and "WT_SESSION" not in os.environ
    colour = not (os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or old_console)
    return Text(colour, max(_NARROWEST, min(WIDTH, columns - 1)) if columns else WIDTH)


def write_text(args: Namespace, style: Text, text: str) -> None:
    if style.colour:
        # The style has already made the puzzle's own text safe; the only escapes left are its colours.
        sys.stdout.write(text)
    else:
        common.write_output(args, text)
