"""What a step is about, by name."""

from __future__ import annotations

from collections.abc import Iterable

from ..core.facts import Relation, Sum
from ..core.name import Name
from ..core.proof import HasDigit, HasValue, Needs
from ..solve.deduction import Deduction
from ..words import Words, counted, listed
from ..words.phrases import together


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
    return listed(together(names))


def clues_in_brief(clues: Iterable[Name], most: int) -> str:
    """Clues by name; if they are more than so many, by kind: "nine arrows"."""
    names = list(dict.fromkeys(clues))
    if len(names) <= most:
        return named_together(names)
    kinds = {name.noun: [other for other in names if other.noun == name.noun] for name in names}
    return listed(counted(len(alike), kind) if alike[1:] else alike[0] for kind, alike in kinds.items())
