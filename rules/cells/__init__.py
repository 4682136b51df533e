"""Clues on single cells."""
