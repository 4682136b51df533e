"""The state of a solve, and the loop that takes the easiest step."""
