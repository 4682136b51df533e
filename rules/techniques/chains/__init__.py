"""Alternating chains, almost locked sets, and cells that must be equal."""
