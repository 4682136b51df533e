"""Write the puzzle as TOML or JSON, as a link that people can play, or as a picture."""

from argparse import ArgumentParser, Namespace

from ..publish import convert
from ..publish.export import FORMATS
from .common import _seconds, add_output, add_puzzle, is_file, keep_apart, read_puzzle, warn, write_output
from .suffixes import format_for


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    parser.add_argument("--to", choices=FORMATS, help="default: toml, unless -o names a .json or .svg file")
    add_output(parser)
    about = "for the search that gives a link its solution (default: 60; inf for none)"
    parser.add_argument("--time-limit", type=_seconds, default=60.0, metavar="SECONDS", help=about)


def run(args: Namespace) -> int:
    format = format_for(args.output, args.to, FORMATS)
    # Only a puzzle file may take its source's place.
    if format not in ("toml", "json") and args.puzzle and is_file(args.puzzle):
        keep_apart(args.puzzle, args.output)
    puzzle = read_puzzle(args)
    text, warnings = convert(puzzle, format, time_limit=args.time_limit)
    for warning in (*puzzle.warnings, *warnings):
        warn(warning)
    write_output(args, text, data=True)
    return 0
