"""Puzzles and traces that a release saved open whole. Never regenerate the files that pin them."""

import csv
import gzip
import json
from pathlib import Path

import pytest

import deduce
from deduce.cli import main

DATA = Path(__file__).parents[1] / "data"
PINNED = sorted(DATA.glob("release-*/saved.jsonl.gz"))
SAVED = [json.loads(line) for file in PINNED for line in gzip.decompress(file.read_bytes()).splitlines()]


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["name"])
def test_a_puzzle_reads_as_it_did_and_its_trace_verifies(saved):
    assert deduce.load(saved["toml"]).to_table() == json.loads(saved["trace"])["puzzle"]
    verdict = deduce.verify(saved["trace"])
    assert verdict, verdict.message


def test_a_table_of_ratings_that_it_began_can_be_resumed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bank.txt").write_text("1..4.4..21....2.\n1..4.4....4..3.1\n")
    begun = (DATA / "release-1" / "begun.csv").read_text(encoding="utf-8")
    Path("out.csv").write_text(begun, encoding="utf-8")
    assert main(["rate", "bank.txt", "-o", "out.csv", "--resume"]) == 0
    whole = Path("out.csv").read_text(encoding="utf-8")
    assert whole.startswith(begun) and [len(row) for row in csv.reader(whole.splitlines())] == [15] * 3
