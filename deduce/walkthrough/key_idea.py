"""The few sentences that say where a solve turns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ..core.facts import Fact, Relation, Sum
from ..core.name import Name, as_name
from ..core.proof import Needs
from ..solve.deduction import Deduction
from ..words import Words, counted, listed
from ..words.typesetting import uncapital
from .passages import Passage
from .subjects import named_together, subjects

if TYPE_CHECKING:
    from .document import Walkthrough

_MOST_NAMED, _MOST_GATHERED, _MOST_TIED = 3, 4, 2


def key_idea(walkthrough: Walkthrough) -> str:
    crux, passages = walkthrough.crux, walkthrough.passages
    if not passages:
        return ""
    if walkthrough.trace.status == "contradiction":
        return f"The clues clash at {_cited(walkthrough, passages[-1])}."
    if crux is None or crux.difficulty < 1.6:
        easy = "No step is harder than a single." if crux is None else "No step needs more than one clue or house."
        return easy if walkthrough.trace.status == "solved" else ""
    first = next((passage for passage in passages if passage.placed), None)
    opening = [p for p in passages[: first.number] if p.reasoned] if first and _in_sight(walkthrough, first) else []
    sentences = [_way_in(walkthrough, opening, first)] if first and opening else []
    if crux not in opening:
        goal = next((passage for passage in passages[crux.number - 1 :] if passage.placed), None)
        towards = f", on the way to {_first_digit(walkthrough, goal)}," if goal else ""
        sentences.append(f"The hardest point{towards} is {_cited(walkthrough, crux)}.")
    elif len(opening) > _MOST_TIED and sum(p.difficulty > crux.difficulty - 0.05 for p in opening) <= _MOST_TIED:
        sentences.append(f"The hardest of these is {_cited(walkthrough, crux)}.")
    rest = passages[crux.number :]
    if walkthrough.trace.status == "solved" and rest and all(passage.folded for passage in rest):
        sentences.append("Singles do the rest.")
    return " ".join(sentences)


def _in_sight(walkthrough: Walkthrough, passage: Passage) -> bool:
    """Whether the passage's clues can be named beforehand, as no fog hides them at the start."""
    return passage.board is walkthrough.legs[0].end.board


def _way_in(walkthrough: Walkthrough, opening: Sequence[Passage], first: Passage) -> str:
    """Which clues work together for the first digit."""
    digit = _first_digit(walkthrough, first)
    if len(opening) == 1 and len(opening[0].moves) == 1:
        return f"The way in is {_cited(walkthrough, opening[0])}, which leads to {digit}."
    if settled := _settled(walkthrough.before(first), opening):
        return f"Pin down the unknowns before any digit: {listed(settled)}."
    cited = (fact for passage in opening for move in passage.moves for fact in _clues(move.deduction))
    uses = Counter(fact.name if len(fact.variables) == 2 else _whole(fact) for fact in cited)
    about = list(uses) if len(uses) <= _MOST_NAMED else _gathered(uses)
    if len(about) > _MOST_GATHERED:
        about = [*(name for name, _ in uses.most_common(_MOST_NAMED)), counted(len(uses) - _MOST_NAMED, "more clue")]
    if not about:
        return f"The first digit, {digit}, takes {counted(first.number, 'step')}."
    steps = {1: "step 1 gives", 2: "steps 1 and 2 give"}.get(first.number, f"steps 1 to {first.number} give")
    return f"The way in is through {named_together(about)}: {steps} {digit}."


def _settled(w: Words, opening: Sequence[Passage]) -> list[str]:
    """The unknowns that the opening works on, with its steps for each, if they are most of what it does."""
    plain = [v for v, unknown in w.model.unknowns.items() if not unknown.cells and not unknown.group]
    numbers = {v: tuple(p.number for p in opening if p.removed & w.model.masks[v]) for v in plain}
    if 2 * len({number for found in numbers.values() for number in found}) <= len(opening):
        return []
    letters = {name for rule in w.model.rules for name in rule.named_unknowns()}
    by_steps: dict[tuple[int, ...], list[str]] = {}
    for variable, found in numbers.items():
        name = w.model.names[variable]
        by_steps.setdefault(found, []).append(name if name in letters else f"the {name}")
    return [
        f"{listed(names)} (step{'s' * (len(found) > 1)} {', '.join(map(str, found))})"
        for found, names in sorted(by_steps.items())
        if found
    ]


def _clues(deduction: Deduction) -> Iterator[Fact]:
    for citation in deduction.cites:
        fact = citation.relation if isinstance(citation, Needs) else citation
        if isinstance(fact, Sum) and fact.parts:
            yield from (part for part, _ in fact.parts if part.rule)
        elif isinstance(fact, Relation):
            yield fact


def _whole(fact: Fact) -> str:
    """The clue that a fact is part of. A rule that covers several places, such as all the dots, is no one clue."""
    return fact.rule.name if fact.rule and fact.rule.cells and "cells" in fact.rule.table else fact.name


def _gathered(names: Iterable[str]) -> list[str]:
    """Clues by name, with several of one kind counted: "three cages"."""
    by_kind: dict[str, list[str]] = {}
    for name in names:
        by_kind.setdefault(as_name(name).noun, []).append(name)
    return [counted(len(alike), kind) if len(alike) > 1 else alike[0] for kind, alike in by_kind.items()]


def _first_digit(walkthrough: Walkthrough, passage: Passage) -> str:
    placed = next(move.deduction.placed for move in passage.moves if move.deduction.placed)
    return walkthrough.before(passage).concluding(0, placed & -placed).result()


def _cited(walkthrough: Walkthrough, passage: Passage) -> str:
    """A step by its number, technique and place: "step 9 (rule of 45 on row 5)"."""
    hardest = max(passage.moves, key=lambda move: move.deduction.difficulty)
    about = subjects(walkthrough.before(passage), hardest.deduction) if _in_sight(walkthrough, passage) else []
    heading = passage.heading
    heading = uncapital(heading) if heading[1:].islower() else heading
    # Beside a clue's name, which ends in a cell, more cells would read as part of it.
    names = [name for name in about if isinstance(name, Name)]
    place = named_together(names or about) if 0 < len(names or about) <= _MOST_NAMED else ""
    if place and any(heading in name.noun for name in names):
        return f"step {passage.number} ({place})"
    place = "" if any(name.link == "on" for name in names) else place
    return f"step {passage.number} ({heading}{place and ' on '}{place})"
