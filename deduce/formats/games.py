"""Reads what two desktop games save: a game ID of Solo, from Simon Tatham's puzzles, and a file of KSudoku."""

from __future__ import annotations

import re
from urllib.parse import unquote

from ..core.errors import PuzzleError, quoted
from ..core.grid import NO_REGION
from ..core.puzzle import SIZES, Puzzle
from .classic_regions import boxes_of
from .draft import Draft
from .recognise import SOLO

_INSTEAD = "which deduce does not read. Type the puzzle in as TOML."


def read_solo(text: str) -> Puzzle:
    """An ID is the boxes' height and width, flags, a colon, and digits between runs of empty cells."""
    found, *others = re.finditer(SOLO, text)
    if others:
        raise PuzzleError("there are several game IDs here. Give one, or give them all to `deduce rate`.")
    name = "a game ID of Solo (Simon Tatham's puzzles)"
    # The flags for symmetry and difficulty say how the puzzle was made, and are no rules.
    flags, cells = re.sub("d.|md?|r", "", found["flags"]), unquote(found["cells"])
    if found["mark"] in ("#", "%23"):
        raise PuzzleError(f"this is a random seed, which holds no puzzle. Copy {name} instead, which has a colon.")
    if "k" in flags or "j" in flags or "," in cells.rstrip(","):
        raise PuzzleError(f"this is {name} with {'killer cages' if 'k' in flags else 'jigsaw regions'}, {_INSTEAD}")
    height, width = int(found["height"]), int(found["width"] or found["height"])
    if height * width not in SIZES:
        raise PuzzleError(f"this is {name} of size {height * width}. Sizes run from {SIZES[0]} to {SIZES[-1]}.")
    draft = Draft(height * width)
    draft.layout = boxes_of(draft.size, width) if min(height, width) > 1 else NO_REGION * draft.size**2
    draft.givens = []
    for digit, run in re.findall("([0-9]{1,3})|([a-z])", cells[:2000]):
        draft.givens += [int(digit)] if digit else [0] * (ord(run) - ord("a") + 1)
    _check(draft, name)
    if "x" in flags:
        for direction in ("up-right", "down-right"):
            draft.add("the diagonals", "diagonal", direction=direction)
    return draft.finish()


def read_ksudoku(text: str) -> Puzzle:
    """In `values`, b is 1, c is 2 and so on. The player's moves, which follow the puzzle, are left out."""
    graphs = re.findall(r"<graph\b([^<>]*+)>", text)
    if len(graphs) != 1:
        raise PuzzleError(f"this KSudoku file has {len(graphs)} <graph> elements. Give a saved game, which has one.")
    graph = dict(re.findall(r"""(?<![\w-])([\w-]++)\s*+=\s*+["']([^"']*+)""", graphs[0]))
    for key, plain in (("specific-type", "Plain"), ("type", "sudoku")):
        if graph.get(key, plain) != plain:
            raise PuzzleError(f"this is a KSudoku game of the type {quoted(graph.get('name', graph[key]))}, {_INSTEAD}")
    if graph.get("order") not in ("4", "9", "16"):
        raise PuzzleError(f"this KSudoku game has the order {quoted(graph.get('order'))}. deduce reads 4, 9 and 16.")
    draft = Draft(int(graph["order"]))
    draft.givens = _letters(text, "values")
    _check(draft, "a KSudoku game")
    if len(solution := _letters(text, "solution")) == draft.size**2 and set(solution) <= set(draft.grid.digits):
        draft.stored_solution = tuple(solution)
    return draft.finish()


def _letters(text: str, element: str) -> list[int]:
    found = re.search(rf"<{element}>([a-z_\s]*+)</", text)
    return [max(0, ord(letter) - ord("a")) for letter in "".join(found[1].split())] if found else []


def _check(draft: Draft, name: str) -> None:
    if len(draft.givens) != draft.size**2:
        raise PuzzleError(
            f"this is {name} with {len(draft.givens):,} cells. Its size needs {draft.size**2}. Copy it again, whole."
        )
    if max(draft.givens) > draft.size:
        raise PuzzleError(f"this is {name} of size {draft.size} with a {max(draft.givens)} in it. Copy it again.")
