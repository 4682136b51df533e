"""The checker, held against real traces that have been spoilt."""

import copy
import json
from random import Random

import pytest
from proved import NAMES, STORED, assert_rejected, citing, first, saved, trace, verdict

import deduce

SOLVED = ["chains", "what-ifs", "rectangle", "streets", "cascade", "least"]


def digit(trace, cell):
    return trace["grid"][int(cell[1]) - 1][int(cell[3]) - 1]


def cell_conclusions(step):
    return [pair for pair in step["placed"] + step["removed"] if len(pair[0]) == 4 and pair[0][0] == "r"]


def sampled(trace, count):
    """Numbers of steps that conclude something of a cell: the hardest ones, and some others."""
    numbers = [n for n, step in enumerate(trace["steps"], 1) if cell_conclusions(step)]
    hardest = sorted(numbers, key=lambda n: -trace["steps"][n - 1]["difficulty"])[:count]
    return sorted({*hardest, *Random(0).sample(numbers, min(count, len(numbers)))})


@pytest.mark.parametrize("name", NAMES)
def test_a_trace_saved_in_version_1_still_verifies(name):
    result = deduce.verify(saved(name))
    assert result and result.step is None, result.message
    assert bool(result.assuming_unique) == (name in ("rectangle", "grave"))


def test_a_trace_of_each_rule_saved_in_version_1_still_verifies():
    for line in (STORED / "rules.jsonl").read_text(encoding="utf-8").splitlines():
        result = deduce.verify(line)
        assert result, f"{result.message} {json.loads(line)['puzzle']}"


def test_the_traces_have_every_kind_of_proof():
    steps = [step for name in NAMES for step in trace(name)["steps"]]
    assert {step["proof"]["kind"] for step in steps} == {"clauses", "local", "linear", "what-if", "witness"}
    for key in ("variable", "house", "needs", "fact", "add", "rectangle", "grave"):
        assert any(map(citing(key), steps)), key


@pytest.mark.parametrize("name", SOLVED)
def test_a_false_conclusion_is_rejected(name):
    for number in sampled(trace(name), 2):
        for key, shift in (("removed", 0), ("placed", 1)):
            spoilt = trace(name)
            step = spoilt["steps"][number - 1]
            cell = cell_conclusions(step)[0][0]
            step[key].append([cell, (digit(spoilt, cell) + shift - 1) % 9 + 1])
            assert_rejected(spoilt, number, cell)


@pytest.mark.parametrize("name", SOLVED)
def test_a_true_conclusion_that_the_premises_do_not_prove_is_rejected(name):
    spoilt = trace(name)
    last = spoilt["steps"][-1]["placed"][-1]
    spoilt["steps"][0]["placed"].append(last)
    assert_rejected(spoilt, 1, f"do not force {last[0]} = {last[1]}")


@pytest.mark.parametrize("name", SOLVED)
def test_the_solution_cannot_be_asserted_in_one_step(name):
    spoilt = trace(name)
    houses = [{"house": f"row {row}", "digit": d} for row in range(1, 3) for d in range(1, 3)]
    placed = [pair for step in spoilt["steps"] for pair in step["placed"]]
    proof = {"kind": "clauses", "cites": houses}
    spoilt["steps"] = [spoilt["steps"][0] | {"difficulty": 5, "placed": placed, "proof": proof}]
    assert_rejected(spoilt, 1, "its premises do not")


@pytest.mark.parametrize(
    "name, technique",
    [("chains", "hidden-single"), ("chains", "xy-wing"), ("chains", "two-string-kite"), ("cascade", "cycle-fit")],
)
def test_each_premise_is_needed(name, technique):
    number, step = first(trace(name), lambda step: step["technique"] == technique)
    for index in range(len(step["proof"]["cites"])):
        spoilt = trace(name)
        del spoilt["steps"][number - 1]["proof"]["cites"][index]
        assert_rejected(spoilt, number, "its premises do not")


@pytest.mark.parametrize("name", ["chains", "what-ifs", "rectangle", "streets", "least"])
def test_a_dropped_step_is_missed_where_it_was_needed(name):
    spoilt = trace(name)
    hardest = max(step["difficulty"] for step in spoilt["steps"])
    number, _ = first(spoilt, lambda step: step["difficulty"] == hardest)
    spoilt["steps"] = [step for step in spoilt["steps"] if step["difficulty"] < hardest]
    result = verdict(spoilt)
    assert not result and result.step >= number


def test_dropping_a_step_that_nothing_needs_breaks_no_proof():
    spoilt = trace("cascade")
    spoilt["steps"] = [step for step in spoilt["steps"] if step["technique"].startswith(("cycle", "commuting"))]
    del spoilt["rating"]
    assert len(spoilt["steps"]) < len(trace("cascade")["steps"]) and verdict(spoilt)


def test_steps_out_of_order_are_rejected():
    spoilt = trace("chains")
    spoilt["steps"].insert(0, spoilt["steps"].pop())
    assert_rejected(spoilt, 1, "do not force")


def test_a_removed_given_breaks_the_first_step_that_used_it():
    spoilt = trace("cascade")
    spoilt["puzzle"]["givens"] = spoilt["puzzle"]["givens"].replace("3", ".")
    assert_rejected(spoilt, 1, "its premises do not")


def test_a_changed_clue_breaks_the_first_step_that_cites_it():
    spoilt = trace("cascade")
    spoilt["puzzle"]["rule"][-1]["value"] = 25
    assert_rejected(spoilt, first(spoilt, lambda step: step["technique"] == "cycle-step")[0], "do not rule out")
    spoilt = trace("least")
    spoilt["puzzle"]["rule"][-1]["sum"] += 1
    assert_rejected(spoilt, 1, "which the puzzle does not state")


def test_an_added_clue_that_the_grid_breaks_leaves_it_unsolved():
    spoilt = trace("chains")
    spoilt["puzzle"]["rule"] = [{"type": "killer-cage", "cells": "r1c1", "sum": digit(spoilt, "r1c1") % 9 + 1}]
    assert_rejected(spoilt, None, "records the status 'solved'")


@pytest.mark.parametrize("name", ["chains", "broken", "stuck"])
def test_a_status_that_the_steps_do_not_reach_is_rejected(name):
    for status in {"solved", "stuck", "contradiction", "unique"} - {trace(name)["status"]}:
        assert_rejected(trace(name) | {"status": status}, None, f"records the status {status!r}")


def test_an_ending_that_the_steps_do_not_reach_is_rejected():
    spoilt = trace("chains")
    spoilt["steps"].pop()
    assert_rejected(spoilt, None, f"after its last step, step {len(spoilt['steps'])}")
    assert_rejected(trace("stuck") | {"grid": trace("chains")["grid"]}, None, "do not reach the grid")
    spoilt = trace("stuck")
    cell = next(iter(spoilt["candidates"]))
    spoilt["candidates"][cell].pop()
    assert_rejected(spoilt, None, f"do not leave {cell}")
    spoilt = trace("chains")
    spoilt["rating"]["score"] = 1.2
    assert_rejected(spoilt, None, "its rating records score")
    assert_rejected(trace("chains") | {"code": "123456789"}, None, "solution code")


def test_a_contradiction_must_be_proved_and_must_be_last():
    spoilt = trace("stuck")
    spoilt["steps"][-1]["contradiction"] = True
    assert_rejected(spoilt | {"status": "contradiction"}, len(spoilt["steps"]), "no contradiction")
    spoilt = trace("broken")
    spoilt["steps"].append(spoilt["steps"][0])
    assert_rejected(spoilt, len(spoilt["steps"]), "after a contradiction")


def test_there_is_no_proof_by_assertion():
    for proof, why in (({"kind": "trust me"}, "no kind of proof"), ({"kind": "clauses", "cites": []}, "do not force")):
        spoilt = trace("chains")
        spoilt["steps"][0]["proof"] = proof
        assert_rejected(spoilt, 1, why)


def test_a_cage_is_not_a_house():
    spoilt = trace("least")
    key = "rule 8 distinct: r4c8, r4c9"
    spoilt["steps"][0]["proof"] = {"kind": "clauses", "cites": [{"house": key, "digit": 1}]}
    assert_rejected(spoilt, 1, "as a house, which it is not")


def test_a_needed_digit_is_proved_from_its_clue():
    spoilt = trace("streets")
    number, step = first(spoilt, citing("needs"))
    next(citation for citation in step["proof"]["cites"] if "needs" in citation)["needs"].pop()
    assert_rejected(spoilt, number, "can be met without")


@pytest.mark.parametrize("times, why", [(0, "do not rule out"), (-0.5, "not a whole number")])
def test_a_linear_proof_needs_its_multipliers(times, why):
    spoilt = trace("streets")
    number, step = first(spoilt, citing("add"))
    _, cage = step["proof"]["cites"][0]["add"]
    cage[1] = times
    assert_rejected(spoilt, number, why)


def what_if(refuted):
    spoilt = trace("what-ifs")
    number, step = first(spoilt, lambda step: step["what_if"] and (len(step["proof"]["cases"]) == 1) == refuted)
    return spoilt, number, step


def test_a_what_if_needs_its_inferences_and_its_supposition():
    for index in (0, -1):
        spoilt, number, step = what_if(refuted=True)
        del step["proof"]["cases"][0]["steps"][index]
        assert verdict(spoilt).step == number
    spoilt, number, step = what_if(refuted=True)
    cell = step["proof"]["cases"][0]["suppose"][0]
    step["removed"] = [supposed := [cell, digit(spoilt, cell)]]
    step["proof"]["cases"][0]["suppose"] = supposed
    assert_rejected(spoilt, number, f"supposing {cell}")


def test_a_forcing_chain_needs_every_case():
    spoilt, number, step = what_if(refuted=False)
    step["proof"]["cases"].pop()
    assert_rejected(spoilt, number, "do not rule out")


def test_a_what_if_is_flagged_and_never_nested():
    spoilt, number, step = what_if(refuted=True)
    step["what_if"] = False
    assert_rejected(spoilt, number, "what-if flag")
    spoilt, number, step = what_if(refuted=True)
    step["proof"]["cases"][0]["steps"].insert(0, copy.deepcopy(step))
    assert_rejected(spoilt, number, "nests a what-if")


def test_a_witness_must_be_a_solution_and_rules_out_only_dearer_costs():
    spoilt = trace("least")
    number, step = first(spoilt, lambda step: step["proof"]["kind"] == "witness")
    step["removed"] = [["cycle cost", 28]]
    assert_rejected(spoilt, number, "do not rule out cycle cost = 28")
    step["removed"], step["proof"]["witness"] = [["cycle cost", 40]], step["proof"]["witness"][::-1]
    assert_rejected(spoilt, number, "its witness breaks a rule")
    plain = trace("chains")
    plain["steps"][0] = step | {"removed": []}
    assert_rejected(plain, 1, "no minimising rule")


@pytest.mark.parametrize("name", ["rectangle", "grave"])
def test_resting_on_uniqueness_is_reported_and_cannot_be_hidden(name):
    spoilt = trace(name)
    number, step = first(spoilt, citing(name))
    result = verdict(spoilt)
    assert number in result.assuming_unique and "assumption that the solution is unique" in result.message
    del step["assumes_unique"]
    assert_rejected(spoilt, number, "its flag for assuming")


def test_a_rectangle_must_be_one_that_can_be_swapped():
    spoilt = trace("rectangle")
    number, step = first(spoilt, citing("rectangle"))
    cells = next(citation for citation in step["proof"]["cites"] if "rectangle" in citation)["rectangle"]
    cage = {"type": "killer-cage", "cells": cells[0], "sum": digit(spoilt, cells[0])}
    assert_rejected(spoilt | {"puzzle": spoilt["puzzle"] | {"rule": [cage]}}, number, "tell the two arrangements apart")
    cells[:] = ["r1c1", "r1c9", "r7c1", "r6c2"]
    assert_rejected(spoilt, number, "would not keep every group's digits")


def test_a_grave_must_be_one():
    spoilt = trace("grave")
    number, step = first(spoilt, citing("grave"))
    spoilt["steps"].insert(0, step)
    assert number > 1
    assert_rejected(spoilt, 1, "do not form a bivalue universal grave")
