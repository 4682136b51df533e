"""Explains and verifies random relatives of Cyclic Modular Cascade, each made round a known solution.

python benchmarks/cycles.py [--first SEED] [--count N] [--time-limit SECONDS] [--layouts]

With --layouts they keep all the founding rules, and only the regions, sandwich rows and givens change.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

from words import words

import deduce
from deduce.testing.cases import candidates_of

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
from cascades import cascade, layout  # noqa: E402


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument("--layouts", action="store_true")
    args = parser.parse_args()
    counts, times, lengths = Counter(), [], []
    for seed in range(args.first, args.first + args.count):
        case = layout(seed) if args.layouts else cascade(seed)
        began = time.process_time()
        trace = deduce.explain(case.puzzle, time_limit=args.time_limit)
        times.append(time.process_time() - began)
        lengths += [words(trace.render())] if trace.status == "solved" else []
        verdict = deduce.verify(trace.to_json())
        lost = trace._end and candidates_of(case.puzzle, case.solution) & ~trace._end.candidates
        wrong = bool(lost) or trace.status == "contradiction" or not verdict
        what_ifs = sum(step.what_if and not step.technique.startswith("least-") for step in trace.steps)
        outcome = f"{'unique' if case.unique else 'open'} {trace.status}"
        counts.update([outcome, *["with a what-if"] * bool(what_ifs), *["WRONG"] * wrong])
        if wrong or what_ifs or times[-1] > 2 or (case.unique and trace.status != "solved"):
            told = f"{len(trace.steps)} steps, {what_ifs} what-ifs, {times[-1]:.1f} s"
            print(f"seed {seed}: {outcome}, {told}", "WRONG " + verdict.message if wrong else "", flush=True)
    times.sort()
    print(", ".join(f"{count} {name}" for name, count in sorted(counts.items())))
    print(f"CPU seconds: median {times[len(times) // 2]:.2f}; {sum(t < 2 for t in times)} of {len(times)} under 2")
    if lengths:
        print(f"Words when solved: median {median(lengths):.0f}, most {max(lengths)}")


if __name__ == "__main__":
    main()
