"""The limits on one puzzle's input. Each is checked before the work that it would make slow."""

import re

from ..core.errors import PuzzleError

MOST_TEXT = 1_000_000
MOST_DECODED = 4_000_000
MOST_DEPTH = 50
#: Lists and tables. A puzzle at the limit on rules has a tenth as many.
MOST_PARTS = 200_000


def too_long() -> PuzzleError:
    return PuzzleError(
        f"the text is over {MOST_TEXT // 10**6} MB, the limit for one puzzle. "
        "If it holds many puzzles, one to a line, give it to `deduce rate`."
    )


def too_deep() -> PuzzleError:
    return PuzzleError(f"the text is nested more than {MOST_DEPTH} deep, the limit. A puzzle needs about 5 levels.")


def check_length(text: str) -> None:
    if len(text) > MOST_TEXT or (not text.isascii() and len(text.encode(errors="replace")) > MOST_TEXT):
        raise too_long()


def check_brackets(code: str) -> None:
    """Refuse JSON or TOML, given without its strings and comments, that is too deep or has too many parts."""
    if code.count("[") + code.count("{") > MOST_PARTS:
        raise PuzzleError(f"there are more than {MOST_PARTS:,} lists and tables, the limit for one puzzle.")
    depth = 0
    for bracket in re.finditer(r"[][{}]", code):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MOST_DEPTH:
            raise too_deep()
        if depth < 0:
            return  # The parser stops here too, and names the place.
