"""Times `load`, `explain` and `render()` together: the wait from a link to its written walkthrough.

    python benchmarks/wait.py CORPUS variants --beside OTHER_PYTHON [--every N] [--save RESULTS.jsonl]
    python benchmarks/wait.py CORPUS featured [--unseen]

`variants` is the 9x9 links of variants.jsonl, and `featured` the featured puzzles that are read whole. `--beside`
names an interpreter that has another version of deduce. The versions take turns at each puzzle, each in one process
that has been warmed up. Times are CPU times, but the time limit is by the clock, so keep a core free.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from statistics import median, quantiles

from corpus import featured, records

import deduce
import deduce.examples

STAGES = ("load", "explain", "render")


def timed(text, time_limit):
    marks = [time.process_time()]
    try:
        puzzle = deduce.load(text)
    except deduce.PuzzleError:
        return None
    marks.append(time.process_time())
    trace = deduce.explain(puzzle, time_limit=time_limit)
    marks.append(time.process_time())
    trace.render()
    marks.append(time.process_time())
    stages = {stage: marks[index + 1] - marks[index] for index, stage in enumerate(STAGES)}
    return {"status": trace.status, "seconds": marks[-1] - marks[0], **stages}


def serve():
    """Time the puzzle on each line of the input, with this interpreter's deduce."""
    deduce.explain(deduce.examples.load("streets")).render()
    for line in sys.stdin:
        print(json.dumps(timed(*json.loads(line))), flush=True)


@contextmanager
def timer(python, time_limit):
    """A function that times a puzzle under another interpreter."""

    def ask(worker, text):
        print(json.dumps([text, time_limit]), file=worker.stdin, flush=True)
        return json.loads(worker.stdout.readline() or sys.exit(f"{python} stopped without an answer"))

    with subprocess.Popen([python, __file__, "--serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as p:
        yield partial(ask, p)


def chosen(options):
    if options.puzzles == "variants":
        yield from [record for record in records(options.corpus, "variants") if record["size"] == 9][:: options.every]
        return
    for record in featured(options.corpus, options.unseen)[:: options.every]:
        with suppress(deduce.PuzzleError):
            if not deduce.load(record["input"]).unread:
                yield record


def report(label, results):
    seconds = [result["seconds"] for result in results]
    quick = sum(each <= 1 for each in seconds)
    stages = ", ".join(f"{stage} {median(result[stage] for result in results):.3f}" for stage in STAGES)
    print(f"{label}: {dict(Counter(result['status'] for result in results))}")
    print(f"  CPU seconds: median {median(seconds):.3f} ({stages}),", end=" ")
    print(f"ninth decile {quantiles(seconds, n=10)[8]:.2f}, in all {sum(seconds):.1f}")
    print(f"  done within a second: {quick} of {len(seconds)} ({quick / len(seconds):.1%})")


def compare(label, pairs):
    ours, theirs = ([pair[side]["seconds"] for pair in pairs] for side in (0, 1))
    each = median(other / own for own, other in zip(ours, theirs, strict=True))
    print(f"times faster, {label} ({len(pairs)}): {median(theirs) / median(ours):.2f} at the median,", end=" ")
    print(f"{each:.2f} as the median ratio, {sum(theirs) / sum(ours):.2f} in total")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("puzzles", choices=("variants", "featured"))
    parser.add_argument("--beside", metavar="PYTHON", help="time this interpreter's deduce too")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth puzzle")
    parser.add_argument("--time-limit", type=float, default=20, metavar="SECONDS")
    parser.add_argument("--unseen", action="store_true", help="of `featured`, measure the fifth that is set aside")
    parser.add_argument("--save", metavar="FILE", help="write each puzzle's times to this file")
    options = parser.parse_args()
    if options.unseen and options.save:
        parser.error("--unseen gives only totals, so it cannot go with --save")
    pythons, rows = [sys.executable, *filter(None, [options.beside])], []
    with ExitStack() as stack:
        timers = [stack.enter_context(timer(python, options.time_limit)) for python in pythons]
        saved = options.save and stack.enter_context(open(options.save, "w"))
        for record in chosen(options):
            if all(row := [each(record["input"]) for each in timers]):
                rows.append(row)
                if saved:
                    print(json.dumps({"id": record["id"], "times": row}), file=saved, flush=True)
    if len(rows) < 2:
        parser.error("fewer than two puzzles were read. Try a smaller --every")
    for side, label in enumerate(["this version", "the other"][: len(pythons)]):
        report(label, [row[side] for row in rows])
    if options.beside:
        compare("on all that both read", rows)
        if solved := [row for row in rows if all(result["status"] == "solved" for result in row)]:
            compare("where both solve", solved)


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
