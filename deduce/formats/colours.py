"""Colours as puzzle sites write them, and the everyday names that people know them by."""

import re
from collections.abc import Iterable
from colorsys import rgb_to_hsv
from functools import lru_cache
from math import dist

WHITE, BLACK = "#FFFFFF", "#000000"
#: Each name, with the hue in degrees at which it ends.
_HUES = {"red": 15, "orange": 45, "yellow": 70, "green": 165, "teal": 185, "blue": 250, "purple": 305, "pink": 345}
NAMES = (*_HUES, "brown", "grey", "black", "white")
#: What people picture when they say each word.
_TYPICAL = {
    "red": "#E62620", "orange": "#FF9020", "yellow": "#F7E038", "green": "#50D050", "teal": "#30B0A8",
    "blue": "#40A0F0", "purple": "#B040E0", "pink": "#F880D0", "brown": "#996030", "grey": "#B0B0B0",
    "black": BLACK, "white": WHITE, "silver": "#C8C8C8", "gold": "#F0C020", "golden": "#F0C020", "peach": "#FFCCAA",
    "beige": "#E8D0A8", "tan": "#D2B48C", "amber": "#FFBF00", "salmon": "#FA8072", "coral": "#FF7F50",
    "maroon": "#801020", "crimson": "#DC143C", "lime": "#A0E840", "olive": "#808000", "mint": "#98F0C0",
    "turquoise": "#40E0D0", "cyan": "#30E0F0", "aqua": "#30E0F0", "navy": "#102080", "indigo": "#5030C0",
    "lavender": "#C8B0F8", "lilac": "#D0A8E8", "violet": "#A060F0", "mauve": "#C890D0", "magenta": "#F030E0",
    "fuchsia": "#F030E0", "rose": "#F87098",
}  # fmt: skip
WORDS = tuple(_TYPICAL)
_FAR = 60


def tidy(colour: object) -> str:
    """A colour as "#RRGGBB" or "#RRGGBBAA", or a word in lower case; empty if it is neither."""
    text = colour.strip() if isinstance(colour, str) and len(colour) < 40 else ""
    if found := re.fullmatch(r"#?([0-9A-Fa-f]{3,4}|[0-9A-Fa-f]{6,8})", text):
        digits = found[1].upper()
        digits = "".join(digit * 2 for digit in digits) if len(digits) < 6 else digits
        return "#" + digits[: len(digits) // 2 * 2]
    if found := re.fullmatch(r"rgba?\((\d+),(\d+),(\d+)(?:,(\d*\.?\d+))?\)", text.replace(" ", "")):
        channels = [*map(int, found.groups()[:3]), round(255 * float(found[4] or 1))]
        return "#" + bytes(min(channel, 255) for channel in channels).hex().upper()
    return text.lower().replace("gray", "grey") if re.fullmatch(r"[A-Za-z]{3,20}", text) else ""


@lru_cache(maxsize=1000)
def on_paper(colour: str) -> str:
    """How a tidy colour looks on white, as "#RRGGBB"; empty if it is transparent. An unknown word is grey."""
    if colour in ("", "none", "transparent") or (len(colour) == 9 and colour.endswith("00")):
        return ""
    if not colour.startswith("#"):
        return next((code for word, code in _TYPICAL.items() if colour.endswith(word)), _TYPICAL["grey"])
    opacity = int(colour[7:] or "FF", 16) / 255
    return "#" + bytes(round(255 - (255 - channel) * opacity) for channel in _channels(colour)).hex().upper()


def is_blank(colour: str) -> bool:
    """Whether a colour on paper cannot be told from the paper."""
    return not colour or min(_channels(colour)) >= 250


def alike(one: str, other: str) -> bool:
    """Whether two colours on paper would pass for the same."""
    return bool(one and other) and name(one) == name(other) and dist(_channels(one), _channels(other)) < 90


def name(colour: str) -> str:
    """The nearest everyday name for a tidy colour."""
    if not colour.startswith("#"):
        return colour
    hue, saturation, value = _hsv(colour)
    if value < 0.2:
        return "black"
    if saturation < (0.12 if value <= 0.96 else 0.05):
        return "white" if value > 0.96 else "grey"
    found = next((word for word, end in _HUES.items() if hue < end), "red")
    return "brown" if found == "orange" and value < 0.7 else found


def described(colour: str) -> str:
    """Both forms, since `--drawn-lines` takes either: "green (#67F067)"."""
    return f"{name(colour)} ({colour})" if colour.startswith("#") else colour or "colourless"


def distance(word: str, colour: str) -> float:
    """How badly one of `WORDS` fits a colour on paper, roughly in degrees of hue."""
    typical = _TYPICAL[word]
    (hue, saturation, value), (its_hue, its_saturation, its_value) = _hsv(typical), _hsv(colour)
    plain = [name(each) in ("grey", "black", "white") for each in (typical, colour)]
    if all(plain):
        return abs(value - its_value) * 90 + 25 * (name(typical) != name(colour))
    if any(plain):
        return _FAR - 5 if name(typical) == "grey" and its_saturation < 0.2 else 180
    turn = abs(hue - its_hue)
    return min(turn, 360 - turn) + 12 * abs(saturation - its_saturation) + 25 * abs(value - its_value)


def nearest(words: str, present: Iterable[str]) -> set[str]:
    """Those of the colours present that a name such as "pink" or "dark blue" means; none if nothing is near."""
    *shades, word = words.lower().replace("gray", "grey").replace("-", " ").split()
    fits = {colour: distance(word, colour) for colour in present if colour and word in _TYPICAL}
    best = min(fits, key=lambda colour: (fits[colour], colour), default="")
    if not best or fits[best] > _FAR:
        return set()
    family = {colour for colour in fits if name(colour) == name(best) and fits[colour] <= fits[best] + 20}
    if pick := {"light": max, "pale": max, "dark": min, "deep": min}.get(shades[0] if shades else ""):
        kin = [colour for colour in fits if colour in family or name(colour) == word]
        best = pick(kin, key=lambda colour: (sum(_channels(colour)), colour))
        return {colour for colour in kin if dist(_channels(colour), _channels(best)) < 30}
    return family


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:7])


def _hsv(colour: str) -> tuple[float, float, float]:
    hue, saturation, value = rgb_to_hsv(*(channel / 255 for channel in _channels(colour)))
    return hue * 360, saturation, value
