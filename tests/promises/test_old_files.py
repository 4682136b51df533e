"""Puzzles and traces that a release saved open whole. Never regenerate the files that pin them."""

import gzip
import json
from pathlib import Path

import pytest

import deduce

PINNED = Path(__file__).parents[1] / "data" / "release-1" / "saved.jsonl.gz"
SAVED = [json.loads(line) for line in gzip.decompress(PINNED.read_bytes()).splitlines()]


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["name"])
def test_a_puzzle_reads_as_it_did_and_its_trace_verifies(saved):
    assert deduce.load(saved["toml"]).to_table() == json.loads(saved["trace"])["puzzle"]
    verdict = deduce.verify(saved["trace"])
    assert verdict, verdict.message
