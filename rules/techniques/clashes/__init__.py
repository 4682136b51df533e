"""A clue taken alone, or held against cells, houses and other clues."""

#: A classic has no use for this family, and is spared its import.
VARIANTS_ONLY = True
