"""Doublers and their relatives, and the techniques that find them."""
