"""Holds `score` against Sukaku Explainer's ratings, and against symmetric copies of each puzzle.

    python benchmarks/score.py CORPUS [--every N] [--copies N] [--verify]

CORPUS is a folder with classic-rated.jsonl. Each copy relabels the digits, permutes the bands, the stacks and
the lines within them, and may transpose. Scores are taken with `assume_unique`, as the Explainer's are. The
share that needs no what-if is taken without it.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from statistics import correlation, median

from corpus import records
from symmetry import disguised

import deduce


def ranks(values: Sequence[float]) -> list[float]:
    """Each value's rank; equal values share the mean of theirs."""
    mean_rank, below = {}, 0
    for value, count in sorted(Counter(values).items()):
        mean_rank[value] = below + (count + 1) / 2
        below += count
    return [mean_rank[value] for value in values]


def solve(puzzle: str, assume_unique: bool, verify: bool) -> deduce.Trace:
    trace = deduce.explain(deduce.load(puzzle), assume_unique=assume_unique)
    if verify and not (verdict := deduce.verify(trace.to_json())):
        raise SystemExit(f"{puzzle}: {verdict.message}")
    return trace


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle")
    parser.add_argument("--copies", type=int, default=1, metavar="N", help="symmetric copies of each puzzle")
    parser.add_argument("--verify", action="store_true", help="also check every trace")
    args = parser.parse_args()
    entries, random = records(args.corpus, "classic-rated", args.every), Random(0)
    scores, solved, moved, plain = [], 0, 0, []
    by_hardest: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for entry in entries:
        trace = solve(entry["puzzle"], True, args.verify)
        score = trace.rating.score
        scores.append(score)
        solved += trace.status == "solved"
        by_hardest[trace.rating.hardest].append((score, entry["se"]))
        for _ in range(args.copies):
            copy = disguised(entry["puzzle"], random)
            if (other := solve(copy, True, args.verify).rating).score != score:
                moved += 1
                print(f"{entry['puzzle']} scores {trace.rating}, but\n{copy} scores {other}")
        if entry["se"] < 7:
            trace = solve(entry["puzzle"], False, args.verify)
            plain.append(trace.status == "solved" and not any(step.what_if for step in trace.steps))

    print(f"{'hardest step':24}{'puzzles':>8}{'median score':>14}{'median se':>11}")
    for name, pairs in sorted(by_hardest.items(), key=lambda item: median(score for score, _ in item[1])):
        ours, theirs = zip(*pairs, strict=True)
        print(f"{name:24}{len(pairs):8}{median(ours):14.1f}{median(theirs):11.1f}")
    rated = [entry["se"] for entry in entries]
    gaps = [round(abs(score - se), 1) for score, se in zip(scores, rated, strict=True)]
    print(f"\nSolved: {solved} of {len(entries)}")
    print(f"Spearman against se: {correlation(ranks(scores), ranks(rated)):.4f}")
    print(f"Equal to se: {gaps.count(0) / len(gaps):.1%}; within 0.3: {sum(g <= 0.3 for g in gaps) / len(gaps):.1%}")
    print(f"Symmetric copies with another score: {moved} of {args.copies * len(entries)}")
    print(f"Rated below 7 and solved with no what-if: {sum(plain)} of {len(plain)}")


if __name__ == "__main__":
    main()
