"""The argument that breaks a puzzle open, told as a hint; or that there is no single one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..solve.loop import Move, words_for
from ..words import counted
from ..words.typesetting import capital
from .again import on_clues
from .glances import AT_A_GLANCE, clue_of, is_derived
from .insight import insight
from .passages import Passage
from .subjects import named_together, subjects

if TYPE_CHECKING:
    from .document import Walkthrough

#: A step on an empty grid opens more than a late one, and counts as this much harder than one on a full grid.
_EARLY = 2.0
#: A what-if is more work than idea, and counts as this much easier.
_TRIAL = 2.0
#: An idea is single if no more than so many other steps come this near to its weight.
_MOST_RIVALS, _NEAR = 2, 0.4
_MOST_NAMED, _PAIR = 3, 3.0


def key_idea(walkthrough: Walkthrough) -> str:
    passages, solved = walkthrough.passages, walkthrough.trace.status == "solved"
    if passages and walkthrough.trace.status == "contradiction":
        last = passages[-1]
        about = subjects(walkthrough.before(last), last.moves[-1].deduction) if _in_sight(walkthrough, last) else []
        place = f", in {named_together(about)}" * (0 < len(about) <= _MOST_NAMED)
        return f"The clues clash at step {last.number}{place}."
    reasoned = [passage for passage in passages if passage.reasoned]
    if not reasoned:
        return "There is no single key idea: each digit takes one look." * bool(passages and solved)
    is_routine = partial(_is_routine, bool(walkthrough.puzzle.rules))
    ideas = [passage for passage in reasoned if not all(is_routine(line[0]) for line in passage.by_line)]
    if not ideas:
        routine = "There is no single key idea: every step is routine. " * solved
        return f"{routine}{_start(walkthrough, reasoned)}".strip()
    key = max(ideas, key=_weight)
    level = [passage for passage in ideas if _weight(passage) > _weight(key) - _NEAR]
    if len(level) - 1 > _MOST_RIVALS:
        first, lead = level[0], _lead(level[0])
        if not _in_sight(walkthrough, first):
            return "There is no single key idea."
        # Chains and what-ifs are each their own argument.
        alike = sum(_lead(passage).technique is lead.technique for passage in level)
        if 2 * alike > len(level) and not (lead.deduction.chain or lead.deduction.cases):
            return f"One idea recurs. The first time, {_told(first)}"
        return f"There is no single key idea. For the first of {counted(len(level), 'hard step')}, {_told(first)}"
    if not _in_sight(walkthrough, key):
        return f"The key, step {key.number}, is under the fog at first. {_start(walkthrough, reasoned)}".strip()
    if digits := _filled(key) - _filled(passages[0]):
        return f"After {counted(digits, 'digit')}, {_told(key)}"
    return capital(_told(key)) if key.number == 1 else f"After some pencil marks, {_told(key)}"


def _is_routine(variant: bool, move: Move) -> bool:
    """Whether it only does what one clue says, or is seen at a glance, or on a variant is a plain pair or pointing."""
    clue, difficulty = clue_of(move), move.deduction.difficulty
    is_plain = variant and difficulty <= _PAIR and not on_clues(move)
    return move.technique.single or difficulty <= AT_A_GLANCE or is_plain or not (clue is None or is_derived(clue))


def _filled(passage: Passage) -> int:
    return (passage.moves[0].known & passage.board.model.cell_candidates).bit_count()


def _weight(passage: Passage) -> float:
    leads = (line[0] for line in passage.by_line)
    difficulty = max(move.deduction.difficulty - _TRIAL * move.technique.what_if for move in leads)
    return difficulty - _EARLY * _filled(passage) / passage.board.model.cell_count


def _in_sight(walkthrough: Walkthrough, passage: Passage) -> bool:
    """Whether the passage's clues can be named beforehand, as no fog hides them at the start."""
    return passage.board is walkthrough.legs[0].end.board and not passage.under


def _start(walkthrough: Walkthrough, reasoned: list[Passage]) -> str:
    """The hardest argument on the way to the first digit, if it is in sight."""
    first = next((passage.number for passage in walkthrough.passages if passage.placed), len(walkthrough.passages))
    opening = [passage for passage in reasoned if passage.number <= first and _in_sight(walkthrough, passage)]
    return f"To begin, {_told(max(opening, key=_weight))}" if opening else ""


def _lead(passage: Passage) -> Move:
    variant = bool(passage.board.model.rules)
    leads = (line[0] for line in passage.by_line)
    return max(leads, key=lambda move: (not _is_routine(variant, move), move.deduction.difficulty))


def _told(passage: Passage) -> str:
    move = _lead(passage)
    return f"{insight(words_for(passage.board, move), move)} (Step {passage.number}.)"
