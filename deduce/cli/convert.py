"""Write the puzzle as TOML, with whatever is only drawn as comments ready to be named."""

from argparse import ArgumentParser, Namespace

from ..formats.toml_writer import to_toml
from .common import add_output, add_puzzle, read_puzzle, warn, write_output


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    add_output(parser)


def run(args: Namespace) -> int:
    puzzle = read_puzzle(args)
    for warning in puzzle.warnings:
        warn(warning)
    write_output(args, to_toml(puzzle), data=True)
    return 0
