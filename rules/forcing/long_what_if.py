"""What-ifs that also use pointing, subsets and the simpler clue techniques."""

from collections.abc import Iterator
from functools import partial

from deduce.plugin import Deduction, State, easiest, technique

from .argument import Argument
from .branch import Branch, Ground
from .case_words import say_refuted
from .what_if import suppose, suppositions

DIFFICULTY = 9.3
#: The hardest step that may be taken inside such a what-if.
_CEILING = 4.0
_MOST_COMPARED = 3
#: The work after which the search gives up, and what a look for one plain step counts for each clue.
_MOST_WORK, _LOOK = 100_000_000, 1000


def follow(branch: Branch, ceiling: float) -> None:
    """Take waves, and between them the easiest plain step, until the branch breaks or nothing is left."""
    state = branch.ground.state
    fork = state.fork()
    fork.ceiling = ceiling
    fork.techniques = [t for t in state.techniques if not t.what_if and not t.needs_unique and t.name != "clue"]
    while not branch.settle().broken:
        cells = branch.live & state.model.cell_candidates
        lone = sum(mask & cells for mask in state.model.masks if (mask & cells).bit_count() == 1)
        fork.change(fork.candidates & ~branch.live, lone & ~fork.placed)
        branch.ground.work += _LOOK * (3 + len(branch.ground.clues))
        move = easiest(fork)
        if move is None:
            return
        branch.take(move.deduction)


@technique("long-what-if", DIFFICULTY, "Long what-if", what_if=True)
def long_what_if(state: State) -> Iterator[Deduction]:
    """Suppose a candidate, and solve on with simple techniques. If they reach a contradiction, it goes.

    Each inference holds in any solution that has the supposed candidate, so there is none.
    """
    ground = Ground(state)
    branches = {c: suppose(ground, c).settle() for c in suppositions(state) if ground.work < _MOST_WORK // 2}
    masks, variable_of = state.model.masks, state.model.variable_of
    harmless, cases = 0, []
    # The further a supposition has already got, the likelier it is to break, and the more others it speaks for.
    for candidate in sorted(branches, key=lambda candidate: branches[candidate].live.bit_count()):
        if harmless >> candidate & 1 or ground.work > _MOST_WORK:
            continue
        branch = branches[candidate]
        follow(branch, _CEILING)
        if branch.broken:
            argument = Argument(branch, candidate)
            cases.append(argument.case(argument.refutation(exact=True)))
            if len(cases) == _MOST_COMPARED:
                break
        else:
            # Whatever this supposition forces leads no further than it did.
            harmless |= sum(mask & branch.live for mask in masks if (mask & branch.live).bit_count() == 1)
    if cases:
        case = min(cases, key=lambda c: len(c.steps) * (state.candidates & masks[variable_of[c.supposed]]).bit_count())
        yield Deduction(DIFFICULTY, partial(say_refuted, case), (), 1 << case.supposed, cases=[case])
