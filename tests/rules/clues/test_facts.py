"""The facts that rules state: each has a name of its own in a saved trace, and long clues stay cheap."""

import pytest
from clues import explained, left, puzzle, rule

from deduce.solve.loop import Options, start
from deduce.tables.ways import MOST_STATES

SNAKE = [f"r{row}c{column}" for row in range(1, 10) for column in range(1, 10)[:: 1 if row % 2 else -1]]


@pytest.mark.parametrize(
    "clue",
    [
        rule("indexer", "r1c1 r1c2 r1c3", kind="column"),
        rule("indexer", "r1c1 r2c2", kind="box"),
        rule("greater-than", pairs=["r1c1 r1c2", "r1c2 r1c1"]),
        rule("allowed-pairs", pairs=["r1c1 r1c2", "r1c2 r1c1"], allowed=[[1, 2], [2, 1], [3, 4]]),
        rule("whispers", "r1c1 r1c2 r2c2 r1c1", difference=2),
        rule("whispers", "r1c1 r1c2 r2c2 r2c1 r1c1 r2c2 r1c2 r2c1 r1c1", difference=2),
        rule("zipper", "r1c1 r1c2 r2c2 r2c1 r1c1 r2c2 r1c2 r2c1 r1c1 r1c2"),
    ],
    ids=lambda clue: clue["type"],
)
def test_different_facts_over_the_same_cells_are_saved_under_different_names(clue):
    model = puzzle(clue).model()
    keys = [model.keys[fact] for fact in model.relations if fact.tag != "sum"]
    assert len(set(keys)) == len(keys)


def test_a_step_by_one_of_several_indexing_cells_in_a_row_verifies():
    trace = explained(rule("indexer", "r1c1 r1c2 r1c3", kind="column"), marks="r1c4=2")
    assert left(trace, ["r1c2"]) == "r1c2=4"


@pytest.mark.parametrize(
    "clue",
    [
        *(rule(kind, " ".join(SNAKE[:40])) for kind in ("modular-line", "entropic-line", "whispers", "zipper")),
        *(rule(kind, " ".join(SNAKE[:20])) for kind in ("region-sum-line", "between-line", "lockout-line")),
        rule("thermometer", " ".join(SNAKE[:20]), slow=True),
        rule("sum", " ".join(SNAKE[:40]), sum=200),
        rule("killer-cage", " ".join(SNAKE[:8]), sum=40),
        rule("renban", " ".join(SNAKE[:8])),
        rule("sandwich", line="r1", sum=20),
        rule("x-sum", line="r1", sum=40),
        rule("skyscraper", line="r1", count=3),
    ],
    ids=lambda clue: clue["type"],
)
def test_a_long_clue_is_never_listed_way_by_way(clue):
    state = start(puzzle(clue), Options())
    diagrams = [ways for relation in state.model.relations if (ways := state.ways(relation))]
    assert diagrams
    assert all(len({edge[0] for edge in ways.edges}) <= MOST_STATES + 256 for ways in diagrams)


@pytest.mark.parametrize(
    "clue",
    [
        rule("sum", "r1c1 r5c5", weights=[0, 0], sum=0),
        rule("sum", "r1c1 r1c1", weights=[1, -1], sum=0),
        rule("double-arrow", "r1c1 r1c2 r1c1 r1c2"),
        rule("region-sum-line", "r1c2 r1c3 r1c4 r1c5 r1c3 r1c2"),
    ],
    ids=lambda clue: clue["type"],
)
def test_a_sum_whose_terms_cancel_is_no_contradiction(clue):
    assert explained(clue).status == "stuck"
