"""A file for each rule, by family, beside the techniques that belong to that family alone."""

#: A classic has no use for this family, and is spared its import.
VARIANTS_ONLY = True
