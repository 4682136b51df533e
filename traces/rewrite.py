"""Writes the examples' traces again: python traces/rewrite.py"""

from pathlib import Path

import deduce
from deduce import examples

FOLDER = Path(__file__).parent
SUFFIXES = {"text": "txt", "json": "json", "html": "html"}


def traces_of(example: str) -> dict[str, str]:
    """By file name, what `deduce explain` writes for an example."""
    trace = deduce.explain(examples.load(example), time_limit=None)
    return {f"{example}.{suffix}": trace.render(format) for format, suffix in SUFFIXES.items()}


if __name__ == "__main__":
    for example in examples.names():
        for name, text in traces_of(example).items():
            (FOLDER / name).write_bytes(text.encode())
            print(FOLDER / name)
