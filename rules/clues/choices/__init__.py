"""Rules about other rules: clues of unknown kind, clues that lie, and digits that a kind of clue uses once."""
