"""Negative rules, taken a cell or a digit at a time rather than a pair at a time."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from deduce.plugin import (
    Board,
    Deduction,
    HasDigit,
    Link,
    Model,
    Name,
    State,
    Words,
    about,
    bits,
    capital,
    technique,
    union,
)

#: No cell with more candidates than this bars a digit from a neighbour, nor a digit with more places.
_MOST = 5


class Bans:
    """What the negative rules bar, worked out once for a board."""

    def __init__(self, board: Board) -> None:
        self.board = board
        #: By cell, then by clue: its negative links.
        self.links: dict[int, dict[str, list[Link]]] = {}
        for link in board.model.relations:
            if isinstance(link, Link) and link.bond.ban:
                for cell in link.variables:
                    self.links.setdefault(cell, {}).setdefault(link.clue, []).append(link)
        self._barred: dict[tuple[int, str], int] = {}

    def across(self, link: Link, candidate: int) -> int:
        """The candidates of the link's other cell that cannot go with this one."""
        model = self.board.model
        (other,) = set(link.variables) - {model.variable_of[candidate]}
        barred = [digit for digit in model.grid.digits if not link.bond.allows(model.value_of[candidate], digit)]
        return model.only(other, barred)

    def barred(self, candidate: int, clue: str) -> int:
        """The candidates that this one rules out, by sight or by one clue's links."""
        if (candidate, clue) not in self._barred:
            links = self.links.get(self.board.model.variable_of[candidate], {}).get(clue, ())
            across = union(self.across(link, candidate) for link in links)
            self._barred[candidate, clue] = across | self.board.strikes[candidate]
        return self._barred[candidate, clue]

    def barred_by_all(self, candidates: int, clue: str) -> int:
        common = -1
        for candidate in bits(candidates):
            common &= self.barred(candidate, clue)
        return common

    def used(self, sources: int, targets: int, clue: str) -> list[Link]:
        """The links by which some of these candidates bar some of those."""
        at = self.board.model.variable_of
        links = ((c, link) for c in bits(sources) for link in self.links.get(at[c], {}).get(clue, ()))
        return list(dict.fromkeys(link for c, link in links if self.across(link, c) & targets))


def _has_bans(model: Model) -> bool:
    return any(isinstance(relation, Link) and relation.bond.ban for relation in model.relations)


def _banned(links: Sequence[Link]) -> str:
    """What the links forbid: "be one away from it, or double or half it"."""
    bans = list(dict.fromkeys(link.bond.ban for link in links if link.bond.ban))
    verbs = [bans[0][0], *(verb * (verb != last) for (last, _), (verb, _) in pairwise(bans))]
    return ", or ".join(f"{verb} {ban} it".lstrip() for verb, (_, ban) in zip(verbs, bans, strict=True))


def _quiet_cells(state: State) -> dict[int, int]:
    """By cell, the candidates with which it gave nothing."""
    return {}


@technique("neighbours", 1.2, applies=_has_bans)
def neighbours(state: State) -> Iterator[Deduction | float]:
    """Under a negative rule, a digit that clashes with every candidate of a cell goes from all its neighbours.

    The cell holds one of its candidates, and each of them rules the digit out, by a link or by sight.
    """
    bans, masks = state.board.table(Bans), state.model.masks
    quiet = state.cache(_quiet_cells)
    changed = [(cell, live) for cell in bans.links if quiet.get(cell) != (live := state.candidates & masks[cell])]
    for cell, live in sorted(changed, key=lambda entry: entry[1].bit_count()):
        difficulty = 1.2 if live.bit_count() == 1 else 1.5
        steps = list(_sweeps(state, bans, cell, difficulty)) if 0 < live.bit_count() <= _MOST else []
        yield from steps
        if not steps:
            quiet[cell] = live


def _sweeps(state: State, bans: Bans, cell: int, difficulty: float) -> Iterator[Deduction]:
    live = state.candidates & state.model.masks[cell]
    for clue in bans.links[cell]:
        lost = bans.barred_by_all(live, clue) & state.candidates & ~state.board.struck_by_all(live)
        if lost:
            links = bans.used(live, lost, clue)
            say = partial(_say_sweep, cell, links)
            yield Deduction(difficulty, say, links, *state.outcome(lost), technique=links[0].technique)


def _say_sweep(cell: int, links: Sequence[Link], w: Words) -> str:
    others, live = w.model.variables_in(w.lost), w.candidates & w.model.masks[cell]
    if not links[1:] and (cell in others or w.lost & ~w.board.table(Bans).barred_by_all(live, links[0].clue)):
        # A walkthrough may retell the step from the link's other end, or from both.
        sources = [end for end in links[0].variables if others != [end]]
        return f"{w.holdings(sources)}, so {about('by', links[0].clue, w.result())}"
    gaps = links[0].bond.gaps
    clue = Name(gaps) if gaps and len(others) > 1 else links[0].clue
    subject = w.name(others[0]) if len(others) == 1 else "its neighbours" if len(others) > 2 else w.names(others)
    if links[0].rule and links[0].rule.cells and not gaps and len(others) > 2:
        subject = "its other cells"
    if subject == "its neighbours" and not set(others) <= set(w.model.grid.neighbours(cell)):
        subject = "the cells in its reach"
    ban = _banned(links)
    if sort := links[0].bond.sort * (len({link.bond.ban for link in links}) == 1):
        ban = f"be {sort} too"
    if len(w.values(cell)) > 1 and any(links[0].bond.allows(digit, digit) for digit in w.values(cell)):
        ban = f"equal it or {ban}"
    if not w.first_time(f"{links[0].bond.mark}: {ban}"):
        return f"{w.holding(cell)}, so {about('by', clue, w.result())}"
    return f"{w.holding(cell)}. {about('By', clue, f'{subject} cannot {ban}, so {w.result()}')}"


def _quiet_places(state: State) -> set[int]:
    """The sets of a digit's places that gave nothing."""
    return set()


@technique("neighbour-pointing", 2.9, applies=_has_bans)
def neighbour_pointing(state: State) -> Iterator[Deduction]:
    """Under a negative rule, a candidate goes if it clashes with every place that a house has left for some digit.

    The house holds the digit in one of those places, and each rules the candidate out, by a link or by sight.
    """
    board, bans = state.board, state.board.table(Bans)
    quiet = state.cache(_quiet_places)
    for clause in board.clauses[state.model.cell_count :]:
        places = clause.mask & state.open
        if places in quiet or not 1 < places.bit_count() <= _MOST or clause.mask & state.placed:
            continue
        clues = dict.fromkeys(clue for cell in state.model.variables_in(places) for clue in bans.links.get(cell, ()))
        seen = board.struck_by_all(places)
        found = [(clue, lost) for clue in clues if (lost := bans.barred_by_all(places, clue) & state.open & ~seen)]
        for clue, lost in found:
            assert isinstance(clause, HasDigit)
            links = bans.used(places, lost, clue)
            yield Deduction(2.9, partial(_say_pointing, clause, links), (clause, *links), lost)
        if not found:
            quiet.add(places)


def _say_pointing(clause: HasDigit, links: Sequence[Link], w: Words) -> str:
    where = f"{capital(clause.house.name)} has its {clause.digit} in {w.places(clause.mask)}"
    if not w.first_time(f"{links[0].bond.mark}, pointing: {_banned(links)}"):
        return f"{where}, so {about('by', links[0].clue, w.result())}"
    is_near = all(link.variables[0] in w.model.grid.neighbours(link.variables[1]) for link in links)
    whom = "a cell beside it" if is_near else "a cell in its reach"
    return f"{where}. By {links[0].clue}, {whom} cannot {_banned(links)}, so {w.result()}."
