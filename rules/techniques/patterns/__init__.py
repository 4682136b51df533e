"""Named patterns: subsets, fish, wings, colouring, almost locked sets and uniqueness."""
