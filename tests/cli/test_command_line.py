"""What all commands share: reading a puzzle, options, output, exit statuses and messages."""

import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import deduce
from deduce.bulk.job import Job
from deduce.cli import COMMANDS, common, main
from deduce.cli.terminal import harmless
from deduce.core.registry import installed
from deduce.formats.batch import Entry
from deduce.formats.fetch import ShortLink
from deduce.solve.loop import Options

EASY = "365..7.4...41.2596......87..7....682.46...73.2.367..156.72......3271....9.83.4..."
PLUGIN = '''
from deduce.plugin import SimpleRule

class Fussy(SimpleRule):
    """Its cells are fussy."""

    type = "fussy"

    def allows(self, digits):
        return 1 / 0
'''


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("easy.txt").write_text(EASY)


def run(*words, code="from deduce.cli import main; raise SystemExit(main())", **environment):
    command = [sys.executable, "-c", code, *words]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, timeout=60)


def test_a_puzzle_may_be_a_file_standard_input_or_its_own_text(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(EASY.encode())))
    outputs = set()
    for source in ("easy.txt", "-", EASY):
        assert main(["explain", source]) == 0
        outputs.add(capsys.readouterr().out)
    assert len(outputs) == 1


@pytest.mark.parametrize(
    "words, status",
    [([EASY], 0), (["." * 16], 1), ([EASY, "--time-limit", "1e-9"], 1), (["11" + "." * 79], 3)],
)
def test_the_exit_status_tells_how_the_solve_ended(words, status):
    assert main(["explain", *words]) == status


@pytest.mark.parametrize(
    "words, complaint",
    [
        (["explian"], "Did you mean 'explain'?"),
        (["easy.txt"], "deduce explain PUZZLE"),
        ([EASY], "deduce explain PUZZLE"),
        (["explain", "--time-limt", "3", EASY], "'--time-limt' is not an option. Did you mean '--time-limit'?"),
        (["explain", EASY[:40], EASY[40:]], "one argument too many"),
        (["explain"], "give a puzzle"),
        (["explain", "eazy.txt"], "eazy.txt: there is no such file. Did you mean easy.txt?"),
        (["explain", "puzzles/one"], "there is no such file"),
        (["explain", "cascade"], "--example cascade"),
        (["explain", "--example", "cascad"], "Did you mean 'cascade'?"),
        (["explain", EASY, "--example", "cascade"], "not both"),
        (["explain", "."], "is a folder"),
        (["explain", EASY[:-1]], "80"),
        (["explain", EASY, "--time-limit", "nan"], "seconds above 0"),
        (["explain", EASY, "--time-limit", "-1"], "seconds above 0"),
        (["explain", EASY, "--max-difficulty", "hard"], "not a difficulty"),
        (["explain", EASY, "--without", "pointing,naked-singel"], "Did you mean 'naked-single'?"),
        (["explain", EASY, "-o", "nowhere/out.txt"], "there is no folder nowhere"),
        (["explain", "easy.txt", "-o", "./easy.txt"], "overwrite the input"),
        (["explain", EASY, "--plugin", "gone.py"], "gone.py"),
        (["explain", EASY, "--\x1b[2J"], "[2J"),
    ],
)
def test_bad_usage_gets_one_line_that_says_what_is_wrong(capsys, words, complaint):
    assert main(words) == 2
    out, err = capsys.readouterr()
    assert not out and complaint in err and err.count("\n") == 1 and "\x1b" not in err


@pytest.mark.parametrize("command, status", [("explain", 1), ("hint", 1), ("rate", 0)])
def test_reading_a_single_puzzle_counts_towards_its_time_limit(monkeypatch, command, status):
    monkeypatch.setattr(common, "process_time", lambda: time.process_time() + 100)
    assert main([command, EASY, "--time-limit", "100"]) == status


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(capsys, command):
    assert main([command, "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"usage: deduce {command}")


def test_the_version_is_the_installed_one(capsys):
    from importlib.metadata import version

    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"deduce {version('deduce-sudoku')}\n"


@pytest.mark.parametrize("command", ["rules", "techniques"])
def test_everything_installed_is_listed_once(capsys, command):
    assert main([command]) == 0
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert sorted(names) == sorted(getattr(installed(), command))


def test_a_plugin_is_listed_and_blamed_for_its_errors():
    Path("fussy.py").write_text(PLUGIN)
    assert "Its cells are fussy." in run("--plugin", "fussy.py", "rules").stdout
    failed = run("explain", '[[rule]]\ntype = "fussy"\ncells = "r1c1 r1c2"', "--plugin", "fussy.py")
    assert failed.returncode == 2 and failed.stderr.startswith("deduce: the plugin fussy.py raised ZeroDivisionError")


def test_an_output_file_keeps_its_links_and_permissions():
    Path("real.txt").write_text("old")
    os.chmod("real.txt", 0o600)
    os.symlink("real.txt", "link.txt")
    assert main(["explain", EASY, "-o", "link.txt"]) == 0
    assert os.path.islink("link.txt") and "Rating" in Path("real.txt").read_text()
    assert os.stat("real.txt").st_mode & 0o777 == 0o600


def test_an_interrupted_write_leaves_the_old_file_and_no_other():
    with pytest.raises(KeyboardInterrupt), common.replacing("easy.txt") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert os.listdir() == ["easy.txt"] and Path("easy.txt").read_text() == EASY


@pytest.mark.parametrize("error, status", [(KeyboardInterrupt, 130), (RuntimeError("oops"), 70)])
def test_ctrl_c_and_our_own_bugs_get_one_line(capsys, monkeypatch, error, status):
    def fail(args):
        raise error

    monkeypatch.delenv("DEDUCE_TRACEBACK", raising=False)
    monkeypatch.setattr(common, "read_puzzle", fail)
    assert main(["explain", EASY]) == status
    assert capsys.readouterr().err.count("\n") == 1


def test_a_closed_pipe_is_silent():
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([sys.executable, "-m", "deduce", "rules"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_an_encoding_without_our_symbols_gets_stand_ins():
    ended = run("explain", f'title = "Café ≠ ♞"\ngivens = "{EASY}"', PYTHONIOENCODING="ascii")
    assert ended.returncode == 0 and "Cafe != ?" in ended.stdout


def test_text_cannot_command_a_terminal():
    assert harmless("a\x1b]0;b\x07\u202e\x9b\r\udc80\n\té") == "a\\u001b]0;b\\u0007\\u202e\\u009b\\u000d\\udc80\n\té"


def test_explaining_a_classic_imports_nothing_heavy():
    code = "import sys; from deduce.cli import main; main(); print(*sys.modules, file=sys.stderr)"
    loaded = set(run("explain", EASY, code=code).stderr.split())
    assert "deduce.cli.explain" in loaded
    libraries = {"networkx", "tqdm", "distributed", "hypothesis", "numpy", "subprocess", "dataclasses", "tomllib"}
    ours = {
        "cli.rate",
        "bulk",
        "search",
        "setting",
        "testing",
        "checker.replay",
        "render.page",
        "formats.fpuzzles",
        "formats.iss",
    }
    assert not loaded & (libraries | {f"deduce.{name}" for name in ours})


def test_entry_points_are_scanned_only_if_a_plugin_is_installed():
    from importlib.metadata import entry_points

    code = "import sys; from deduce.cli import main; main(); print('importlib.metadata' in sys.modules)"
    assert run("explain", EASY, code=code).stdout.split()[-1] == str(bool(entry_points(group="deduce.plugins")))


@pytest.mark.parametrize("command", ["explain", "check", "rate", "convert"])
@pytest.mark.parametrize("name", ["out.png", "out.PDF", "out.xlsx", "out.csv.gz"])
def test_nothing_is_written_under_a_false_name(capsys, command, name):
    assert main([command, EASY, "-o", name]) == 2
    assert "does not write" in capsys.readouterr().err and not Path(name).exists()


def test_a_known_suffix_gets_its_format_and_any_other_the_usual_one(capsys):
    assert main(["check", EASY, "-o", "out.json"]) == 0 and json.loads(Path("out.json").read_text())["solutions"] == 1
    for source in (".Shape~4x4", ".~R1C1_1.Cage~3~R2C1~R2C2"):
        for name, start in (("out.json", "{"), ("out.toml", "size"), ("out.v2", "size")):
            assert main(["convert", source, "-o", name]) == 0 and Path(name).read_text().startswith(start)
            assert deduce.load(Path(name)).to_table() == deduce.load(source).to_table()
    assert main(["explain", EASY, "-o", "out.toml"]) == 2
    assert "Choose from: .txt, .json, .md, .html." in capsys.readouterr().err


@pytest.mark.parametrize("command", ["explain", "hint", "check", "convert"])
def test_strict_refuses_a_puzzle_that_is_not_read_whole(capsys, command):
    assert main([command, f"{EASY} with a knight's move", "--strict"]) == 2
    assert "not read whole" in capsys.readouterr().err
    assert main([command, EASY, "--strict"]) == 0


def test_check_lists_what_was_not_read(capsys):
    main(["check", f"{EASY} with a knight's move", "--format", "json"])
    assert json.loads(capsys.readouterr().out)["unread"] == ["with a knight's move"]


def test_a_short_link_is_downloaded_only_under_fetch(monkeypatch):
    monkeypatch.setattr(ShortLink, "download", lambda link: EASY)
    link = "https://sudokupad.app/abc123"
    for command in ("explain", "hint", "check", "convert"):
        assert (main([command, link]), main([command, link, "--fetch"])) == (2, 0)
    statuses = [Job(Options(), fetch=fetch).rate(Entry("bank", link)).status for fetch in (False, True)]
    assert statuses == ["error", "solved"]
