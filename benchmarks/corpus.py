"""Reads the corpus files for the benchmarks."""

import json
from pathlib import Path


def records(folder, name, every=1):
    """Every so many records of one file, each with an `id` and its puzzle's text under `input`."""
    lines = (Path(folder) / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    found = [json.loads(line) for line in lines]
    return [{"id": f"line-{n}", "input": r.get("puzzle"), **r} for n, r in enumerate(found, 1)][::every]


def solution_of(record):
    """The record's solution as a list of digits."""
    solution, size = record["solution"], record.get("size", 9)
    if isinstance(solution, list):
        return solution
    if len(solution) > size**2:
        return [int(word) for word in solution.replace(",", " ").split()]
    return [int(character, 36) for character in solution]
