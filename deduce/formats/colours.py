"""Colours as f-puzzles writes them, and the everyday names that people know them by."""

import re
from colorsys import rgb_to_hsv

#: Each name, with the hue in degrees at which it ends.
_HUES = {"red": 15, "orange": 45, "yellow": 70, "green": 165, "teal": 185, "blue": 250, "purple": 305, "pink": 345}
NAMES = (*_HUES, "brown", "grey", "black", "white")


def tidy(colour: object) -> str:
    """A colour as "#RRGGBB" or "#RRGGBBAA", or a word in lower case; empty if it is neither."""
    text = colour.strip() if isinstance(colour, str) else ""
    if found := re.fullmatch(r"#?([0-9A-Fa-f]{3,8})", text):
        digits = found[1].upper()
        return "#" + ("".join(digit * 2 for digit in digits) if len(digits) < 6 else digits)[:8]
    return text.lower().replace("gray", "grey") if re.fullmatch(r"[A-Za-z]{3,20}", text) else ""


def name(colour: str) -> str:
    """The nearest everyday name for a tidy colour."""
    if not colour.startswith("#"):
        return colour
    hue, saturation, value = rgb_to_hsv(*(channel / 255 for channel in bytes.fromhex(colour[1:7])))
    if value < 0.2:
        return "black"
    if saturation < 0.12:
        return "white" if value > 0.96 else "grey"
    found = next((word for word, end in _HUES.items() if hue * 360 < end), "red")
    return "brown" if found == "orange" and value < 0.7 else found


def described(colour: str) -> str:
    """Both forms, since `--drawn-lines` takes either: "green (#67F067)"."""
    return f"{name(colour)} ({colour})" if colour.startswith("#") else colour or "colourless"
