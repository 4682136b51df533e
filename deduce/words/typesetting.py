"""Capitals and punctuation where pieces of text meet.

Only this module looks inside a text that deduce made, and only at its characters: never to learn what it means.
"""

import re

_CELL = re.compile(r"r\d+c\d+")
_LONGEST_GIST = 35
_DECIMAL = re.compile(r"(?<=\d)\. (?=\d)")


def capital(text: str) -> str:
    """Text as the start of a sentence. Cell names and one-letter symbols keep their case."""
    return text[0].upper() + text[1:] if text[1:2].isalpha() or text.startswith("a ") else text


def uncapital(sentence: str) -> str:
    """A sentence or heading as part of another. A word with other capitals, such as "XV", keeps them all."""
    first, space, rest = sentence.rstrip(".").partition(" ")
    return (first.lower() if first == "A" or (first[1:2].isalpha() and first[1:].islower()) else first) + space + rest


def parted(text: str, word: str = "Here") -> str:
    """Text with a word put in wherever a full stop between two figures would read as a decimal point."""
    return _DECIMAL.sub(f". {word} ", text)


def without_cells(text: str) -> str:
    return _CELL.sub("", text)


def opens_with_cell(text: str) -> bool:
    """After a name that ends in a cell, such a text would read as the next in a list."""
    return bool(_CELL.match(text))


def therefore(reason: str, result: str) -> str:
    """A reason and its result. One that ends in a colon leads on by itself, and one with semicolons needs a stop."""
    link = "" if reason.endswith(":") else ". So" if ";" in reason else ", so"
    return f"{reason}{link} {result}"


def gist(text: str) -> str:
    """A short text whole; of a long one, its first sentence."""
    first, stop, _ = text.partition(". ")
    return first + stop.strip() if len(text.split()) > _LONGEST_GIST else text
