"""The limits on one puzzle's input: at the limit it is read, and past it it is refused before it can cost much."""

import json
import subprocess
import sys

import pytest
from format_samples import LINE, bomb, cells, fpuzzles, link
from sudokupad import line, pad

import deduce

CAGE = '[[rule]]\ntype = "killer-cage"\ncells = "r1c1 r1c2"\n'
#: A process that reads past these caps is stopped by the system. They are several times what a refusal takes.
MOST_MEMORY, MOST_CPU_SECONDS = 256 << 20, 5


def nested(depth):
    """Lists inside a document, which is itself the first level."""
    return "[" * (depth - 1) + "]" * (depth - 1)


def cages(count):
    return fpuzzles(killercage=[{"cells": cells("11 12")}] * count)


@pytest.mark.parametrize(
    "write, limit, complaint",
    [
        (lambda n: f"{LINE}\n#".ljust(n, "x"), 1_000_000, "over 1 MB"),
        (lambda n: f"{LINE}\n# x" + "é" * n, (1_000_000 - 85) // 2, "over 1 MB"),
        (lambda n: CAGE * n, 5000, "at most 5,000"),
        (lambda n: json.dumps(cages(n)), 5000, "at most 5,000"),
        (lambda n: ".Cage~3~R1C1~R1C2" * n, 5000, "at most 5,000"),
        (lambda n: json.dumps(fpuzzles(disabledlogic="?")).replace('"?"', nested(n)), 50, "more than 50 deep"),
        (lambda n: ".And" * n + ".~R1C1_1" + ".End" * n, 50, "more than 50 deep"),
        (lambda n: f"size = {n}", 16, "4 to 16"),
        (lambda n: json.dumps(fpuzzles(n)), 16, "4 to 16"),
        (lambda n: f".Shape~{n}x{n}", 16, "4 to 16"),
    ],
)
def test_the_limit_is_allowed_and_one_more_is_not(write, limit, complaint):
    assert isinstance(deduce.load(write(limit)), deduce.Puzzle)
    with pytest.raises(deduce.PuzzleError, match=complaint):
        deduce.load(write(limit + 1))


HOSTILE = {
    "link of 5 GB": (lambda: "https://f-puzzles.com/?load=" + bomb(100_000), "more than 4 MB"),
    "link of many rules": (lambda: link(cages(5001)), "at most 5,000"),
    "deep compact notation": (lambda: "{id:" + "[" * 150_000, "50 deep"),
    "long strokes": (lambda: json.dumps(pad(lines=[line(*[11, 66] * 2000)])), "too much drawing"),
    "deep JSON": (lambda: '{"grid":' + "[" * 150_000, "50 deep"),
    "deep TOML": (lambda: "size = " + "[" * 150_000, "50 deep"),
    "deep TOML key": (lambda: "size = 9\n" + "a." * 400_000 + "a = 1", "50 deep"),
    "long number": (lambda: "size = " + "9" * 900_000, "thousands of digits"),
    "endless rows": (lambda: "1\n" * 490_000, "too many for one grid"),
    "wide rows": (lambda: ("1," * 200 + "\n") * 2400, "too much text"),
    "named unknowns": (lambda: "".join(f'{CAGE}sum = "A{n}"\n' for n in range(2000)), "at most 20,000"),
    "ligatures": (lambda: 'givens = "' + "\ufdfa" * 330_000 + '"', "there are 1 rows"),
}


def capped(file):
    """`deduce explain` on a file, under the caps."""
    resource = pytest.importorskip("resource", reason="this system cannot cap a process")

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))

    command = [sys.executable, "-m", "deduce", "explain", str(file)]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)


@pytest.mark.parametrize("write, complaint", HOSTILE.values(), ids=HOSTILE)
def test_a_costly_input_is_refused_within_caps_on_memory_and_time(tmp_path, write, complaint):
    (tmp_path / "puzzle").write_text(write(), "utf-8")
    result = capped(tmp_path / "puzzle")
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr and result.stderr.count("\n") == 1


def test_a_file_larger_than_memory_is_not_read_to_its_end(tmp_path):
    with open(tmp_path / "puzzle", "wb") as file:
        file.truncate(2 * MOST_MEMORY)
    assert "over 1 MB" in capped(tmp_path / "puzzle").stderr
