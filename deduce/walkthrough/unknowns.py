"""What is known of the rules' unknowns, in words."""

from __future__ import annotations

from collections.abc import Iterable

from ..core.facts import Relation
from ..core.model import Model
from ..core.name import as_name
from ..words import Words, counted

#: An unknown with more values than this is summed up, not listed.
_MOST_LISTED = 12


def puzzles_own(model: Model) -> set[int]:
    """The unknowns that the puzzle names or a rule over the whole grid brings, as against one clue's bookkeeping."""
    named = {model.numbers[name] for rule in model.rules for name in rule.named_unknowns()}
    rules = {rule for rule in model.rules if not rule.cells and not any(rule.answer_unknowns())}
    general = (relation for relation in model.relations if relation.rule in rules and not relation.on_values)
    brought = {variable for relation in general for variable in relation.variables if variable in model.unknowns}
    return named | brought.difference(model.answers)


def details(model: Model) -> int:
    """The candidates of the unknowns that are no result in themselves: a colour, say, or one link of a cycle."""
    own = puzzles_own(model).union(model.answers)
    return model.scope(v for v, unknown in model.unknowns.items() if unknown.group or v not in own)


def unknown_lines(w: Words, unknowns: Iterable[int]) -> list[str]:
    """A line for each of these unknowns, or for each group of them, of which something is known."""
    groups: dict[str, list[int]] = {}
    for variable in sorted(unknowns):
        unknown = w.model.unknowns[variable]
        groups.setdefault(unknown.group or unknown.name, []).append(variable)
    lines = []
    for group, variables in groups.items():
        if not w.model.scope(variables) & ~w.candidates:
            continue
        if len(variables) == 1:
            lines.append(_line(w, variables[0]))
        else:
            lines.append(f"{as_name(group).bare}: {_cycles(w, variables) or _members(w, variables)}")
    return lines


def read_off(w: Words) -> Words:
    """On a finished grid, the same knowledge with each unknown at the value that the digits give it."""
    shown = w.model.scope(puzzles_own(w.model))
    return Words(w.board, _narrowed(w, [r for r in w.model.relations if r.scope & shown]), w.known)


def with_groups(w: Words) -> Words:
    """The same knowledge, with each group filled in that the other unknowns settle, as a step settles a cycle."""
    model, groups = w.model, dict[str, list[int]]()
    for variable, unknown in model.unknowns.items():
        if unknown.group and not unknown.cells:
            groups.setdefault(unknown.group, []).append(variable)
    settled, shown = {v for v in model.unknowns if len(w.values(v)) == 1}, w.candidates
    for variables in groups.values():
        links = [r for r in w.board.relations_at[variables[0]] if set() < {*r.variables} - {*variables} <= settled]
        left = _narrowed(w, links) & model.scope(variables)
        if left.bit_count() == len(variables):
            shown &= left | ~model.scope(variables)
    return Words(w.board, shown, w.known)


def _narrowed(w: Words, relations: list[Relation]) -> int:
    """The candidates that these relations leave."""
    waiting = sorted(relations, key=lambda relation: len(relation.variables))
    before, left = 0, w.candidates
    while left != before:
        before = left
        for relation in waiting:
            if (left & relation.scope).bit_count() > len(relation.variables) and (ways := w.ways(relation, left)):
                left &= ways.support | ~relation.scope if ways.support else -1
    return left


def _line(w: Words, variable: int) -> str:
    name, values = w.model.names[variable], w.values(variable)
    if len(w.name(variable)) == 1 < len(name):
        name += f" {w.name(variable)}"
    if not values:
        return f"{name} has no value left"
    if len(values) > _MOST_LISTED and len(w.options(variable)) > 40:
        return f"{name} has {counted(len(values), 'value')} left"
    return w.holding(variable, name=name)


def _members(w: Words, variables: list[int]) -> str:
    narrowed = [variable for variable in variables if w.model.masks[variable] & ~w.candidates]
    if len(variables) == w.model.size and all(w.model.values[v] == w.model.grid.digits for v in variables):
        return ", ".join(f"{variables.index(variable) + 1}→{w.options(variable)}" for variable in narrowed)
    return "; ".join(map(w.holding, narrowed))


def _cycles(w: Words, variables: list[int]) -> str:
    """A settled group with one digit for each digit, as the cycles of that permutation: "1→3→2→1"."""
    values = [w.values(variable) for variable in variables]
    if sorted(values) != [[digit] for digit in w.model.grid.digits]:
        return ""
    after = {digit: value for digit, (value,) in enumerate(values, 1)}
    cycles = []
    while after:
        cycle = [min(after)]
        while cycle[-1] in after:
            cycle.append(after.pop(cycle[-1]))
        cycles.append("→".join(map(str, cycle)))
    return ", ".join(cycles)
