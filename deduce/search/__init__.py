"""Counts a puzzle's solutions by search, and says what is wrong with a draft. No trace ever uses it."""

from .check import check
from .diagnosis import Diagnosis

__all__ = ["Diagnosis", "check"]
