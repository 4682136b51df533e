"""A program written against a release keeps working. Never regenerate the files that pin one."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from surface import surface

DATA = Path(__file__).parents[1] / "data"


def pinned(release, name):
    return json.loads((DATA / release / f"{name}.json").read_text(encoding="utf-8"))


SURFACES, NOW = {folder.name: pinned(folder.name, "surface") for folder in sorted(DATA.glob("release-*"))}, surface()


def offered(kind):
    return [(release, name) for release, then in SURFACES.items() for name in then[kind]]


def output_of(folder, modules, program):
    for name, source in {**modules, "program": program}.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    ended = subprocess.run([sys.executable, "program.py"], cwd=folder, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def assert_takes_the_same_calls(then, now, name):
    def positional(parameters):
        return [parameter for parameter in parameters if "POSITIONAL" in parameter[1]]

    assert positional(now)[: len(positional(then))] == positional(then), name
    assert [parameter for parameter in then if parameter not in now] == [], name
    assert all(default or kind.startswith("VAR") for _, kind, default in (p for p in now if p not in then)), name


@pytest.mark.parametrize("release, name", offered("names"))
def test_a_name_keeps_its_arguments_and_members(release, name):
    then, now = SURFACES[release]["names"][name], NOW["names"][name]
    assert then.keys() == now.keys()
    assert_takes_the_same_calls(then.get("parameters", []), now.get("parameters", []), name)
    if "members" in then:
        assert set(then["bases"]) <= set(now["bases"]) and now["fields"][: len(then["fields"])] == then["fields"]
        for member, parameters in then["members"].items():
            assert (parameters is None) == (now["members"][member] is None), member
            assert_takes_the_same_calls(parameters or [], now["members"][member] or [], member)


@pytest.mark.parametrize("release, command", offered("flags"))
def test_a_command_keeps_its_flags(release, command):
    for flag, choices in SURFACES[release]["flags"][command].items():
        assert set(choices) <= set(NOW["flags"][command][flag])


@pytest.mark.parametrize("kind", ["rules", "techniques", "examples"])
def test_what_was_installed_keeps_its_name(kind):
    assert offered(kind) and {name for _, name in offered(kind)} <= set(NOW[kind])


def test_the_first_manuals_programs_run(tmp_path):
    programs = pinned("release-1", "programs")
    peak, balance, last_place, conformance = programs["plugins"]
    uses = f"""
import deduce, pathlib
deduce.load_plugin("balance.py"), deduce.load_plugin("last_place.py")
test_the_rule_conforms()
deduce.load_plugin("deduce_peaks.py")
trace = deduce.explain(deduce.load(pathlib.Path({str(DATA / "release-1" / "plugin" / "peaks.toml")!r})))
assert trace.status == "solved" and "last-place" in trace.rating.techniques and deduce.verify(trace.to_json())
trace = deduce.explain(deduce.load('size = 4\\n[[rule]]\\ntype = "balance"\\nleft = "r1c1"\\nright = "r1c2 r1c3"'))
assert trace.candidates["r1c1"] == [3, 4]
settings(max_examples=2, deadline=None, derandomize=True)(
    given(positions(puzzles("thermometer", sizes=[4])))(test_steps_are_sound_beside_thermometers.hypothesis.inner_test)
)()
"""
    program = "\n".join([*programs["commands"], *programs["testing"], conformance, uses])
    modules = {"deduce_peaks": peak, "balance": balance, "last_place": last_place}
    assert output_of(tmp_path, modules, program).startswith("solved 2.3 medium")


def test_the_second_manuals_programs_run(tmp_path):
    programs = pinned("release-2", "programs")
    uses = f"""
from deduce.testing import assert_conforms
for name in {list(programs["plugins"])}:
    deduce.load_plugin(name + ".py")
assert_conforms("stairs", examples=2, sizes=[4]), assert_conforms("squarer", examples=2, sizes=[4])
rules = [dict(type="product", cells="r1c1 r1c2", value=2), dict(type="stairs", cells="r1c2 r1c3")]
print(deduce.explain(deduce.Puzzle.build(size=4, rules=rules)).grid[0])
"""
    program = "\n".join([*programs["programs"], uses])
    assert output_of(tmp_path, programs["plugins"], program).endswith("[1, 2, 3, 4]\n")
