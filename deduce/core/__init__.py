"""What a puzzle is: its grid, its rules, their facts, and what a proof may cite."""
