"""`deduce rate`: one result for each puzzle of a bank, in order."""

from __future__ import annotations

import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from .. import examples
from ..bulk.job import Item, Job, Result, Unreadable
from ..bulk.stream import rate_here
from ..core.errors import PluginError, PuzzleError, quoted
from ..formats.batch import entries
from . import common
from .rate_formats import FORMATS
from .rate_output import Output, on_stop_signals
from .rate_progress import Progress, Tally
from .suffixes import format_for
from .terminal import tell

_MOST_JOBS = 256


class Source(NamedTuple):
    """One argument's puzzles. A pipe cannot be read a second time, to count them."""

    name: str
    open: Callable[[], BinaryIO]
    repeatable: bool = True


def add_arguments(parser: ArgumentParser) -> None:
    about = "a file of one puzzle or of one to a line, - for standard input, or a puzzle's own text or link"
    parser.add_argument("files", nargs="*", metavar="FILE", help=about)
    parser.add_argument(
        "--example", action="append", default=[], metavar="NAME", help="a puzzle that comes with deduce"
    )
    common.add_reading_options(parser)
    parser.add_argument("--format", choices=list(FORMATS), help="default: text, unless -o names a .jsonl or .csv file")
    common.add_output(parser, "write to this file; if it exists, it is replaced once the output is whole")
    parser.add_argument("--check", action="store_true", help="count each puzzle's solutions too, by search")
    parser.add_argument("--resume", action="store_true", help="carry on an interrupted -o file")
    parser.add_argument("--jobs", "-j", type=_jobs, metavar="N", help="rate in N processes (default: 1)")
    parser.add_argument("--scheduler", type=_address, metavar="ADDRESS", help="rate on this Dask scheduler's workers")
    common.add_solving_options(parser)


def _jobs(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= _MOST_JOBS):
        raise ArgumentTypeError(f"{quoted(text)} is not a number of processes. Give one from 1 to {_MOST_JOBS}")
    return int(text)


def _address(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("give the scheduler's address, such as tcp://127.0.0.1:8786")
    return text.strip()


def run(args: Namespace) -> int:
    plugins = tuple((name, Path(name).read_bytes()) for name in args.plugin)
    job = Job(common.solving_options(args), tuple(args.drawn_lines), plugins, args.fetch, args.strict, args.check)
    sources = _sources(args)
    form = FORMATS[format_for(args.output, args.format, FORMATS)](args.check)
    output, tally, items = Output(args.output, form, args.resume), Tally(), _items(sources)
    if args.resume and not output.resumable:
        raise PuzzleError("--resume carries on a file. Name it with -o FILE.")
    try:
        with on_stop_signals(_interrupt), closing(output):
            for recalled in output.recall(items, job, sources[0].name) if args.resume else ():
                tally.add(recalled.status, recalled.band)
            progress = Progress(tally.counts.total(), partial(_count, sources))
            items = chain(output.retries.values(), items)
            with closing(progress), closing(_results(args, items, job, progress)) as results:
                _write(_counted(results, tally, progress), output, progress)
            if not tally.counts:
                raise PuzzleError(f"there is no puzzle in {', '.join(source.name for source in sources)}.")
            output.finish()
    except (KeyboardInterrupt, PuzzleError, PluginError):
        if output.how_to_resume():
            tell(output.how_to_resume())
        raise
    tell(tally.histogram())
    return tally.exit_status


def _interrupt(number: int, frame: object) -> None:
    raise KeyboardInterrupt


def _results(args: Namespace, items: Iterator[Item], job: Job, progress: Progress) -> Generator[Result, None, None]:
    if args.scheduler is None:
        return rate_here(items, job, args.jobs or 1)
    from ..bulk.cluster import rate_on_cluster

    if args.jobs:
        progress.warn("--jobs has no effect with --scheduler: the cluster's threads decide.")
    return rate_on_cluster(items, job, args.scheduler, progress.warn)


def _counted(results: Iterable[Result], tally: Tally, progress: Progress) -> Iterator[Result]:
    for result in results:
        yield result
        for warning in result.warnings:
            progress.warn(f"{result.source}: {warning}")
        tally.add(result.status, result.band)
        progress.advance()


def _write(results: Iterator[Result], output: Output, progress: Progress) -> None:
    output.mend(results)
    shares_screen = output.name is None and sys.stdout.isatty()
    for result in results:
        with progress.aside() if shares_screen else nullcontext():
            output.write(result)


def _sources(args: Namespace) -> list[Source]:
    """Every argument is looked at before the work starts, so that a slip does not cost a night's run."""
    if not args.files and not args.example:
        raise PuzzleError("give puzzles to rate: files, - for standard input, or --example cascade.")
    if args.files.count("-") > 1:
        raise PuzzleError("standard input can be read only once. Give - once.")
    sources, faults = [], []
    for number, word in enumerate(args.files, 1):
        try:
            sources.append(_source(word, number))
        except PuzzleError as error:
            faults.append(error)
            sources.append(Source(word[:200], partial(_refuse, error)))
    for name in args.example:
        examples.load(name)
        content = Path(examples.__file__).with_name(f"{name.lower()}.toml").read_bytes()
        sources.append(Source(f"example {name}", partial(io.BytesIO, content)))
    if len(faults) == len(sources):
        raise faults[0]
    for fault in faults:
        common.warn(str(fault))
    for word in args.files:
        if os.path.isfile(word):
            for written in (args.output, f"{args.output}.partial") if args.output else ():
                common.keep_apart(word, written)
    return sources


def _source(word: str, number: int) -> Source:
    if word == "-":
        # A file object of its own: Python cannot exit while a thread is waiting to read from `sys.stdin`.
        return Source(common.STANDARD_INPUT, lambda: open(sys.stdin.fileno(), "rb", closefd=False), False)  # noqa: SIM115
    if common.is_file(word):
        if not os.access(word, os.R_OK):
            raise PuzzleError(f"{word}: permission to read it is denied.")
        return Source(word, lambda: open(word, "rb"), os.path.isfile(word))  # noqa: SIM115
    common.refuse_missing_file(word)
    return Source(f"argument {number}", partial(io.BytesIO, os.fsencode(word)))


def _refuse(error: PuzzleError) -> BinaryIO:
    raise error


def _items(sources: Sequence[Source]) -> Iterator[Item]:
    for source in sources:
        try:
            with source.open() as file:
                yield from entries(file, source.name)
        except PuzzleError as error:
            yield Unreadable(source.name, str(error))
        except OSError as error:
            yield Unreadable(source.name, f"{source.name}: cannot be read: {error.strerror or error}.")


def _count(sources: Sequence[Source]) -> int | None:
    return sum(1 for _ in _items(sources)) if all(source.repeatable for source in sources) else None
