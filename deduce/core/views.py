"""What a solver sees of a fogged puzzle. Each *view* is a puzzle of its own, which holds nothing that is hidden."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from .bits import bits, mask_of
from .errors import PuzzleError
from .fog import outline
from .model import Model
from .modifier import Modifier, modifiers_in, wants_values
from .puzzle import Puzzle, read_rule
from .rule import Rule
from .sight import Sight
from .technique import Technique

_PARTLY_LIT = Technique("partly-lit-clue", 1.0, "A digit goes if it fails a clue however that clue goes on in the fog.")


class Views:
    """The solver and the checker both take their views from here."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._modified = bool(modifiers_in(puzzle.rules))
        self._made: dict[object, Puzzle] = {}

    def at(self, lit: Collection[int], tick: Callable[[], None] = lambda: None) -> Puzzle:
        """The view while these cells are lit: the same object for as long as nothing new shows.

        With no fog left, it is the puzzle itself.
        """
        puzzle, grid = self.puzzle, self.puzzle.grid
        if not puzzle.fog or len(lit) == len(grid.cells):
            return puzzle
        seen: dict[str, tuple[int, Mapping[str, Any]]] = {}
        for number, (rule, sight) in enumerate(self._sights(lit), 1):
            tick()
            for table in self._glimpse(rule, sight):
                seen.setdefault(repr(sorted(table.items())), (number, table))
        givens = tuple(digit if cell in lit else 0 for cell, digit in enumerate(puzzle.givens))
        # In this order, even the ties between steps owe nothing to how the hidden puzzle is written.
        order = sorted(seen)
        key = givens, tuple((text, seen[text][0]) for text in order)
        if key not in self._made:
            self._made[key] = self._view(givens, [seen[text] for text in order], tick)
        return self._made[key]

    def pieces(self, lit: Collection[int]) -> list[list[tuple[int, ...]]]:
        """For each of the puzzle's rules, what is seen of its line or cage."""
        return [sight.pieces(shape) if (shape := outline(rule)) else [] for rule, sight in self._sights(lit)]

    def _sights(self, lit: Collection[int]) -> Iterable[tuple[Rule, Sight]]:
        rules, fog = self.puzzle.rules, self.puzzle.fog
        return zip(rules, Sight(self.puzzle.grid, lit)._of_each(rules, fog.forms if fog else ()), strict=True)

    def _view(
        self, givens: tuple[int, ...], seen: list[tuple[int, Mapping[str, Any]]], tick: Callable[[], None]
    ) -> Puzzle:
        numbers: dict[Rule, int] = {}
        for number, table in seen:
            keys = {key: value for key, value in table.items() if key != "fogged"}
            rule = read_rule(keys, self.puzzle.grid, f"what is lit of rule {number}")
            rule.fogged = frozenset(table.get("fogged", ()))
            numbers[rule] = number
        view = Puzzle(self.puzzle.grid, givens, list(numbers))
        for index, rule in enumerate(view.rules):
            try:
                rule.join(view.rules)
            except PuzzleError:
                # It needs a clue that is still hidden.
                return self._view(givens, seen[:index] + seen[index + 1 :], tick)
        model = view.model(tick)
        model.rule_numbers = numbers
        for fact in model.relations:
            if fact.rule and fact.rule.type != self.puzzle.rules[numbers[fact.rule] - 1].type:
                fact.technique = _PARTLY_LIT
        return view

    def _glimpse(self, rule: Rule, sight: Sight) -> Iterable[Mapping[str, Any]]:
        """Nothing, if the rule meets others in a way that its `glimpse` was not written for, or minimises over them."""
        latest = next(kind for kind in type(rule).__mro__ if {"join", "glimpse"} & vars(kind).keys())
        tables = rule.glimpse(sight) if "glimpse" in vars(latest) and not rule.objective else ()
        if not self._modified or isinstance(rule, Modifier):
            return tables
        if wants_values(rule):
            # What it says in the terms of another rule may be true only of digits.
            return [table for table in tables if table["type"] == rule.type]
        return [{**table, "reads": "digits"} for table in tables]


def _shared_unknowns(old: Model, new: Model) -> list[tuple[int, int]]:
    """The unknowns that mean the same in two views, by their numbers in each.

    A name alone is not enough: "the total of the line at r1c1" may pass to another line. So it must be one of the
    puzzle's letters, or be used in both by a rule that has not changed.
    """
    letters = {name for rule in old.rules for name in rule.named_unknowns()}
    before, after = _users(old), _users(new)
    names = [old.names[variable] for variable in old.unknowns if old.names[variable] in new.numbers]
    kept = [name for name in names if name in letters or any(t in after.get(name, ()) for t in before.get(name, ()))]
    return [(old.numbers[name], new.numbers[name]) for name in kept]


def _users(model: Model) -> dict[str, list[Mapping[str, Any]]]:
    users: dict[str, list[Mapping[str, Any]]] = {}
    for fact in model.relations:
        for variable in fact.variables:
            if fact.rule and variable in model.unknowns:
                users.setdefault(model.names[variable], []).append(fact.rule.table)
    return users


def carried(old: Model, new: Model, *sets: int) -> list[int]:
    """Sets of one view's candidates as sets of another's, without those that have no meaning there."""
    moved = {
        candidate: new.candidate(after, old.value_of[candidate])
        for before, after in _shared_unknowns(old, new)
        for candidate in bits(old.masks[before])
        if old.value_of[candidate] in new.values[after]
    }
    return [each & old.cell_candidates | mask_of(to for c, to in moved.items() if each >> c & 1) for each in sets]
