"""X-wings, swordfish and jellyfish, plain or finned, between any two families of houses."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import permutations, product
from typing import NamedTuple

from deduce.plugin import (
    Board,
    Deduction,
    Distinct,
    HasDigit,
    State,
    Technique,
    Words,
    bits,
    counted,
    digit_by_digit,
    doubtful,
    house_names,
    technique,
    union,
)

from .pigeonhole import confined, crowding

#: A fish that clears more cells than this says only which houses it clears.
_MOST_LISTED = 6


class _Net(NamedTuple):
    """Houses that do not overlap, to take bases from, and other such houses to cover them with."""

    bases: Sequence[int]
    covers: Sequence[Distinct]
    #: By cell, its cover as a one-member set. A cell in no cover has more members than any fish has room for.
    cover_at: Sequence[int]


def _families(board: Board) -> list[list[int]]:
    """The houses' numbers, sorted into families of one kind within which none overlap."""
    families: list[list[int]] = []
    for number, house in enumerate(board.houses):
        for family in families:
            others = [board.houses[other] for other in family]
            if others[0].kind == house.kind and not any(other.scope & house.scope for other in others):
                family.append(number)
                break
        else:
            families.append([number])
    return sorted((f for f in families if len(f) > 1), key=lambda family: board.houses[family[0]].kind != "row")


def _nets(board: Board) -> list[_Net]:
    found = []
    for bases, covers in permutations(_families(board), 2):
        kinds = {board.houses[bases[0]].kind, board.houses[covers[0]].kind}
        # Between lines and the usual boxes, a fish is only pointing or claiming over again.
        if not (board.model.grid.has_boxes and "region" in kinds and "extra" not in kinds):
            at = {cell: 1 << i for i, cover in enumerate(covers) for cell in board.houses[cover].variables}
            cover_at = [at.get(cell, 0b11111 << board.size) for cell in board.model.grid.cells]
            found.append(_Net(bases, [board.houses[cover] for cover in covers], cover_at))
    return found


def _crossings(board: Board, net: _Net, digit: int, live: int) -> tuple[int, ...]:
    """By base, the covers in which it has the digit among these candidates."""
    size, cover_at = board.size, net.cover_at
    found = []
    for base in net.bases:
        places, covers = board.has_digit(base, digit).mask & live, 0
        while places:
            top = places.bit_length() - 1
            places ^= 1 << top
            covers |= cover_at[top // size]
        found.append(covers)
    return tuple(found)


def _say(bases: Sequence[HasDigit], covers: Sequence[Distinct], w: Words) -> str:
    digit, covered = bases[0].digit, house_names(covers)
    where = f"The {digit}s of {house_names([base.house for base in bases])} fit only in {covered}"
    held, room = (union(fact.scope for fact in facts) & w.candidates for facts in (bases, covers))
    outside = held & ~room
    if not outside:
        if w.removed.bit_count() > _MOST_LISTED and w.removed == room & w.board.digit_masks[digit] & ~held & ~w.known:
            return f"{where}, which lose their other {digit}s."
        return f"{where}, {f'which then have no other {digit}:' if w.first_time('fish') else 'so'} {w.result()}."
    fins = w.model.variables_in(outside)
    which, either = ("fin", "the fin") if len(fins) == 1 else ("fins", "a fin")
    return (
        f"{where}, or in the {which} {w.names(fins)}. Either {either} is {digit}, or {covered} have no other "
        f"{digit}. Both ways {w.result()}{w.odd_sights(w.model.variables_in(w.removed), fins)}."
    )


def _idea(bases: Sequence[HasDigit], covers: Sequence[Distinct], w: Words) -> str:
    has_fins = union(base.mask for base in bases) & w.candidates & ~union(cover.scope for cover in covers)
    where = f"see where {bases[0].digit} can go in {house_names([base.house for base in bases])}"
    return (
        f"{where}. {'Nearly all' if has_fins else 'All'} its places lie in {counted(len(covers), covers[0].name.noun)}."
    )


def _step(state: State, net: _Net, digit: int, chosen: int, room: int, difficulty: float) -> Deduction:
    """The step of some bases and as many covers. The bases' places outside the covers are fins."""
    board = state.board
    bases = [board.has_digit(net.bases[index], digit) for index in bits(chosen)]
    covers = [net.covers[index] for index in bits(room)]
    held = union([base.mask for base in bases]) & state.candidates
    covered = union([cover.scope for cover in covers]) & board.digit_masks[digit] & state.candidates
    removed = covered & ~held & board.struck_by_all(held & ~covered)
    return Deduction(difficulty, partial(_say, bases, covers), bases, removed, idea=partial(_idea, bases, covers))


def _plain(state: State, count: int, difficulty: float, digit: int) -> Iterator[Deduction]:
    for net in state.board.table(_nets):
        for chosen, room in crowding(_crossings(state.board, net, digit, state.open), count):
            yield _step(state, net, digit, chosen, room, difficulty)


def _finned(state: State, count: int, sashimi: Technique, digit: int) -> Iterator[Deduction]:
    """Seen from the candidate that it removes, a finned fish is some bases left with one cover too few."""
    board, live = state.board, state.open
    for target, net in product(bits(doubtful(state)[digit]), board.table(_nets)):
        state.tick()
        own = net.cover_at[target // board.size]
        unseen = _crossings(board, net, digit, live & ~board.strikes[target] ^ 1 << target)
        for chosen, room in confined(unseen, count, count - 1) if own.bit_count() == 1 else ():
            whole = _crossings(board, net, digit, live)
            in_bases = [whole[index] for index in bits(chosen)]
            if room.bit_count() == count - 1 and union(in_bases) & ~(room | own):
                step = _step(state, net, digit, chosen, room | own, sashimi.difficulty)
                thin = any((covers & (room | own)).bit_count() < 2 for covers in in_bases)
                yield step._replace(technique=sashimi) if thin else step


@technique("x-wing", 3.2, "X-wing")
def x_wing(state: State) -> Iterator[Deduction]:
    """In two rows a digit fits only in the same two columns. Those rows supply both columns, so the rest of each
    column loses the digit. Any houses that do not overlap may stand for the rows, and for the columns.

    The n base houses hold the digit n times, all within n cover houses, which have room for no more.
    """
    return digit_by_digit(state, x_wing, partial(_plain, state, 2, x_wing.difficulty))


@technique("swordfish", 3.8)
def swordfish(state: State) -> Iterator[Deduction]:
    """In three rows a digit fits only in three columns, so the rest of those columns loses it; or the reverse."""
    return digit_by_digit(state, swordfish, partial(_plain, state, 3, swordfish.difficulty))


@technique("jellyfish", 5.2)
def jellyfish(state: State) -> Iterator[Deduction]:
    """In four rows a digit fits only in four columns, so the rest of those columns loses it; or the reverse."""
    return digit_by_digit(state, jellyfish, partial(_plain, state, 4, jellyfish.difficulty))


def _sashimi(fish: str, difficulty: float) -> Technique:
    lesson = f"A finned {fish} in which one line has only one place besides its fins. The argument is the same."
    return Technique(f"sashimi-{fish.lower()}", difficulty, lesson, f"Sashimi {fish}")


SASHIMI_X_WING = _sashimi("X-wing", 4.3)
SASHIMI_SWORDFISH = _sashimi("swordfish", 5.7)
SASHIMI_JELLYFISH = _sashimi("jellyfish", 6.1)


@technique("finned-x-wing", SASHIMI_X_WING.difficulty, "Finned X-wing")
def finned_x_wing(state: State) -> Iterator[Deduction]:
    """An X-wing but for a few extra places, the fins. A cell that the X-wing would clear, and that sees every
    fin, loses the digit.

    Either a fin holds the digit, or none does and the fish is a plain one.
    """
    return digit_by_digit(state, finned_x_wing, partial(_finned, state, 2, SASHIMI_X_WING))


@technique("finned-swordfish", SASHIMI_SWORDFISH.difficulty)
def finned_swordfish(state: State) -> Iterator[Deduction]:
    """A swordfish but for a few extra places, the fins. It clears only the cells that also see every fin."""
    return digit_by_digit(state, finned_swordfish, partial(_finned, state, 3, SASHIMI_SWORDFISH))


@technique("finned-jellyfish", SASHIMI_JELLYFISH.difficulty)
def finned_jellyfish(state: State) -> Iterator[Deduction]:
    """A jellyfish but for a few extra places, the fins. It clears only the cells that also see every fin."""
    return digit_by_digit(state, finned_jellyfish, partial(_finned, state, 4, SASHIMI_JELLYFISH))
