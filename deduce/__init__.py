"""Step-by-step explanations and difficulty ratings for sudoku and its variants."""

from .checker import Verdict, verify
from .errors import PluginError, PuzzleError
from .formats import load
from .puzzle import Puzzle
from .registry import load_plugin
from .trace import Step, Trace, explain

__all__ = [
    "PluginError",
    "Puzzle",
    "PuzzleError",
    "Step",
    "Trace",
    "Verdict",
    "explain",
    "load",
    "load_plugin",
    "verify",
]
