"""The name of a clue or a house, which keeps its parts so that no sentence has to take it apart."""

from __future__ import annotations

from typing import Any


class Name(str):
    """A text such as "the 15 cage at r1c1": `article`, `label`, `noun`, `link`, `place`, and any `more`."""

    noun: str
    link: str
    place: str
    label: str
    more: str
    article: str

    def __new__(
        cls, noun: str, link: str = "", place: str = "", *, label: object = "", more: str = "", article: str = "the"
    ) -> Name:
        name = super().__new__(cls, " ".join(filter(None, (article, str(label), noun, link, place, more))))
        vars(name).update(noun=noun, link=link, place=place, label=str(label), more=more, article=article)
        return name

    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, Any]]:
        return (), dict(vars(self))

    @property
    def bare(self) -> str:
        """Without its article."""
        return " ".join(filter(None, (self.label, self.noun, self.link, self.place, self.more)))

    @property
    def at_a_cell(self) -> bool:
        """Whether a cell is added only to say where the clue is, so that other cells could say it as well."""
        return self.link in ("at", "from")

    @property
    def kind(self) -> str:
        """`bare`, and without such a cell: "15 cage"."""
        return f"{self.label} {self.noun}".lstrip() if self.at_a_cell else self.bare


def as_name(text: str) -> Name:
    """A plugin may name a clue with plain text, which is then kept whole."""
    return text if isinstance(text, Name) else Name(text, article="")
