"""How many published fog puzzles are solved from what is lit.

    python benchmarks/fog.py CORPUS_FOLDER [--unseen] [--no-forms] [--seconds S]

It counts the puzzles that are read whole. A fifth of featured.jsonl is kept unseen. Without --unseen it is left out;
with it, only its totals are printed. A solve is wrong if a step rules out a digit of the stored solution.
"""

import argparse
import statistics
import time
from collections import Counter

from corpus import featured

import deduce

COLUMNS = ("read", "solved", "with no peek", "and no what-if", "verified", "wrong")


def measure(puzzle, trace):
    """Whether the solve counts in each column."""
    solved = trace.status == "solved"
    fair = solved and not any(step.peeks for step in trace.steps)
    plain = fair and not any(step.what_if for step in trace.steps)
    left = trace.candidates
    digits = zip(sum(trace.grid, []), puzzle.stored_solution, strict=False)
    wrong = trace.status == "contradiction" or any(
        true and true not in left.get(puzzle.grid.name(cell), [digit]) for cell, (digit, true) in enumerate(digits)
    )
    return True, solved, fair, plain, deduce.verify(trace.to_json()).valid, wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    parser.add_argument("--unseen", action="store_true", help="measure the fifth that is set aside")
    parser.add_argument("--no-forms", action="store_true", help="ignore what the rules say of the clues' shapes")
    parser.add_argument("--seconds", type=float, default=60, help="the time limit of each solve")
    options = parser.parse_args()
    counts, times, total = Counter(), [], 0
    for record in featured(options.corpus, options.unseen):
        if not record["fog"]:
            continue
        total += 1
        try:
            puzzle = deduce.load(record["input"])
        except deduce.PuzzleError:
            continue
        if puzzle.unread or not puzzle.fog:
            continue
        if options.no_forms:
            puzzle.fog = puzzle.fog._replace(forms=())
        start = time.process_time()
        trace = deduce.explain(puzzle, time_limit=options.seconds)
        times.append(time.process_time() - start)
        met = [column for column, counted in zip(COLUMNS, measure(puzzle, trace), strict=True) if counted]
        counts.update(met)
        if not options.unseen:
            peeks = sum(step.technique == "peek" for step in trace.steps)
            print(f"{record['id'][:30]:30} {times[-1]:5.1f} s {peeks:3} peeks  {', '.join(met[1:])}", flush=True)
    print(f"Of {total} fog puzzles:", ", ".join(f"{column} {counts[column]}" for column in COLUMNS))
    if times:
        print(f"Solved with no peek, of those read: {counts['with no peek'] / counts['read']:.1%}")
        print(f"CPU time to solve: median {statistics.median(times):.1f} s, most {max(times):.1f} s")


if __name__ == "__main__":
    main()
