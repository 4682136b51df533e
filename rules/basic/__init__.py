"""Techniques that every puzzle needs: singles, single clues and locked candidates."""
