"""How long a property is attacked: a few seeded examples, or fresh ones for as long as the deep profile says."""

from __future__ import annotations

import os
from collections.abc import Callable
from random import Random
from time import monotonic
from typing import TypeVar

from hypothesis import HealthCheck, Phase, core, given, seed, settings
from hypothesis.strategies import SearchStrategy, tuples

T = TypeVar("T")
#: The environment variable that switches the deep profile on, and gives the minutes for the whole suite.
DEEP = "DEDUCE_DEEP_MINUTES"


def deep_seconds() -> float:
    return 60 * float(os.environ.get(DEEP) or 0)


def attack(strategy: SearchStrategy[T], check: Callable[[T], object], examples: int, share: float) -> None:
    """Run `check` on examples. In the deep profile it goes on, with new seeds, for its `share` of the time."""

    @settings(
        max_examples=examples,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
        # The examples are made from seeds, so varying their parts would explain nothing.
        phases=[phase for phase in settings().phases if phase is not Phase.explain],
    )
    @given(tuples(strategy))
    def holds(example: tuple[T]) -> None:
        check(*example)

    end = monotonic() + share * deep_seconds()
    # A test's own seed would override pytest's --hypothesis-seed, which Hypothesis keeps here.
    chosen = getattr(core, "global_force_seed", None)
    if not deep_seconds():
        seed(chosen or 0)(holds)()
    seeds = Random(chosen)
    while monotonic() < end:
        seed(seeds.getrandbits(64))(holds)()
