"""A stranger's rule: the example under examples/, installed and as a file; and plugins that go wrong."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import deduce
from deduce.cli import main
from deduce.core import registry
from deduce.testing import assert_conforms

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "deduce-peaks"
PLUGIN, PUZZLE = str(EXAMPLE / "deduce_peaks.py"), str(EXAMPLE / "peaks.toml")


@pytest.fixture(autouse=True)
def leaving_nothing_installed(monkeypatch, tmp_path):
    installed = registry.installed()
    monkeypatch.setattr(installed, "_rules", dict(installed.rules))
    monkeypatch.setattr(installed, "_techniques", dict(installed.techniques))
    monkeypatch.setattr(installed, "_ladder", list(installed.ladder))
    monkeypatch.setattr(installed, "files", [])
    monkeypatch.chdir(tmp_path)


def command(site, *words):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), os.environ.get("PYTHONPATH", "")])}
    words = [sys.executable, "-m", *words]
    return subprocess.run(words, capture_output=True, encoding="utf-8", env=environment, timeout=300)


def assert_explained(saved):
    trace = json.loads(saved)
    assert trace["status"] == "solved" and trace["rating"]["score"] > 3.5
    assert any(step["technique"] == "clue" and "the peak at r" in step["text"].lower() for step in trace["steps"])
    assert any("chain" in step["technique"] and "the peak" in step["text"] for step in trace["steps"])
    assert not any(step["what_if"] for step in trace["steps"])


def test_the_example_is_about_twenty_lines_and_is_the_one_in_the_guide():
    source = Path(PLUGIN).read_text()
    assert len(source.splitlines()) <= 20 and source in (ROOT / "docs" / "plugins.md").read_text(encoding="utf-8")


def test_the_example_works_as_a_package_of_its_own(tmp_path):
    pytest.importorskip("setuptools", "70.1", reason="building the example offline needs setuptools 70.1")
    source, site = shutil.copytree(EXAMPLE, tmp_path / "source"), tmp_path / "site"
    flags = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    built = command(site, "pip", "install", *flags, "--target", str(site), str(source))
    assert built.returncode == 0, built.stderr
    assert command(site, "deduce", "explain", PUZZLE, "--format", "json", "-o", "trace.json").returncode == 0
    assert_explained(Path("trace.json").read_bytes())
    assert command(site, "deduce", "verify", "trace.json").returncode == 0
    # Loading the same source again as a file would install a second rule of that name.
    assert "which is taken" in command(site, "deduce", "rules", "--plugin", PLUGIN).stderr


def test_the_example_works_as_a_file_with_every_command(capsys):
    assert main(["explain", PUZZLE]) == 2 and "unknown rule type 'peak'" in capsys.readouterr().err
    assert main(["explain", PUZZLE, "--plugin", PLUGIN, "--format", "json", "-o", "trace.json"]) == 0
    assert_explained(Path("trace.json").read_bytes())
    for words, shown in [
        (["explain", PUZZLE], "A peak line rises"),
        (["verify", "trace.json"], "steps hold"),
        (["check", PUZZLE], "One solution"),
        (["rate", PUZZLE], "solved"),
        (["convert", PUZZLE], 'type = "peak"'),
        (["rules"], "rise to one peak"),
    ]:
        assert main([*words, "--plugin", PLUGIN]) == 0 and shown in capsys.readouterr().out, words


def test_the_example_conforms():
    deduce.load_plugin(PLUGIN)
    assert_conforms("peak", examples=5)


def test_the_guides_other_examples_load_and_pass_their_tests():
    from deduce.testing import assert_sound, positions, puzzles
    from deduce.testing.profiles import attack

    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "plugins.md").read_text(encoding="utf-8"), re.DOTALL)
    for number, block in enumerate(block for block in blocks if "deduce.plugin" in block):
        Path(f"{number}.py").write_text(block, encoding="utf-8")
        deduce.load_plugin(f"{number}.py")
    assert_conforms("balance", examples=5)
    assert_conforms("stairs", examples=5)
    stairs = deduce.explain(deduce.load('size = 4\n[[rule]]\ntype = "stairs"\ncells = "r1c1 r1c2"'))
    assert stairs.steps[0].text == "On the stairs at r1c1, no step is 4, so r1c1, r1c2 ≠ 4."
    technique, found = registry.installed().techniques["last-place"], []
    attack(positions(puzzles(others=[], sizes=[6])), lambda at: found.extend(assert_sound(at, [technique])), 5, 0)
    assert found


@pytest.mark.parametrize("key", ["plugin", "plugins", "import"])
def test_a_puzzle_file_cannot_load_a_plugin(key):
    Path("mark.py").write_text("open('ran', 'w').close()")
    for text in (f'{key} = "mark.py"\nsize = 4', '[[rule]]\ntype = "mark.py"', '[[rule]]\ntype = "mark"'):
        with pytest.raises(deduce.PuzzleError):
            deduce.load(text)
    assert not Path("ran").exists()


RULE = """
from deduce.plugin import *

class Odd(SimpleRule):
    '''Odd.'''
    type = "odd-one"
    sentence = "Odd."
    def allows(self, digits):
        return digits[0] % 2
"""
TECHNIQUE = """
from deduce.plugin import *

@technique("hasty", 0.5)
def hasty(state):
    '''Hasty.'''
"""
USER = 'size = 4\n[[rule]]\ntype = "odd-one"\ncells = "r1c1 r1c2"'


@pytest.mark.parametrize(
    "source, why",
    [
        ("def broken(:", "failed to load: SyntaxError"),
        ("import not_installed_anywhere", "failed to load: ModuleNotFoundError"),
        ("raise SystemExit(0)", "failed to load: SystemExit"),
        ("x = 1", "defines no technique, and no rule"),
        (RULE.replace("odd-one", "kropki"), "'kropki', which is taken"),
        (RULE.replace("odd-one", "Odd One "), "lower case"),
        (RULE.replace("[0]", "[5]"), "raised IndexError in allows, line 9"),
        (RULE.replace("def allows", "def permits"), "give it an allows method"),
        (RULE + "    def read(self, spec):\n        spec.nothing()", "raised AttributeError in read"),
        (RULE + "    def facts(self, model):\n        yield Table(self.cells, lambda a: True)", "TypeError"),
        (RULE + "    def facts(self, model):\n        yield 5", "AttributeError"),
        (RULE + "    def facts(self, model):\n        yield Distinct([999])", "IndexError"),
        (RULE + TECHNIQUE + "    yield {}['key']", "raised KeyError in hasty"),
        (RULE + TECHNIQUE + "    return None", "TypeError"),
    ],
)
def test_a_plugin_that_fails_is_named(source, why, capsys):
    Path("mine.py").write_text(source)
    assert main(["explain", USER, "--plugin", "mine.py"]) == 2
    error = capsys.readouterr().err
    assert error.startswith("deduce: the plugin mine.py") and why in error and error.count("\n") == 1


@pytest.mark.parametrize("call", [deduce.explain, deduce.check, deduce.hint])
def test_the_library_names_it_too(call):
    Path("mine.py").write_text(RULE.replace("[0]", "[5]"))
    deduce.load_plugin("mine.py")
    with pytest.raises(deduce.PluginError, match="the plugin mine.py raised IndexError"):
        call(deduce.load(USER))


def test_a_plugin_that_raises_is_not_mistaken_for_a_bad_step():
    Path("mine.py").write_text(RULE)
    deduce.load_plugin("mine.py")
    saved = deduce.explain(deduce.load(USER)).to_json()
    del registry.installed().rules["odd-one"]
    Path("other.py").write_text(RULE.replace("[0]", "[5]"))
    deduce.load_plugin("other.py")
    with pytest.raises(deduce.PluginError, match="the plugin other.py raised IndexError"):
        deduce.verify(saved)


@pytest.mark.parametrize(
    "source, why", [("import not_installed_anywhere", "failed to load"), (RULE.replace("[0]", "[5]"), "raised")]
)
def test_an_entry_point_that_fails_is_named(source, why, tmp_path):
    (tmp_path / "faulty.py").write_text(source)
    (record := tmp_path / "faulty-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: faulty\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[deduce.plugins]\nmy-rules = faulty\n")
    result = command(tmp_path, "deduce", "explain", USER)
    assert result.returncode == 2 and result.stderr.startswith(f"deduce: the plugin 'my-rules' (faulty) {why}")


def test_the_engine_names_no_technique_and_no_rule_outside_its_readers():
    installed = registry.installed()
    # A name of one word may also be a status or a shape, and "what-if" is a kind of proof.
    names = {name for name in (*installed.techniques, *installed.rules) if "-" in name} - {"what-if"}
    for file in (ROOT / "deduce").rglob("*.py"):
        # Besides the readers: the table of f-puzzles' names, and the list of the rules that were timed.
        if "formats" not in file.parts and file.name not in ("fpuzzles_clues.py", "variants.py"):
            texts = {node.value for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Constant)}
            assert not texts & names, file
