"""What-ifs that also use pointing, subsets and the simpler clue techniques."""

from collections.abc import Iterator
from itertools import islice

from deduce.plugin import Deduction, State, easiest, technique

from .branch import Branch, BranchPoint, Wave
from .choice import Finding, best, deduction, findings
from .further import Further
from .trials import Supposition, Trials, candidates_to_try, splits
from .what_if import difficulties, rated, what_if

DIFFICULTY = 9.3
#: The hardest step that may be taken inside such a what-if.
_CEILING = 4.0
_MOST_COMPARED = 3
#: The work after which no more suppositions are made.
_MOST_WORK = 50_000_000
#: The work of taking branches on with every plain technique, and what a look for one step counts for each clue.
#: A branch that breaks is among the first few tried. In a draft with many solutions, none of the hundreds does.
_MOST_LOOKING, _LOOK = 4_000_000, 1000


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
        # On an open grid a look costs ten times what it does on a classic.
        branch.point.work += _LOOK * len(branch.point.clues) + fork.open.bit_count() ** 2 // 12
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


def _refutations(point: BranchPoint, branches: dict[int, Branch]) -> Iterator[Finding]:
    """Take branches on with every plain technique up to the ceiling, which is slow."""
    state = point.state
    rests = state.notes(_rests)
    harmless, most_work = 0, point.work + _MOST_LOOKING

    def promise(candidate: int) -> int:
        # The further a supposition has got, the likelier it is to break, and the more others it speaks for.
        return (branches[candidate].live & (rests.get(candidate) or -1)).bit_count()

    for candidate in sorted(branches, key=promise):
        if point.work > most_work:
            return
        if harmless >> candidate & 1:
            continue
        rest = _dead_end(point, rests[candidate]) if rests.get(candidate) else 0
        if not rest:
            follow(branch := branches[candidate], _CEILING)
            if branch.broken:
                rests.pop(candidate, 0)
                yield Finding(1 << candidate, [Supposition(1 << candidate)])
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
    if not (supposed := candidates_to_try(state)):
        return
    point = BranchPoint(state)
    trials = Trials(point, Further(point).follow)
    branches = {c: trials[Supposition(1 << c)] for c in supposed if point.work < _MOST_WORK}
    found = findings(trials, splits(point) if len(branches) == len(supposed) else ())
    if found := found or list(islice(_refutations(point, branches), _MOST_COMPARED)):
        # After the first long what-if, this search finds the short ones too, and they keep their own name.
        is_later = DIFFICULTY in state.notes(difficulties)
        state.notes(difficulties).add(DIFFICULTY)
        finding = best(trials, found)
        if is_later and all(isinstance(entry, Wave) for case in finding.cases for entry in trials[case].log):
            step = deduction(trials, finding, rated(trials, finding))
            yield step._replace(technique=step.technique or (what_if if what_if in state.techniques else None))
        else:
            yield deduction(trials, finding, DIFFICULTY)
