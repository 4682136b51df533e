"""Reads every linked puzzle of a corpus, and counts what loads, what is refused and what is misread.

    python benchmarks/formats.py CORPUS_FOLDER [FILE...] [--solve SECONDS] [--verbose]

A puzzle is misread if its rules reject the corpus's solution, or if its TOML does not read back the same. With
--solve each is also explained, and is wrong if a digit of that solution is ruled out.
"""

import argparse
import time
from collections import Counter

from corpus import records, solution_of

import deduce
from deduce.formats.toml_writer import to_toml

FILES = ("variants", "iss", "prose-rules", "other-formats")


def outcomes(record, seconds):
    """What became of one puzzle, each with a detail. Those in capitals are faults."""
    try:
        puzzle = deduce.load(record["input"])
    except deduce.PuzzleError as error:
        yield "refused", str(error)
        return
    yield "loaded", ""
    if puzzle.warnings:
        yield "with warnings", " ".join(puzzle.warnings)
    if deduce.load(to_toml(puzzle)).to_table() != puzzle.to_table():
        yield "MISREAD", "its TOML reads back differently"
    solution = solution_of(record | {"size": puzzle.grid.size}) if record.get("solution") else []
    if puzzle.unread:
        yield "not read whole", " ".join(puzzle.unread)
        # The unread part may change what the rest means.
        solution = solution if solution and puzzle.accepts(solution) else []
    if solution:
        yield ("solution accepted", "") if puzzle.accepts(solution) else ("MISREAD", "its rules reject the solution")
    if seconds:
        trace = deduce.explain(puzzle, time_limit=seconds)
        trace.render()
        yield trace.status, ""
        if solution and (trace.status == "contradiction" or not all(kept(trace, solution))):
            yield "WRONG", "the solution is ruled out"


def kept(trace, solution):
    placed, candidates = [digit for row in trace.grid for digit in row], trace.candidates
    for cell, digit in enumerate(solution):
        yield placed[cell] in (0, digit) and digit in candidates.get(trace.puzzle.grid.name(cell), [digit])


def guarded(record, seconds):
    try:
        yield from outcomes(record, seconds)
    except Exception as error:
        yield "TRACEBACK", repr(error)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("files", nargs="*", default=FILES, help="names without .jsonl (default: all four)")
    parser.add_argument("--solve", type=float, metavar="SECONDS", help="explain each puzzle too, for at most this long")
    parser.add_argument("--verbose", action="store_true", help="print every refusal and warning too")
    args = parser.parse_args()
    failed = False
    for name in args.files:
        listed, counts = records(args.corpus, name), Counter()
        for record in listed:
            for outcome, detail in guarded(record, args.solve):
                counts[outcome] += 1
                if outcome.isupper() or (args.verbose and detail):
                    print(f"  {name} {record['id']} {outcome}: {detail}", flush=True)
        failed |= any(outcome.isupper() for outcome in counts)
        counts.update({"MISREAD": 0, "TRACEBACK": 0} | ({"WRONG": 0} if args.solve else {}))
        shown = ", ".join(f"{count} {what.lower()}" for what, count in counts.items())
        print(f"{name}: {len(listed)} puzzles; {shown}", flush=True)
    classics = [record["input"] for record in records(args.corpus, "classic-rated")]
    start = time.process_time()
    for classic in classics:
        deduce.load(classic)
    print(f"one-line classic: {(time.process_time() - start) / len(classics) * 1e6:.1f} microseconds to load")
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
