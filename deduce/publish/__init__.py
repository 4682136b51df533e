"""Puzzles on their way out: as files, as links to play, and as booklets."""

from .export import Export, convert

__all__ = ["Export", "convert"]
