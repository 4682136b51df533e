"""The example puzzles that ship with the package."""
