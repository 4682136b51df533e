"""Puzzles on their way out: as files, as links to play, and as booklets."""

from .export import Export, convert
from .pages import booklet

__all__ = ["Export", "booklet", "convert"]
