"""Explains the puzzles of corpus files, holds each trace against the known solution, and verifies it.

    python benchmarks/solve.py CORPUS_FOLDER [FILE ...] [--jobs N] [--every N] [--save RESULTS.jsonl]
    python benchmarks/solve.py CORPUS_FOLDER known [--unseen] [--words]

A trace is wrong if it loses a digit of the solution or ends in a contradiction. Each puzzle has 20 seconds.
`known` is the featured puzzles of that tier that are read whole. A fifth is kept unseen, and gives only totals.
"""

import argparse
import json
import statistics
import sys
import time
from collections import Counter
from contextlib import nullcontext
from functools import partial
from multiprocessing import Pool

from corpus import known, records, solution_of
from words import words

import deduce

FILES = ("classic-rated", "top95", "hardest", "variants", "iss")


def is_wrong(trace, solution):
    size, left = len(trace.grid), trace.candidates
    for cell, digit in enumerate(solution):
        row, column = divmod(cell, size)
        if digit not in left.get(f"r{row + 1}c{column + 1}", [trace.grid[row][column] or digit]):
            return True
    return trace.status == "contradiction"


def measure(options, record):
    result = {"id": record["id"], "se": record.get("se"), "constraints": record.get("constraints")}
    try:
        began = time.process_time()
        trace = deduce.explain(deduce.load(record["input"]), time_limit=options.time_limit)
        result["seconds"] = time.process_time() - began
        result |= {"status": trace.status, "wrong": bool(record["solution"]) and is_wrong(trace, solution_of(record))}
        result |= {"what_ifs": sum(step.what_if for step in trace.steps), "score": trace.rating.score}
        if options.words and trace.status == "solved":
            result["words"] = words(trace.render())
        if not options.no_verify:
            saved = trace.to_json()
            began = time.process_time()
            verdict = deduce.verify(saved)
            result |= {"verify_seconds": time.process_time() - began, "rejected": "" if verdict else verdict.message}
    except deduce.PuzzleError:
        result["status"] = "refused"
    except Exception as error:
        result |= {"status": "crashed", "rejected": repr(error)}
    return result


def share(results, test):
    count = sum(map(test, results))
    return f"{count} of {len(results)} ({count / len(results):.1%})"


def plainly_solved(result):
    return result["status"] == "solved" and not result["what_ifs"]


def report(name, results, unseen):
    run = [result for result in results if "seconds" in result]
    seconds = [result["seconds"] for result in run]
    print(f"{name}: {dict(Counter(result['status'] for result in results))}")
    print(f"  solved: {share(run, lambda result: result['status'] == 'solved')}")
    print(f"  solved with no what-if: {share(run, plainly_solved)}")
    if below := [result for result in run if (result["se"] or 7) < 7]:
        print(f"  of those rated below 7: {share(below, plainly_solved)}")
    print(f"  CPU seconds: median {statistics.median(seconds):.3f}, most {max(seconds):.1f}, in all {sum(seconds):.0f}")
    if len(counts := [result["words"] for result in run if "words" in result]) > 1:
        deciles = statistics.quantiles(counts, n=10)
        print(f"  words, where solved: median {deciles[4]:.0f}, ninth decile {deciles[8]:.0f}")
    if verified := [result for result in run if "verify_seconds" in result]:
        cost = sum(result["verify_seconds"] for result in verified)
        print(f"  verified: {share(verified, lambda result: not result['rejected'])}, in {cost:.0f} CPU seconds")
    faults = [result for result in results if result.get("wrong") or result.get("rejected")]
    print(f"  wrong: {sum(result.get('wrong', False) for result in results)}")
    for result in () if unseen else faults:
        print(f"  FAULT {result['id']}: {result.get('rejected') or 'wrong'}")
    return bool(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    parser.add_argument("files", nargs="*", default=FILES)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth puzzle")
    parser.add_argument("--time-limit", type=float, default=20)
    parser.add_argument("--no-verify", action="store_true")
    parser.add_argument("--words", action="store_true", help="count the words of each walkthrough too")
    parser.add_argument("--unseen", action="store_true", help="of `known`, measure the fifth that is set aside")
    parser.add_argument("--save", help="write each puzzle's result to this file")
    options = parser.parse_args()
    if options.unseen and options.save:
        parser.error("--unseen gives only totals, so it cannot go with --save")
    faulty = False
    with Pool(options.jobs) as pool, open(options.save, "w") if options.save else nullcontext() as saved:
        for name in options.files:
            results, folder, every = [], options.corpus, options.every
            chosen = list(known(folder, options.unseen, every)) if name == "known" else records(folder, name, every)
            for result in pool.imap(partial(measure, options), chosen):
                results.append(result)
                if saved:
                    print(json.dumps({"file": name, **result}), file=saved, flush=True)
            faulty |= report(name, results, options.unseen)
    return faulty


if __name__ == "__main__":
    sys.exit(main())
