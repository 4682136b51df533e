"""Measures peak memory over the corpus's 9x9s, the time that 16x16s take, and how well the time limit is kept.

    python benchmarks/limits.py CORPUS [memory] [sixteen] [time-limit] [--every N] [--jobs N]

The last two are in wall time, so run them on a quiet machine. It needs a Unix.
"""

import argparse
import resource
import subprocess
import sys
import time
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from corpus import records
from peak import megabytes

import deduce

CLASSICS = ("classic-rated", "human-app", "human-daily", "top95", "hardest")
VARIANTS = ("variants", "iss", "other-formats", "prose-rules")


def readable(options, file):
    """The name and text of each of a file's puzzles that deduce reads, with the size of its grid."""
    for record in records(options.corpus, file, options.every):
        try:
            yield f"{file} {record['id']}", record["input"], deduce.load(record["input"]).grid.size
        except deduce.PuzzleError:
            continue


def high_water(options, file):
    """One process explains all of a file's 9x9s, so its peak is at least that of any one of them."""
    count, peak, culprit = 0, 0.0, ""
    for name, text, size in readable(options, file):
        if size == 9:
            deduce.explain(deduce.load(text), time_limit=options.time_limit).render()
            count, now = count + 1, megabytes(resource.getrusage(resource.RUSAGE_SELF))
            if now > peak:
                peak, culprit = now, name
    return f"  {file}: {count:,} puzzles, peak {peak:.0f} MB, reached at {culprit}"


def memory(options):
    print(f"Peak memory, explaining and rendering each 9x9 with a time limit of {options.time_limit:g} s:")
    with get_context("spawn").Pool(options.jobs, maxtasksperchild=1) as pool:
        for line in pool.imap(partial(high_water, options), options.files or VARIANTS + CLASSICS):
            print(line, flush=True)


def command(text, *words):
    """The wall time of a whole `deduce explain` process, and its exit status."""
    began = time.perf_counter()
    words = [sys.executable, "-m", "deduce", "explain", "-", *words]
    ended = subprocess.run(words, input=text, text=True, capture_output=True)
    if ended.returncode not in (0, 1, 3):
        sys.exit(ended.stderr)
    return time.perf_counter() - began, ended.returncode


def sixteen(options):
    print("`deduce explain` on 16x16 classics, as a whole process:")
    texts = {f"iss {r['id']}": r["input"] for r in records(options.corpus, "iss") if r["size"] == 16}
    ours = Path(__file__).with_name("sixteens.txt").read_text().split("\n\n")[1:]
    texts |= {f"sixteens.txt {number}": text for number, text in enumerate(ours, 1)}
    for name, text in texts.items():
        if not (puzzle := deduce.load(text)).rules:
            print(f"  {name}: {command(text)[0]:.2f} s, rated {deduce.explain(puzzle).rating}", flush=True)


def overrun(limit, puzzle):
    """The seconds past the limit when the library returns, and when a whole process ends. None if in good time."""
    name, text, _ = puzzle
    began = time.perf_counter()
    trace = deduce.explain(deduce.load(text), time_limit=limit)
    _ = trace.rating
    call = time.perf_counter() - began - limit
    return (call, command(text, "--time-limit", str(limit))[0] - limit, name) if call > -limit / 2 else None


def time_limit(options):
    print("Seconds past the time limit, for the puzzles that use at least half of it:")
    puzzles = [puzzle for file in options.files or ("hardest", *VARIANTS) for puzzle in readable(options, file)]
    with get_context("spawn").Pool(options.jobs) as pool:
        for limit in options.limits:
            found = [each for each in pool.imap(partial(overrun, limit), puzzles) if each]
            print(f"  limit {limit:g} s, {len(found)} of {len(puzzles)} puzzles")
            for column, label in enumerate(["load, explain and rate", "the whole process"] if found else []):
                late = sorted((each[column], each[2]) for each in found)
                worst = f"at most {late[-1][0]:.2f} ({late[-1][1]}), {sum(s > 0.5 for s, _ in late)} over 0.5"
                print(f"    {label}: median {median(s for s, _ in late):.2f}, {worst}", flush=True)


MEASURES = {"memory": memory, "sixteen": sixteen, "time-limit": time_limit}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("measures", nargs="*", metavar="MEASURE", default=list(MEASURES), help=", ".join(MEASURES))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth puzzle")
    parser.add_argument("--files", nargs="+", metavar="NAME", help="only these, such as: variants iss")
    parser.add_argument("--jobs", type=int, default=1, metavar="N")
    parser.add_argument("--time-limit", type=float, default=60, metavar="SECONDS", help="for each puzzle of `memory`")
    parser.add_argument("--limits", type=float, nargs="+", default=[0.1, 1], metavar="SECONDS", help="for `time-limit`")
    options = parser.parse_intermixed_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure {min(unknown)!r}. Choose from {', '.join(MEASURES)}")
    for name in options.measures:
        MEASURES[name](options)


if __name__ == "__main__":
    main()
