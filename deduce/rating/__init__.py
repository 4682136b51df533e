"""How hard a solve was, and where."""

from .score import BANDS, Rating, band_of

__all__ = ["BANDS", "Rating", "band_of"]
