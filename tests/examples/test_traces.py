"""The files in traces/ are what the program writes, and they hold."""

import runpy
from pathlib import Path

import pytest
from reading import trace

import deduce
from deduce import examples
from deduce.cli import main

FOLDER = Path(__file__).parents[2] / "traces"
REWRITE = runpy.run_path(str(FOLDER / "rewrite.py"))


@pytest.mark.parametrize("example", examples.names())
def test_the_saved_traces_are_up_to_date(example):
    for name, text in REWRITE["traces_of"](example).items():
        saved = (FOLDER / name).read_bytes().decode()
        assert saved.split("\n") == text.split("\n"), f"{name} differs. If that is meant: python traces/rewrite.py"


@pytest.mark.parametrize("example", examples.names())
def test_the_saved_json_passes_the_checker(example):
    verdict = deduce.verify((FOLDER / f"{example}.json").read_bytes())
    assert verdict, verdict.message


def test_the_command_writes_what_the_library_does(tmp_path):
    for format, suffix in REWRITE["SUFFIXES"].items():
        file = tmp_path / f"streets.{suffix}"
        assert main(["explain", "--example", "streets", "--format", format, "-o", str(file)]) == 0
        assert file.read_bytes() == trace("streets").render(format).encode()


def test_no_trace_outlives_its_example():
    expected = {f"{example}.{suffix}" for example in examples.names() for suffix in REWRITE["SUFFIXES"].values()}
    assert {file.name for file in FOLDER.iterdir() if file.suffix[1:] in REWRITE["SUFFIXES"].values()} == expected
