"""Random fogged puzzles, each made round a known solution."""

from random import Random

from deduce.core.fog import Form, untrue
from deduce.core.puzzle import from_table
from deduce.testing.cases import blank, with_clues, with_givens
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
