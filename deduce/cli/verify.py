"""`deduce verify`: check each step of a saved trace."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from ..checker import verify
from ..checker.reading import MOST_BYTES
from ..core.errors import PuzzleError
from .common import STANDARD_INPUT, is_file, write_output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "trace", metavar="TRACE.json", help="a file saved by `deduce explain --format json`, or - for standard input"
    )


def run(args: Namespace) -> int:
    name = args.trace
    if name == "-":
        name, saved = STANDARD_INPUT, sys.stdin.buffer.read(MOST_BYTES + 1)
    elif is_file(name):
        with open(name, "rb") as file:
            saved = file.read(MOST_BYTES + 1)
    else:
        raise PuzzleError(
            f"{name[:200]}: there is no such file. Save a trace with `deduce explain --format json -o FILE`."
        )
    try:
        verdict = verify(saved)
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}") from None
    write_output(args, verdict.message)
    return 0 if verdict.valid else 1
