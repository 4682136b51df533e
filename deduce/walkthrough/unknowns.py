"""What is known of the rules' unknowns, in words."""

from __future__ import annotations

from ..words import Words, counted

#: An unknown with more values than this is summed up, not listed.
_MOST_LISTED = 12


def unknown_lines(w: Words, *, colours: bool = True) -> list[str]:
    """A line for each unknown, or for each group of them. `colours` includes those that colour cells."""
    groups: dict[str, list[int]] = {}
    for variable, unknown in w.model.unknowns.items():
        if colours or not unknown.cells:
            groups.setdefault(unknown.group or unknown.name, []).append(variable)
    lines = []
    for group, variables in groups.items():
        if len(variables) == 1:
            lines.append(_line(w, variables[0]))
        else:
            lines.append(f"{group}: {_cycles(w, variables) or _members(w, variables)}")
    return lines


def read_off(w: Words) -> Words:
    """On a finished grid, the same knowledge with each unknown at the value that the digits give it."""
    model, left = w.model, w.candidates
    shown = model.scope(variable for variable, unknown in model.unknowns.items() if not unknown.cells)
    waiting = sorted((r for r in model.relations if r.scope & shown), key=lambda relation: len(relation.variables))
    before = 0
    while left != before:
        before = left
        for relation in waiting:
            if (left & relation.scope).bit_count() > len(relation.variables) and (ways := w.ways(relation, left)):
                left &= ways.support | ~relation.scope if ways.support else -1
    return Words(w.board, left, w.known)


def _line(w: Words, variable: int) -> str:
    name, values = w.model.names[variable], w.values(variable)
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
