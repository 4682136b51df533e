"""`deduce hint`: the next step from where a player stands."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import PuzzleError
from ..formats.encoding import decode
from ..hints import LEVELS, hint
from ..hints.progress import Source
from . import common
from .explain import text_style, write_text

_EXIT_STATUS = {**common.EXIT_STATUS, "hint": 0, "wrong": common.EXIT_STATUS["contradiction"]}
_MOST_BYTES = 1 << 21


def add_arguments(parser: ArgumentParser) -> None:
    common.add_puzzle(parser)
    parser.add_argument(
        "--progress", metavar="GRID", help="your digits or pencil marks: a file, - for standard input, or the text"
    )
    parser.add_argument(
        "--level",
        type=int,
        choices=LEVELS,
        default=1,
        help="1 says where to look (default), 2 names the technique, 3 gives the reasoning up to the next digit",
    )
    common.add_solving_options(parser)


def run(args: Namespace) -> int:
    if args.puzzle == args.progress == "-":
        raise PuzzleError("the puzzle and --progress cannot both come from standard input. Put one in a file.")
    puzzle, options = common.read_puzzle(args), common.solving_options(args)
    result = hint(puzzle, _progress(args.progress), level=args.level, **options._asdict())
    for warning in result.warnings:
        common.warn(warning)
    style = text_style(args)
    write_text(args, style, result._written(style) + "\n")
    return _EXIT_STATUS[result.status]


def _progress(source: str | None) -> Source | None:
    if source == "-":
        return decode(sys.stdin.buffer.read(_MOST_BYTES))
    if source is not None and common.is_file(source):
        return Path(source)
    if source is not None and Path(source).suffix[1:].isalpha():
        raise common.no_such_file(source)
    return source
