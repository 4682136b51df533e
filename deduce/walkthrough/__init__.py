"""A trace arranged for reading: what every format shows, before it is laid out."""

from .document import Walkthrough
from .passages import Passage

__all__ = ["Passage", "Walkthrough"]
