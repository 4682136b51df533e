"""Everything that a rule or technique needs. The built-in plugins import nothing else from deduce."""

from .core.bits import bits, lowest, mask_of, union
from .core.errors import PuzzleError, quoted, suggestion
from .core.facts import Automaton, Distinct, Fact, Relation, Sum, Table, Telling
from .core.figures import Figure
from .core.grid import DIRECTIONS, Grid
from .core.model import Model
from .core.modifier import Lone, Modifier
from .core.name import Name
from .core.proof import Citation, Clause, Grave, HasDigit, HasValue, Needs, Rectangle
from .core.puzzle import read_rule
from .core.rule import Answer, Filled, Rule, Shape, SimpleRule
from .core.sight import Sight
from .core.sketch import Proposal, Sketch
from .core.spec import Spec
from .core.technique import Technique
from .core.values import Valued
from .core.wording import Keys, Said, Wording
from .formats.totals import with_total
from .solve.deduction import Case, Deduction
from .solve.loop import Move, easiest, look_ahead
from .solve.spread import digit_by_digit, doubtful
from .solve.state import State, scarce
from .solve.steps import narrowing, unmet
from .solve.technique import has_clues, technique
from .tables.board import Board, digit_marks
from .tables.numbered import NumberedWays
from .tables.ways import Ways
from .words import Words, braces, capital, counted, in_words, listed, word_count
from .words.bonds import Bond, Link, banning, differing, equal, pair_text
from .words.clue import clue_text, support_text, why_needed, why_unmet
from .words.derived import DerivedSum, called, equalities, house_names, introduction
from .words.misfits import can_differ, crowded, homes, misfits, needed_causes
from .words.phrases import together
from .words.stages import Reason, Stages, about, by_trouble
from .words.sums import digit_sets, equation, open_part, sum_reason
from .words.typesetting import parted
from .words.values import value_sets

__all__ = [
    # A rule, and its facts.
    "Automaton", "Bond", "DIRECTIONS", "Distinct", "Fact", "Filled", "Grid", "Link", "Model", "Name", "Proposal",
    "PuzzleError", "Relation", "Rule", "Shape", "SimpleRule", "Sketch", "Spec", "Sum", "Table", "Telling", "banning",
    "Sight", "differing", "equal", "read_rule",
    # Unknowns that are part of the answer, and values that are not digits.
    "Answer", "Lone", "Modifier", "Valued", "value_sets",
    # Its words.
    "Reason", "Stages", "Technique", "Ways", "Words", "about", "braces", "by_trouble", "can_differ", "capital",
    "clue_text", "counted", "crowded", "digit_sets", "equation", "homes", "in_words", "listed", "misfits",
    "needed_causes", "open_part", "pair_text", "parted", "quoted", "suggestion", "sum_reason", "support_text",
    "together", "why_needed", "why_unmet", "word_count",
    # How setters state it.
    "Figure", "Keys", "Said", "Wording", "with_total",
    # A technique, and its proof.
    "Case", "Citation", "Clause", "Deduction", "DerivedSum", "Grave", "HasDigit", "HasValue", "Needs", "Rectangle",
    "State", "called", "equalities", "has_clues", "house_names", "introduction", "narrowing", "technique", "unmet",
    # Low-level.
    "Board", "Move", "NumberedWays", "bits", "digit_by_digit", "digit_marks", "doubtful", "easiest", "look_ahead",
    "lowest", "mask_of", "scarce", "union",
]  # fmt: skip
