"""The rules of Cyclic Modular Cascade, and reasoning about cycles of digits."""
