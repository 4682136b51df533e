"""Measures how much longer `deduce explain` on an easy classic takes, as a whole process, than a bare interpreter.

    python benchmarks/startup.py [--runs 21]

It measures with deduce's bytecode cached, as after `pip install`, and with none. It needs a Unix.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import deduce
import deduce_rules

EASY = "365..7.4...41.2596......87..7....682.46...73.2.367..156.72......3271....9.83.4..."


def milliseconds(words: list[str], folder: str) -> float:
    """The CPU time of one run of Python, which finds packages in this folder first and writes no bytecode."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-B", *words], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def report(label: str, folder: str, runs: int) -> None:
    commands = [["-c", "pass"], ["-m", "deduce", "explain", EASY]]
    times = [[milliseconds(words, folder) for words in commands] for _ in range(runs)]
    bare, whole = map(median, zip(*times, strict=True))
    print(f"{label}: {whole:.0f} ms of CPU, {whole - bare:.0f} ms more than a bare interpreter")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=21, help="timings of each kind, of which the median counts")
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        for package in (deduce, deduce_rules):
            copy = Path(folder, package.__name__)
            shutil.copytree(package.__path__[0], copy, ignore=shutil.ignore_patterns("__pycache__"))
        report("without bytecode", folder, runs)
        subprocess.run([sys.executable, "-m", "compileall", "-q", os.curdir], cwd=folder, check=True)
        report("with bytecode", folder, runs)


if __name__ == "__main__":
    main()
