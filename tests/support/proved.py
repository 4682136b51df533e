"""Traces saved in version 1 of the format, which between them hold every kind of proof.

Never rewrite them. If one stops verifying, then a fact's key, an unknown or the checker has changed, and the traces
that people have saved are broken too.
"""

import json
from pathlib import Path

import deduce

STORED = Path(__file__).parents[1] / "data" / "version-1"
NAMES = ["chains", "what-ifs", "rectangle", "grave", "streets", "broken", "cascade", "least", "stuck"]


def saved(name):
    return (STORED / f"{name}.json").read_text(encoding="utf-8")


def trace(name):
    """A fresh copy, as JSON data."""
    return json.loads(saved(name))


def first(trace, test):
    """The number, from 1, of the first step that passes a test, and that step."""
    return next((number, step) for number, step in enumerate(trace["steps"], 1) if test(step))


def citing(key):
    return lambda step: any(key in citation for citation in step["proof"]["cites"])


def verdict(trace):
    return deduce.verify(json.dumps(trace))


def assert_rejected(trace, number, why):
    result = verdict(trace)
    assert not result and result.step == number and why in result.message, result.message
    assert number is None or result.message.startswith(f"Step {number} does not hold")
