"""What is said of the colours of a line."""

from collections.abc import Iterable
from typing import NamedTuple

from deduce.plugin import listed


class Verdict(NamedTuple):
    """What is said of a colour or a cell: "is {1,4,7}", "is not {3,6,9}", "= 4"."""

    verb: str
    rest: str
    negative: bool = False

    def __str__(self) -> str:
        return f"{self.verb} {self.rest}"


def joined(facts: Iterable[tuple[str, Verdict]]) -> str:
    """Subjects and what is said of each, with those of one verdict joined."""
    groups: dict[tuple[Verdict, str], list[str]] = {}
    for subject, verdict in facts:
        groups.setdefault((verdict, "" if verdict.verb == "is" else subject), []).append(subject)
    parts = [
        f"{listed(some)} {f'are {verdict.rest}' if some[1:] else verdict}" for (verdict, _), some in groups.items()
    ]
    return ", and ".join(parts) if any(some[1:] for some in groups.values()) else listed(parts)
