"""From the ways to take a clause to `formula` tables, and the scopes that cover the whole grid."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from deduce.plugin import Figure, Grid, Keys, Said, capital, in_words, listed

from .claims import claimed, claims_of, hangs_together
from .numbers import Group, Phrase, Unfit, exact, need
from .parts import LEAPS

#: By move: its steps, whether they are also turned, and what is said of cells so far apart.
_MOVES = {
    **{piece: ([step], True, f"a{'n' * (piece[0] == 'a')} {piece}'s move apart") for piece, step in LEAPS.items()},
    "king": ([(0, 1), (1, 1)], True, "a king's move apart"),
    "bishop": ([(far, far) for far in range(1, 16)], True, "a bishop's move apart"),
    "edge": ([(0, 1)], True, "that share an edge"),
    "corner": ([(1, 1)], True, "that touch at a corner"),
    "across": ([(0, 1)], False, "next to each other in a row"),
    "down": ([(1, 0)], False, "next to each other in a column"),
    "rising": ([(1, -1)], False, "next to each other on a rising diagonal"),
    "falling": ([(1, 1)], False, "next to each other on a falling diagonal"),
}
#: These are said of digits one by one, and not of one against another.
OF_EACH = {"all", "some", "bare", "both"}


def nested(notes: Keys) -> Iterator[Keys]:
    """The notes, and all those that they hold."""
    yield notes
    for value in notes.values():
        for inner in value if isinstance(value, list) else ():
            yield from nested(inner)


def meaning(parses: Sequence[Keys]) -> Keys | None:
    """The ways to take a clause that are left for the figures to choose between."""
    doubts = {key for parse in parses for key in ("_vague", "_beside", "_inside", "_aside") if key in parse}
    if "_vague" in doubts or doubts == {"_beside"}:
        return None
    if "_aside" in doubts:
        parses = [parse for parse in parses if any("contrast" in notes for notes in nested(parse))]
    parses = [parse for parse in parses if doubts.isdisjoint(parse)]
    # In "the sum of 3 cells" the 3 is no total, even if "cells" is passed over.
    counts = [goal["values"] for parse in parses for goal in _totals(parse) if "counts" in goal]
    parses = [p for p in parses if hangs_together(p) and not any(goal["values"] in counts for goal in _totals(p))]
    sureness = [sum("sure" in notes for notes in nested(parse)) for parse in parses]
    best = [parse for parse, sure in zip(parses, sureness, strict=True) if sure == max(sureness)]
    return {"parses": best} if best else None


def meaning_on_figures(parses: Sequence[Keys]) -> Keys | None:
    """The same, with what the reader must know before it lets the next clause go on about these figures."""
    if not (notes := meaning(parses)):
        return None
    best = notes["parses"]
    scopes = {parse.get("scope") for parse in best}
    is_of_some = not scopes.isdisjoint(("next", "window", "any", "ends", "mirror", "move"))
    # A clause with no subject may not follow one about some of the digits, nor a denial that could cover it too.
    is_denial = any("denied" in (last := claims_of(parse)[-1]) and last.get("claim") != "repeat" for parse in best)
    flags = {"_neighbours": is_of_some or is_denial, "_along": "next" in scopes}
    return {**notes, **{flag: True for flag, is_set in flags.items() if is_set}}


def _totals(parse: Keys) -> Iterator[Keys]:
    """The goals that a count of cells could be taken for."""
    for claim in claims_of(parse):
        if any(measure["of"] not in ("difference", "variety", "count") for measure in claim.get("measures", ())):
            yield from (goal for goal in claim.get("goals", ()) if "values" in goal)


def agreed(said: Said, make: Callable[[Keys], Iterator[Keys]]) -> list[Keys]:
    """The tables that every parse which makes sense comes to; none if they differ."""
    found: list[list[Keys]] = []
    for parse in said.notes.get("parses", ()):
        with suppress(Unfit):
            found.append(list(make(parse)))
    meanings = {repr([{**keys, "sentence": ""} for keys in tables]) for tables in found}
    return min(found, key=repr) if len(meanings) == 1 else []


def filled(test: Phrase, digits: str, **others: str) -> str:
    """The expression, with these in the place of `D` and of the other capitals, each of which must be given."""
    given = {"D": digits, **others}
    need(given.keys() >= set(re.findall(r"\b[A-Z]\b", test.holds)))
    return re.sub(r"\b[A-Z]\b", lambda found: given[found[0]], test.holds)


def of_the_grid(figure: Figure, said: Said) -> list[Keys]:
    return agreed(said, partial(_everywhere, said))


def _everywhere(said: Said, parse: Keys) -> Iterator[Keys]:
    grid, is_boxed = said.grid, "boxed" in parse
    need("rise" not in names_of(parse) and not (is_boxed and "unboxed" in said.notes))
    if "slopes" in parse:
        need(parse["scope"] == "move" and parse["moves"] in ([{"move": "edge"}], [{"move": "corner"}]))
        parse = {**parse, "moves": parse["slopes"]}
    if parse["scope"] == "opposite":
        need(not is_boxed)
        images = {cell: grid.size**2 - 1 - cell for cell in grid.cells}
        yield mirrored(parse, grid, images, "opposite each other about the centre")
    elif parse["scope"] == "some":
        for cell in grid.cells:
            yield spokes(parse, grid, cell, "any", "Every digit") | {"label": "neighbour", "draw": "none"}
    elif "unmarked" in parse:
        marks = [figure.cells for figure in said.scene if figure.kind in ("dot", "cage") and len(figure.cells) == 2]
        need(marks and not is_boxed and parse["moves"] == [{"move": "edge"}])
        yield from repeated(parse, grid, "where nothing marks them, ", {"unless": marks})
    else:
        yield from repeated(parse, grid, "within a box, " * is_boxed, {"within": "boxes"} if is_boxed else {})


def names_of(parse: Keys) -> set[str | None]:
    """What its claims are called. A claim on a measure has no name."""
    return {claim.get("claim") for claim in claims_of(parse)}


def _moves(parse: Keys) -> list[str]:
    """The names of its moves. Any leap that is spelt out must be the piece's own."""
    for move in parse["moves"]:
        need("far" not in move or LEAPS.get(move["move"]) == tuple(sorted((move["far"], move["near"]))))
    names = list(dict.fromkeys(move["move"] for move in parse["moves"]))
    # In "two steps apart diagonally or orthogonally", the steps go with both.
    need("alfil" not in names or not names[1:])
    if "queen" not in names:
        return names
    # In "no two 9s are a queen's move apart", rows and columns keep them apart anyway.
    claim, *others = claims_of(parse)
    need(not others and not names[1:] and "none" in parse and claim.get("claim") == "all")
    need(len(exact(claim["kinds"][0])) == 1)
    return ["bishop"]


def _patterns(parse: Keys, grid: Grid) -> tuple[list[tuple[tuple[int, ...], bool]], str, str]:
    """The patterns of cells that a scope repeats, each with whether it is turned; what they are called; and a label."""
    if parse["scope"] == "square":
        return [((0, 1, grid.size, grid.size + 1), False)], "the digits of any 2x2 square", "2x2"
    if parse["scope"] == "strip":
        need(1 < (length := parse["length"]) <= grid.size)
        line = parse.get("way", "row or column")
        cells = (grid.column(0) if line == "column" else grid.row(0))[:length]
        return [(cells, "way" not in parse)], f"any {in_words(length)} digits running in a {line}", "run"
    names = _moves(parse)
    patterns: list[tuple[tuple[int, ...], bool]] = [
        ((max(-right, 0), grid.cell(down, max(right, 0))), is_turned)
        for steps, is_turned, _ in map(_MOVES.__getitem__, names)
        for down, right in steps
        if max(down, right) < grid.size
    ]
    label = f"{names[0]}'s move" if names[0] in (*LEAPS, "king", "bishop") and not names[1:] else "neighbour"
    return patterns, f"digits {listed([_MOVES[name][2] for name in names], 'or')}", label


def repeated(parse: Keys, grid: Grid, where: str, keys: Keys, number: int | None = None) -> Iterator[Keys]:
    """A table for each pattern of cells that the scope repeats."""
    need("unmarked" not in parse or "unless" in keys)
    patterns, subject, label = _patterns(parse, grid)
    for cells, is_turned in patterns:
        test = claimed(parse, Group(len(cells), grid.size, number, is_square=parse["scope"] == "square"))
        yield {
            "cells": cells,
            "repeat": "turned" if is_turned else "shifted",
            "holds": filled(test, "d"),
            "sentence": capital(f"{where}{subject} must {test.words}."),
            **({} if "draw" in keys else {"label": label}),
            **keys,
        }


def mirrored(parse: Keys, grid: Grid, images: dict[int, int], where: str) -> Keys:
    test = claimed(parse, Group(2, grid.size))
    return {
        "cells": tuple(cell for pair in images.items() if pair[0] < pair[1] for cell in pair),
        "holds": f"all({filled(test, 'p')} for p in zip(d[::2], d[1::2]))",
        "sentence": f"Digits {where} must {test.words}.",
        "label": "mirror",
        "draw": "none",
    }


def spokes(parse: Keys, grid: Grid, cell: int, quantifier: str, subject: str) -> dict[str, object]:
    """A cell, held against all or any of those that are a move away."""
    name, *more = _moves(parse)
    need(not more and names_of(parse).isdisjoint({*OF_EACH, "rise"}))
    need(name not in ("across", "down", "rising", "falling"))
    steps = _MOVES[name][0]
    moves = [(a * down, b * right) for down, right in steps for a in (1, -1) for b in (1, -1)]
    others = grid.neighbours(cell, moves + [(right, down) for down, right in moves])
    test = claimed(parse, Group(2, grid.size))
    partner = "each" if quantifier == "all" else "some"
    where = {"edge": "beside it", "corner": "diagonally beside it"}.get(name, f"a {name}'s move from it")
    return {
        "cells": (cell, *others),
        "holds": f"{quantifier}({filled(test, 'p')} for other in d[1:] for p in [(d[0], other)])",
        "sentence": f"{subject} and {partner} digit {where} must {test.words}.",
    }
