"""Finds the clues that a solve did without, which a setter might remove or make matter."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ..core.bits import bits, union
from ..core.errors import PuzzleError
from ..core.facts import Distinct, Fact, Relation, Sum
from ..core.model import Model, plain_model
from ..core.proof import Citation, HasDigit, Needs
from ..core.puzzle import Puzzle, from_table
from ..core.rule import Rule
from ..solve.deduction import Deduction
from ..solve.loop import Move
from ..tables.board import Board, board_of


def uncited_clues(puzzle: Puzzle, legs: Sequence[tuple[Puzzle, Sequence[Move]]]) -> list[str]:
    """The names of the clues that no step rests on, in the puzzle's order. Givens are not counted as clues.

    `legs` holds each view of the puzzle, with the moves that were made on it.
    """
    cited = {fact for view, moves in legs for fact in _in_full(puzzle, view, _cited(view, moves))}
    by_rule: dict[Rule | None, list[Fact]] = {}
    for fact in puzzle.model().facts:
        by_rule.setdefault(fact.rule, []).append(fact)
    behind = _rules_behind(puzzle, cited)
    return [name for rule in puzzle.rules if rule not in behind for name in _idle(rule, by_rule.get(rule, []), cited)]


def _cited(puzzle: Puzzle, moves: Sequence[Move]) -> set[Fact]:
    board = board_of(puzzle.model())
    parts = [(part, move.candidates) for move in moves for part in _parts(move.deduction)]
    cited = {fact for part, _ in parts for citation in part.cites for fact in _facts(citation)}
    if any(part.witness for part, _ in parts):
        cited.update(fact for fact in board.model.facts if fact.rule and fact.rule.objective)
    return cited.union(_groups_relied_on(puzzle, board, parts))


def _in_full(puzzle: Puzzle, view: Puzzle, cited: set[Fact]) -> Iterable[Fact]:
    """The puzzle's own facts for those of a view: the same rule's on a dot's two cells, or else all of that rule's."""
    if view is puzzle:
        return cited
    found: list[Fact] = []
    for rule, cells in {(fact.rule, frozenset(fact.variables)) for fact in cited if fact.rule}:
        source = puzzle.rules[view.model().rule_numbers[rule] - 1]
        facts = [fact for fact in puzzle.model().facts if fact.rule is source]
        found += [fact for fact in facts if cells == set(fact.variables)] or facts
    return found


def _parts(deduction: Deduction) -> Iterator[Deduction]:
    yield deduction
    for case in deduction.cases:
        yield deduction._replace(cites=(), removed=0, placed=1 << case.supposed)
        for step in case.steps:
            yield from _parts(step)


def _facts(citation: Citation | Fact) -> Iterator[Fact]:
    """The rules' own facts behind a citation."""
    if isinstance(citation, HasDigit):
        yield citation.house
    elif isinstance(citation, Needs):
        yield from _facts(citation.relation)
    elif isinstance(citation, Sum) and citation.parts:
        for fact, _ in citation.parts:
            yield from _facts(fact)
    elif isinstance(citation, Relation):
        yield citation.strict or citation
    elif isinstance(citation, Fact):
        yield citation


def _groups_relied_on(puzzle: Puzzle, board: Board, parts: Iterable[tuple[Deduction, int]]) -> Iterator[Distinct]:
    """Steps use "these cells differ" without citing it, so a group counts if it may have played a part.

    It may, if it alone keeps apart two candidates of one digit, and one was placed or a step involved both.
    """
    groups = [group for group in board.model.groups if group.rule]
    if not groups:
        return
    plain, size = board_of(plain_model(puzzle.grid)), board.size
    givens = [cell * size + digit - 1 for cell, digit in enumerate(puzzle.givens) if digit]
    at_first = board.model.everything & ~union(plain.strikes[given] for given in givens)
    clashes = [(union(1 << given for given in givens), at_first)]
    for part, live in parts:
        involved = (union(citation.scope for citation in part.cites) | part.removed) & live
        clashes += [(part.placed, live), (involved, involved)]
    for group in groups:
        if any(
            board.strikes[candidate] & ~plain.strikes[candidate] & group.scope & others
            for these, others in clashes
            for candidate in bits(these & group.scope)
        ):
            yield group


def _rules_behind(puzzle: Puzzle, cited: set[Fact]) -> list[Rule]:
    """The rules over the whole grid that no step cites, but without which another could not state a cited fact.

    Such rules reason together through unknowns: two cycles fix the grid, and only one of them says so.
    """
    model = puzzle.model()
    with_unknowns = [fact for fact in model.facts if fact.scope & ~model.cell_candidates]
    wanted = _signatures(model, cited.intersection(with_unknowns))
    suspects = {fact.rule for fact in with_unknowns} - {fact.rule for fact in cited}
    kept, needed = list(puzzle.rules), []
    for rule in puzzle.rules if wanted else ():
        if rule in suspects and not rule.cells:
            try:
                rest = from_table(puzzle.to_table() | {"rule": [r.table for r in kept if r is not rule]}).model()
            except PuzzleError:
                rest = None
            if rest and wanted <= _signatures(rest, rest.facts):
                kept.remove(rule)
            else:
                needed.append(rule)
    return needed


def _signatures(model: Model, facts: Iterable[Fact]) -> set[tuple[str, ...]]:
    """What tells facts apart, in any model."""
    return {(fact.tag, *(model.names[variable] for variable in fact.variables)) for fact in facts}


def _idle(rule: Rule, facts: Sequence[Fact], cited: set[Fact]) -> list[str]:
    """The rule's name if none of it was used. Otherwise, of its separately drawn clues, those that were not."""
    used = {fact.name for fact in facts if fact in cited}
    if not used:
        return [rule.name]
    drawn = {frozenset(shape.cells) for shape in rule.draw()}
    if frozenset().union(*drawn) in drawn:
        return []  # One drawing, such as a line with its ends: its facts are not separate clues.
    names = dict.fromkeys(fact.name for fact in facts if frozenset(fact.variables) in drawn)
    return [name for name in names if name not in used and name != rule.name]
