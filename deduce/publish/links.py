"""Makes a link, and reads it back to learn what a reader will make of it."""

from __future__ import annotations

import json
from itertools import pairwise
from typing import NamedTuple

from ..core.errors import PuzzleError
from ..core.fog import AROUND
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..formats import load
from ..formats.draft import few, not_applied
from ..walkthrough.preface import clue_lists, rule_sentences
from .answer import answer
from .sameness import Difference, difference
from .site import Site

#: The grammar knows none of these sentences, so a link that has one is never read whole.
_UNREAD = "These may be rules too, but their drawings are missing."
_INEXACT = "Some rules may not be shown exactly in this link."
_IN_FULL = "The drawings may not show all of these, so here they are in full."


class _Trial(NamedTuple):
    """A rules text, and what reading it back gives."""

    site: Site
    text: str
    unread: list[str]
    changes: Difference

    @property
    def is_whole(self) -> bool:
        return not self.unread and not self.changes


def link(puzzle: Puzzle, site: type[Site], time_limit: float | None) -> tuple[str, list[str]]:
    """The link, and warnings."""
    trial, warnings = _best(puzzle, site), list[str]()
    if trial.changes:
        trial = _spelt_out(trial)
    if not trial.is_whole:
        warnings.append(_shortfall(trial))
    if puzzle.fog and _IN_FULL in trial.text:
        warnings.append("The rules text lists some clues cell by cell, though the fog may be meant to hide them.")
    if puzzle.notes.strip() and puzzle.notes.strip() not in trial.text:
        warnings.append("The puzzle's notes are left out, since they may state other rules than the link has.")
    text = trial.text
    if puzzle.unread:
        text = "\n".join([text, _UNREAD, *puzzle.unread])
        warnings.append(
            f"The link quotes these in its rules text, and draws nothing for them. {not_applied(puzzle.unread)}"
        )
    solution, why = answer(puzzle, time_limit)
    warnings += [f"The link has no solution in it, since {why}."] * bool(why)
    return trial.site.link(text, solution), [*trial.site.warnings, *warnings]


def _best(puzzle: Puzzle, site: type[Site]) -> _Trial:
    """The first text that reads back whole. Failing that, the rules' own sentences on the clearest drawing."""
    plain = site(puzzle)
    notes = puzzle.notes.strip()
    if notes and (trial := _tried(plain, notes)).is_whole:
        return trial
    trial = _tried(plain, _prose(plain))
    if trial.changes.lost:
        parted = site(puzzle, {rule.type for rule in trial.changes.lost})
        other = _tried(parted, _prose(parted))
        trial = other if len(other.changes.lost) <= len(trial.changes.lost) else trial
    with_notes = _tried(trial.site, f"{trial.text}\n{notes}") if notes and not puzzle._from_prose else trial
    return with_notes if with_notes.is_whole else trial


def _prose(site: Site) -> str:
    """The grid's sentences come first, and the fog's last."""
    puzzle = site.puzzle
    grid = rule_sentences(Puzzle(puzzle.grid, puzzle.givens))
    own = "\n".join([*grid, *site.paragraphs])
    return "\n".join([own, *(sentence for sentence in rule_sentences(puzzle) if sentence not in own)])


def _tried(site: Site, text: str) -> _Trial:
    """It is read without the solution, which could only speak against a wrong reading."""
    try:
        back = load(json.dumps(site.document(text)))
        return _Trial(site, text, back.unread, difference(site.puzzle, back))
    except PuzzleError as error:
        return _Trial(site, text, [str(error)], Difference(list(site.puzzle.rules), [], []))


def _spelt_out(trial: _Trial) -> _Trial:
    """Where drawings could mislead, or leave something out, the text lists the clues. No reader passes over that."""
    puzzle, (lost, added, _) = trial.site.puzzle, trial.changes
    unclear = [rule for rule in lost if added or not trial.unread or not _is_plainly_drawn(rule)]
    if trial.unread and not unclear:
        return trial
    lists = [f"{label}: {clues}" for label, clues in clue_lists(Puzzle(puzzle.grid, puzzle.givens, unclear))]
    longer = _tried(trial.site, "\n".join([trial.text, *([_IN_FULL, *lists] if lists else [_INEXACT])]))
    assert longer.unread or not longer.changes
    return longer


def _is_plainly_drawn(rule: Rule) -> bool:
    """Whether all its cells are drawn, with no line that jumps and no dot between cells that are apart."""
    shapes = list(rule.draw())
    steps = (step for shape in shapes if shape.kind not in ("cage", "shade") for step in pairwise(shape.cells))
    is_joined = all(after in rule.grid.neighbours(cell, AROUND) for cell, after in steps)
    # The outline that a rule gets by default shows no order.
    is_own = type(rule).draw is not Rule.draw or not rule.cells
    return is_own and is_joined and {cell for shape in shapes for cell in shape.cells} >= set(rule.cells)


def _shortfall(trial: _Trial) -> str:
    lost, _, others = trial.changes
    kinds = [*dict.fromkeys(rule.type for rule in lost), *others]
    what = f"the {few(kinds, 8)}" if kinds else "some of its text"
    return f"deduce cannot read {what} back from this link, and will say so. Check that a player can follow it."
