"""Everything that a rule or technique needs. The built-in plugins import nothing else from deduce."""

from .bits import bits, lowest, mask_of, union
from .board import Board
from .engine import Move, easiest, look_ahead
from .errors import PuzzleError
from .facts import Automaton, Distinct, Fact, Relation, Sum, Table, Telling
from .grid import DIRECTIONS, Grid
from .model import Model
from .proof import Case, Citation, Clause, Grave, HasDigit, HasValue, Needs, Rectangle
from .rule import Filled, Rule, Shape, SimpleRule
from .sketch import Proposal, Sketch
from .spec import Spec
from .state import State, digit_marks, scarce
from .technique import Deduction, Technique, has_clues, technique
from .ways import Ways
from .words import Words, braces, capital, counted, listed

__all__ = [
    "Automaton", "Board", "Case", "Citation", "Clause", "DIRECTIONS", "Deduction", "Distinct", "Fact", "Filled",
    "Grave", "Grid", "HasDigit", "HasValue", "Model", "Move", "Needs", "Proposal", "PuzzleError", "Rectangle",
    "Relation", "Rule", "Shape", "SimpleRule", "Sketch", "Spec", "State", "Sum", "Table", "Technique", "Telling",
    "Ways", "Words", "bits", "braces", "capital", "counted", "digit_marks", "easiest", "has_clues", "listed",
    "look_ahead", "lowest", "mask_of", "scarce", "technique", "union",
]  # fmt: skip
