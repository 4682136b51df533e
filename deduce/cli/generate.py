"""`deduce generate`: new puzzles, made to order."""

from __future__ import annotations

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from math import inf
from typing import TextIO

from tqdm import tqdm

from .. import examples
from ..core.errors import PuzzleError, quoted
from ..core.puzzle import Puzzle
from ..core.registry import installed
from ..formats.toml_writer import to_toml
from ..rating import BANDS
from ..setting.generate import generate
from ..setting.quest import OrderUnmet
from ..setting.symmetry import SYMMETRIES
from . import common
from .suffixes import format_for
from .terminal import tell

_FORMATS = ("jsonl", "toml")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--count", "-n", type=int, default=1, metavar="N", help="how many puzzles (default: 1)")
    add("--seed", type=int, metavar="S", help="the same seed gives the same puzzles (default: a new one)")
    add("--size", type=int, metavar="N", help="4 to 16 (default: 9)")
    add("--rules", action="append", default=[], metavar="TYPE,...", help="types that `deduce rules` lists")
    add("--like", dest="puzzle", metavar="PUZZLE", help="keep the rule set of this puzzle, or of the example so named")
    add("--band", metavar="BAND", help=", ".join(BANDS))
    add("--score", type=_scores, metavar="LOW-HIGH", help="a range of scores, such as 3-4.5, or 6- for 6 and up")
    add("--needs", metavar="TECHNIQUE", help="the hardest step, for which nothing as easy will do")
    add("--symmetry", metavar="NAME", help=f"{', '.join(SYMMETRIES)} (default: half-turn for a classic, else none)")
    add("--jobs", "-j", type=int, default=1, metavar="N", help="work in N processes (default: 1)")
    add(
        "--time-limit",
        type=common._seconds,
        default=120.0,
        metavar="SECONDS",
        help="for each puzzle (default: 120; inf for none)",
    )
    add("--format", choices=_FORMATS, help="default: jsonl, unless -o names a .toml file, which holds one puzzle")
    common.add_output(parser)
    common.add_reading_options(parser)


def _scores(text: str) -> tuple[float, float]:
    if match := re.fullmatch(r"(\d+(?:\.\d+)?)?(-|\.\.|:|,)?(\d+(?:\.\d+)?)?", text.strip()):
        low, dash, high = match.groups()
        if low or high:
            return float(low or 0), float(high or (inf if dash else low))
    raise ArgumentTypeError(f"{quoted(text)} is not a range of scores, such as 3-4.5")


def run(args: Namespace) -> int:
    as_toml = format_for(args.output, args.format, _FORMATS) == "toml"
    if as_toml and args.count > 1:
        raise PuzzleError("TOML holds one puzzle. For more, write JSON Lines, to a .jsonl file.")
    rules, like, count = [name for names in args.rules for name in names.split(",")], _like(args), 0
    keywords = {key: getattr(args, key) for key in ("seed", "size", "band", "score", "needs", "symmetry", "jobs")}
    limit = None if args.time_limit == inf else args.time_limit
    with tqdm(total=args.count, unit=" puzzles", leave=False, dynamic_ncols=True, disable=None) as bar:
        made = generate(args.count, rules=rules, like=like, time_limit=limit, progress=bar.set_postfix_str, **keywords)
        with closing(made), closing(_Output(args.output)) as output:
            try:
                for each in made:
                    bar.clear()
                    output.write(to_toml(each.puzzle) if as_toml else each.to_json() + "\n")
                    count += 1
                    bar.update()
            except OrderUnmet as error:
                bar.close()
                kept = output.finish(whole=False)
                tally = f" Made: {count} of {args.count}{f', in {kept}' if kept else ''}." * (args.count > 1)
                tell(f"deduce: {error}{tally}" + (f"\nThe nearest: {error.nearest.to_json()}" if error.nearest else ""))
                return 1
            output.finish(whole=True)
    if args.needs and installed().techniques[args.needs.strip().lower()].needs_unique:
        common.warn(f"{args.needs} is used only under --assume-unique, so explain these puzzles with that.")
    return 0


def _like(args: Namespace) -> Puzzle | None:
    if args.puzzle is None:
        return None
    is_example = args.puzzle in examples.names() and not os.path.exists(args.puzzle)
    args.puzzle, args.example = (None, args.puzzle) if is_example else (args.puzzle, None)
    puzzle = common.read_puzzle(args)
    for warning in puzzle.warnings:
        common.warn(warning)
    return puzzle


class _Output:
    """Each puzzle is written as it is made. A file grows beside its name until it is whole, so that none is lost."""

    def __init__(self, name: str | None) -> None:
        self._name = name
        self._draft = name if not name or common.is_stream(name) else f"{name}.partial"
        self._file: TextIO | None = None

    def write(self, text: str) -> None:
        if self._draft and not self._file:
            self._file = open(self._draft, "w", encoding="utf-8", newline="")  # noqa: SIM115
        print(text, end="", file=self._file, flush=True)

    def finish(self, whole: bool) -> str | None:
        """The file that the puzzles are in. Only a whole order replaces an older file."""
        self.close()
        if not (self._file and self._name and self._draft):
            return None
        if self._draft != self._name and (whole or not os.path.exists(self._name)):
            common.replace(self._draft, self._name)
            return self._name
        return self._draft

    def close(self) -> None:
        if self._file:
            self._file.close()
