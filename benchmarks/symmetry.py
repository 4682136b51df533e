"""Measures how far the score and the effort move between symmetric copies of a classic.

python benchmarks/symmetry.py CORPUS [--every 10] [--copies 3] [--assume-unique]
"""

import argparse
import random

from corpus import records

import deduce
from deduce.rating import Rating


def disguised(puzzle: str, chance: random.Random) -> str:
    """The puzzle with its digits relabelled, its bands, stacks and their lines permuted, and perhaps transposed."""
    rows, columns = (
        [3 * band + line for band in chance.sample(range(3), 3) for line in chance.sample(range(3), 3)]
        for _ in range(2)
    )
    down, across = chance.sample([9, 1], 2)
    labels = dict(zip("123456789", chance.sample("123456789", 9), strict=True))
    return "".join(labels.get(puzzle[row * down + column * across], ".") for row in rows for column in columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", help="the folder that holds classic-rated.jsonl")
    parser.add_argument("--every", type=int, default=10, help="take one puzzle in so many")
    parser.add_argument("--copies", type=int, default=3)
    parser.add_argument("--assume-unique", action="store_true")
    args = parser.parse_args()
    chance, sample = random.Random(0), records(args.corpus, "classic-rated", args.every)
    moved, widest = 0, 0.0
    for record in sample:
        texts = [record["input"], *(disguised(record["input"], chance) for _ in range(args.copies))]
        ratings: list[Rating] = [
            deduce.explain(deduce.load(text), assume_unique=args.assume_unique).rating for text in texts
        ]
        if len({(rating.score, rating.at_least) for rating in ratings}) > 1:
            moved += 1
            print(f"{record['id']}:", *(f"{rating.score} {rating.hardest};" for rating in ratings), flush=True)
        efforts = [rating.effort for rating in ratings if rating.effort] or [1]
        widest = max(widest, max(efforts) / min(efforts) - 1)
    print(f"{len(sample)} puzzles, {args.copies} copies of each: the score moved for {moved}")
    print(f"effort moved by at most {widest:.1%}")


if __name__ == "__main__":
    main()
