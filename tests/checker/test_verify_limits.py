"""The checker on its own: bad files, its budget, its independence, and random damage."""

import ast
import io
import json
import subprocess
import sys
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest
from proved import assert_rejected, saved, trace, verdict

import deduce
from deduce.checker import logic, reading
from deduce.checker.logic import Logic, Premises, Rejected
from deduce.cli import main
from deduce.core.bits import bits
from deduce.core.facts import Sum
from deduce.core.puzzle import from_table
from deduce.testing.cases import blank, candidates_of, with_clues, with_givens
from deduce.testing.conformance import brute_force
from deduce.testing.grids import solved_grid


def test_the_command_exits_0_1_or_2(tmp_path, capsys, monkeypatch):
    file = tmp_path / "trace.json"
    file.write_text(saved("chains"), encoding="utf-16")
    assert main(["verify", str(file)]) == 0 and "steps hold" in capsys.readouterr().out
    spoilt = trace("chains")
    spoilt["steps"][4]["proof"]["cites"] = []
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(spoilt).encode())))
    assert main(["verify", "-"]) == 1 and "Step 5 does not hold" in capsys.readouterr().out
    file.write_text(saved("chains")[:500])
    assert main(["verify", str(file)]) == 2 and f"{file}: this is not JSON" in capsys.readouterr().err
    assert main(["verify", str(tmp_path / "gone.json")]) == 2 and "no such file" in capsys.readouterr().err


HEAD = '{"format": "deduce-trace", "version": 1, "steps": []'


@pytest.mark.parametrize(
    "text, why",
    [
        ("", "not JSON"),
        ("[]", "not a trace"),
        (HEAD.replace("1", "2") + "}", "has version 2"),
        (HEAD + "}", 'needs a "puzzle"'),
        (HEAD + ', "puzzle": {"size": 3}}', "the trace's puzzle"),
        (HEAD + ', "puzzle": {"rule": [{"type": "not-installed"}]}}', "unknown rule type"),
        (HEAD + ', "puzzle": {}, "steps": []}', "appears twice"),
        (HEAD + ', "puzzle": {}, "grid": NaN}', "not a number"),
        ("[" * 51 + "]" * 51, "nested more than 50"),
    ],
)
def test_what_is_not_a_trace_is_bad_input(text, why):
    with pytest.raises(deduce.PuzzleError, match=why):
        deduce.verify(text)


def test_a_trace_may_have_64_megabytes():
    with pytest.raises(deduce.PuzzleError, match="larger than 64 MB"):
        deduce.verify(bytes(2**26 + 1))


@pytest.mark.parametrize("value", [b"[]", b"{}", b'"ab"', b'"["', b"0", b"1.5", b'["r1c1",4]', b'{"a":0}'])
def test_a_flood_of_small_values_is_refused_before_it_is_parsed(value, monkeypatch):
    monkeypatch.setattr(json, "loads", None)
    with pytest.raises(deduce.PuzzleError, match="far more values"):
        deduce.verify(HEAD[:-1].encode() + (value + b",") * 2_200_000 + b"0]}")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
def test_60_megabytes_of_empty_lists_exit_2_in_400_megabytes_of_memory(tmp_path):
    file = tmp_path / "flood.json"
    file.write_bytes(HEAD[:-1].encode() + b"[]," * 20 * 2**20 + b"0]}")
    done = subprocess.run(
        ["sh", "-c", 'ulimit -v 409600; exec "$@"', "sh", sys.executable, "-m", "deduce", "verify", file],
        capture_output=True,
        text=True,
    )
    file.unlink()
    assert done.returncode == 2 and "far more values" in done.stderr, done.stderr


def test_running_out_of_memory_while_reading_is_a_refusal(monkeypatch):
    monkeypatch.setattr(json, "loads", Mock(side_effect=MemoryError))
    with pytest.raises(deduce.PuzzleError, match="too large to read"):
        deduce.verify(saved("chains"))


@pytest.mark.parametrize("name", ["what-ifs", "cascade"])
def test_64_megabytes_of_real_steps_are_not_too_dense_even_without_spaces_or_words(name):
    steps = json.dumps([step | {"text": ""} for step in trace(name)["steps"]], separators=",:").encode()
    assert not reading._too_dense(steps * (reading.MOST_BYTES // len(steps)))


def test_a_proof_over_budget_is_unverified_and_never_passed(monkeypatch):
    monkeypatch.setattr(logic, "BUDGET", 1)
    assert_rejected(trace("chains"), 1, "unverified")


def test_a_long_sum_is_walked_by_what_its_cells_can_still_make(monkeypatch):
    """Sixteen open cells come first, and only the settled ones after them show how little room there is."""
    monkeypatch.setattr(logic, "BUDGET", 500)
    model = from_table({"size": 16}).model()
    opened, settled = list(range(0, 256, 17)), list(range(1, 240, 17))
    live = model.everything & ~model.scope(settled) | sum(model.only(cell, [16]) for cell in settled)
    fact = model.adopt(Sum(opened + settled, 16 * len(settled) + 17))
    support = Logic(model).support(fact, False, live)
    assert [model.values_in(support, cell) for cell in opened] == [[1, 2]] * 16
    assert not Logic(model).support(fact, True, live)
    with pytest.raises(Rejected, match="unverified"):
        Logic(model).support(fact, True, model.everything)


def test_a_clause_that_is_already_met_is_not_branched_on_for_ever():
    """Both of its candidates are true, so taking either changes nothing."""
    model = from_table({"size": 4}).model()
    digits = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
    live = sum(model.only(cell, [digit]) for cell, digit in enumerate(digits))
    assert not Premises(Logic(model), [model.only(0, [1]) | model.only(5, [4])], []).refutes(live)
    assert Premises(Logic(model), [model.only(0, [2]) | model.only(5, [1])], []).refutes(live)


def test_the_checker_imports_no_technique_and_no_search():
    imported = {
        node.module
        for file in Path(logic.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.ImportFrom) and (node.level == 2 or node.module.startswith("deduce"))
    }
    allowed = ("bits", "errors", "facts", "model", "puzzle", "registry", "views")
    assert imported == {f"core.{name}" for name in allowed}


def places(value):
    """Every (list or table, key) in some JSON."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def spoil(random, trace):
    holder, key = random.choice(list(places(random.choice([trace["steps"], trace["steps"], trace["puzzle"]]))))
    twins = [h[k] for h, k in places(trace["steps"]) if k == key and type(h[k]) is type(holder[key])]
    if random.random() < 0.3:
        del holder[key]
    else:
        junk = [None, -1, 10**30, 1.5, True, "", [], {}, [[]]]
        holder[key] = json.loads(json.dumps(random.choice(twins if twins and random.random() < 0.8 else junk)))


@pytest.mark.parametrize("seed", range(8))
def test_whatever_steps_pass_after_random_damage_are_true_by_brute_force(seed):
    random = Random(seed)
    case = with_clues(random, blank(*solved_grid(random, 4, False, "boxes")), ["killer-cage", "kropki", "arrow"])
    text, rejected = deduce.explain(with_givens(random, case, 0, unique=True).puzzle).to_json(), 0
    for _ in range(25):
        spoilt = json.loads(text)
        spoil(random, spoilt)
        try:
            result = verdict(spoilt)
        except deduce.PuzzleError:
            continue
        rejected += not result
        puzzle = from_table(spoilt["puzzle"])
        true = [puzzle.model().pair(c) for g in brute_force(puzzle) for c in bits(candidates_of(puzzle, g))]
        for step in spoilt["steps"][: result.step - 1 if result.step else None]:
            assert not set(map(tuple, step["removed"])) & set(true)
            assert all(pair[1] == digit for cell, digit in step["placed"] for pair in true if pair[0] == cell)
    assert rejected
