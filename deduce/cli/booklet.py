"""`deduce booklet`: a bank laid out for print."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from ..core.errors import PuzzleError
from ..core.puzzle import Puzzle
from ..publish.pages import LAYOUTS, PAPERS, booklet
from . import common
from .rate import _count, _items, _sources
from .rate_progress import Progress
from .suffixes import format_for


def add_arguments(parser: ArgumentParser) -> None:
    about = "a file of one puzzle or many, - for standard input, or a puzzle's own text or link"
    parser.add_argument("files", nargs="*", metavar="FILE", help=about)
    parser.add_argument(
        "--example", action="append", default=[], metavar="NAME", help="a puzzle that comes with deduce"
    )
    common.add_reading_options(parser)
    common.add_output(parser, "write the HTML to this file, replacing it once the output is whole")
    parser.add_argument("--per-page", type=int, choices=LAYOUTS, default=4, help="puzzles to a page (default: 4)")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")
    parser.add_argument("--sort", action="store_true", help="put the easiest first")
    parser.add_argument("--title", default="", metavar="TEXT", help="a heading for each page of puzzles")
    about = "for each puzzle (default: 60; inf for none)"
    parser.add_argument("--time-limit", type=common._seconds, default=60.0, metavar="SECONDS", help=about)


def run(args: Namespace) -> int:
    """As `rate` does, it goes on past a bad line, and its exit status says so."""
    format_for(args.output, None, ("html",))
    if not args.files and not args.example:
        raise PuzzleError("give puzzles to print: files, - for standard input, or --example cascade.")
    sources, faults = _sources(args), list[PuzzleError]()

    def puzzles(progress: Progress) -> Iterator[Puzzle]:
        for item in _items(sources):
            try:
                yield item.load(tuple(args.drawn_lines), args.fetch, args.strict)
            except PuzzleError as error:
                faults.append(error)
                progress.warn(f"{error} It is left out.")
            progress.advance()

    with closing(Progress(0, partial(_count, sources))) as progress:
        options = {key: getattr(args, key) for key in ("per_page", "paper", "sort", "title", "time_limit")}
        text, warnings = booklet(puzzles(progress), **options)
    for warning in warnings:
        common.warn(warning)
    common.write_output(args, text, data=True)
    return common.BAD_INPUT if faults else 0
