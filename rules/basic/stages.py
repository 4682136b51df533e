"""A step told reason by reason, so that each conclusion stands beside the reason for it."""

import re
from collections.abc import Iterable, Sequence

from deduce.plugin import Words, bits, capital, listed, union

#: Some words, and the candidates that they rule out.
Reason = tuple[str, int]
_CELL = re.compile(r"r\d+c\d+")
_DECIMAL = re.compile(r"(?<=\d)\. (?=\d)")
_PLACE = re.compile(r" (at|from) r\d+c\d+.*")


class Stages:
    """`now` has what the reader knows after the reasons so far, and the conclusions that still lack one."""

    def __init__(self, w: Words, reasons: Iterable[Reason] = ()) -> None:
        self.now = w
        self._told: list[str] = []
        self.extend(reasons)

    @property
    def done(self) -> bool:
        return not self.now.lost

    def add(self, reason: str, covered: int = -1) -> None:
        """Give a reason for some candidates, by default all that are left. One that shows nothing new is dropped."""
        w = self.now
        covered &= w.lost
        if not covered:
            return
        masks, variable_of, placed = w.model.masks, w.model.variable_of, 0
        while fresh := [c for c in bits(w.placed & ~placed) if not w.lost & ~covered & masks[variable_of[c]]]:
            placed |= union(1 << candidate for candidate in fresh)
            covered |= union(w.board.strikes[candidate] for candidate in fresh) & w.candidates
        struck = w.board.struck_by(placed)
        part = Words(w.board, w.candidates & ~struck, w.known, covered & ~struck, placed, w.said)
        link = ". So" if "; " in reason else ":" if ", so " in reason else ", so"
        self._told.append(f"{reason}{link} {part.result()}")
        left = w.candidates & ~covered
        # In a broken puzzle a placement may empty a cell. That is for a later step to find.
        left |= union(w.candidates & masks[v] for v in w.model.variables_in(covered) if not left & masks[v])
        self.now = Words(w.board, left, w.known | placed, w.removed & ~covered, w.placed & ~placed, w.said)

    def extend(self, reasons: Iterable[Reason]) -> None:
        for reason, covered in reasons:
            self.add(reason, covered)

    def __len__(self) -> int:
        return len(self._told)

    def __str__(self) -> str:
        """The sentences, with neither the first capital nor the last full stop."""
        told = self._told + [f"so {self.now.result()}"] * bool(self.now.lost or self.now.placed)
        return parted(". ".join([*told[:1], *map(capital, told[1:])]), "Also")


def parted(text: str, word: str = "Here") -> str:
    """Text with a word put in wherever a full stop between two figures would read as a decimal point."""
    return _DECIMAL.sub(f". {word} ", text)


def about(preposition: str, name: str, text: object) -> str:
    """A sentence on a clue. Where a cell follows at once, it places the clue, and the name need not."""
    text = str(text)
    return f"{preposition} {_PLACE.sub('', name) if _CELL.match(text) else name}, {text}."


def supposing(w: Words, variable: int, values: Sequence[int]) -> str:
    """Some values of a variable, as the subject of "would": "6 in r1c2", "making A 15"."""
    if variable in w.model.unknowns:
        return f"making {w.name(variable)} {w.choice(variable, values)}"
    run = len(values) > 2 and values[-1] - values[0] == len(values) - 1
    return f"{f'{values[0]} to {values[-1]}' if run else listed(values, 'or')} in {w.name(variable)}"


def choices(w: Words, candidates: int) -> str:
    """Candidates as the subject of "would": "8 in r1c1 or r1c2, or 3 in r1c3"."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for variable in w.model.variables_in(candidates):
        values = w.model.values_in(candidates, variable)
        groups.setdefault((*values, -variable) if variable in w.model.unknowns else tuple(values), []).append(variable)
    parts = (
        listed([supposing(w, first, w.model.values_in(candidates, first)), *map(w.name, others)], "or")
        for first, *others in groups.values()
    )
    return ", or ".join(parts)


def by_trouble(w: Words, troubles: Iterable[tuple[int, str]], verb: str = "would ") -> Reason:
    """Candidates, each with what would go wrong, as one reason that gives each different trouble once."""
    groups: dict[str, int] = {}
    for candidates, trouble in troubles:
        groups[trouble] = groups.get(trouble, 0) | candidates
    text = "; ".join(f"{choices(w, candidates)} {verb}{trouble}" for trouble, candidates in groups.items())
    return text, union(groups.values())


def reach(w: Words, cell: int, sign: int) -> str:
    """The least that a cell can be, or for sign -1 the most: "at least 3", or "3" if that is all it can be."""
    values = w.values(cell)[::sign]
    return f"at {'least' if sign > 0 else 'most'} {values[0]}" if values[1:] else str(values[0])


def limit(w: Words, cell: int, sign: int) -> str:
    """`reach` as a clause."""
    return f"{w.name(cell)} is {reach(w, cell, sign)}" if w.values(cell)[1:] else w.holding(cell)
