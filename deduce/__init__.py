"""Step-by-step explanations and difficulty ratings for sudoku and its variants."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .core.errors import PluginError, PuzzleError
from .core.puzzle import Puzzle
from .core.registry import load_plugin
from .formats import load
from .trace import Step, Trace, explain

if TYPE_CHECKING:
    from .checker import Verdict, verify
    from .hints import Hint, hint
    from .publish import Export, booklet, convert
    from .rating import Rating
    from .setting import Diagnosis, check
    from .setting.generate import generate
    from .setting.quest import Generated, OrderUnmet
    from .setting.suggest import Suggestion

__all__ = [
    "Diagnosis",
    "Export",
    "Generated",
    "Hint",
    "OrderUnmet",
    "PluginError",
    "Puzzle",
    "PuzzleError",
    "Rating",
    "Step",
    "Suggestion",
    "Trace",
    "Verdict",
    "booklet",
    "check",
    "convert",
    "explain",
    "generate",
    "hint",
    "load",
    "load_plugin",
    "verify",
]

# Loaded on first use, so that explaining a puzzle does not wait for them.
_HOMES = {
    "Diagnosis": "setting",
    "Export": "publish",
    "Generated": "setting.quest",
    "Hint": "hints",
    "OrderUnmet": "setting.quest",
    "Rating": "rating",
    "Suggestion": "setting.suggest",
    "Verdict": "checker",
    "booklet": "publish",
    "check": "setting",
    "convert": "publish",
    "generate": "setting.generate",
    "hint": "hints",
    "verify": "checker",
}


def _puzzle_svg(self: Puzzle) -> str:
    from .render.svg import puzzle_svg

    return puzzle_svg(self)


if not TYPE_CHECKING:
    # For notebooks. The core, where puzzles are made, knows nothing of pictures.
    Puzzle._repr_svg_ = _puzzle_svg

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'deduce' has no attribute {name!r}")
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
