"""A program written against a release keeps working. Never regenerate the files that pin one."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from surface import surface

RELEASE = Path(__file__).parents[1] / "data" / "release-1"
THEN, NOW = json.loads((RELEASE / "surface.json").read_text(encoding="utf-8")), surface()
PROGRAMS = json.loads((RELEASE / "programs.json").read_text(encoding="utf-8"))


def assert_takes_the_same_calls(then, now, name):
    def positional(parameters):
        return [parameter for parameter in parameters if "POSITIONAL" in parameter[1]]

    assert positional(now)[: len(positional(then))] == positional(then), name
    assert [parameter for parameter in then if parameter not in now] == [], name
    assert all(default or kind.startswith("VAR") for _, kind, default in (p for p in now if p not in then)), name


@pytest.mark.parametrize("name", THEN["names"])
def test_a_name_keeps_its_arguments_and_members(name):
    then, now = THEN["names"][name], NOW["names"][name]
    assert then.keys() == now.keys()
    assert_takes_the_same_calls(then.get("parameters", []), now.get("parameters", []), name)
    if "members" in then:
        assert set(then["bases"]) <= set(now["bases"]) and now["fields"][: len(then["fields"])] == then["fields"]
        for member, parameters in then["members"].items():
            assert (parameters is None) == (now["members"][member] is None), member
            assert_takes_the_same_calls(parameters or [], now["members"][member] or [], member)


@pytest.mark.parametrize("command", THEN["flags"])
def test_a_command_keeps_its_flags(command):
    for flag, choices in THEN["flags"][command].items():
        assert set(choices) <= set(NOW["flags"][command][flag])


@pytest.mark.parametrize("kind", ["rules", "techniques", "examples"])
def test_what_was_installed_keeps_its_name(kind):
    assert THEN[kind] and set(THEN[kind]) <= set(NOW[kind])


def test_the_manuals_programs_run(tmp_path):
    peak, balance, last_place, conformance = PROGRAMS["plugins"]
    for name, source in {"deduce_peaks": peak, "balance": balance, "last_place": last_place}.items():
        (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
    uses = f"""
import deduce, pathlib
deduce.load_plugin("balance.py"), deduce.load_plugin("last_place.py")
test_the_rule_conforms()
deduce.load_plugin("deduce_peaks.py")
trace = deduce.explain(deduce.load(pathlib.Path({str(RELEASE / "plugin" / "peaks.toml")!r})))
assert trace.status == "solved" and "last-place" in trace.rating.techniques and deduce.verify(trace.to_json())
trace = deduce.explain(deduce.load('size = 4\\n[[rule]]\\ntype = "balance"\\nleft = "r1c1"\\nright = "r1c2 r1c3"'))
assert trace.candidates["r1c1"] == [3, 4]
settings(max_examples=2, deadline=None, derandomize=True)(
    given(positions(puzzles("thermometer", sizes=[4])))(test_steps_are_sound_beside_thermometers.hypothesis.inner_test)
)()
"""
    program = "\n".join([*PROGRAMS["commands"], *PROGRAMS["testing"], conformance, uses])
    (tmp_path / "program.py").write_text(program, encoding="utf-8")
    ended = subprocess.run([sys.executable, "program.py"], cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode == 0 and ended.stdout.startswith("solved 2.3 medium"), ended.stderr
