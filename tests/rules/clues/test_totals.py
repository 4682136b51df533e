"""Totals that are not given: what the rules mean, what they refuse, and the steps that they lead to."""

import pytest
from clues import explained, left, puzzle, rule, told

import deduce
from deduce.core.sight import Sight

ROWS = "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 345286179"
GRID = [int(digit) for digit in ROWS.replace(" ", "")]
BOX_5 = "r4c4 r4c5 r4c6 r5c4 r5c5 r5c6 r6c4 r6c5 r6c6"
#: In that grid they make 8, 10, 15, 16 and 8.
EIGHT, TEN, FIFTEEN, SIXTEEN, EIGHT_TOO = "r1c1 r1c2", "r1c3 r1c4", "r1c5 r1c6", "r4c3 r4c4", "r2c7 r2c6"


def inexact(cells, text):
    return rule("inexact-total", cells) | {"is": text}


def related(relation, *groups, **keys):
    return rule("related-totals", groups=list(groups), relation=relation, **keys)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("<10", [8]),
        ("<=10", [8, 10]),
        ("≥15", [15, 16]),
        ("15+", [15, 16]),
        ("9-15", [10, 15]),
        ("?", [8]),
        ("1?", [10, 15, 16]),
        ("*5/*0", [10, 15]),
        ("multiple of 4", [8, 16]),
        ("not even", [15]),
        ("not square/cube", [10, 15]),
        ("triangular", [10, 15]),
        ("fibonacci", [8]),
        ("prime", []),
    ],
)
def test_an_inexact_total_allows_just_these(text, totals):
    groups = {8: EIGHT, 10: TEN, 15: FIFTEEN, 16: SIXTEEN}
    assert [total for total, cells in groups.items() if puzzle(inexact(cells, text)).accepts(GRID)] == totals


@pytest.mark.parametrize(
    ("met", "change"),
    [
        (rule("equal-sums", groups=[EIGHT, EIGHT_TOO, "r1c6"]), {"groups": [EIGHT, EIGHT_TOO, "r1c5"]}),
        (rule("equal-products", groups=["r1c2 r1c3", "r1c4 r1c9"]), {"groups": [EIGHT, "r1c6"]}),
        (related("less", EIGHT, TEN, FIFTEEN), {"groups": [EIGHT, FIFTEEN, TEN]}),
        (related("step", FIFTEEN, SIXTEEN), {"groups": [SIXTEEN, FIFTEEN]}),
        (related("difference", TEN, EIGHT, value=2), {"value": 1}),
        (related("difference", EIGHT, TEN, EIGHT_TOO, value="D"), {"groups": [EIGHT, TEN, FIFTEEN]}),
        (related("gap", EIGHT, FIFTEEN, TEN, value=5), {"value": 6}),
        (related("ratio", SIXTEEN, EIGHT), {"value": 3}),
        (related("different", EIGHT, TEN, FIFTEEN), {"groups": [EIGHT, TEN, EIGHT_TOO]}),
        (related("run", TEN, EIGHT, "r1c7"), {"groups": [TEN, EIGHT, "r1c5"]}),
        (rule("cipher", "r1c1 r2c6 r1c2", letters="AAB"), {"letters": "ABC"}),
        (rule("look-and-say", "r1c1 r2c6 r1c2", clue="251309"), {"clue": "15"}),
        (rule("look-and-say", "r1c9 r2c3"), {"cells": "r1c9 r1c8"}),
    ],
    ids=lambda keys: keys.get("type", ""),
)
def test_a_rule_means_what_the_docs_say(met, change):
    assert puzzle(met).accepts(GRID)
    assert not puzzle(met | change).accepts(GRID)


@pytest.mark.parametrize(("word", "is_met"), [("CA", True), ("AC", False), ("CC", False), ("C", False), ("DCA", False)])
def test_a_cipher_spells_a_total_in_digits(word, is_met):
    cage = rule("killer-cage", FIFTEEN, sum=word)
    assert puzzle(rule("cipher", "r1c1", letters="A"), cage).accepts(GRID) == is_met


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (inexact(EIGHT, "large"), "'large' says nothing of a total"),
        (inexact(EIGHT, "multiple of 0"), "says nothing of a total"),
        (rule("inexact-total", unknown="A") | {"is": "odd"}, "no clue has the unknown 'A'"),
        (rule("equal-sums", groups=[EIGHT]), "Give from 2 to 100"),
        (rule("equal-sums", groups=[EIGHT, "r1c2 r1c1"]), "listed twice"),
        (related("less", "A", "B", value=1), "unknown key 'value'"),
        (rule("cipher", EIGHT, letters="A"), "one letter for each"),
        (rule("magic-square", BOX_5.replace("r6c6", "r7c6")), "do not make a square"),
        (rule("look-and-say", EIGHT, clue="123"), "pairs of a count and a digit"),
    ],
)
def test_a_bad_table_is_refused(table, message):
    with pytest.raises(deduce.PuzzleError, match=message):
        puzzle(table)


def test_an_inexact_cage_is_told_by_its_combinations():
    trace = explained(inexact("r1c1 r1c2 r1c3", "6/8"))
    assert told(trace, "possible-totals") == [
        "The 6/8 cage at r1c1 makes 6 or 8, and can only be {1,2,3} for 6, {1,2,5} for 8 or {1,3,4} for 8: "
        "r1c1, r1c2, r1c3 are {1-5}."
    ]


def test_the_rule_of_45_finds_the_common_total():
    rows = [" ".join(f"r{row}c{column}" for column in (1, 2, 3)) for row in (1, 2, 3)]
    trace = explained(rule("equal-sums", groups=[*rows, "r9c8 r9c9"]), upto=3.0)
    assert "the common total = 15" in told(trace, "rule-of-45")[0]
    assert left(trace, ["r9c8"]) == "r9c8=6789"


def test_a_comparison_takes_a_total_from_its_killer_cage():
    trace = explained(rule("killer-cage", "r1c1 r1c2", sum=5), related("less", "r5c5 r5c6", "r1c1 r1c2"))
    assert left(trace, ["r5c5"]) == "r5c5=123"


def test_different_totals_with_no_value_to_spare_use_them_all():
    cages = ["r1c1 r1c2", "r4c4 r4c5", "r7c7 r7c8"]
    rules = [*(inexact(cage, "3-5") for cage in cages), related("different", *cages)]
    trace = explained(*rules, marks="r1c1=34 r4c4=34", upto=2.6)
    assert "only one can be 3" in told(trace, "different-totals")[0]
    assert left(trace, ["r7c7"]) == "r7c7=12"


def test_a_magic_square_has_5_in_its_centre_and_even_corners():
    trace = explained(rule("magic-square", BOX_5))
    assert left(trace, ["r4c4", "r4c5", "r5c5"]) == "r4c4=2468 r4c5=1379 r5c5=5"


def test_a_factor_that_one_group_lacks_is_barred_from_the_other():
    trace = explained(rule("equal-products", groups=["r1c1 r1c2", "r5c5 r6c6 r7c7"]), marks="r1c9=7")
    assert "7" not in left(trace, ["r5c5", "r6c6"])


def test_a_look_and_say_clue_places_its_copies_apart():
    trace = explained(rule("look-and-say", "r3c3 r3c4 r4c4", clue="25"))
    assert left(trace, ["r3c3", "r4c4"]) == "r3c3=5 r4c4=5"


def test_under_fog_only_the_groups_in_sight_share_a_total():
    (equal,) = puzzle(rule("equal-sums", groups=[EIGHT, SIXTEEN, TEN])).rules
    assert [table["groups"] for table in equal.glimpse(Sight(equal.grid, range(31)))] == [[EIGHT, SIXTEEN, TEN]]
    assert [table["groups"] for table in equal.glimpse(Sight(equal.grid, range(30)))] == [[EIGHT, TEN]]
    assert not list(equal.glimpse(Sight(equal.grid, range(3))))
