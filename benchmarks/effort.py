"""Fits the classics' effort to people's solving times, and measures it by cross-validation.

    python benchmarks/effort.py CORPUS [--folds 10]

It prints the weights for `deduce.rating.effort.MINUTES`, and the app's ratios give `times.CLASSIC_RANGE`. Its
correlations come only from puzzles left out of the fit.
"""

import argparse
import json
import time
from pathlib import Path
from statistics import median

import numpy as np

import deduce
from deduce.rating.effort import MINUTES, Work, work

#: For each file: the key of its times, the minutes in their unit, and the usual error of a log time. The daily
#: times are means of hundreds of solvers and the app's of a dozen, so the daily ones are trusted more.
SOURCES = {"human-app.jsonl": ("mean_seconds", 1 / 60, 0.3), "human-daily.jsonl": ("mean_minutes", 1, 0.12)}
TERMS = len(Work._fields)


def read(corpus: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By puzzle: its counts, the log of its minutes, and the number of its file."""
    counts, minutes, sources, costs = [], [], [], []
    for source, (name, (key, unit, _)) in enumerate(SOURCES.items()):
        for record in map(json.loads, (corpus / name).read_text().splitlines()):
            trace = deduce.explain(deduce.load(record["puzzle"]))
            if trace.status != "solved":
                raise SystemExit(f"{record['puzzle']} of {name} ended {trace.status}, so it has no effort")
            began = time.process_time()
            score = trace.rating.score
            costs.append(time.process_time() - began)
            counts.append(work(trace.puzzle, trace._moves, score))
            minutes.append(record[key] * unit)
            sources.append(source)
    print(f"Reading a rating takes {median(costs) * 1000:.2f} ms of CPU (median).")
    return np.array(counts), np.log(minutes), np.array(sources)


def fit(counts: np.ndarray, log_minutes: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """The weights with the least robust error in log time, by Gauss-Newton steps.

    Effort is in the app's minutes. The daily site's solvers are slower, so its log times are fitted as a line in
    log effort. That line is thrown away: it cannot change a rank, and no rating depends on a puzzle's source.
    """
    daily, usual = sources == 1, np.array([error for _, _, error in SOURCES.values()])[sources]
    # The weights are fitted as logs, which keeps them positive.
    log_weights, offset, slope = -np.log(counts.mean(axis=0)), 1.0, 1.0
    for _ in range(200):
        parts = counts * np.exp(log_weights)
        total, slopes = parts.sum(axis=1), np.where(daily, slope, 1)
        errors = (log_minutes - daily * offset - slopes * np.log(total)) / usual
        gradients = np.c_[parts * (slopes / total)[:, None], daily, daily * np.log(total)] / usual[:, None]
        trust = (1 + errors**2) ** -0.25  # A game left open overnight must not drag the fit.
        step = np.linalg.lstsq(gradients * trust[:, None], errors * trust, rcond=None)[0] / 2
        log_weights, offset, slope = log_weights + step[:TERMS], offset + step[TERMS], slope + step[TERMS + 1]
    return np.exp(log_weights)


def spearman(first: np.ndarray, second: np.ndarray) -> float:
    def ranks(values: np.ndarray) -> np.ndarray:
        _, places, ties = np.unique(values, return_inverse=True, return_counts=True)
        return (ties.cumsum() - (ties - 1) / 2)[places]

    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, help="the folder that holds human-app.jsonl and human-daily.jsonl")
    parser.add_argument("--folds", type=int, default=10)
    args = parser.parse_args()
    counts, log_minutes, sources = read(args.corpus)
    chance = np.random.default_rng(0)
    folds, efforts = chance.permutation(len(counts)) % args.folds, np.zeros(len(counts))
    for fold in range(args.folds):
        kept = folds != fold
        efforts[~kept] = counts[~kept] @ fit(counts[kept], log_minutes[kept], sources[kept])
    for source, name in enumerate(SOURCES):
        rows = np.flatnonzero(sources == source)
        samples = chance.choice(rows, (1000, len(rows)))
        low, high = np.percentile([spearman(efforts[each], log_minutes[each]) for each in samples], [2.5, 97.5])
        agreement = f"Spearman {spearman(efforts[rows], log_minutes[rows]):.3f} (95%: {low:.3f} to {high:.3f})"
        ratios = np.percentile(np.exp(log_minutes[rows]) / efforts[rows], [10, 50, 90]).round(2)
        print(f"{name}: {len(rows):,} puzzles, {agreement}; time over effort at 10%, 50% and 90%: {ratios}")
    print("Fitted:", Work(*(float(f"{weight:.3g}") for weight in fit(counts, log_minutes, sources))))
    print("In use:", MINUTES)


if __name__ == "__main__":
    main()
