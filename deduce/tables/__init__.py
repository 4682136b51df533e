"""What is worked out from a model for techniques and words to look up: houses, sight and a clue's ways."""
