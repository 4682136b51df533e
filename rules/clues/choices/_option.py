"""One thing that a clue may mean: some rules, whose facts count only once an unknown says so."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property, partial
from itertools import combinations
from typing import Any, cast
from zlib import crc32

from deduce.plugin import (
    Automaton,
    Board,
    Distinct,
    Filled,
    Model,
    Name,
    PuzzleError,
    Relation,
    Rule,
    Shape,
    Spec,
    Stages,
    Sum,
    Ways,
    Words,
    bits,
    clue_text,
    listed,
    quoted,
    read_rule,
)

from ._relations import Switch, Verdict

#: How many options a clue may have, and how many clues may be suspected together.
_MOST_OPTIONS = 500


class Option:
    """One table, or a list of tables that hold together. They meet each other, and no other rule of the puzzle."""

    def __init__(self, spec: Spec, key: str, number: int, entry: Any) -> None:
        tables = entry if isinstance(entry, list) else [entry]
        if not tables or not all(isinstance(table, dict) for table in tables):
            spec.fail(key, f'{quoted(entry)} is not a rule. Write one like {{type = "renban", cells = "r1c1 r1c2"}}.')
        try:
            self.rules = [read_rule(table, spec.grid, f"entry {number}") for table in tables]
            for rule in self.rules:
                rule.join(self.rules)
        except PuzzleError as error:
            spec.fail(key, str(error))
        for rule in self.rules:
            if rule.objective or rule.named_unknowns() or any(rule.answer_unknowns()):
                spec.fail(key, f"entry {number} shares an unknown with other clues. Use a rule that stands alone.")
        self.grid = spec.grid
        self.entry = [rule.table for rule in self.rules] if isinstance(entry, list) else self.rules[0].table
        self.cells = tuple(dict.fromkeys(cell for rule in self.rules for cell in rule.cells))

    @cached_property
    def name(self) -> Name:
        """A table of one dot goes by that dot's name."""
        rule, *others = self.rules
        if others:
            return Name(listed(dict.fromkeys(each.name for each in self.rules)), article="")
        names = {fact.name for fact in Model(self.grid, [rule]).facts if fact.rule}
        name = names.pop() if len(names) == 1 else rule.name
        return name if isinstance(name, Name) else Name(name, article="")

    @property
    def saved_name(self) -> str:
        """`name`, for an unknown. A rule whose name in a step is not the one in saved traces has such a name too."""
        if self.rules[1:] or self.name == self.rules[0].name:
            return listed(dict.fromkeys(getattr(rule, "saved_name", rule.name) for rule in self.rules))
        return self.name

    def holds(self, digits: Filled) -> bool:
        return all(rule.holds(digits) for rule in self.rules)

    def draw(self) -> list[Shape]:
        return [shape for rule in self.rules for shape in rule.draw()]


def read_options(spec: Spec, key: str, least: int) -> list[Option]:
    entries = spec.items(key)
    if not least <= len(entries) <= _MOST_OPTIONS:
        spec.fail(key, f"it lists {len(entries)} rule(s). Give from {least} to {_MOST_OPTIONS}.")
    options = [Option(spec, key, number, entry) for number, entry in enumerate(entries, 1)]
    spec.table[key] = [option.entry for option in options]
    return options


def sentences(options: Sequence[Option]) -> list[str]:
    return list(dict.fromkeys(rule.sentence for option in options for rule in option.rules if rule.sentence))


def unique(name: str, namesakes: int, *keys: object) -> str:
    """The name of an unknown. One that several clues would have is marked by what is in its own tables."""
    return name if namesakes < 2 else f"{name} #{crc32(repr(keys).encode()):08x}"


class _Own:
    """A model as one option sees it: the unknowns that its rules bring are theirs alone."""

    def __init__(self, model: Model, rules: Sequence[Rule], suffix: str) -> None:
        self._model, self.rules, self._suffix = model, tuple(rules), suffix
        self.numbers = {model.names[cell]: cell for cell in model.grid.cells}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._model, name)

    def unknown(
        self,
        name: str,
        values: Sequence[int],
        label: Callable[[int], str] = str,
        cells: tuple[int, ...] = (),
        group: str = "",
        spoken: str = "",
    ) -> int:
        self.numbers[name] = self._model.unknown(f"{name} {self._suffix}", values, label, cells, group, spoken or name)
        return self.numbers[name]


class Stated:
    """An option's facts in one model, all as relations. `owner` and `number` tell it from every other option."""

    def __init__(self, option: Option, model: Model, owner: str, number: int) -> None:
        self._model, self._option, self._number = model, option, number
        own = _Own(model, option.rules, f"({owner}, entry {number})")
        self._groups: list[Distinct] = []
        self._relations: list[Relation] = []
        for rule in option.rules:
            for fact in rule.facts(cast(Model, own)):
                fact.rule = rule
                if isinstance(fact, Sum) and fact.absurd:
                    fact.start = None  # type: ignore[assignment]
                if isinstance(model.adopt(fact), Distinct):
                    self._groups.append(cast(Distinct, fact))
                elif isinstance(fact, Relation) and (fact.variables or fact.start is None):
                    self._relations.append(fact)
        self._hidden = set(own.numbers.values()).difference(model.grid.cells)
        self._relations[:0] = [self._differing(group) for group in self._groups if self._is_news(group.variables)]

    def _is_news(self, cells: Sequence[int]) -> bool:
        """Whether the grid itself would let two of these cells be equal."""
        return not all(self._model.grid.sees(*pair) for pair in combinations(cells, 2))

    def _differing(self, group: Distinct) -> Relation:
        def say(w: Words, ways: Ways) -> str | None:
            lasts = (w.candidates & w.model.masks[cell] for cell in group.variables)
            struck = {c: w.board.strikes[c] for last in lasts if last.bit_count() == 1 for c in bits(last)}
            stages = Stages(w, ((w.holding(w.model.variable_of[c]), lost) for c, lost in struck.items()))
            return f"No digit repeats on {group.name}: {stages}." if ways.support and stages.done else None

        def step(used: int, index: int, digit: int) -> int | None:
            return None if used >> digit & 1 else used | 1 << digit

        relation = Automaton(
            group.variables, 0, step, tag="distinct", name=group.name, reason="no digit repeats", say=say
        )
        return self._model.adopt(relation)

    def verdict(self, met: bool, reason: str = "") -> Relation:
        """That the option holds, or that it does not, as one relation over its cells."""
        relation = Verdict(self._model, self._relations, self._hidden, met, name=self._option.name, reason=reason)
        return self._model.adopt(relation)

    def guarded(
        self, unknown: int, value: int, denial: Callable[[Words, str], str], name: str = ""
    ) -> Iterator[Relation]:
        """Each fact, for when the unknown has this value. `denial` words the step that rules the value out.

        `name` is for the steps that use such a fact beside others, where the clue may not be of its kind.
        """
        seen = Counter[object]()
        for fact in self._relations:
            seen[twins := (fact.tag, frozenset(fact.variables))] += 1
            tag = f"entry {self._number} {fact.tag} {seen[twins]}"
            shared = ([cell for cell in group.variables if cell in fact.variables] for group in self._groups)
            groups = [cells for cells in shared if fact.apart and self._is_news(cells)]
            switch = Switch(unknown, {value: fact}, groups, tag=tag, name=name or fact.name)
            switch.reason = fact.reason or (fact.rule.sentence if fact.rule else "")
            switch.technique, switch.say = fact.technique, partial(self._say, fact, unknown, denial)
            switch.apart, switch.alone, switch.ties, switch.extra = fact.apart, fact.alone, fact.ties, fact.extra
            # The techniques of the fact's own family do not see it here.
            switch.difficulty = None if fact.difficulty == float("inf") else fact.difficulty
            yield switch

    def _board(self, board: Board) -> Board:
        """The board as it would be if the option were simply a rule."""
        model = copy(board.model)
        model.groups = [*model.groups, *self._groups]
        return Board(model)

    def _say(self, fact: Relation, unknown: int, denial: Callable[[Words, str], str], w: Words, ways: Ways) -> str:
        board = w.board.table(self._board) if self._groups else w.board
        if w.lost & w.model.masks[unknown]:
            return denial(w, clue_text(fact, Words(board, w.candidates, w.known, said=w.said)))
        return clue_text(fact, Words(board, w.candidates, w.known, w.removed, w.placed, w.said))
