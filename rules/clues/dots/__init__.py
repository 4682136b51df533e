"""Clues between two cells."""
