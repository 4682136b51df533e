"""Other ways to put a sentence, to be tried when it cannot be read as it stands."""

from collections.abc import Iterator, Sequence

from .text import stem
from .thesaurus import stemmed

_RESPECTIVELY = (stem("respectively"), "resp")
_OF_DIGITS = stemmed("digits cells numbers values pairs neighbours neighbors adjacent")
#: What digits do together, and not one by one or pair by pair.
_TOGETHER = stemmed("sum add total multiply product increase decrease set sequence outside")
_ONE_BY_ONE = stemmed("pairs neighbours neighbors neighbouring neighboring adjacent successive consecutive 2 3")
_NEGATIVE = stemmed("not no notall needn neither if")
_OBEYING, _PERHAPS = stemmed("follow obey satisfy"), stemmed("possibly maybe perhaps")
_MOST_OPTIONS = 6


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


def alternatives(words: Sequence[str]) -> Iterator[tuple[int, list[list[str]]]]:
    """The ways to take "a line is either A or B" as "a line is A" and "a line is B".

    Each comes after how many of its options hold, or 0 for at least one.
    """
    start, end, holding = _opener(words)
    subject, rest = [*words[:start]], [*words[end:]]
    # "A line can be A or B" leaves it no third choice.
    subject[-2:] = ["is"] if subject[-2:] == ["can", "be"] else subject[-2:]
    subject[-1:] = ["is" if word in _OBEYING else word for word in subject[-1:]]
    rest = ["or" if word in _PERHAPS and rest[at + 1 : at + 2] == ["both"] else word for at, word in enumerate(rest)]
    if (both := _find(rest, "but", "not", "both")) is not None:
        rest[both : both + 3], holding = [], 1
    elif (both := _find(rest, "or", "both")) is not None:
        first = both - (rest[both - 1] == "or")
        rest[first : next((at for at in range(both, len(rest)) if rest[at] in ",;)"), len(rest))] = []
    clause = subject[max((at + 1 for at, word in enumerate(subject) if word in (":", ";")), default=0) :]
    if not clause or "all" in rest or not _NEGATIVE.isdisjoint(clause[-2:] + clause[:1]):
        return
    open_places = [at for at in range(len(rest) - 1) if rest[:at].count("(") <= rest[:at].count(")")]
    joints = [at for at in open_places if rest[at] == "or"][:3]
    commas = [at for at in open_places if rest[at] == "," and at < (joints[0] if joints else both or len(rest))]
    lists = [[at for at in commas if rest[at + 1] not in ("or", "(")] + joints[:1], *([at] for at in joints), joints]
    for cuts in dict.fromkeys(map(tuple, lists)):
        options = [rest[one + 1 : other] for one, other in zip((-1, *cuts), (*cuts, len(rest)), strict=True)]
        if max(holding, 1) < len(options) <= _MOST_OPTIONS and _is_one_choice(clause, options):
            yield holding, [subject + option for option in options]
            # As in "either sum or multiply to the clue".
            if len(options) == 2 and len(options[0]) < 3:
                yield holding, [subject + options[0] + options[1][1:], subject + options[1]]


def _is_one_choice(subject: Sequence[str], options: Sequence[list[str]]) -> bool:
    """In "digits on a line are either odd or high", each digit has a choice of its own."""
    if _OF_DIGITS.isdisjoint(subject) or "dot" in subject:
        return True
    return _ONE_BY_ONE.isdisjoint(subject) and all(_TOGETHER.intersection([*subject[:3], *each]) for each in options)


def _opener(words: Sequence[str]) -> tuple[int, int, int]:
    """Where the words that open a list of options start and end, and how many of those hold."""
    for count in (1, 2):
        if (at := _find(words, "exactly", str(count), "of")) is not None:
            return at, _past_colon(words, at + 3), count
    if "either" in words:
        return words.index("either"), words.index("either") + 1, 0
    for verb in ("is", *sorted(_OBEYING)):
        if (at := _find(words, verb, "1", "of")) is not None:
            return at + 1, _past_colon(words, at + 3), 0
    verbs = [at + 1 for at, word in enumerate(words) if word in ("is", "are", "be") and "or" in words[at:]]
    return (verbs[0], verbs[0], 0) if verbs else (0, 0, 0)


def _past_colon(words: Sequence[str], at: int) -> int:
    """Past "the following rules:", if that stands here."""
    return words.index(":", at) + 1 if ":" in words[at : at + 5] else at


def _find(words: Sequence[str], *phrase: str) -> int | None:
    return next((at for at in range(len(words)) if tuple(words[at : at + len(phrase)]) == phrase), None)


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
