"""Finds solutions by search. No step of a trace or a hint comes from here."""
