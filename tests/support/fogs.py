"""Random fogged puzzles, each made round a known solution."""

from random import Random

from deduce.core.fog import Form, untrue
from deduce.core.puzzle import from_table
from deduce.search.solver import Solver
from deduce.testing.cases import blank, candidates_of, with_clues, with_givens
from deduce.testing.grids import solved_grid


def fogged(seed, types, size=6, lit=0.4, givens=0.0, unique=False):
    """A puzzle with clues of these types, this share of its cells lit, and some true forms; and a solution."""
    random = Random(seed)
    case = with_clues(random, blank(*solved_grid(random, size, False, "boxes")), types, search=False)
    case = with_givens(random, case, givens, unique) if givens or unique else case
    grid, rules, forms = case.puzzle.grid, case.puzzle.rules, []
    for kind in dict.fromkeys(rule.type for rule in rules):
        length = next(len(rule.cells) for rule in rules if rule.type == kind)
        form = Form(kind)
        for claim in ({"apart": True}, {"orthogonal": True}, {"length": length}):
            if random.random() < 0.7 and not untrue([*forms, form._replace(**claim)], rules):
                form = form._replace(**claim)
        forms += [form] * (form != Form(kind))
    fog = {"lit": grid.names(cell for cell in grid.cells if random.random() < lit)}
    fog |= {"forms": [form._asdict() for form in forms]} if forms else {}
    return from_table(case.puzzle.to_table() | {"fog": fog}), case.solution


def admits(view, solution):
    """Whether the facts of a view allow a finished grid."""
    model = view.model()
    return Solver(model).solve(candidates_of(view, solution) | model.everything & ~model.cell_candidates) is not None


#: Solved from what is lit. It has a partly lit cage, a hidden given and five reveals.
MIST = '''
size = 6
givens = """
......
......
......
......
...4..
......
"""
rule = [
    {type = "killer-cage", cells = "r5c1 r5c2 r6c1 r6c2", sum = 12},
    {type = "killer-cage", cells = "r1c2 r2c2 r3c2 r4c2", sum = 13},
    {type = "killer-cage", cells = "r2c2 r3c2", sum = 4},
    {type = "thermometer", cells = "r6c3 r6c2"},
    {type = "arrow", bulb = "r4c2", cells = "r5c1 r6c1"},
    {type = "whispers", cells = "r3c6 r4c6 r3c5 r2c6 r1c5 r1c4 r2c4 r3c4", difference = 2},
    {type = "kropki", white = ["r3c3 r4c3"], black = ["r1c1 r2c1", "r1c3 r2c3", "r4c2 r4c3", "r2c6 r3c6", "r4c4 r4c5"]},
]

[fog]
lit = "r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2 r3c3"
'''
#: The same with too little lit to begin.
MURK = MIST.replace("r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2 r3c3", "r1c1 r1c3")
