"""Houses and clues added up: the rule of 45, and sets of cells that hold the same digits."""

#: A classic has no use for this family, and is spared its import.
VARIANTS_ONLY = True
