"""Names and sentences: what a reader knows at a step, and the reasons that steps are told with."""

from .phrases import braces, counted, in_words, listed, word_count
from .typesetting import capital
from .words import Words

__all__ = ["Words", "braces", "capital", "counted", "in_words", "listed", "word_count"]
