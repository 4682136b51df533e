"""A step told reason by reason, so that each conclusion stands beside the reason for it."""

from collections.abc import Iterable

from ..core.bits import bits, union
from ..core.name import as_name
from .typesetting import capital, opens_with_cell, parted, therefore
from .words import Words

#: Some words, and the candidates that they rule out.
Reason = tuple[str, int]


class Stages:
    """`now` has what the reader knows after the reasons so far, and the conclusions that still lack one."""

    def __init__(self, w: Words, reasons: Iterable[Reason] = ()) -> None:
        self.now = w
        #: Each reason that showed something, with its result.
        self.told: list[tuple[str, str]] = []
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
        part = w._later(w.candidates & ~struck, w.known, covered & ~struck, placed)
        self.told.append((reason, part.result()))
        left = w.candidates & ~covered
        # In a broken puzzle a placement may empty a cell. That is for a later step to find.
        left |= union(w.candidates & masks[v] for v in w.model.variables_in(covered) if not left & masks[v])
        self.now = w._later(left, w.known | placed, w.removed & ~covered, w.placed & ~placed)

    def extend(self, reasons: Iterable[Reason]) -> None:
        for reason, covered in reasons:
            self.add(reason, covered)

    def __len__(self) -> int:
        return len(self.told)

    def __str__(self) -> str:
        """The sentences, with neither the first capital nor the last full stop."""
        told: list[str] = []
        for (reason, result), (_, last) in zip(self.told, [("", ""), *self.told], strict=False):
            told.append(f"{told.pop()}, and then {result}" if told and reason == last else therefore(reason, result))
        told += [f"so {self.now.result()}"] * bool(self.now.lost or self.now.placed)
        return parted(". ".join([*told[:1], *map(capital, told[1:])]), "Also")


def about(preposition: str, name: str, text: object) -> str:
    """A sentence on a clue. Where a cell follows at once, it places the clue, and the name need not."""
    clue, text = as_name(name), str(text)
    return f"{preposition} {f'the {clue.kind}' if clue.at_a_cell and opens_with_cell(text) else clue}, {text}."


def by_trouble(w: Words, troubles: Iterable[tuple[int, str]], verb: str = "would ") -> Reason:
    """Candidates, each with what would go wrong, as one reason that gives each different trouble once."""
    groups: dict[str, int] = {}
    for candidates, trouble in troubles:
        groups[trouble] = groups.get(trouble, 0) | candidates
    text = "; ".join(f"{w.supposing(candidates)} {verb}{trouble}" for trouble, candidates in groups.items())
    return text, union(groups.values())
