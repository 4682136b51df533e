"""Other ways to put a sentence, to be tried when it cannot be read as it stands."""

from collections.abc import Iterator, Sequence

from .text import stem

_RESPECTIVELY = (stem("respectively"), "resp")


def unzipped(words: Sequence[str]) -> tuple[str, ...]:
    """The two halves of "circles/squares hold odd/even digits" in turn, and likewise with "respectively"."""
    joints = ("/", "or", "and") if set(words) & set(_RESPECTIVELY) else ("/",)
    start = max((at + 1 for at, word in enumerate(words) if word == ":"), default=0)
    halves: tuple[list[str], list[str]] = ([], [])
    rest, choices = [word for word in words[start:] if word not in _RESPECTIVELY][::-1], 0
    while rest:
        word = rest.pop()
        if word in joints and rest and halves[1]:
            article = [rest.pop()] if rest[-1] in ("a", "an") and rest[1:] else []
            halves[1][-1:] = [*article, rest.pop()]
            choices += 1
        else:
            for half in halves:
                half.append(word)
    return (*words[:start], *halves[0], ";", *halves[1]) if choices == 2 else tuple(words)


def asides_last(words: Sequence[str]) -> tuple[str, ...]:
    """The sentence with its wordy parentheses moved to the end, where they can be clauses of their own."""
    main: list[str] = []
    asides: list[str] = []
    for piece in _pieces(words):
        (asides if piece[0] == "(" and (sum(map(str.isalpha, piece)) > 1 or "eg" in piece) else main).extend(piece)
    return (*main, *asides)


def _pieces(words: Sequence[str]) -> Iterator[list[str]]:
    """Each parenthesis whole, and each other word by itself."""
    piece: list[str] = []
    for word in words:
        piece.append(word)
        if piece.count("(") <= piece.count(")"):
            yield piece
            piece = []
    if piece:
        yield piece
