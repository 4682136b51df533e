"""Techniques that set clues against houses and against each other."""
