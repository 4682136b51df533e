"""Suppose something, and follow it."""
