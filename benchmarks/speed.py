"""Times deduce and its peers on the same puzzles, and prints the median ratio of their CPU times.

    pip install dedoku hodoku-py pencilmark
    python benchmarks/speed.py CORPUS [ROW ...] [--every N] [--jobs N] [--save RESULTS.jsonl]

Ours is `deduce.explain(deduce.load(p))` with its rating read. Rendering the walkthrough is timed apart. Both
sides see each puzzle once, in one process, after a puzzle that warms them up and is not counted.
"""

import argparse
import json
import os
import platform
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from multiprocessing import TimeoutError, get_context
from queue import SimpleQueue
from statistics import median
from typing import NamedTuple

from corpus import records

import deduce
import deduce.examples

WARM_UP = "8..295..3....4...15..........5..12.834.5...1.9......3...7.......9.4.6.......1.8.7"


def with_dedoku(text):
    import dedoku

    return dedoku.solve(text).solved


def with_hodoku(text):
    import hodoku

    result = hodoku.Solver().solve(text)
    return result.solved and not any(step.type.name == "BRUTE_FORCE" for step in result.steps)


def with_pencilmark(text):
    import pencilmark
    from pencilmark.sources import fpuzzles

    # Its other loaders download.
    puzzle = text if text == WARM_UP else fpuzzles.to_puzzle(text, fetch=False)
    if pencilmark.rate(puzzle, fields=["difficulty", "steps"])["difficulty"] is None:
        raise ValueError("no difficulty")
    return True


class Row(NamedTuple):
    """A line of the table. `solve` says whether the peer solved a puzzle, and raises if it has no answer."""

    label: str
    file: str
    peer: str
    solve: Callable[[str], bool]
    ratings: tuple[float, float] = (0, float("inf"))


ROWS = {
    "easy": Row("classics rated below 2.5", "classic-rated", "dedoku", with_dedoku, (0, 2.5)),
    "medium": Row("classics from 2.5, below 5", "classic-rated", "dedoku", with_dedoku, (2.5, 5)),
    "hard": Row("classics from 5, below 7.5", "classic-rated", "dedoku", with_dedoku, (5, 7.5)),
    "extreme": Row("classics from 7.5", "classic-rated", "hodoku-py", with_hodoku, (7.5, float("inf"))),
    "variants": Row("variants that pencilmark rates", "variants", "pencilmark", with_pencilmark),
}


def timed(work, *arguments):
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def with_deduce(text):
    trace = deduce.explain(deduce.load(text))
    _ = trace.rating.score, trace.rating.effort
    return trace


def warm_up(row):
    row.solve(WARM_UP)
    with_deduce(WARM_UP).render()
    if row.file == "variants":
        deduce.explain(deduce.examples.load("streets")).render()


def time_peer(row, text):
    try:
        solved, seconds = timed(row.solve, text)
    except Exception as error:
        return {"left_out": type(error).__name__}
    return {"peer_solved": bool(solved), "peer_seconds": seconds}


def time_deduce(text, rendering):
    try:
        trace, seconds = timed(with_deduce, text)
    except deduce.PuzzleError:
        return {"solved": False, "seconds": None}
    result = {"solved": trace.status == "solved", "seconds": seconds}
    return result | {"render_seconds": timed(trace.render)[1]} if rendering else result


def measure(row, options, idle, record):
    """Both sides' times, from an idle worker. A peer cannot be interrupted, so a slow one loses its process."""
    worker = idle.get()
    if worker is None:
        worker = get_context("spawn").Pool(1)
        worker.apply(warm_up, [row])
    try:
        result = worker.apply_async(time_peer, [row, record["input"]]).get(options.peer_limit)
        if "left_out" not in result:
            result |= worker.apply(time_deduce, [record["input"], not options.no_render])
    except TimeoutError:
        worker.terminate()
        worker, result = None, {"left_out": f"no answer in {options.peer_limit:g} s"}
    finally:
        idle.put(worker)
    return {"id": record["id"], **result}


def run(row, options):
    """The results for a row's puzzles, in order."""
    low, high = row.ratings
    sample = [record for record in records(options.corpus, row.file) if low <= record.get("se", 0) < high]
    idle = SimpleQueue()
    for _ in range(options.jobs):
        idle.put(None)
    with ThreadPoolExecutor(options.jobs) as threads:
        yield from threads.map(partial(measure, row, options, idle), sample[:: options.every])
    while not idle.empty():
        if worker := idle.get():
            worker.terminate()


def duration(times):
    seconds = [each for each in times if each is not None]
    if not seconds:
        return "-"
    middle = median(seconds)
    return f"{middle:.2f} s" if middle >= 1 else f"{middle * 1000:.{1 if middle < 0.1 else 0}f} ms"


def ratio(results):
    """A puzzle that deduce refuses counts as a ratio of 0."""
    ratios = [result["peer_seconds"] / result["seconds"] if result["seconds"] else 0 for result in results]
    return f"{median(ratios):.1f}" if ratios else "-"


def cells(row, results):
    def share(key):
        return f"{sum(result[key] for result in results) / len(results):.1%}" if results else "-"

    return {
        "Puzzles": f"{row.label} ({len(results)})",
        "Peer": row.peer,
        "Peer's time": duration(result["peer_seconds"] for result in results),
        "Our time": duration(result["seconds"] for result in results),
        "Times faster": ratio(results),
        "Where both solve": ratio([result for result in results if result["solved"] and result["peer_solved"]]),
        "Peer solves": share("peer_solved"),
        "We solve": share("solved"),
        "Rendering": duration(result.get("render_seconds") for result in results),
    }


def arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", help="the folder that holds classic-rated.jsonl and variants.jsonl")
    parser.add_argument("rows", nargs="*", metavar="ROW", default=list(ROWS), help=f"of {', '.join(ROWS)}")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle of each row")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="time this many puzzles at once")
    parser.add_argument("--peer-limit", type=float, default=60, metavar="SECONDS", help="leave out slower puzzles")
    parser.add_argument("--no-render", action="store_true", help="do not time the rendering")
    parser.add_argument("--save", metavar="FILE", help="write each puzzle's times to this file")
    options = parser.parse_intermixed_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)!r}. Choose from {', '.join(ROWS)}")
    try:
        return options, {ROWS[name].peer: version(ROWS[name].peer) for name in options.rows}
    except PackageNotFoundError as error:
        parser.error(f"{error.name} is not installed. Run: pip install dedoku hodoku-py pencilmark")


def main():
    options, peers = arguments()
    machine = f"Python {platform.python_version()} on {platform.machine()} with {os.cpu_count()} cores"
    print(f"{machine}; {', '.join(f'{peer} {number}' for peer, number in peers.items())}. Times are medians.\n")
    headings, notes = cells(ROWS["easy"], []), []
    print("|", " | ".join(headings), f"|\n|{' --- |' * len(headings)}", flush=True)
    with open(options.save, "w") if options.save else nullcontext() as saved:
        for name in options.rows:
            row, results = ROWS[name], []
            for result in run(row, options):
                results.append(result)
                if saved:
                    print(json.dumps({"row": name, **result}), file=saved, flush=True)
            counted = [result for result in results if "left_out" not in result]
            print("|", " | ".join(cells(row, counted).values()), "|", flush=True)
            if reasons := Counter(result["left_out"] for result in results if "left_out" in result):
                why = ", ".join(f"{count} {reason}" for reason, count in reasons.most_common())
                notes.append(f"\nLeft out of {name}, since {row.peer} gave no result: {why}.")
    print("".join(notes))


if __name__ == "__main__":
    main()
