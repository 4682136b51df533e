"""Times `deduce.generate`, and other generators at their comparable levels, in CPU seconds for each puzzle.

    pip install hodoku-py pencilmark; apt-get install qqwing
    python benchmarks/generate.py [ROW ...] [--count N] [--budget SECONDS] [--only NAME,...]

Each generator has a budget of CPU for each row, in a process of its own. A puzzle that the budget cuts off counts
as the time that it had taken, which ">" marks. Levels differ between programs, so deduce also rates each 9x9 classic.
"""

import argparse
import multiprocessing
import os
import random
import resource
import statistics
import subprocess
from itertools import count

import deduce
from deduce import examples

STREETS = ["killer-cage", "kropki", "modular-line"]
#: Our order, and the level of each peer that has one like it. The peers' easiest levels allow naked singles.
ROWS = {
    "easy": ({"band": "easy"}, {"hodoku-py": "EASY", "pencilmark": "Very Easy", "qqwing": "easy"}),
    "medium": ({"band": "medium"}, {"hodoku-py": "MEDIUM", "pencilmark": "Easy", "qqwing": "intermediate"}),
    "hard": ({"band": "hard"}, {"hodoku-py": "HARD", "pencilmark": "Hard"}),
    "expert": ({"band": "expert"}, {"hodoku-py": "UNFAIR", "pencilmark": "Very Hard", "qqwing": "expert"}),
    "extreme": ({"band": "extreme"}, {"hodoku-py": "EXTREME", "pencilmark": "Extreme"}),
    "x-wing": ({"needs": "x-wing"}, {}),
    "16x16": ({"size": 16}, {}),
    "killer": ({"rules": ["killer-cage"], "band": "medium"}, {}),
    **{f"streets-{band}": ({"rules": STREETS, "band": band}, {}) for band in ("medium", "hard", "expert")},
    **{f"like-{name}": ({"like": examples.load(name)}, {}) for name in ("streets", "cascade")},
}


def with_deduce(order):
    for made in deduce.generate(10**6, seed=random.randrange(10**9), time_limit=None, **order):
        yield "".join(map(str, made.puzzle.givens)) if not made.puzzle.rules else ""


def with_hodoku(level):
    import hodoku

    while True:
        yield hodoku.Generator().generate(hodoku.DifficultyType[level])


def with_pencilmark(level):
    from pencilmark.gen import generate

    for seed in count(random.randrange(10**6)):
        yield generate({"size": 9, "target_band": level, "seed": seed})["puzzle"]["numbers"]


def with_qqwing(level):
    words = ["qqwing", "--generate", "1", "--one-line", "--symmetry", "rotate180", "--difficulty", level]
    while True:
        yield subprocess.run(words, capture_output=True, text=True, check=True).stdout.strip()


MAKERS = {"deduce": with_deduce, "hodoku-py": with_hodoku, "pencilmark": with_pencilmark, "qqwing": with_qqwing}


def cpu():
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def work(name, level, args, pipe):
    random.seed(args.seed)
    resource.setrlimit(resource.RLIMIT_CPU, (args.budget, args.budget))
    try:
        for _, puzzle in zip(range(args.count), MAKERS[name](level), strict=False):
            pipe.send((cpu(), puzzle))
    except (ImportError, OSError, RuntimeError) as error:
        pipe.send((None, f"{type(error).__name__}: {error}"))
    os._exit(0)


def measure(name, level, args):
    ours, theirs = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=work, args=(name, level, args, theirs))
    process.start()
    theirs.close()
    times, scores, cut_off = [], [], False
    while len(times) < args.count and not cut_off:
        try:
            spent, puzzle = ours.recv()
        except EOFError:
            spent, puzzle, cut_off = args.budget, "", True
        if spent is None:
            return puzzle
        times.append(spent - sum(times))
        if len(puzzle) == 81:
            scores.append(deduce.explain(deduce.load(puzzle), time_limit=None).rating.score)
    process.join()
    rated = f", median score {statistics.median(scores):.1f}" if scores else ""
    timed = f"median {'>' * cut_off}{statistics.median(times):.3f} s, most {max(times):.2f} s, all {sum(times):.1f} s"
    return f"{len(times) - cut_off} made, {timed}{rated}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--budget", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default=",".join(MAKERS))
    args = parser.parse_args()
    for row in args.rows or ROWS:
        order, peers = ROWS[row]
        for name, level in {"deduce": order, **peers}.items():
            if name in args.only.split(","):
                label = name if name == "deduce" else f"{name} ({level})"
                print(f"{row:<15} {label:<24} {measure(name, level, args)}", flush=True)


if __name__ == "__main__":
    main()
