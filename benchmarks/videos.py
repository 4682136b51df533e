"""Holds a variant's effort against the length of the video in which it is solved, and fits it.

    python benchmarks/videos.py CORPUS [--cache FILE] [--time-limit SECONDS] [--every N] [--unseen]

It takes the featured variants that are read whole and that one of the two main presenters solves. It prints the
figures for `deduce.rating.variants` and `deduce.rating.times`; the fit's correlations come only from puzzles left out
of it. With --unseen nothing is fitted, and only totals are printed. The cache holds each puzzle's counts, so a run can
be carried on: delete it when the techniques or the counts change. The figures in use come from --time-limit 7.
"""

import argparse
import json
import os
from collections import Counter
from contextlib import suppress

import numpy as np
from corpus import featured
from effort import spearman

import deduce
from deduce.rating import times
from deduce.rating.variants import FAMILIAR, MINUTES, Toil, toil


def solved(record, time_limit):
    """What the fit needs of one puzzle."""
    with suppress(deduce.PuzzleError):
        puzzle = deduce.load(record["input"])
        if puzzle.rules and not puzzle.unread:
            trace = deduce.explain(puzzle, time_limit=time_limit)
            types = sorted({rule.type for rule in puzzle.rules})
            return {"status": trace.status, "counts": toil(puzzle, trace._moves), "types": types}
    return {"status": None}


def rows_of(records, cache, time_limit):
    with open(cache, "a+") as file:
        file.seek(0)
        known = {row["id"]: row for row in map(json.loads, file)}
        for record in records:
            if record["id"] not in known:
                known[record["id"]] = {"id": record["id"], **solved(record, time_limit)}
                print(json.dumps(known[record["id"]]), file=file, flush=True)
    return [record | known[record["id"]] for record in records if known[record["id"]]["status"]]


def fit(counts, log_minutes, sides):
    """The weights, and half the log of the ratio of the paces, with the least squared error in log time."""
    log_weights, pace = np.log(5 / counts.mean(axis=0)), 0.0
    for _ in range(100):
        parts = counts * np.exp(log_weights)
        total = parts.sum(axis=1)
        errors = log_minutes - pace * sides - np.log(total)
        step = np.linalg.lstsq(np.c_[parts / total[:, None], sides], errors, rcond=1e-6)[0].clip(-1, 1) / 2
        log_weights, pace = log_weights + step[:-1], pace + step[-1]
    return np.exp(log_weights), pace


def left_out(counts, log_minutes, sides, seed):
    """Each puzzle's effort, by weights fitted to the nine tenths that it is not in."""
    folds, efforts = np.random.default_rng(seed).permutation(len(counts)) % 10, np.zeros(len(counts))
    for fold in range(10):
        kept = folds != fold
        efforts[~kept] = counts[~kept] @ fit(counts[kept], log_minutes[kept], sides[kept])[0]
    return efforts


def report(label, efforts, minutes, sides):
    each = [spearman(efforts[sides == side], minutes[sides == side]) for side in (1, -1)]
    told = [f"{name} {r:.3f} ({sum(sides == side)})" for name, r, side in zip(times.PACES, each, (1, -1), strict=True)]
    low, high = np.round(np.outer(times.VARIANT_RANGE, efforts))
    holds = np.mean((low <= minutes) & (minutes <= high))
    print(f"{label}: Spearman {', '.join(told)}, mean {np.mean(each):.3f}; the range holds for {holds:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--cache", default=os.devnull, metavar="FILE")
    parser.add_argument("--time-limit", type=float, default=20)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle")
    parser.add_argument("--unseen", action="store_true")
    args = parser.parse_args()
    videos = [record for record in featured(args.corpus, args.unseen) if record["presenter"] in times.PACES]
    tried = rows_of(videos[:: args.every], args.cache, args.time_limit)
    rows = [row for row in tried if row["status"] == "solved"]
    print(f"Solved {len(rows)} of {len(tried)}")
    counts = np.array([Toil(*row["counts"])._replace(unfamiliar=len(set(row["types"]) - FAMILIAR)) for row in rows])
    minutes = np.array([row["minutes"] for row in rows])
    sides = np.array([1 if row["presenter"] == next(iter(times.PACES)) else -1 for row in rows])
    report("In use", counts @ MINUTES, minutes, sides)
    if args.unseen:
        return

    efforts = np.mean([left_out(counts, np.log(minutes), sides, seed) for seed in range(5)], axis=0)
    report("Cross-validated", efforts, minutes, sides)
    weights, pace = fit(counts, np.log(minutes), sides)
    uses = Counter(kind for row in rows for kind in row["types"])
    print("MINUTES:", Toil(*(float(f"{weight:.2g}") for weight in weights)))
    print("FAMILIAR:", sorted(kind for kind, _ in uses.most_common(len(FAMILIAR))))
    print("TIMED:", sorted(kind for kind in uses if uses[kind] >= 5))
    print("PACES:", np.exp([pace, -pace]).round(2))
    print("VARIANT_RANGE:", np.percentile(minutes / efforts, [10, 90]).round(2))
    print("FEATURED:", np.percentile([video["minutes"] for video in videos], range(0, 101, 10)).round())
    print("LEAST_TIMED:", np.percentile(efforts, 1).round())


if __name__ == "__main__":
    main()
