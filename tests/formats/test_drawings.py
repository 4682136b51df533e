"""What an f-puzzles link only draws is applied only if its prose or the user says how, and never dropped in silence."""

import json

import pytest
from format_samples import cells, fpuzzles

import deduce
from deduce.cli import main

PATH = cells("11 12 13 14")
GREEN = {"lines": [cells("31 32 33")], "outlineC": "#67F067"}
UNSEEN = {"outlineC": "#00000000", "fontC": "#00000000"}
RED = {"lines": [cells("51 53")], "outlineC": "#F00"}


def load(drawn_lines=(), **keys):
    return deduce.load(json.dumps(fpuzzles(**keys)), drawn_lines=drawn_lines)


def kinds(puzzle):
    return [(rule.type, rule.table["cells"]) for rule in puzzle.rules]


@pytest.mark.parametrize(
    "drawings",
    [
        {"line": [{"lines": [PATH]}]},
        {"line": [{"lines": [PATH[::-1]]}]},
        {"line": [{"lines": [PATH[:2]]}, {"lines": [PATH[1:]]}]},
        {"line": [{"lines": [PATH[:2]], "fromConstraint": "Double Arrow"}]},
        {"circle": [{"cells": PATH[:1]}, {"cells": PATH[-1:]}]},
        {"cage": [{"cells": cells("61 62"), "value": "7"}]},
        {"cage": [{"value": "msgcorrect: Well done"}]},
    ],
)
def test_a_twin_of_a_typed_clue_is_ignored(drawings):
    typed = {"doublearrow": [{"lines": [PATH]}], "killercage": [{"cells": cells("61 62"), "value": "7"}]}
    puzzle = load(**typed, **drawings)
    assert not puzzle.warnings and puzzle.to_table() == load(**typed).to_table()
    assert len(load(["renban"], **typed, **drawings).rules) == 2


@pytest.mark.parametrize(
    "keys, name",
    [
        ({"line": [GREEN]}, "line, green (#67F067) at r3c1"),
        ({"line": [{"lines": [PATH[:2]]}]}, "line, grey"),
        ({"line": [{**GREEN, "fromConstraint": "Parity"}]}, "line, green"),
        ({"line": [{"lines": [["here", "there"]]}]}, "whose cells make no sense"),
        ({"cage": [{"cells": PATH[:2], "value": "10"}]}, "cage at r1c1 marked '10'"),
        ({"cage": [{"cells": PATH[:2], "value": "Sum: 7", "outlineC": "#000000"}]}, "marked 'Sum: 7'"),
        ({"cage": [{"cells": PATH[:1], "value": "bgimage: a.png", **UNSEEN}]}, "a.png"),
        ({"text": [{"cells": PATH[:1], "value": "<"}]}, "marked '<'"),
        ({"littlekillersum": [{"cell": "R0C1", "direction": "DR", "value": "0"}]}, "state nothing"),
        ({"arrow": [{"cells": PATH[:1], "lines": []}]}, "'arrow' clues that state nothing"),
        ({"prime": [{"cell": "R1C1"}]}, "'prime'"),
        ({"negative": ["difference"]}, "'difference' in negative"),
        ({"grid": [[{"c": "#FFD0D0"}] + [{}] * 5] * 6}, "shading, red"),
    ],
)
def test_anything_else_is_named_and_left_out(keys, name):
    puzzle = load(renban=[{"lines": [PATH]}], **keys)
    assert [rule.type for rule in puzzle.rules] == ["renban"]
    assert name in " ".join(puzzle.warnings)


def test_a_cage_may_hold_a_setting():
    puzzle = load(cage=[{"cells": PATH[:1], "value": "antiknight: true", **UNSEEN}])
    assert [rule.type for rule in puzzle.rules] == ["anti-knight"] and not puzzle.warnings


def test_the_rules_text_may_be_in_two_places():
    first, second = "Normal sudoku rules apply.", "Cells a knight's move apart cannot hold the same digit."
    puzzle = load(ruleset=first, cage=[{"cells": PATH[:1], "value": f"rules: {second}", **UNSEEN}])
    assert puzzle.notes == f"{first}\n{second}" and [rule.type for rule in puzzle.rules] == ["anti-knight"]


def test_the_prose_gives_a_drawing_its_meaning_and_does_not_double_a_typed_clue():
    typed = {"renban": [{"lines": [cells("51 52 53")]}], "line": [GREEN, RED]}
    puzzle = load(ruleset="Green lines are German whispers. Red lines are renban lines.", **typed)
    assert kinds(puzzle) == [("renban", "r5c1 r5c2 r5c3"), ("whispers", "r3c1 r3c2 r3c3")] and not puzzle.unread


def test_the_prose_may_know_a_typed_line_by_the_colour_of_its_twin():
    pieces = [{**GREEN, "lines": [PATH[:3]]}, {**GREEN, "lines": [PATH[2:]]}]
    typed = {"palindrome": [{"lines": [PATH]}], "line": pieces}
    assert [rule.type for rule in load(ruleset="Green lines are palindromes.", **typed).rules] == ["palindrome"]
    assert kinds(load(ruleset="Green lines are German whispers.", **typed))[1] == ("whispers", "r1c1 r1c2 r1c3 r1c4")


def test_prose_that_gives_a_typed_clue_another_meaning_is_noticed():
    sentence = "Digits on a grey line form a consecutive set, in any order."
    puzzle = load(ruleset=sentence, palindrome=[{"lines": [cells("11 22 34")]}])
    assert [rule.type for rule in puzzle.rules] == ["palindrome"] and sentence in puzzle.unread


@pytest.mark.parametrize(
    "options, types",
    [
        (["modular-line"], ["modular-line", "modular-line"]),
        (["green=whispers", "renban"], ["whispers", "renban"]),
        (["#67f067=Whispers", "#f00=regionsumline"], ["whispers", "region-sum-line"]),
    ],
)
def test_the_user_says_what_drawn_lines_mean(options, types):
    puzzle = load(options, line=[GREEN, RED])
    assert kinds(puzzle) == list(zip(types, ["r3c1 r3c2 r3c3", "r5c1 r5c2 r5c3"], strict=True))
    assert not puzzle.warnings


def test_a_line_named_by_its_colour_may_lie_along_a_typed_one():
    puzzle = load(["green=whispers"], thermometer=[{"lines": GREEN["lines"]}], line=[GREEN])
    assert [rule.type for rule in puzzle.rules] == ["thermometer", "whispers"]


@pytest.mark.parametrize(
    "options, lines, warning",
    [
        (["green=whispers"], [GREEN, RED], "line, red"),
        (["green=whispers", "blue=renban"], [GREEN], "no drawn blue lines"),
        (["renban"], [GREEN, {**GREEN, "lines": [cells("33 34")]}], "meet end to end at R3C3"),
    ],
)
def test_what_drawn_lines_leaves_in_doubt_is_said(options, lines, warning):
    [said] = load(options, line=lines).warnings
    assert warning in said


@pytest.mark.parametrize(
    "options, complaint",
    [(["wispers"], "'whispers'"), (["gren=renban"], "'green'"), (["renban", "nabner"], "own colour")],
)
def test_a_faulty_drawn_lines_is_refused(options, complaint):
    with pytest.raises(deduce.PuzzleError, match=complaint):
        load(options, line=[GREEN])


def test_a_warning_is_in_the_result_and_on_standard_error(capsys):
    main(["explain", json.dumps(fpuzzles(4, line=[GREEN])), "--format", "json"])
    out, err = capsys.readouterr()
    [warning] = json.loads(out)["warnings"]
    assert "green" in warning and warning in err


def test_convert_writes_drawings_as_rules_ready_to_be_named(capsys):
    assert main(["convert", json.dumps(fpuzzles(line=[GREEN]))]) == 0
    out, err = capsys.readouterr()
    assert "green" in err and not deduce.load(out).rules
    for start in ("[[rule]]", "type", "cells"):
        out = out.replace(f"\n# {start}", f"\n{start}")
    assert kinds(deduce.load(out.replace('"?"', '"whispers"'))) == [("whispers", "r3c1 r3c2 r3c3")]


@pytest.mark.parametrize("spell", [str, list, ",".join, lambda text: [int(digit) for digit in text]])
@pytest.mark.parametrize("stored, agrees", [("1234341221434321", True), ("2234341221434321", False), ("0" * 16, True)])
def test_a_stored_solution_is_compared_afterwards(spell, stored, agrees):
    givens = [[{"value": int(d), "given": True} if d != "." else {} for d in row] for row in (".234", "3412", "2143")]
    trace = deduce.explain(load(size=4, solution=spell(stored), grid=[*givens, [{}] * 4]))
    assert trace.status == "solved" and trace.grid[0][0] == 1
    assert ["stored solution disagrees" in warning for warning in trace.warnings] == ([] if agrees else [True])


def test_a_line_named_as_an_arrow_starts_in_its_bulb():
    [arrow] = load(["arrow"], line=[GREEN]).to_table()["rule"]
    assert (arrow["bulb"], arrow["cells"]) == ("r3c1", "r3c2 r3c3")


def test_a_type_that_needs_more_than_cells_points_to_convert():
    with pytest.raises(deduce.PuzzleError, match="'sum' is missing. Add it in the TOML that `deduce convert` writes"):
        load(["sum"], line=[GREEN])
