"""Singles, and the contradiction of a cell or digit with nothing left."""
