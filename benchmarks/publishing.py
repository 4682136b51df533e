"""How many published puzzles come back whole and the same from the links that deduce makes of them.

    python benchmarks/publishing.py CORPUS_FOLDER [--unseen] [--every N] [--list N]

It takes the featured puzzles that are read whole. Each is exported as it is, with the setter's rules text, and again
without that text, as a puzzle typed in TOML would be. None may come back different with nothing unread.
"""

import argparse
import time
from collections import Counter, defaultdict

from corpus import featured

import deduce
from deduce.publish.sameness import difference

COLUMNS = ("puzzles", "same", "flagged", "silent")


def outcome(puzzle, to):
    """The column that a round trip counts in, and the types of rule that it loses."""
    back = deduce.load(deduce.convert(puzzle, to, time_limit=0).text)
    changes = difference(puzzle, back)
    lost = {rule.type for rule in changes.lost} | set(changes.others)
    return "flagged" if back.unread else "silent" if changes else "same", lost


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    parser.add_argument("--unseen", action="store_true", help="measure the fifth that is set aside")
    parser.add_argument("--every", type=int, default=1, help="take one puzzle in so many")
    parser.add_argument("--list", type=int, default=10, help="how many of the commonest losses to list")
    options = parser.parse_args()
    counts, losses, began = defaultdict(Counter), defaultdict(Counter), time.process_time()
    for record in featured(options.corpus, options.unseen)[:: options.every]:
        try:
            puzzle = deduce.load(record["input"], strict=True)
        except deduce.PuzzleError:
            continue
        for words, each in (("the setter's text", puzzle), ("deduce's sentences", puzzle.replace(notes=""))):
            for to in ("sudokupad", "fpuzzles"):
                column, lost = outcome(each, to)
                counts[f"{to}, {words}"].update(("puzzles", column))
                losses[f"{to}, {words}"].update(lost)
    print(f"{'':32}", *(f"{column:>8}" for column in COLUMNS))
    for row, found in counts.items():
        print(f"{row:32}", *(f"{found[column]:8}" for column in COLUMNS))
    for row, found in () if options.unseen else losses.items():
        print(f"\nLost in {row}:", ", ".join(f"{kind} {count}" for kind, count in found.most_common(options.list)))
    print(f"\nCPU time: {time.process_time() - began:.0f} s")


if __name__ == "__main__":
    main()
