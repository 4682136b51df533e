"""What the commands share. Each `add_` function adds arguments, and the function after it reads them."""

from __future__ import annotations

import os
import re
import stat
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import process_time
from typing import BinaryIO

from .. import examples, formats
from ..core.errors import PuzzleError, quoted, suggestion
from ..core.puzzle import Puzzle
from ..core.registry import installed
from ..solve.loop import Options
from .terminal import harmless, tell

BAD_INPUT, INTERNAL_ERROR, INTERRUPTED, CLOSED_PIPE = 2, 70, 130, 141
#: The exit status for each status of a solve.
EXIT_STATUS = {"solved": 0, "stuck": 1, "timeout": 1, "error": BAD_INPUT, "contradiction": 3}
STANDARD_INPUT = "standard input"
#: More than any one puzzle may have, so that the reader refuses an endless stream for its length.
_MOST_BYTES = 1 << 23


def warn(message: str) -> None:
    tell(f"deduce: warning: {message}")


def add_puzzle(parser: ArgumentParser) -> None:
    """PUZZLE, `--example` and the options for reading."""
    parser.add_argument(
        "puzzle", nargs="?", metavar="PUZZLE", help="a file, - for standard input, or the puzzle's own text or link"
    )
    parser.add_argument(
        "--example", metavar="NAME", help=f"a puzzle that comes with deduce: {', '.join(examples.names())}"
    )
    add_reading_options(parser)


def read_puzzle(args: Namespace) -> Puzzle:
    """The puzzle that the arguments give. Its warnings are left for the command to print."""
    source = args.puzzle
    keywords = {"drawn_lines": tuple(args.drawn_lines), "fetch": args.fetch, "strict": args.strict}
    if args.example is not None:
        if source is not None:
            raise PuzzleError("give either a puzzle or --example, not both.")
        return examples.load(args.example)
    if source is None:
        raise PuzzleError("give a puzzle: a file, - for standard input, its text or link, or --example cascade.")
    if source == "-":
        return formats.load_bytes(sys.stdin.buffer.read(_MOST_BYTES), STANDARD_INPUT, **keywords)
    if is_file(source):
        if args.command != "convert":
            keep_apart(source, getattr(args, "output", None))
        return formats.load(Path(source), **keywords)
    refuse_missing_file(source)
    return formats.load(source, **keywords)


def is_file(source: str) -> bool:
    """Whether an argument names something to read, rather than being a puzzle itself."""
    if os.path.isdir(source):
        raise PuzzleError(f"{source} is a folder. Name a file in it.")
    return os.path.exists(source)


def refuse_missing_file(source: str) -> None:
    """An argument that names no file, and is no puzzle, may be a file's name misspelt."""
    try:
        if meant_as_file(source):
            formats.load(source)
    except PuzzleError:
        raise no_such_file(source) from None


def meant_as_file(source: str) -> bool:
    if not source.strip() or len(source) > 1000 or re.search(r"[\n={]|://|^\d\w*+[:#]", source):
        return False
    if re.search(r"\.(toml|txt|jsonl?|[ct]sv|sdk|sdm|ss|xml|opensudoku)$", source, re.IGNORECASE):
        return True
    if re.match(r"\w[\w.-]*\.[a-z]{2,}/", source):  # A link without its scheme.
        return False
    return "/" in source[:40] or len(source) < 16 or (len(source) < 64 and bool(re.search("[a-z]{3}", source)))


def no_such_file(name: str) -> PuzzleError:
    from difflib import get_close_matches

    folder, file = os.path.split(name)
    advice = "Give a file, - for standard input, or a puzzle's own text or link."
    with suppress(OSError, ValueError):
        for near in get_close_matches(file, os.listdir(folder or "."), n=1, cutoff=0.7):
            advice = f"Did you mean {os.path.join(folder, near)}?"
    if name in examples.names():
        advice = f"For the example of that name, write --example {name}."
    return PuzzleError(f"{name}: there is no such file. {advice}")


def add_reading_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--drawn-lines",
        action="append",
        default=[],
        metavar="[COLOUR=]TYPE",
        help="read lines that are only drawn, or those of one colour, as rules of this type; may be repeated",
    )
    parser.add_argument("--strict", action="store_true", help="refuse a puzzle that is not read whole")
    parser.add_argument("--fetch", action="store_true", help="download the puzzle of a short SudokuPad link")


def add_solving_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("solving")
    group.add_argument(
        "--time-limit",
        type=_seconds,
        default=60.0,
        metavar="SECONDS",
        help="for each puzzle (default: 60; inf for none)",
    )
    group.add_argument("--max-difficulty", type=_difficulty, metavar="X", help="take no step harder than this")
    group.add_argument("--no-what-if", action="store_true", help="never suppose something to see what follows")
    group.add_argument("--assume-unique", action="store_true", help="allow steps that rely on there being one solution")
    group.add_argument(
        "--without",
        action="append",
        default=[],
        metavar="TECHNIQUE",
        help="leave out a technique that `deduce techniques` lists; may be repeated, or be a list with commas",
    )


def solving_options(args: Namespace) -> Options:
    """The options for `trace.solve`. `._asdict()` gives them as keywords for `explain` and `hint`.

    Call it after `read_puzzle`: for a single puzzle, the work of reading it comes off the time limit.
    """
    without = tuple(name.strip().lower() for names in args.without for name in names.split(","))
    for name in without:
        known = installed().techniques
        if name not in known:
            raise PuzzleError(f"--without: unknown technique {quoted(name)}. {suggestion(name, known)}")
    time_limit = None if args.time_limit == float("inf") else args.time_limit
    if time_limit is not None and "puzzle" in args:
        # CPU time, since waiting for standard input is not work.
        time_limit = max(0.0, time_limit - (process_time() - args.began))
    return Options(time_limit, args.max_difficulty, args.no_what_if, args.assume_unique, without)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0, such as 60 or 0.5")


def _difficulty(text: str) -> float:
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text)
    raise ArgumentTypeError(f"{quoted(text)} is not a difficulty. Give a number from 0 up, such as 4.2")


def add_output(
    parser: ArgumentParser, about: str = "write to this file, replacing it once the output is whole"
) -> None:
    parser.add_argument("-o", "--output", type=_output_file, metavar="FILE", help=about)


def write_output(args: Namespace, text: str, *, data: bool = False) -> None:
    """Write a command's whole result to its `-o` file, or to standard output, with a final newline.

    Set `data` for JSON, TOML, HTML and Markdown, which are UTF-8 wherever they go. Other text follows the
    terminal's encoding. Control characters are spelt out in both, so the text cannot carry colours.
    """
    text = harmless(text if text.endswith("\n") else text + "\n")
    if getattr(args, "output", None):
        with replacing(args.output) as file:
            file.write(text.encode())
    elif data and hasattr(sys.stdout, "buffer"):
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())
    else:
        sys.stdout.write(text)
    sys.stdout.flush()


def _output_file(name: str) -> str | None:
    """Checked before the work, so that a long solve is not wasted."""
    if name == "-":
        return None
    if not name or os.path.isdir(name):
        raise ArgumentTypeError(f"{quoted(name)} is not a file's name. Give one, such as out.txt")
    if not os.path.isdir(os.path.dirname(name) or "."):
        raise ArgumentTypeError(f"cannot write {name}: there is no folder {os.path.dirname(name)}")
    if os.path.exists(name) and not os.access(name, os.W_OK):
        raise ArgumentTypeError(f"cannot write {name}: it is read-only")
    return name


def keep_apart(source: str, output: str | None) -> None:
    if output and os.path.isfile(output) and os.path.samefile(source, output):
        raise PuzzleError(f"-o would overwrite the input, {source}. Choose another file.")


def is_stream(name: str) -> bool:
    """Whether an output is a device or a pipe, which can be written to but not replaced."""
    return os.path.exists(name) and (not os.path.isfile(name) or name.startswith(("/dev/std", "/dev/fd/")))


def replace(finished: str, name: str) -> None:
    """Put a finished file in another's place, keeping its permissions and any link to it."""
    with suppress(FileNotFoundError):
        os.chmod(finished, stat.S_IMODE(os.stat(name).st_mode))
    os.replace(finished, os.path.realpath(name))


@contextmanager
def replacing(name: str) -> Iterator[BinaryIO]:
    """A file that takes this name only if the block ends well."""
    draft = os.path.join(os.path.dirname(os.path.realpath(name)), f".deduce-{os.urandom(6).hex()}.tmp")
    try:
        if is_stream(name):
            with open(name, "ab") as file:
                yield file
            return
        with open(draft, "xb") as file:
            yield file
        replace(draft, name)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PuzzleError(f"cannot write {name}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            os.remove(draft)
