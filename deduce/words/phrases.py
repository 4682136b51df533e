"""Lists, sets and counts as prose."""

from collections.abc import Iterable

from ..core.name import Name, as_name

_SMALL = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as prose: "a", "a and b", "a, b and c"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def braces(values: Iterable[int]) -> str:
    """Numbers as a set, "{1,2,4}", with a long run as a range, "{1-6,9}"."""
    runs: list[list[int]] = []
    for value in sorted(values):
        if runs and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    return "{" + ",".join(f"{r[0]}-{r[-1]}" if len(r) > 4 else ",".join(map(str, r)) for r in runs) + "}"


def in_words(count: int) -> str:
    """A count as prose: "no", "three", "12"."""
    return _SMALL[count] if count < len(_SMALL) else str(count)


def counted(count: int, noun: str) -> str:
    """A count with its noun: "one cell", "three cells"."""
    return f"{in_words(count)} {noun if count == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("ch", "sh", "ss", "x")) else "s")


def word_count(text: str) -> int:
    """For choosing the shortest of several tellings."""
    return len(text.split())


def together(names: Iterable[str]) -> list[str]:
    """Names, with clues of one kind sharing it: "the arrows at r1c1 and r4c4"."""
    groups: dict[tuple[str, str, str], list[Name]] = {}
    for name in map(as_name, names):
        plain = name.link == "from" or (name.link in ("at", "of") and not name.more)
        groups.setdefault((name.noun, name.link, name.label) if plain else (name, "", ""), []).append(name)
    return [
        Name(plural(noun), link, listed(f"{name.place} {name.more}".strip() for name in alike), label=label)
        if link and alike[1:]
        else alike[0]
        for (noun, link, label), alike in groups.items()
    ]
