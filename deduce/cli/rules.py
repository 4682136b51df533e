"""`deduce rules`: the rule types that a puzzle may use."""

from argparse import ArgumentParser, Namespace

from ..core.registry import installed
from ..core.technique import summary
from .common import write_output
from .listing import listing


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Each name is a `type` for a [[rule]] table."


def run(args: Namespace) -> int:
    rules = sorted(installed().rules.items())
    write_output(args, listing([(name, summary(rule.__doc__) or _sentence(rule)) for name, rule in rules]))
    return 0


def _sentence(rule: type) -> str:
    """A rule's sentence, unless it is worked out for each clue."""
    sentence = getattr(rule, "sentence", "")
    return sentence if isinstance(sentence, str) else ""
