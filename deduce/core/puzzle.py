"""A puzzle, and the plain table of keys that every format is read into."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from threading import RLock
from typing import Any

from .answers import settings
from .blocks import SIZES as SIZES
from .blocks import block, givens_from, read_givens, read_layout
from .errors import PuzzleError, quoted, suggestion
from .figures import Figure
from .fog import Fog, read_fog
from .grid import Grid, box_layout
from .model import Model, plain_model
from .modifier import broken
from .registry import blaming_plugins, installed
from .rule import Filled, Rule
from .spec import Spec, plain

MOST_RULES = 5000
#: Of all unknowns together. The engine's memory grows with the square of this.
MOST_VALUES = 20_000
FORMAT_VERSION = 1
COLOUR = "#[0-9A-Fa-f]{6}"
_KEYS = ("title", "author", "notes", "size", "topology", "regions", "givens", "fog", "rule")


class Puzzle:
    """A grid, its givens (one a cell, 0 where empty) and its rules. `deduce.load` and `build` make one."""

    #: It hides clues from a solver, and changes no solution.
    fog: Fog | None = None
    #: Of a published puzzle: each sentence of its rules text, with the types of rule that it speaks of.
    _topics: Mapping[str, Collection[str]] = {}
    #: Its drawings that no rule took, which a player must still see.
    _drawings: Sequence[Figure] = ()

    def __init__(
        self,
        grid: Grid,
        givens: Sequence[int],
        rules: Sequence[Rule] = (),
        title: str = "",
        author: str = "",
        notes: str = "",
    ) -> None:
        self.grid, self.givens, self.rules = grid, tuple(givens), tuple(rules)
        self.title, self.author = title, author
        #: The setter's prose. It is only shown: any rules in it were read when the puzzle was loaded.
        self.notes = notes
        #: What the source held that is not used, such as drawings.
        self.warnings: list[str] = []
        #: Each sentence or drawing of the source that may be a rule, and was not applied.
        self.unread: list[str] = []
        #: Whether some rules were read from the setter's prose, and so may have been misread.
        self._from_prose = False
        #: For each rule that was not typed, by its index, the sentence or option that gave it.
        self._origins: dict[int, str] = {}
        #: Lines for `deduce convert` to write as comments.
        self.comments: list[str] = []
        #: The answer that the source came with, 0 where blank. It is compared only once a solve is over.
        self.stored_solution: tuple[int, ...] = ()
        self._model: Model | None = None
        self._building = RLock()

    @staticmethod
    def build(**keys: Any) -> Puzzle:
        """The puzzle with these keys of the TOML form, checked as a file is. Raises `PuzzleError`.

        `rules` lists tables, or another puzzle's rules. `givens` may also be rows, a flat list, or `{"r1c1": 5}`.
        """
        table = {key: value for key, value in keys.items() if value is not None}
        if "rules" in table:
            rules = table.pop("rules")
            listed = isinstance(rules, Iterable) and not isinstance(rules, str | Mapping)
            rules = [rule.table if isinstance(rule, Rule) else rule for rule in rules] if listed else [None]
            if "rule" in table or not all(isinstance(rule, Mapping) for rule in rules):
                raise PuzzleError("key 'rules': give one list of tables, like [{'type': 'anti-king'}].")
            table["rule"] = [_as_read(rule) for rule in rules]
        givens = table.pop("givens", "")
        puzzle = from_table(table)
        puzzle.givens = givens_from(givens, puzzle.grid)
        return puzzle

    def replace(self, **keys: Any) -> Puzzle:
        """A copy with these keys of `build` changed, or dropped if None. All else stays, the fog and `unread` too.

        With the same grid and rules, it shares the lookup tables that were worked out from them.
        """
        other = copy(self)
        if keys.keys() <= {"givens", "title", "author", "notes"}:
            spec = Spec({key: text for key, text in keys.items() if text is not None}, self.grid, "")
            vars(other).update({key: spec.text(key, "") for key in keys if key != "givens"})
            if "givens" in keys:
                other.givens = givens_from(spec.raw("givens", ""), self.grid)
        else:
            new = Puzzle.build(**self.to_table() | ({"rule": None} if "rules" in keys else {}) | keys)
            other.grid, other.givens, other.rules, other.fog = new.grid, new.givens, new.rules, new.fog
            other.title, other.author, other.notes, other._model = new.title, new.author, new.notes, None
        other.warnings, other.unread, other.comments = list(self.warnings), list(self.unread), list(self.comments)
        said = {repr(self.rules[index].table): words for index, words in self._origins.items()}
        other._origins = {
            at: said[key] for at, rule in enumerate(other.rules) if said and (key := repr(rule.table)) in said
        }
        changed = other.givens != self.givens or other.rules is not self.rules
        if changed and self.stored_solution and (other.grid != self.grid or not other.accepts(self.stored_solution)):
            other.stored_solution = ()
        return other

    def model(self, tick: Callable[[], None] = lambda: None) -> Model:
        # Facts are told apart by identity, so threads must not each build a model of their own.
        with self._building:
            if self._model is None:
                model = Model(self.grid, self.rules, tick) if self.rules else plain_model(self.grid)
                _check_values(len(model.value_of) - self.grid.size**3)
                self._model = model
            return self._model

    def __getstate__(self) -> dict[str, Any]:
        """Models and rules hold functions, which cannot be pickled, so a rule goes as its class and its keys."""
        kept = {key: value for key, value in vars(self).items() if key not in ("_model", "_building")}
        return kept | {"rules": [(type(rule), rule.table) for rule in self.rules]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _model=None, _building=RLock())
        self.rules = tuple(kind(Spec(table, self.grid, "")) for kind, table in state["rules"])
        for rule, (_, table) in zip(self.rules, state["rules"], strict=True):
            rule.table = table
            rule.join(self.rules)

    def __copy__(self) -> Puzzle:
        """A shallow copy shares the rules and their model, where `__getstate__` would build them again."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other

    def accepts(self, digits: Sequence[int], answer: Mapping[str, int] | None = None) -> bool:
        """Whether a finished grid keeps the givens and every definition, minimising apart.

        `answer` gives the unknowns that are part of the answer their values. Without it, any that fit will do.
        """
        kept = all(given in (0, digit) for given, digit in zip(self.givens, digits, strict=True))
        if answer is None and any(unknown for rule in self.rules for unknown in rule.answer_unknowns()):
            answers = settings(self.model(), digits) if kept and accepts(self.grid, (), digits) else ()
            return any(accepts(self.grid, self.rules, digits, found) for found in answers)
        return kept and accepts(self.grid, self.rules, digits, answer)

    def _lit_by(self, filled: Collection[int]) -> frozenset[int]:
        """The cells that no fog covers once these hold their digits."""
        return self.fog.lit_by(self.grid, self.givens, filled) if self.fog else frozenset(self.grid.cells)

    def _lit_givens(self, filled: Collection[int] = ()) -> list[int]:
        """The givens that can then be seen."""
        lit = self._lit_by(filled)
        return [digit if cell in lit else 0 for cell, digit in enumerate(self.givens)]

    def to_table(self) -> dict[str, Any]:
        """The puzzle as the keys of its TOML form."""
        grid, size = self.grid, self.grid.size
        table: dict[str, Any] = {"title": self.title, "author": self.author, "notes": self.notes}
        table = {key: text for key, text in table.items() if text} | {"size": size}
        if grid.torus:
            table["topology"] = "torus"
        if grid.layout != box_layout(size):
            table["regions"] = block(grid.layout, size, "") if grid.regions() else "none"
        if any(self.givens):
            table["givens"] = block([str(d or ".") for d in self.givens], size, " " if size > 9 else "")
        if self.fog:
            table["fog"] = self.fog.to_table(grid)
        if self.rules:
            table["rule"] = [dict(rule.table) for rule in self.rules]
        return table


def filled(rules: Sequence[Rule], digits: Sequence[int], answer: Mapping[str, int] | None = None) -> Filled | None:
    """A finished grid with its unknowns read off; None if two clues give one unknown different values."""
    result = Filled(digits)
    result.unknowns = dict(answer or {})
    for rule in rules:
        for name, value in rule.readings(digits).items():
            if result.unknowns.setdefault(name, value) != value:
                return None
    return result


def accepts(grid: Grid, rules: Sequence[Rule], digits: Sequence[int], answer: Mapping[str, int] | None = None) -> bool:
    """Whether a finished grid satisfies every definition, minimising apart."""
    if len(digits) != grid.size**2 or not set(digits) <= set(grid.digits):
        return False
    for group in plain_model(grid).groups:
        if len({digits[cell] for cell in group.variables}) < len(group.variables):
            return False
    result = filled(rules, digits, answer)
    return result is not None and not any(broken(rules, result))


def from_table(table: Mapping[str, Any], places: Sequence[str] = (), foreign: bool = False) -> Puzzle:
    """The puzzle that a table of keys describes. Raises `PuzzleError`.

    `places` says where each rule stands in the user's text. If that text is in a `foreign` format, errors
    name that place alone, and not the table's rule number and key.
    """
    spec = Spec(table, Grid(9, ""), "")
    if spec.number("version", FORMAT_VERSION, 1) > FORMAT_VERSION:
        spec.fail("version", f"this file is newer than format {FORMAT_VERSION}. Upgrade deduce to read it.")
    # A misspelt key comes first, since it may be the cause of any other error.
    for key in _KEYS:
        spec.has(key)
    spec.finish()
    size = spec.number("size", 9, SIZES[0], SIZES[-1])
    grid = Grid(size, read_layout(spec, size), spec.choice("topology", ("plane", "torus"), "plane") == "torus")
    givens = read_givens(spec, size)
    about = [spec.text(key, "") for key in ("title", "author", "notes")]
    tables = spec.raw("rule", [])
    if not isinstance(tables, list) or not all(isinstance(entry, dict) for entry in tables):
        spec.fail("rule", "each rule is a table of its own. Start it with [[rule]], in double brackets.")
    check_rule_count(len(tables))
    if len(places) != len(tables):
        places, foreign = [""] * len(tables), False
    if not foreign:
        places = [f"{place}, rule {n}" if place else f"rule {n}" for n, place in enumerate(places, 1)]
    puzzle = Puzzle(grid, givens, _rules(tables, grid, places, foreign), *about)
    with blaming_plugins():
        puzzle.fog = read_fog(spec, grid, puzzle.rules)
    return puzzle


def _as_read(value: Any) -> Any:
    """A copy with lists for tuples, as TOML would give it."""
    if isinstance(value, Mapping):
        return {key: _as_read(entry) for key, entry in value.items()}
    return [_as_read(entry) for entry in value] if isinstance(value, list | tuple) else value


def check_rule_count(count: int) -> None:
    if count > MOST_RULES:
        raise PuzzleError(f"there are too many rules. A puzzle may have at most {MOST_RULES:,}.")


def _check_values(count: int) -> None:
    if count > MOST_VALUES:
        raise PuzzleError(
            f"the rules' unknowns, such as sums that are not given, have {count:,} possible values between them. "
            f"A puzzle may have at most {MOST_VALUES:,}. Remove some of these rules."
        )


def _rules(tables: Sequence[Mapping[str, Any]], grid: Grid, places: Sequence[str], foreign: bool) -> list[Rule]:
    with blaming_plugins():
        rules = [read_rule(table, grid, place, foreign) for table, place in zip(tables, places, strict=True)]
        _check_values(sum(dict(named for rule in rules for named in rule.named_unknowns().items()).values()))
        for rule, place in zip(rules, places, strict=True):
            try:
                rule.join(rules)
            except PuzzleError as error:
                raise PuzzleError(f"{place}: {error}" if foreign else f"{place} ({rule.type}): {error}") from None
    minimising = [number for number, rule in enumerate(rules, 1) if rule.objective]
    if len(minimising) > 1:
        raise PuzzleError(
            f"rules {minimising[0]} and {minimising[1]} both minimise, each subject to the other. Keep one."
        )
    return rules


def read_rule(table: Mapping[str, Any], grid: Grid, place: str, foreign: bool = False) -> Rule:
    """The rule that one table describes, not yet joined to others. An error starts with `place`."""
    known = installed().rules
    header = Spec(table, grid, place)
    name = plain(header.text("type")).strip().lower()
    if name not in known:
        header.fail(None, f"unknown rule type {quoted(name)}. {suggestion(name, known)}")
    spec = Spec({**table, "type": name}, grid, place if foreign else f"{place} ({name})", foreign)
    spec.text("type")
    rule = known[name](spec)
    # Any rule may say what colour its picture is.
    if "colour" in table and "colour" not in rule.table and not re.fullmatch(COLOUR, spec.text("colour")):
        spec.fail("colour", f'{quoted(table["colour"])} is not a colour. Write a code like "#67F067".')
    # Beside a doubler or the like, any rule may say whether it is about digits or values.
    if "reads" in table and "reads" not in rule.table:
        rule.table["reads"] = spec.choice("reads", ("digits", "values"))
    spec.finish()
    return rule
