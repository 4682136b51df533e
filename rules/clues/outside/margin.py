"""Lines, dots and cages that reach past the edge of the grid, to clues whose values are to be found."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any, Unpack

from deduce.plugin import (
    Automaton,
    Fact,
    Filled,
    Link,
    Model,
    Name,
    Proposal,
    PuzzleError,
    Relation,
    Rule,
    Shape,
    Sight,
    Sketch,
    Spec,
    Sum,
    Telling,
    listed,
    pair_text,
    quoted,
    read_rule,
)

from .edge import random_view

#: The rules that hold of any numbers, wherever those stand.
_KINDS = (
    "arrow", "between-line", "difference", "double-arrow", "greater-than", "killer-cage", "kropki", "nabner",
    "palindrome", "ratio", "renban", "sum", "thermometer", "whispers", "xv",
)  # fmt: skip
_PLACES = ("cells", "bulb", "pairs", "white", "black", "x", "v")
_CELL = re.compile("r[0-9]+c[0-9]+", re.IGNORECASE)


def _rewritten(table: Mapping[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
    """The table, with each word changed in its lists of cells."""

    def words(text: Any) -> Any:
        return " ".join(map(change, text.split())) if isinstance(text, str) else text

    places = {key: table[key] for key in _PLACES if key in table}
    return {**table, **{key: [*map(words, v)] if isinstance(v, list) else words(v) for key, v in places.items()}}


class _Moved(Relation):
    """`inner`, on other variables."""

    def __init__(self, inner: Relation, moves: Mapping[int, int], **telling: Unpack[Telling]) -> None:
        super().__init__([moves.get(variable, variable) for variable in inner.variables], **telling)
        self._inner, self._moves, self.start = inner, moves, inner.start

    def ask(self, state: Any) -> int | None:
        variable = self._inner.ask(state)
        return None if variable is None else self._moves.get(variable, variable)

    def tell(self, state: Any, value: int) -> Any:
        return self._inner.tell(state, value)


class Margin(Rule):
    """The table `rule` holds, where names of unknowns stand among its cells. Each is the value of an outside clue."""

    type = "margin"

    def read(self, spec: Spec) -> None:
        table = spec.raw("rule")
        if not isinstance(table, dict):
            spec.fail("rule", f'{quoted(table)} is not a rule. Write one like {{type = "renban", cells = "r1c1 A"}}.')
        spec.as_choice("rule", table.get("type"), _KINDS)
        words: dict[str, str] = {}
        _rewritten(table, lambda word: words.setdefault(word, word.lower() if _CELL.fullmatch(word) else word))
        self._places = list(dict.fromkeys(words.values()))
        names = [spec.as_unknown("rule", word) for word in self._places if not _CELL.fullmatch(word)]
        # The rule is read with a spare cell in the place of each unknown.
        spare = (cell for cell in self.grid.cells if self.grid.name(cell) not in self._places)
        self._names = dict(zip(spare, names, strict=False))
        cells = {name: self.grid.name(cell) for cell, name in self._names.items()}
        try:
            self._inner = read_rule(_rewritten(table, lambda word: cells.get(word, word)), self.grid, "")
            self._inner.join([self._inner])
        except PuzzleError as error:
            spec.fail("rule", str(error))
        if not names or not self._inner.takes_values or table.get("negative"):
            spec.fail("rule", "it needs an unknown among its cells, and can have no pill, unknown sum or negative.")
        self.cells = tuple(cell for cell in self._inner.cells if cell not in self._names)
        self.sentence = self._inner.sentence

    def join(self, rules: Sequence[Rule]) -> None:
        for name in self._names.values():
            if not any(name in rule.named_unknowns() for rule in rules):
                raise PuzzleError(f"no clue has the unknown {name!r}. Give that name as the value of one.")

    def _name(self, inner: str, places: Sequence[str]) -> Name:
        noun, label = (inner.noun, inner.label) if isinstance(inner, Name) else ("clue", "")
        return Name(noun, "at", "-".join(places) if len(places) == 2 else places[0], label=label)

    def glimpse(self, sight: Sight) -> list[Mapping[str, Any]]:
        return [self.table] if sight.lit.issuperset(self.cells) else []

    @property
    def name(self) -> str:
        return self._name(self._inner.name, self._places)

    def holds(self, digits: Filled) -> bool:
        values = Filled(digits)
        for cell, name in self._names.items():
            values[cell] = digits.value(name)
        return self._inner.holds(values)

    def facts(self, model: Model) -> Iterator[Fact]:
        moves = {cell: model.numbers[name] for cell, name in self._names.items()}
        for number, fact in enumerate(self._inner.value_facts(model)):
            variables = [moves.get(variable, variable) for variable in fact.variables]
            places, tag = [model.names[variable] for variable in variables], f"part {number}"
            if isinstance(fact, Sum):
                yield Sum(zip(variables, fact.weights.values(), strict=True), fact.total, tag=tag)
            elif isinstance(fact, Link):
                name, reason = self._name(fact.name, places), fact.bond.claim(places[0], places[-1])
                say = partial(pair_text, name, fact.bond)
                yield _Moved(fact, moves, name=name, reason=reason, tag=tag, technique=fact.bond.technique, say=say)
            elif isinstance(fact, Relation):
                yield _Moved(fact, moves, reason=fact.reason, tag=tag)
            else:
                yield Automaton(variables, frozenset(), _unrepeated, reason=f"{listed(places)} all differ", tag=tag)

    def draw(self) -> Iterator[Shape]:
        """What lies inside the grid, and the names of the clues that it goes on to."""
        if self.cells:
            yield Shape("text", self.cells[:1], " ".join(self._names.values()), size=0.25)
        for shape in self._inner.draw():
            runs = [tuple(run) for is_out, run in groupby(shape.cells, self._names.__contains__) if not is_out]
            if runs == [shape.cells] or shape.kind == "line":
                yield from (shape._replace(cells=run) for run in runs if run[1:] or run == shape.cells)
            elif shape.kind == "cage" and runs:
                yield shape._replace(cells=sum(runs, ()))

    @classmethod
    def propose(cls, sketch: Sketch) -> Proposal:
        keys, digits = random_view(sketch)
        places = f"{sketch.names(sketch.path(1, 2))} {(name := f'N{digits[digits[0] - 1]}')}"
        kind = sketch.random.choice(("killer-cage", "palindrome", "renban", "thermometer", "whispers", "greater-than"))
        cells = {"pairs": [" ".join(places.split()[-2:])]} if kind == "greater-than" else {"cells": places}
        return [{"rule": {"type": kind, **cells}}, {"type": "numbered-room", **keys, "digit": name}]


def _unrepeated(held: frozenset[int], index: int, value: int) -> frozenset[int] | None:
    return None if value in held else held | {value}
