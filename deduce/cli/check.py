"""`deduce check`: no, one or several solutions, by search."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..setting import check
from .common import _seconds, add_output, add_puzzle, read_puzzle, warn, write_output
from .suffixes import format_for

_FORMATS = ("text", "json")
_EXIT_STATUS = {1: 0, 2: 1, None: 1, 0: 3}


def add_arguments(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    parser.add_argument("--format", choices=_FORMATS, help="default: text, unless -o names a .json file")
    parser.add_argument(
        "--true-candidates", action="store_true", help="list the digits that each cell has in some solution"
    )
    parser.add_argument(
        "--unneeded", action="store_true", help="with one solution, list the clues that could each be deleted"
    )
    parser.add_argument("--count", type=int, metavar="N", help="count the solutions, up to N")
    parser.add_argument(
        "--suggest",
        action="store_true",
        help="offer clues that would leave one solution or, if there is one, take away the hardest steps",
    )
    parser.add_argument(
        "--time-limit", type=_seconds, default=60.0, metavar="SECONDS", help="for it all (default: 60; inf for none)"
    )
    add_output(parser)


def run(args: Namespace) -> int:
    as_json = format_for(args.output, args.format, _FORMATS) == "json"
    puzzle = read_puzzle(args)
    result = check(
        puzzle,
        time_limit=args.time_limit,
        true_candidates=args.true_candidates,
        unneeded=args.unneeded,
        count=args.count,
        suggest=args.suggest,
    )
    for warning in result.warnings:
        warn(warning)
    if args.unneeded and result.solutions in (0, 2):
        warn("--unneeded lists nothing, since it needs a puzzle with one solution.")
    if args.suggest and result.solutions == 0:
        warn("--suggest offers nothing, since no added clue can give a puzzle a solution.")
    write_output(args, result.to_json() if as_json else str(result), data=as_json)
    return _EXIT_STATUS[result.solutions]
