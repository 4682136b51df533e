"""Measures `deduce rate` in bulk: the speed-up of --jobs, and peak memory as the bank grows.

    python benchmarks/bulk.py CORPUS [--jobs 2] [--runs 3]

The speed-up is in wall time, so run it on a quiet machine. It needs a Unix.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median


def classics(file: Path, below: float) -> list[str]:
    records = map(json.loads, file.read_text().splitlines())
    return [record["puzzle"] for record in records if record["se"] < below]


def write_bank(file: Path, puzzles: Sequence[str], count: int) -> Path:
    """Each copy has its digits relabelled, so that no cache can flatter the run."""
    chance = random.Random(0)
    with file.open("w") as bank:
        for puzzle in islice(cycle(chance.sample(puzzles, len(puzzles))), count):
            print(puzzle.translate(str.maketrans("123456789", "".join(chance.sample("123456789", 9)))), file=bank)
    return file


def rate(bank: Path, jobs: int) -> tuple[float, float]:
    """The seconds that a run takes, and the peak megabytes of its largest process."""
    command = [sys.executable, "-m", "deduce", "rate", str(bank), "--format", "jsonl", "--jobs", str(jobs)]
    began = time.perf_counter()
    status, peak = subprocess.check_output([sys.executable, Path(__file__).with_name("peak.py"), *command]).split()
    if int(status) not in (0, 1):
        sys.exit(f"`{' '.join(command)}` exited with {int(status)}")
    return time.perf_counter() - began, float(peak)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, help="the folder that holds classic-rated.jsonl")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--runs", type=int, default=3, help="timings of each kind, of which the median counts")
    parser.add_argument("--only", choices=["speed", "memory"])
    args = parser.parse_args()
    source = args.corpus / "classic-rated.jsonl"
    with tempfile.TemporaryDirectory() as folder:
        bank = Path(folder, "bank.txt")
        for below, count in [(2.5, 10_000), (7.5, 1_500)] if args.only != "memory" else []:
            write_bank(bank, classics(source, below), count)
            runs = [(rate(bank, 1)[0], rate(bank, args.jobs)[0]) for _ in range(args.runs)]
            one, many = map(median, zip(*runs, strict=True))
            times = f"{one:.1f} s with 1 job, {many:.1f} s with {args.jobs}"
            print(f"{count:,} classics rated below {below}: {times}, {one / many:.2f} times faster", flush=True)
        for count in [10_000, 100_000] if args.only != "speed" else []:
            seconds, megabytes = rate(write_bank(bank, classics(source, 2.5), count), args.jobs)
            print(f"{count:,} easy classics: {seconds:.0f} s, largest process {megabytes:.1f} MB", flush=True)


if __name__ == "__main__":
    main()
