"""The part of an answer that is not digits, in words."""

from collections.abc import Mapping

from ..core.model import Model
from .phrases import listed


def answer_lines(model: Model, answer: Mapping[str, int]) -> list[str]:
    """A clause for each label but the plain one: "r1c2 and r3c5 are each a doubler"."""
    groups: dict[str, list[str]] = {}
    for name, value in answer.items():
        unknown = model.unknowns[model.numbers[name]]
        if value or not unknown.cells:
            groups.setdefault(unknown.label(value), []).append(unknown.spoken or name)
    return [f"{listed(names)} {'are each' if names[1:] else 'is'} {label}" for label, names in groups.items()]
