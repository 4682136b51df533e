"""Help from where a player stands."""

from .advice import LEVELS, Hint, hint

__all__ = ["LEVELS", "Hint", "hint"]
