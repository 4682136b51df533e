"""`deduce techniques`: what the engine can do, easiest first."""

from argparse import ArgumentParser, Namespace

from ..core.registry import installed
from ..core.technique import Technique
from .common import write_output
from .listing import listing


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Each line gives the name that --without takes, and the difficulty of the technique's easiest step."


def run(args: Namespace) -> int:
    techniques = sorted(installed().techniques.values(), key=lambda each: (each.difficulty, each.name))
    width = max(len(each.name) for each in techniques)
    write_output(args, listing([(f"{each.name:<{width}} {each.difficulty:4.1f}", _about(each)) for each in techniques]))
    return 0


def _about(technique: Technique) -> str:
    what_if = " (A what-if.)" if technique.what_if else ""
    unique = " (Needs --assume-unique.)" if technique.needs_unique else ""
    return f"{technique.lesson}{what_if}{unique}"
