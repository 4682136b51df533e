"""Dots, and X and V marks, that follow one another from cell to cell."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from deduce.plugin import (
    Automaton,
    Board,
    Bond,
    Deduction,
    Model,
    Relation,
    Stages,
    State,
    Ways,
    Words,
    bits,
    braces,
    capital,
    digit_marks,
    listed,
    misfits,
    parted,
    technique,
    union,
    word_count,
)

from .pair_rule import Pair, PairRule

#: By its cells, the difficulty of holding a chain in mind. Pointing out of it is harder by `_POINTING`.
_LOAD, _POINTING = {3: 2.2, 4: 3.1, 5: 3.9}, 0.6
_MOST_PATHS, _MOST_LISTED = 1200, 6
#: A dot as its pair, its bond, and the fact that states it.
Dot = tuple[Pair, Bond, Relation]


class Chain(Automaton):
    """Cells in a row, under all the dots between any two of them. It is no fact: a step cites the dots."""

    def __init__(self, cells: Sequence[int], dots: Sequence[Dot]) -> None:
        self.dots = [dot for dot in dots if set(dot[0]) <= set(cells)]
        spots = [(cells.index(first), cells.index(second), bond) for (first, second), bond, _ in self.dots]

        def step(held: tuple[int, ...], index: int, digit: int) -> tuple[int, ...] | None:
            held += (digit,)
            return held if all(bond.allows(held[a], held[b]) for a, b, bond in spots if max(a, b) == index) else None

        super().__init__(cells, (), step)

    @property
    def marks(self) -> str:
        """What joins the cells: "the white dots", "the X and the V"."""
        marks = [bond.mark for _, bond, _ in self.dots]
        return listed(f"the {mark}{'s' * (marks.count(mark) > 1)}" for mark in dict.fromkeys(marks))


def _dotted(model: Model) -> list[PairRule]:
    """The rules whose marks leave a digit few partners."""
    on_digits = (rule for rule in model.rules if not model.reads_values(rule))
    return [rule for rule in on_digits if isinstance(rule, PairRule) and rule.family and rule.marked]


def _dots(model: Model) -> list[Dot]:
    rules, name = _dotted(model), model.grid.name
    named = {(fact.rule, fact.variables, fact.reason): fact for fact in model.relations}
    dots = {
        (frozenset(pair), bond.phrase): (pair, bond, named[rule, pair, bond.claim(name(pair[0]), name(pair[1]))])
        for rule in rules
        for pair, bond in rule.bonds()
        if not bond.ban
    }
    return list(dots.values())


def _chains(board: Board) -> list[Chain]:
    """Each run of dots that says more than its dots do one by one, shortest first."""
    at: dict[int, list[Dot]] = {}
    for dot in _dots(board.model):
        for cell in dot[0]:
            at.setdefault(cell, []).append(dot)
    chains: dict[frozenset[int], Chain] = {}
    paths: list[tuple[int, ...]] = [(cell,) for cell in sorted(at)]
    for count in range(2, max(_LOAD) + 1):
        longer = ((*p, cell) for p in paths for dot in at[p[-1]] for cell in dot[0] if cell not in p)
        paths = list(islice(longer, _MOST_PATHS))
        if len(paths) == _MOST_PATHS:
            break
        for path in paths if count in _LOAD else ():
            if frozenset(path) not in chains and board.sees(path[0], path[-1]):
                dots = list(dict.fromkeys(dot for cell in path for dot in at[cell]))
                chains[frozenset(path)] = board.model.adopt(Chain(path, dots))
    return list(chains.values())


def _quiet(state: State) -> dict[tuple[Chain, bool], int]:
    """By chain, and whether it was to point, the candidates with which it gave nothing."""
    return {}


@technique("dot-chain", _LOAD[3], "Chain of dots", applies=lambda model: bool(_dotted(model)))
def dot_chain(state: State) -> Iterator[Deduction | float]:
    """Where cells joined by dots see each other, the chain cannot turn back on a digit, so few runs of digits fit.

    The solution meets all the chain's dots at once, with different digits in cells that see each other.
    """
    quiet = state.cache(_quiet)
    work = [
        (round(_LOAD[len(chain.variables)] + _POINTING * pointing, 1), pointing, chain)
        for chain in state.board.table(_chains)
        if state.open_count(chain) > 2
        for pointing in (False, True)
        if quiet.get((chain, pointing)) != state.candidates & chain.scope
    ]
    for difficulty, pointing, chain in sorted(work, key=lambda item: item[:2]):
        yield difficulty
        ways, cites = state.ways(chain), [fact for _, _, fact in chain.dots]
        if ways and not ways.support:
            yield Deduction(difficulty, partial(_say_broken, chain), cites, contradiction=True)
        elif ways and pointing and (lost := ways.always(state.board.strikes) & state.candidates & ~chain.scope):
            yield Deduction(difficulty, partial(_say_pointing, chain), cites, lost)
        elif ways and not pointing and (lost := state.candidates & chain.scope & ~ways.support):
            yield Deduction(difficulty, partial(_say_narrowing, chain), cites, *state.outcome(lost))
        else:
            quiet[chain, pointing] = state.candidates & chain.scope


def _opening(w: Words, chain: Chain) -> str:
    return f"{capital(chain.marks)} join {w.names(chain.variables)}"


def _runs(w: Words, chain: Chain, ways: Ways) -> str:
    """The ways, if they are few: "1-2-4 or 2-4-8, either way round"."""
    rows = sorted(tuple(w.model.values_in(way, cell)[0] for cell in chain.variables) for way in ways.fillings)
    both = all(row[::-1] in rows for row in rows) and any(row[::-1] != row for row in rows)
    rows = [row for row in rows if not both or row <= row[::-1]]
    shown = listed(("-".join(map(str, row)) for row in rows), "or") + ", either way round" * both
    return shown if len(rows) <= _MOST_LISTED else ""


def _say_broken(chain: Chain, w: Words) -> str:
    return f"{_opening(w, chain)}. No digits fit them all without a repeat in cells that see each other."


def _say_narrowing(chain: Chain, w: Words) -> str:
    ways = w.ways(chain)
    argued = Stages(w, [misfits(w, chain, chain.variables)])
    options = [str(argued)] * argued.done
    if ways and (runs := _runs(w, chain, ways)):
        plain = f"can only be {runs}, so {w.result()}"
        if not options or word_count(plain) < word_count(options[0]):
            return f"By {chain.marks}, {w.names(chain.variables)} {plain}."
    if options and len(chain.variables) == 3:
        return f"By {chain.marks}, {options[0]}."
    loose = w.ways(chain.loosened)
    spoilt = [way for way in loose.fillings if way & w.lost] if loose and not options else []
    if 0 < len(spoilt) <= _MOST_LISTED:
        rows = listed(sorted(w.filling(way, chain.variables) for way in spoilt), "or")
        sight = "a repeat in cells that see each other"
        options.append(f"{w.supposing(w.lost)} would make them {rows}, with {sight}, so {w.result()}")
    fallback = f"{w.supposing(w.lost)} would force a repeat in cells that see each other, so {w.result()}"
    return parted(f"{_opening(w, chain)}. {capital(min(options, key=word_count, default=fallback))}.")


def _say_pointing(chain: Chain, w: Words) -> str:
    ways, model = w.ways(chain), w.model
    support = ways.support if ways else w.candidates & chain.scope
    places: dict[int, dict[int, None]] = {}
    for candidate in bits(w.removed):
        homes = model.variables_in(w.board.strikes[candidate] & support)
        places.setdefault(union(1 << cell for cell in homes), {})[model.value_of[candidate]] = None
    runs = _runs(w, chain, ways) if ways else ""
    sets = sorted(map(bits, ways.collections(digit_marks(w.board)))) if ways else []
    # Sets of digits are enough where it does not matter which cell holds which.
    anywhere = not w.removed & ~union(w.board.struck_by_all(m & support) for m in w.board.digit_masks if m & support)
    if w.all_differ(chain.variables) and 0 < len(sets) <= _MOST_LISTED and (anywhere or not runs):
        runs = listed(map(braces, sets), "or")
    held = listed(f"{listed(digits)} in {w.names(bits(cells), 'or')}" for cells, digits in places.items())
    sights = w.odd_sights(model.variables_in(w.removed), [cell for cells in places for cell in bits(cells)])
    claim = f"can only be {runs}, with" if runs else "must have"
    return f"By {chain.marks}, {w.names(chain.variables)} {claim} {held}, so {w.result()}{sights}."
