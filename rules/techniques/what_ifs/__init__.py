"""The last resort: suppose something, and follow it."""
