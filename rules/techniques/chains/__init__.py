"""Alternating chains, and the what-ifs of last resort."""
