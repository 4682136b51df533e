"""The same input gives the same bytes, whatever the hash seed and whatever ran before."""

import json
import os
import subprocess
import sys
from random import Random

from proved import trace

from deduce.core.registry import installed
from deduce.testing.cases import blank, with_clues, with_givens
from deduce.testing.grids import solved_grid

DIGESTS = """
import hashlib, json, sys
import deduce
from deduce.core.puzzle import from_table

for number, table in sorted(enumerate(json.load(sys.stdin)), reverse=sys.argv[1] == "backwards"):
    trace = deduce.explain(from_table(table), time_limit=None)
    texts = [trace.render(name) for name in ("json", "text", "html")]
    if table["size"] == 4:
        texts.append(deduce.check(from_table(table), time_limit=None, unneeded=True).to_json())
    print(number, *(hashlib.sha256(text.encode()).hexdigest()[:12] for text in texts))
"""


def mixtures():
    """Small puzzles that between them try every rule."""
    types = sorted(installed().rules)
    for first in range(12):
        random = Random(first)
        case = blank(*solved_grid(random, 4 if first % 6 else 6, first % 2 == 1, "none" if first % 3 else "boxes"))
        yield with_givens(random, with_clues(random, case, types[first::12]), 0, unique=True).puzzle.to_table()


def test_output_is_the_same_under_any_hash_seed_and_in_any_order():
    tables = json.dumps([*mixtures(), *(trace(name)["puzzle"] for name in ("chains", "streets", "least"))])
    outputs = []
    for seed, order in (("1", "forwards"), ("4242", "backwards")):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        command = [sys.executable, "-c", DIGESTS, order]
        result = subprocess.run(command, input=tables, capture_output=True, text=True, env=environment, timeout=300)
        assert result.returncode == 0, result.stderr
        outputs.append(sorted(result.stdout.splitlines()))
    assert outputs[0] == outputs[1] and len(outputs[0]) == 15
