"""What-ifs that also use pointing, subsets and the simpler clue techniques."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from deduce.plugin import Case, Deduction, State, easiest, technique

from .argument import Argument
from .branch import Branch, BranchPoint
from .case_words import say_refuted
from .progress import gain
from .what_if import suppose, suppositions

DIFFICULTY = 9.3
#: The hardest step that may be taken inside such a what-if.
_CEILING = 4.0
_MOST_COMPARED = 3
#: The work after which the search gives up, and what a look for one plain step counts for each clue.
_MOST_WORK, _LOOK = 100_000_000, 1000


def _settled(state: State, live: int) -> int:
    """The candidates that are the last of their cell or unknown."""
    return sum([left for mask in state.model.masks if (left := mask & live).bit_count() == 1])


def follow(branch: Branch, ceiling: float) -> None:
    """Take waves, and between them the easiest plain step, until the branch breaks or nothing is left."""
    state = branch.point.state
    fork = state.fork()
    fork.ceiling = ceiling
    # The waves already take each clue, and each sum from the rule of 45, alone.
    fork.techniques = [t for t in state.techniques if not (t.what_if or t.needs_unique or t.one_clue)]
    while not branch.settle().broken:
        lone = _settled(state, branch.live) & state.model.cell_candidates
        fork.change(fork.candidates & ~branch.live, lone & ~fork.placed)
        branch.point.work += _LOOK * (3 + len(branch.point.clues))
        move = easiest(fork)
        if move is None:
            return
        branch.take(move.deduction)


def _dead_end(point: BranchPoint, reached: int) -> int:
    """Carry on from where a supposition came to rest before. Gives where it rests now, or 0 if it breaks."""
    if reached & point.state.candidates == reached:
        return reached
    branch = Branch(point, point.state.candidates & ~reached, 0)
    follow(branch, _CEILING)
    return 0 if branch.broken else branch.live


def _rests(state: State) -> dict[int, int]:
    """By supposition, the candidates that were left when it led no further."""
    return {}


def _refutations(point: BranchPoint) -> Iterator[Case]:
    state = point.state
    rests = state.notes(_rests)
    branches = {c: suppose(point, c).settle() for c in suppositions(state) if point.work < _MOST_WORK // 2}
    harmless = 0

    def promise(candidate: int) -> int:
        # The further a supposition has got, the likelier it is to break, and the more others it speaks for.
        return (branches[candidate].live & (rests.get(candidate) or -1)).bit_count()

    for candidate in sorted(branches, key=promise):
        if point.work > _MOST_WORK:
            return
        if harmless >> candidate & 1:
            continue
        rest = _dead_end(point, rests[candidate]) if rests.get(candidate) else 0
        if not rest:
            follow(branch := branches[candidate], _CEILING)
            if branch.broken:
                rests.pop(candidate, 0)
                argument = Argument(branch, candidate)
                yield argument.case(argument.refutation(exact=True))
                continue
            rest = branch.live
        rests[candidate] = rest
        # Whatever this supposition forces leads no further than it did.
        harmless |= _settled(state, rest)


@technique("long-what-if", DIFFICULTY, "Long what-if", what_if=True)
def long_what_if(state: State) -> Iterator[Deduction]:
    """Suppose a candidate, and solve on with simple techniques. If they reach a contradiction, it goes.

    Each inference holds in any solution that has the supposed candidate, so there is none.
    """
    point = BranchPoint(state)
    cases = list(islice(_refutations(point), _MOST_COMPARED))
    if cases:
        case = min(cases, key=lambda case: len(case.steps) / gain(point, 1 << case.supposed))
        yield Deduction(DIFFICULTY, partial(say_refuted, case), (), 1 << case.supposed, cases=[case])
