"""The few sentences that say where a solve turns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..facts import Relation, Sum
from ..proof import HasDigit, HasValue, Needs
from ..technique import Deduction
from ..words import Words, listed

if TYPE_CHECKING:
    from .document import Walkthrough
    from .passages import Passage

_MOST_NAMED = 3


def subjects(w: Words, deduction: Deduction) -> list[str]:
    """The clues and houses that a step looks at; failing those, its cells."""
    clues, houses, cells = [], [], []
    for citation in deduction.cites:
        fact = citation.relation if isinstance(citation, Needs) else citation
        if isinstance(fact, Sum) and fact.parts:
            houses += [part.name for part, _ in fact.parts if not isinstance(part, Relation)]
            clues += [] if houses else [part.name for part, _ in fact.parts]
        elif isinstance(fact, Relation):
            clues.append(fact.name)
        elif isinstance(fact, HasDigit):
            houses.append(fact.house.name)
        elif isinstance(fact, HasValue):
            cells.append(w.name(fact.variable))
    if deduction.cases:
        return list(dict.fromkeys(w.name(w.model.variable_of[case.supposed]) for case in deduction.cases))
    return list(dict.fromkeys(clues + houses + cells))


def key_idea(walkthrough: Walkthrough) -> str:
    crux, passages = walkthrough.crux, walkthrough.passages
    if not passages:
        return ""
    if walkthrough.trace.status == "contradiction":
        return f"The clues clash at {_cited(walkthrough, passages[-1])}."
    if crux is None or crux.difficulty < 1.6:
        return "No step is harder than a single." if walkthrough.trace.status == "solved" else ""
    sentences = []
    first = next((passage for passage in passages if passage.placed), None)
    opening = [p for p in passages[: first.number] if not p.folded] if first else []
    way_in = max(opening, key=lambda passage: passage.difficulty, default=None)
    if first and way_in:
        digit = walkthrough.before(first).concluding(0, _first_digit(first)).result()
        where = "" if first is way_in else f" at step {first.number}"
        sentences.append(f"The way in is {_cited(walkthrough, way_in)}, which leads to {digit}{where}.")
    if crux is not way_in:
        result = walkthrough.before(crux).result()
        shown = f": {result}" if len(result.split()) <= 8 else ""
        sentences.append(f"The hardest point is {_cited(walkthrough, crux)}{shown}.")
    rest = passages[crux.number :]
    if walkthrough.trace.status == "solved" and rest and all(passage.folded for passage in rest):
        sentences.append("Singles do the rest.")
    return " ".join(sentences)


def _first_digit(passage: Passage) -> int:
    placed = next(move.deduction.placed for move in passage.moves if move.deduction.placed)
    return placed & -placed


def _cited(walkthrough: Walkthrough, passage: Passage) -> str:
    about = subjects(walkthrough.before(passage), passage.moves[0].deduction)
    on = f", on {listed(about)}" if 0 < len(about) <= _MOST_NAMED else ""
    return f"step {passage.number} ({passage.heading}{on})"
