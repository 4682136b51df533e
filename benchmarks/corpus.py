"""Reads the corpus files for the benchmarks."""

import json
import zlib
from contextlib import suppress
from pathlib import Path

import deduce


def records(folder, name, every=1):
    """Every so many records of one file, each with an `id` and its puzzle's text under `input`."""
    lines = (Path(folder) / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    found = [json.loads(line) for line in lines]
    return [{"id": f"line-{n}", "input": r.get("puzzle"), **r} for n, r in enumerate(found, 1)][::every]


def featured(folder, unseen):
    """The featured puzzles: the unseen fifth, or the rest."""
    return [r for r in records(folder, "featured") if (zlib.crc32(r["id"].encode()) % 5 == 0) == unseen]


def known(folder, unseen, every=1):
    """Of the featured puzzles, the `known` ones with a rules text that are read whole."""
    for record in [r for r in featured(folder, unseen) if r["tier"] == "known" and r["has_prose"]][::every]:
        with suppress(deduce.PuzzleError):
            if not deduce.load(record["input"]).unread:
                yield record


def solution_of(record):
    """The record's solution as a list of digits."""
    solution, size = record["solution"], record.get("size", 9)
    if isinstance(solution, list):
        return solution
    if len(solution) > size**2:
        return [int(word) for word in solution.replace(",", " ").split()]
    return [int(character, 36) for character in solution]
