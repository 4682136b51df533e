"""The command line.

A command is the module of its name in this package, with `add_arguments(parser)` and `run(args) -> int`.
Only the one that is run is imported. Every command takes `--plugin`, and may raise `PuzzleError`.
"""

from __future__ import annotations

import argparse
import gc
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from time import process_time
from typing import NoReturn

from ..core.errors import PluginError, PuzzleError, quoted, suggestion
from ..core.registry import blaming_plugins, load_plugin
from .common import BAD_INPUT, CLOSED_PIPE, INTERNAL_ERROR, INTERRUPTED
from .terminal import prepare_streams, tell

__all__ = ["main"]

COMMANDS = {
    "explain": "solve a puzzle step by step, and rate it",
    "hint": "give the next step from where a player stands",
    "rate": "rate every puzzle in one or more files",
    "check": "find out whether a puzzle has no, one or several solutions",
    "generate": "make new puzzles to order",
    "verify": "check each step of a saved trace",
    "convert": "write a puzzle as TOML, as a link to play, or as a picture",
    "booklet": "lay out puzzles for print, with hints and solutions",
    "serve": "open the app in a browser: play, ask for hints, write puzzles",
    "site": "build the app as a folder for any web host",
    "rules": "list the installed rules",
    "techniques": "list the installed techniques",
}
_OVERVIEW = """\
usage: deduce COMMAND [options]

Step-by-step explanations and difficulty ratings for sudoku and its variants.

commands:
{commands}

Try `deduce explain --example cascade`. `deduce COMMAND --help` lists a command's options.
`deduce --version` gives the version."""


class _Parser(argparse.ArgumentParser):
    def read(self, words: Sequence[str]) -> argparse.Namespace:
        args, unread = self.parse_known_intermixed_args([_not_an_option(word) for word in words])
        for word in unread:
            if word.startswith("-") and word != "-":
                option, known = word.partition("=")[0], self._option_string_actions
                self.error(f"{quoted(option)} is not an option. {suggestion(option, known)}")
        if unread:
            self.error(f"{quoted(unread[0])} is one argument too many. Put quotes round a puzzle that has spaces")
        return args

    def error(self, message: str) -> NoReturn:
        raise PuzzleError(f"{message.rstrip('.')}{'' if message.endswith('?') else '.'} See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    prepare_streams()
    try:
        with blaming_plugins():
            status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except (PuzzleError, PluginError) as error:
        return _fail(str(error), BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except BrokenPipeError:
        _abandon_output()
        return CLOSED_PIPE
    except OSError as error:
        _abandon_output()
        return _fail(f"{error.filename or 'input or output failed'}: {error.strerror or error}", BAD_INPUT)
    except Exception as error:
        advice = "This is a bug. Run again with DEDUCE_TRACEBACK=1 to see where."
        return _fail(f"internal error: {type(error).__name__}: {error}. {advice}", INTERNAL_ERROR)
    finally:
        if argv is None:
            # The process is about to end, and Python's last sweep of a long solve would overrun the time limit.
            gc.freeze()


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if not words:
        print(_overview(), file=sys.stderr)
        return BAD_INPUT
    if words[0] in ("-h", "--help", "-V", "--version"):
        print(_overview() if words[0] in ("-h", "--help") else _version())
        return 0
    began, (name, rest) = process_time(), _split_command(words)
    command = import_module(f"{__name__}.{name}")
    job = COMMANDS[name]
    parser = _Parser(prog=f"deduce {name}", description=f"{job[0].upper()}{job[1:]}.", allow_abbrev=False)
    command.add_arguments(parser)
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        metavar="FILE.py",
        help="run this file, and use its rules and techniques",
    )
    parser.set_defaults(command=name, began=began)
    try:
        args = parser.read(rest)
    except SystemExit:  # The help has been printed.
        return 0
    for file in args.plugin:
        load_plugin(file)
    status: int = command.run(args)
    return status


def _split_command(words: list[str]) -> tuple[str, list[str]]:
    """The command's name and its arguments. `--plugin` may come before the name."""
    at = 0
    while at < len(words) and words[at].partition("=")[0] == "--plugin":
        at += 1 if "=" in words[at] else 2
    name = words[at] if at < len(words) else ""
    if name not in COMMANDS:
        if os.path.isfile(name) or re.search(r"[\d.]{16}|://", name):
            raise PuzzleError("a command comes before the puzzle. Try `deduce explain PUZZLE` or `deduce rate FILE`.")
        raise PuzzleError(f"{quoted(name)} is not a command. {suggestion(name, COMMANDS)}")
    return name, words[:at] + words[at + 1 :]


def _not_an_option(word: str) -> str:
    """A grid may have dashes for empty cells. A leading space keeps it from being taken for an option."""
    return f" {word}" if re.fullmatch(r"-[-0-9]{15,}", word) else word


def _overview() -> str:
    return _OVERVIEW.format(commands="\n".join(f"  {name:<12}{job}" for name, job in COMMANDS.items()))


def _version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return f"deduce {version('deduce-sudoku')}"
    except PackageNotFoundError:
        return "deduce (not installed, so its version is unknown)"


def _fail(message: str, status: int) -> int:
    if os.environ.get("DEDUCE_TRACEBACK"):
        from traceback import print_exc

        print_exc()
    tell(f"deduce: {message}")
    return status


def _abandon_output() -> None:
    """Python flushes standard output as it exits, and would complain if that failed again."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
