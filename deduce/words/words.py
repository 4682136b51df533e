"""The phrases that steps are made of, all read from the candidates that the step stands on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from ..core.bits import bits, union
from ..core.facts import Relation
from ..tables.board import Board
from ..tables.ways import Ways, find_ways
from .phrases import braces, listed, word_count

_MOST_REMEMBERED = 200


def _recent_ways(board: Board) -> Callable[[Relation, int], Ways | None]:
    """A walkthrough words one step several times, to find the shortest telling."""
    return lru_cache(_MOST_REMEMBERED)(lambda relation, live: find_ways(board, relation, live, lambda: None))


class Words:
    """What a reader knows before a step, and what the step concludes."""

    def __init__(
        self, board: Board, candidates: int, known: int, removed: int = 0, placed: int = 0, said: set[str] | None = None
    ) -> None:
        self.board, self.model = board, board.model
        #: The candidates left before the step, and those of them already placed.
        self.candidates, self.known = candidates, known
        #: The step's conclusions.
        self.removed, self.placed = removed, placed
        #: What earlier steps of a walkthrough have explained; None where each step stands alone.
        self.said = said
        self._barred = 0

    def first_time(self, topic: str) -> bool:
        """Whether a standing explanation is due: once in a walkthrough, and always in a step on its own."""
        if self.said is None:
            return True
        due = topic not in self.said
        self.said.add(topic)
        return due

    @property
    def lost(self) -> int:
        """The candidates that the step rules out, counting the other digits of the cells that it places."""
        settled = self.model.scope(self.model.variables_in(self.placed))
        return (self.removed | settled & ~self.placed) & self.candidates

    def concluding(self, removed: int, placed: int = 0) -> Words:
        """The same knowledge with other conclusions, to word a part of the step."""
        return self._later(self.candidates, self.known, removed, placed)

    def barring(self, candidates: int) -> Words:
        """The same step, for a reason that rules these out, though it may keep some. No result then offers them."""
        other = self.concluding(self.removed, self.placed)
        other._barred |= candidates & ~self.lost
        return other

    def _later(self, candidates: int, known: int, removed: int, placed: int) -> Words:
        other = Words(self.board, candidates, known, removed, placed, self.said)
        other._barred = self._barred
        return other

    def name(self, variable: int) -> str:
        unknown = self.model.unknowns.get(variable)
        return (unknown.spoken if unknown else "") or self.model.names[variable]

    def names(self, variables: Iterable[int], last: str = "and") -> str:
        return listed(map(self.name, variables), last)

    def places(self, candidates: int, last: str = "or") -> str:
        """The cells of those of these candidates that are left: "r1c1 or r1c2"."""
        return self.names(self.model.variables_in(candidates & self.candidates), last)

    def values(self, variable: int) -> list[int]:
        return self.model.values_in(self.candidates, variable)

    def is_placed(self, variable: int) -> bool:
        return bool(self.known & self.model.masks[variable])

    def choice(self, variable: int, values: Iterable[int], last: str = "or") -> str:
        """Some values of a variable: "5", "{1,2}", or an unknown's labels."""
        values = list(values)
        unknown = self.model.unknowns.get(variable)
        if unknown and unknown.label is not str:
            return listed(map(unknown.label, values), last)
        return str(values[0]) if len(values) == 1 else braces(values)

    def options(self, variable: int) -> str:
        """What a variable may still be."""
        return self.choice(variable, self.values(variable))

    def holding(self, variable: int, values: Iterable[int] | None = None, *, verb: str = "is", name: str = "") -> str:
        """A variable with these values, or with all that it has left: "r1c1 = 5", "r1c1 is {1,2}".

        `verb` stands for the "is", and may be empty; `name` stands for the variable's own.
        """
        unknown, name = self.model.unknowns.get(variable), name or self.name(variable)
        is_waiting = values is None and self.said is not None and not (unknown or self.is_placed(variable))
        values = self.values(variable) if values is None else list(values)
        if is_waiting and len(values) == 1 and verb == "is":
            # A walkthrough has yet to place it, and would seem to do so twice.
            return f"{name} can only be {values[0]}"
        if not values:
            return f"{name} has no {'value' if unknown else 'candidate'} left"
        plain = len(values) == 1 and (unknown is None or unknown.label is str)
        return " ".join(filter(None, (name, "=" if plain else verb, self.choice(variable, values))))

    def one_of(self, candidates: int) -> str:
        """That one of these is true: "r1c1 = 5", "r1c1 is {1,2}", "r1c1 or r1c2 is 5"."""
        model = self.model
        variables = model.variables_in(candidates)
        values = {model.value_of[candidate] for candidate in bits(candidates)}
        if len(variables) > 1 and len(values) == 1 and variables[-1] < model.cell_count:
            return f"{self.names(variables, 'or')} is {values.pop()}"
        return listed((self.holding(v, model.values_in(candidates, v)) for v in variables), "or")

    def none_of(self, candidates: int) -> str:
        """That all of these are false: "r1c1, r1c2 ≠ 5"."""
        return self._grouped([(v, False, candidates) for v in self.model.variables_in(candidates)])

    def result(self) -> str:
        """The step's conclusions, each variable in whichever form is shorter."""
        model, removed = self.model, self.removed & self.candidates
        left = self.candidates & ~removed
        if removed:
            # A cell is not said to keep a digit that the same step places in its sight.
            left &= ~self.board.struck_by(self.placed)
        one_digit = len({model.value_of[candidate] for candidate in bits(removed)}) == 1
        entries = [(variable, True, self.placed) for variable in model.variables_in(self.placed)]
        for variable in model.variables_in(removed):
            kept, gone = (
                (left & model.masks[variable]).bit_count(),
                (removed & model.masks[variable]).bit_count(),
            )
            if variable < model.cell_count:
                by_rest = not one_digit and 1 < kept <= gone + 1 and not self._barred & left & model.masks[variable]
            else:
                by_rest = 0 < kept <= (1 if variable in model.answers else max(gone, 2))
            entries.append((variable, by_rest, left if by_rest else removed))
        return self._grouped(entries)

    def cleared(self, holders: Sequence[int]) -> str:
        """`result`, for digits that these cells must hold. In a walkthrough, whole houses stand for many cells."""
        model, removed, result = self.model, self.removed & self.candidates, self.result()
        if self.said is None or self.placed or removed & ~model.cell_candidates or not holders:
            return result
        digits = self.values_of(removed)
        others = union(self.board.digit_masks[digit] for digit in digits) & self.candidates & ~model.scope(holders)
        houses, left = [], removed
        for house in self.board.groups_at[holders[0]]:
            if house.scope & left and not house.scope & others & ~removed and set(holders) <= set(house.variables):
                houses.append(house.name)
                left &= ~(house.scope & others)
        which = braces(digits) if digits[2:] else listed(digits, "or")
        whole = f"{listed(houses)} {'have' if houses[1:] else 'has'} no other {which}"
        return result if left or word_count(whole) > word_count(result) else whole

    def _grouped(self, entries: Iterable[tuple[int, bool, int]]) -> str:
        groups: dict[tuple[bool, bool, tuple[int, ...], int], list[int]] = {}
        alike: dict[tuple[str, ...], int] = {}
        for variable, kept, candidates in entries:
            values = tuple(self.model.values_in(candidates, variable))
            is_cell = variable < self.model.cell_count
            alone = -1 if is_cell and (len(values) > 1 or not kept) else variable
            if not is_cell and variable in self.model.answers and (values == (0,)) == kept:
                # Cells that are plain, or that lose the same role, are told together.
                alone = alike.setdefault(tuple(map(self.model.unknowns[variable].label, values)), variable)
            groups.setdefault((kept, is_cell, values, alone), []).append(variable)
        parts = []
        for (kept, is_cell, values, _), variables in groups.items():
            names = ", ".join(map(self.name, variables))
            if not kept and is_cell:
                parts.append(f"{names} ≠ {braces(values)[1:-1]}")
            elif not kept:
                verb = "cannot be" if variables[1:] else "is not"
                parts.append(f"{names} {verb} {self.choice(variables[0], values)}")
            elif len(variables) > 1:
                parts.append(f"{names} are {self.choice(variables[0], values)}")
            else:
                parts.append(self.holding(variables[0], values))
        return ("; " if any(len(group) > 1 for group in groups.values()) else ", ").join(parts)

    def ways(self, relation: Relation, candidates: int | None = None) -> Ways | None:
        """The relation's ways as the reader would find them."""
        live = (self.candidates if candidates is None else candidates) & relation.scope
        return self.board.table(_recent_ways)(relation, live)

    def odd_sights(self, cells: Iterable[int], others: Iterable[int]) -> str:
        """Where some of the cells see the others only through a rule, " (by the ... rule)"; else nothing."""
        others = list(others)
        groups = (self.board.shared_group(a, b) for a in cells for b in others if a != b)
        names = dict.fromkeys(group.name for group in groups if group and group.rule)
        return f" (by {listed(names)})" if names else ""

    def digits_in(self, variables: Iterable[int]) -> list[int]:
        """Every digit that any of these cells may hold."""
        return bits(union(1 << value for variable in variables for value in self.values(variable)))

    def all_differ(self, variables: Sequence[int]) -> bool:
        """Whether these are cells that all see each other."""
        cells = all(variable < self.model.cell_count for variable in variables)
        return cells and all(self.board.sees(a, b) for a, b in combinations(variables, 2))

    def values_of(self, candidates: int) -> list[int]:
        """The different values among some candidates."""
        return sorted({self.model.value_of[candidate] for candidate in bits(candidates)})

    def holdings(self, variables: Sequence[int]) -> str:
        """What some variables may be, with like cells together: "r1c1 and r1c2 are {1,2} and r1c3 = 4"."""
        groups: dict[tuple[int, ...], list[int]] = {}
        for variable in variables:
            values = tuple(self.values(variable))
            groups.setdefault(
                values if len(values) > 1 and variable < self.model.cell_count else (-variable,), []
            ).append(variable)
        parts = [
            f"{', '.join(map(self.name, group))} are {braces(values)}" if len(group) > 1 else self.holding(group[0])
            for values, group in groups.items()
        ]
        return listed(parts)

    def _supposing(self, variable: int, values: Sequence[int]) -> str:
        """Some values of a variable, as the subject of "would": "6 in r1c2", "making A 15"."""
        if variable in self.model.unknowns:
            return f"making {self.name(variable)} {self.choice(variable, values)}"
        run = len(values) > 2 and values[-1] - values[0] == len(values) - 1
        return f"{f'{values[0]} to {values[-1]}' if run else listed(values, 'or')} in {self.name(variable)}"

    def supposing(self, candidates: int) -> str:
        """Candidates as the subject of "would": "8 in r1c1 or r1c2, or 3 in r1c3"."""
        groups: dict[tuple[int, ...], list[int]] = {}
        for variable in self.model.variables_in(candidates):
            values = self.model.values_in(candidates, variable)
            groups.setdefault((*values, -variable) if variable in self.model.unknowns else tuple(values), []).append(
                variable
            )
        parts = (
            listed([self._supposing(first, self.model.values_in(candidates, first)), *map(self.name, others)], "or")
            for first, *others in groups.values()
        )
        return ", or ".join(parts)

    def reach(self, cell: int, sign: int) -> str:
        """The least that a cell can be, or for sign -1 the most: "at least 3", or "3" if that is all it can be."""
        values = self.values(cell)[::sign]
        return f"at {'least' if sign > 0 else 'most'} {values[0]}" if values[1:] else str(values[0])

    def limit(self, cell: int, sign: int) -> str:
        """`reach` as a clause."""
        return f"{self.name(cell)} is {self.reach(cell, sign)}" if self.values(cell)[1:] else self.holding(cell)

    def filling(self, filling: int, variables: Sequence[int]) -> str:
        """One way's values in order, with "?" for a variable that it leaves free."""
        values = {self.model.variable_of[c]: self.model.value_of[c] for c in bits(filling)}
        return "-".join(self.choice(v, [values[v]]) if v in values else "?" for v in variables)
