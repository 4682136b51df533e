"""Follows the SVG path of a free-hand line."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from .sheet import Point

_NUMBER = r"[-+]?(?:[0-9]{1,9}\.?[0-9]{0,20}|\.[0-9]{1,20})(?:e-[0-9]{1,2})?"
#: By command, how many points it takes.
_POINTS = {"M": 1, "L": 1, "Q": 2, "C": 3}
_SAMPLES = 8


def followed(path: str, scale: float) -> tuple[Point, ...]:
    """Points along one run of lines and Bézier curves; none if the path is anything else."""
    if not re.fullmatch(r"\s*[Mm][-+0-9.,e\sLlQqCc]*[Zz]?\s*", path):
        return ()
    points = [0j]
    for command, text in re.findall(r"([MLQCmlqc])([^MLQCmlqc]*)", path):
        numbers, count = [float(number) / scale for number in re.findall(_NUMBER, text)], _POINTS[command.upper()]
        if not numbers or len(numbers) % (2 * count):
            return ()
        given = list(map(complex, numbers[::2], numbers[1::2]))
        for at in range(0, len(given), count):
            controls = [points[-1], *(point + points[-1] * command.islower() for point in given[at : at + count])]
            samples = _SAMPLES if count > 1 else 1
            points += [_along(controls, step / samples) for step in range(1, samples + 1)]
    closing = points[1:2] * ("z" in path.lower())
    return tuple((point.imag, point.real) for point in (*points[1:], *closing))


def _along(controls: Sequence[complex], share: float) -> complex:
    while len(controls) > 1:
        controls = [start + (end - start) * share for start, end in pairwise(controls)]
    return controls[0]
