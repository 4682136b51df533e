"""Clues drawn along a path."""
