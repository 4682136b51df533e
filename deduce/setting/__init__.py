"""Help for a setter: whether a draft has one solution, and if not, why."""

from .check import check
from .diagnosis import Diagnosis

__all__ = ["Diagnosis", "check"]
