from ..puzzle import Puzzle, from_table


def read_classic(text: str) -> Puzzle:
    return from_table({"givens": text})
