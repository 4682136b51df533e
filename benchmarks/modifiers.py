"""How many published puzzles with doublers, or the like, are read whole, and how many of those are solved.

    python benchmarks/modifiers.py CORPUS_FOLDER [--unseen] [--seconds S]

A fifth of featured.jsonl is kept unseen. Without --unseen it is left out; with it, only its totals are printed.
The corpus's tags also cover modifiers that follow a shading or a loop, or whose value rests on other cells.
A solve is wrong if it ends in a contradiction, or places a digit that the stored solution lacks.
"""

import argparse
import time
from collections import Counter

from corpus import featured, solution_of

import deduce

TAGS = {"doublers", "negators", "modifier-cells"}
COLUMNS = ("puzzles", "modifier read", "whole", "solved", "without what-if", "wrong", "unverified")


def measure(record, seconds):
    """The columns that a puzzle counts towards, and a line about it if it is read whole."""
    try:
        puzzle = deduce.load(record["input"])
    except deduce.PuzzleError:
        return ["puzzles"], ""
    is_read = any(rule.type == "modifier" for rule in puzzle.rules)
    if not is_read or puzzle.unread:
        return ["puzzles", *["modifier read"] * is_read], ""
    start = time.process_time()
    trace = deduce.explain(puzzle, time_limit=seconds)
    spent, what_ifs = time.process_time() - start, sum(step.what_if for step in trace.steps)
    stored = solution_of(record) if record["solution"] else []
    differs = any(0 != ours != theirs != 0 for ours, theirs in zip(sum(trace.grid, []), stored, strict=False))
    solved = trace.status == "solved"
    counts = (True, True, True, solved, solved and not what_ifs, differs or trace.status == "contradiction")
    counts += (not deduce.verify(trace.to_json()),)
    line = f"{record['id']}: {trace.status}, {trace.rating.score}, {what_ifs} what-ifs, {spent:.1f} s"
    return [column for column, count in zip(COLUMNS, counts, strict=True) if count], line


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--unseen", action="store_true")
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    totals = Counter()
    for record in featured(options.folder, options.unseen):
        if TAGS.intersection(record["rules"]):
            columns, line = measure(record, options.seconds)
            totals.update(columns)
            if line and not options.unseen:
                print(line, flush=True)
    print(", ".join(f"{column} {totals[column]}" for column in COLUMNS))


if __name__ == "__main__":
    main()
