"""Where the doublers are: singles, pointing and fish, as for a tenth digit."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deduce.plugin import (
    Board,
    Deduction,
    Lone,
    Model,
    Needs,
    Relation,
    State,
    Technique,
    Valued,
    Ways,
    Words,
    bits,
    capital,
    house_names,
    listed,
    mask_of,
    technique,
    union,
)

from .value_words import why_needed

_SEEN, _IN_REGION, _IN_LINE = 1.2, 1.3, 1.6
#: By the number of homes.
_COUNTING = {1: 2.6, 2: 3.4, 3: 4.2, 4: 5.2}

IN_CLUE = Technique(
    "modifier-in-clue",
    _COUNTING[1],
    "A clue that cannot be met by ordinary cells holds a doubler, or the like, and so takes the one of its house.",
    "Modifier in a clue",
)


class Kind(NamedTuple):
    """One modifier's candidates."""

    #: By house, the relation that it has one, and the candidates for that.
    houses: dict[Lone, int]
    #: By candidate, the others that share a house with it.
    rivals: dict[int, int]


def kinds(board: Board) -> list[Kind]:
    model, found = board.model, dict[object, dict[Lone, int]]()
    for lone in model.relations:
        if isinstance(lone, Lone) and lone.digit is None:
            found.setdefault(lone.modifier, {})[lone] = union(model.only(v, [lone.modifier.role]) for v in lone.roles)
    return [
        Kind(
            houses, {c: union(m for m in houses.values() if m >> c & 1) ^ 1 << c for c in bits(union(houses.values()))}
        )
        for houses in found.values()
    ]


def has_modifiers(model: Model) -> bool:
    return model.cell_values is not None


def _say_found(lone: Lone, candidate: int, w: Words) -> str:
    cell, noun = w.name(w.model.variable_of[candidate]), lone.modifier.noun
    if not w.removed & w.model.masks[w.model.variable_of[candidate]]:
        return f"{cell} is {lone.modifier.label}, so no other cell of its row, column or {_region(w)} is."
    if w.removed.bit_count() < len(w.values(w.model.variable_of[candidate])):
        return f"{capital(lone.house.name)} has one place for its {noun}: {cell}."
    return f"{capital(lone.house.name)} has one place for its {noun}: {cell}, which sees no other."


def _region(w: Words) -> str:
    return "box" if w.model.grid.has_boxes else "region"


def _say_none(lone: Lone, w: Words) -> str:
    return f"{capital(lone.house.name)} has no place for {lone.modifier.label}."


def _say_two(lone: Lone, found: int, w: Words) -> str:
    return f"{w.places(found, 'and')} are each {lone.modifier.label}, but {lone.house.name} has only one."


@technique("modifier-single", _SEEN, "Modifier single", applies=has_modifiers)
def modifier_single(state: State) -> Iterator[Deduction]:
    """Each row, column and box has one doubler, or the like. If it has one place left it goes there, and no other
    cell that shares a house with it is one.

    That is the modifier's own rule.
    """
    model, live, steps = state.model, state.candidates, []
    for houses, rivals in state.board.table(kinds):
        found = union(1 << c for c in rivals if live & model.masks[model.variable_of[c]] == 1 << c)
        for lone, mask in houses.items():
            left = mask & found or mask & live
            if not left or (mask & found).bit_count() > 1:
                say = partial(_say_two, lone, left) if left else partial(_say_none, lone)
                steps.append(Deduction(_SEEN, say, [lone], contradiction=True))
            elif left.bit_count() == 1:
                candidate = left.bit_length() - 1
                own = model.masks[model.variable_of[candidate]]
                # Two that are found and see each other are a contradiction, which their own house tells.
                if removed := live & (own ^ left | rivals[candidate] & ~found):
                    difficulty = _SEEN if left & found else _IN_REGION if lone.house.kind == "region" else _IN_LINE
                    cites = [lone, *(other for other in houses if houses[other] & left and other is not lone)]
                    say = partial(_say_found, lone, candidate)
                    steps.append(Deduction(difficulty, say, cites, removed, looks_at=own if left & found else mask))
    yield from sorted(steps, key=lambda step: (not step.contradiction, step.difficulty))


def _needed(state: State) -> dict[tuple[Relation, int], tuple[Ways, list[Needs]]]:
    """By clue and modifier, its ways and what they need."""
    return {}


def _in_clues(state: State, kind: Kind) -> Iterator[Needs]:
    """For each clue that needs one, as few places as it must have one among."""
    everywhere, known = union(kind.houses.values()), state.cache(_needed)
    for ways in state.stated_clues():
        key, mask = (ways.relation, everywhere), ways.support & everywhere
        if isinstance(ways.relation, Valued) and mask:
            if known.get(key, (None,))[0] is not ways:
                homes = [home for home in dict.fromkeys([mask, *(m & mask for m in kind.houses.values())]) if home]
                marks = [0] * len(state.board.strikes)
                for candidate in bits(mask):
                    marks[candidate] = mask_of(index for index, home in enumerate(homes) if home >> candidate & 1)
                homes = [homes[index] for index in bits(ways.always(marks))]
                least = [home for home in homes if not any(other != home == home | other for other in homes)]
                known[key] = ways, [Needs(ways.relation, home) for home in least]
            yield from known[key][1]


def _say_counted(homes: Sequence[Needs], covers: Sequence[Lone], w: Words) -> str:
    noun, label, covered = covers[0].modifier.noun, covers[0].modifier.label, house_names([c.house for c in covers])
    own = {home.relation.house: home.mask for home in homes if isinstance(home.relation, Lone)}
    houses = list(own)
    reasons = [why_needed(w, home, label) for home in homes if isinstance(home.relation, Valued)]
    if len(homes) == 1 and houses:
        return (
            f"The {noun} of {houses[0].name} is in {w.places(homes[0].mask)}, so it is {covered}'s too: {w.result()}."
        )
    if len(homes) == 1:
        return f"{capital(reasons[0])}, so it holds {covered}'s {noun}: {w.result()}."
    if not reasons:
        return f"The {noun}s of {house_names(houses)} lie in {covered}, which have no others: {w.result()}."
    reasons += [f"the {noun} of {house.name} is in {w.places(mask)}" for house, mask in own.items()]
    return f"{capital(listed(reasons))}. Those are all the {noun}s of {covered}: {w.result()}."


def _packed(
    state: State, homes: Sequence[tuple[Needs, int]], count: int, chosen: Sequence[Needs] = (), spanned: int = 0
) -> Iterator[tuple[Sequence[Needs], int]]:
    """Given the set of houses that each home lies in: so many that share no cell, and lie in as many houses."""
    state.tick()
    if len(chosen) == count:
        yield from [(chosen, spanned)] * (spanned.bit_count() == count)
        return
    for index, (home, span) in enumerate(homes):
        if (spanned | span).bit_count() <= count and not any(home.mask & other.mask for other in chosen):
            yield from _packed(state, homes[index + 1 :], count, [*chosen, home], spanned | span)


def _counted(state: State, kind: Kind, homes: Sequence[Needs], count: int) -> Iterator[Deduction]:
    """Steps by so many homes that use up as many parallel houses."""
    for way in ("region", "row", "column"):
        lines = {lone: mask for lone, mask in kind.houses.items() if lone.house.kind == way}
        lones, covered = list(lines), union(lines.values())
        spans = [(home, mask_of(at for at, lone in enumerate(lones) if lines[lone] & home.mask)) for home in homes]
        inside = [(home, span) for home, span in spans if not home.mask & ~covered and (count == 1 or span & span - 1)]
        for chosen, spanned in _packed(state, inside, count):
            covers = [lones[at] for at in bits(spanned)]
            if removed := union(map(lines.__getitem__, covers)) & state.candidates & ~union(h.mask for h in chosen):
                by_clue = any(isinstance(home.relation, Valued) for home in chosen)
                difficulty, say = round(_COUNTING[count] + 0.2 * by_clue, 1), partial(_say_counted, chosen, covers)
                yield Deduction(difficulty, say, [*chosen, *covers], removed, technique=IN_CLUE if by_clue else None)


@technique("modifier-pointing", _COUNTING[1], "Modifier pointing", applies=has_modifiers)
def modifier_pointing(state: State) -> Iterator[Deduction | float]:
    """If the places for one house's doubler, or the like, all lie in another house, the rest of that house has none.
    So too for two houses in two others, and so on.

    Sets of cells that share none, and each hold one, use up as many as there are sets. A house has only one.
    """
    found = []
    for kind in state.board.table(kinds):
        homes = [Needs(lone, mask & state.candidates) for lone, mask in kind.houses.items()]
        homes += _in_clues(state, kind)
        distinct = {home.mask: home for home in reversed(homes) if home.mask.bit_count() > 1}
        found.append((kind, list(distinct.values())[::-1]))
    for count, difficulty in _COUNTING.items():
        yield difficulty
        steps = (step for kind, homes in found for step in _counted(state, kind, homes, count))
        yield from sorted(steps, key=lambda step: step.difficulty)
