"""Clues about a set of cells."""
