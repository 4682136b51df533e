"""What a step is about, by name."""

from __future__ import annotations

from collections.abc import Iterable

from ..core.facts import Relation, Sum
from ..core.name import Name, as_name
from ..core.proof import HasDigit, HasValue, Needs
from ..solve.deduction import Deduction
from ..words import Words, listed


def subjects(w: Words, deduction: Deduction) -> list[str]:
    """The clues and houses that a step looks at: each is a `Name`. After them, its cells."""
    clues, houses, cells = list[str](), list[str](), list[str]()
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


def named_together(names: Iterable[str]) -> str:
    """Names as prose, with clues of one kind sharing it: "the arrows at r1c1 and r4c4"."""
    groups: dict[tuple[str, str], list[Name]] = {}
    for name in map(as_name, names):
        plain = name.at_a_cell and not (name.label or name.more)
        groups.setdefault((name.noun, name.link) if plain else (name, ""), []).append(name)
    return listed(
        Name(f"{noun}s", link, listed(name.place for name in alike)) if link and alike[1:] else alike[0]
        for (noun, link), alike in groups.items()
    )
