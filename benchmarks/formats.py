"""Reads every linked puzzle of a corpus, and counts what loads, what is refused and what is misread.

    python benchmarks/formats.py CORPUS_FOLDER [--verbose]

A puzzle is misread if its rules reject the corpus's solution, or if its TOML does not read back the same.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

import deduce
from deduce.formats.toml_writer import to_toml

FILES = ("variants", "iss", "prose-rules", "other-formats")


def digits_of(solution, size):
    if isinstance(solution, list):
        return solution
    if len(solution) > size**2:
        return [int(word) for word in solution.replace(",", " ").split()]
    return [int(character, 36) for character in solution]


def outcomes(record):
    """What became of one puzzle, each with a detail."""
    try:
        puzzle = deduce.load(record["input"])
        again = deduce.load(to_toml(puzzle))
    except deduce.PuzzleError as error:
        yield "refused", str(error)
        return
    except Exception as error:
        yield "TRACEBACK", repr(error)
        return
    yield "loaded", ""
    if puzzle.warnings:
        yield "with warnings", " ".join(puzzle.warnings)
    if again.to_table() != puzzle.to_table():
        yield "MISREAD", "its TOML reads back differently"
    if record.get("solution"):
        accepted = puzzle.accepts(digits_of(record["solution"], puzzle.grid.size))
        yield ("solution accepted", "") if accepted else ("MISREAD", "its rules reject the solution")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--verbose", action="store_true", help="print every refusal and warning too")
    args = parser.parse_args()
    failed = False
    for name in FILES:
        records = [json.loads(line) for line in (args.corpus / f"{name}.jsonl").read_text("utf-8").split("\n") if line]
        counts = Counter()
        for record in records:
            for outcome, detail in outcomes(record):
                counts[outcome] += 1
                if outcome.isupper() or (args.verbose and detail):
                    print(f"  {name} {record['id']} {outcome}: {detail}")
        failed |= any(outcome.isupper() for outcome in counts)
        counts.update({"MISREAD": 0, "TRACEBACK": 0})
        print(f"{name}: {len(records)} puzzles; " + ", ".join(f"{n} {what.lower()}" for what, n in counts.items()))
    lines = (args.corpus / "classic-rated.jsonl").read_text("utf-8").splitlines()
    classics = [json.loads(line)["puzzle"] for line in lines]
    start = time.process_time()
    for classic in classics:
        deduce.load(classic)
    print(f"one-line classic: {(time.process_time() - start) / len(classics) * 1e6:.1f} microseconds to load")
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
