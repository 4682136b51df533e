"""The few sentences that say where a solve turns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ..facts import Fact, Relation, Sum, Table
from ..proof import HasDigit, HasValue, Needs
from ..technique import Deduction
from ..words import Words, counted, listed
from .passages import Passage, kind_of

if TYPE_CHECKING:
    from .document import Walkthrough

_MOST_NAMED, _MOST_GATHERED = 3, 5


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
    first = next((passage for passage in passages if passage.placed), None)
    opening = [p for p in passages[: first.number] if not p.folded] if first else []
    sentences = [_way_in(walkthrough, opening, first)] if first and opening else []
    if crux not in opening:
        result = walkthrough.before(crux).result()
        shown = f": {result}" if len(result.split()) <= 8 else ""
        sentences.append(f"The hardest point is {_cited(walkthrough, crux)}{shown}.")
    elif len(opening) > 1 and sum(p.difficulty == crux.difficulty for p in opening) == 1:
        sentences.append(f"The hardest point is {_cited(walkthrough, crux)}.")
    rest = passages[crux.number :]
    if walkthrough.trace.status == "solved" and rest and all(passage.folded for passage in rest):
        sentences.append("Singles do the rest.")
    return " ".join(sentences)


def _way_in(walkthrough: Walkthrough, opening: Sequence[Passage], first: Passage) -> str:
    """Which clues work together for the first digit."""
    w = walkthrough.before(first)
    digit = w.concluding(0, _first_digit(first)).result()
    if len(opening) == 1 and len(opening[0].moves) == 1:
        return f"The way in is {_cited(walkthrough, opening[0])}, which leads to {digit}."
    if settled := _settled(w, opening):
        return f"The way in is to pin down the unknowns before any digit: {listed(settled)}."
    cited = (fact for passage in opening for move in passage.moves for fact in _clues(move.deduction))
    about = _gathered(dict.fromkeys(fact.name if isinstance(fact, Table) else _whole(fact) for fact in cited))
    if not 0 < len(about) <= _MOST_GATHERED:
        return f"The first digit, {digit}, takes {counted(first.number, 'step')}."
    steps = f"steps 1 to {first.number} give" if first.number > 1 else "step 1 gives"
    return f"The way in is through {listed(about)}: {steps} {digit}."


def _settled(w: Words, opening: Sequence[Passage]) -> list[str]:
    """The unknowns that the opening works on, with its steps for each, if they are most of what it does."""
    plain = [v for v, unknown in w.model.unknowns.items() if not unknown.cells and not unknown.group]
    numbers = {v: tuple(p.number for p in opening if p.removed & w.model.masks[v]) for v in plain}
    if 2 * len({number for found in numbers.values() for number in found}) <= len(opening):
        return []
    by_steps: dict[tuple[int, ...], list[str]] = {}
    for variable, found in numbers.items():
        by_steps.setdefault(found, []).append(w.model.names[variable])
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
    return fact.rule.name if fact.rule and fact.rule.cells else fact.name


def _gathered(names: Iterable[str]) -> list[str]:
    """Clues by name, with several of one kind counted: "three black dots"."""
    by_kind: dict[str, list[str]] = {}
    for name in names:
        by_kind.setdefault(kind_of(name), []).append(name)
    return [counted(len(alike), kind) if len(alike) > 1 else alike[0] for kind, alike in by_kind.items()]


def _first_digit(passage: Passage) -> int:
    placed = next(move.deduction.placed for move in passage.moves if move.deduction.placed)
    return placed & -placed


def _cited(walkthrough: Walkthrough, passage: Passage) -> str:
    about = subjects(walkthrough.before(passage), passage.moves[0].deduction)
    on = f", on {listed(about)}" if 0 < len(about) <= _MOST_NAMED else ""
    return f"step {passage.number} ({passage.heading}{on})"
