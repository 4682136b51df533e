"""Write the puzzle as TOML, with what was not read in comments; or as JSON with the same keys."""

import json
from argparse import ArgumentParser, Namespace

from ..formats.toml_writer import to_toml
from .common import add_output, add_puzzle, read_puzzle, warn, write_output
from .suffixes import format_for


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    add_output(parser)


def run(args: Namespace) -> int:
    format = format_for(args.output, None, ("toml", "json"))
    puzzle = read_puzzle(args)
    for warning in puzzle.warnings:
        warn(warning)
    # The key `rule` is what tells our JSON from another program's.
    table = puzzle.to_table()
    table.setdefault("rule", [])
    write_output(args, to_toml(puzzle) if format == "toml" else json.dumps(table, indent=1), data=True)
    return 0
