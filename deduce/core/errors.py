"""The errors that deduce raises on purpose."""

from collections.abc import Iterable


class PuzzleError(ValueError):
    """Bad input. The message names the place, what is wrong and what would be right."""


class PluginError(Exception):
    """A plugin failed to load or raised. The message names it."""


class OutOfTime(Exception):
    """The time limit passed. Callers turn this into a result; users never see it."""


def quoted(value: object) -> str:
    """A user's value, short and free of control characters, for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    try:
        text = repr(value)
    except ValueError:
        return "a value with a huge number in it"
    return text if len(text) <= 60 else text[:57] + "..."


def suggestion(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or lists them."""
    from difflib import get_close_matches

    choices = sorted(known)
    spelt = {choice.lower(): choice for choice in choices}
    for near in get_close_matches(str(word)[:100].lower(), spelt, n=1, cutoff=0.5):
        return f"Did you mean {spelt[near]!r}?"
    return f"Choose from: {', '.join(choices)}." if choices else "None is expected here."
