"""Reads published puzzles in stages: decode any source to a sheet, see its drawings, then read its prose."""
