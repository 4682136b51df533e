"""Rates a stream of puzzles, in order, in worker processes here or on a Dask cluster. `deduce rate` drives it."""
