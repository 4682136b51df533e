"""Clues written outside the grid."""
