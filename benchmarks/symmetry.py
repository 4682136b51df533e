"""Measures how far the score and the effort move between symmetric copies of a classic, or of a featured variant.

python benchmarks/symmetry.py CORPUS [--every 10] [--copies 3] [--assume-unique] [--variants] [--time-limit SECONDS]
"""

import argparse
import json
import random
import re
from statistics import median, quantiles

from corpus import known, records

import deduce

#: Types of rule that say where they are only by naming cells, so that renaming the cells moves them.
MOVABLE = {"anti-king", "anti-knight", "arrow", "killer-cage", "kropki", "renban", "thermometer", "whispers", "xv"}


def disguised(puzzle: str, chance: random.Random) -> str:
    """The puzzle with its digits relabelled, its bands, stacks and their lines permuted, and perhaps transposed."""
    rows, columns = (
        [3 * band + line for band in chance.sample(range(3), 3) for line in chance.sample(range(3), 3)]
        for _ in range(2)
    )
    down, across = chance.sample([9, 1], 2)
    labels = dict(zip("123456789", chance.sample("123456789", 9), strict=True))
    return "".join(labels.get(puzzle[row * down + column * across], ".") for row in rows for column in columns)


def transposed(puzzle: deduce.Puzzle) -> deduce.Puzzle:
    """A 9x9 variant with rows for columns, and its clues listed backwards."""
    rules = json.loads(re.sub(r"r(\d)c(\d)", r"r\2c\1", json.dumps(puzzle.to_table()["rule"])))
    return puzzle.replace(rules=rules[::-1], givens=[puzzle.givens[cell % 9 * 9 + cell // 9] for cell in range(81)])


def classics(args):
    chance = random.Random(0)
    for record in records(args.corpus, "classic-rated", args.every):
        texts = [record["input"], *(disguised(record["input"], chance) for _ in range(args.copies))]
        yield record["id"], map(deduce.load, texts)


def variants(args):
    for record in known(args.corpus, unseen=False, every=args.every):
        puzzle = deduce.load(record["input"])
        plain = puzzle.grid.size == 9 and not {"regions", "fog"} & puzzle.to_table().keys()
        if plain and puzzle.rules and all(rule.type in MOVABLE for rule in puzzle.rules):
            yield record["id"], [puzzle, transposed(puzzle)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", help="the folder that holds classic-rated.jsonl and featured.jsonl")
    parser.add_argument("--every", type=int, default=10, help="take one puzzle in so many")
    parser.add_argument("--copies", type=int, default=3, help="of each classic")
    parser.add_argument("--assume-unique", action="store_true")
    parser.add_argument("--variants", action="store_true", help="take featured variants, each with its transpose")
    parser.add_argument("--time-limit", type=float, default=60)
    args = parser.parse_args()
    moved, gaps = 0, []
    for name, copies in variants(args) if args.variants else classics(args):
        traces = [deduce.explain(each, assume_unique=args.assume_unique, time_limit=args.time_limit) for each in copies]
        if any(trace.status == "timeout" for trace in traces):
            continue
        ratings = [trace.rating for trace in traces]
        if len({(rating.score, rating.at_least) for rating in ratings}) > 1:
            moved += 1
            print(f"{name}:", *(f"{rating.score} {rating.hardest};" for rating in ratings), flush=True)
        efforts = [rating.effort for rating in ratings if rating.effort] or [1]
        gaps.append(max(efforts) / min(efforts) - 1)
    print(f"{len(gaps)} puzzles that ended in time: the score moved for {moved}")
    ninth = quantiles(gaps, n=10, method="inclusive")[-1]
    print(f"effort moved by {median(gaps):.1%} at the median, {ninth:.1%} at the ninth decile, {max(gaps):.1%} at most")


if __name__ == "__main__":
    main()
