"""What is known of the rules' unknowns, in words."""

from __future__ import annotations

from ..facts import Relation
from ..words import Words, counted

#: An unknown with more values than this is summed up, not listed.
_MOST_LISTED = 12


def unknown_lines(w: Words, *, colours: bool = True, untouched: bool = True) -> list[str]:
    """A line for each unknown, or for each group of them.

    `colours` includes those that colour cells, and `untouched` those of which nothing is known.
    """
    groups: dict[str, list[int]] = {}
    for variable, unknown in w.model.unknowns.items():
        if colours or not unknown.cells:
            groups.setdefault(unknown.group or unknown.name, []).append(variable)
    lines = []
    for group, variables in groups.items():
        if not untouched and not w.model.scope(variables) & ~w.candidates:
            continue
        if len(variables) == 1:
            lines.append(_line(w, variables[0]))
        else:
            lines.append(f"{group}: {_cycles(w, variables) or _members(w, variables)}")
    return lines


def read_off(w: Words) -> Words:
    """On a finished grid, the same knowledge with each unknown at the value that the digits give it."""
    shown = w.model.scope(variable for variable, unknown in w.model.unknowns.items() if not unknown.cells)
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
    return name + w.holding(variable).removeprefix(w.name(variable))


def _members(w: Words, variables: list[int]) -> str:
    narrowed = [variable for variable in variables if w.model.masks[variable] & ~w.candidates]
    return "; ".join(map(w.holding, narrowed)) or "open"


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
