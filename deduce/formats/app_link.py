"""The app's links, which hold a puzzle's source after their `#`. People keep them, so the form must never change."""

from __future__ import annotations

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from ..core.errors import PuzzleError
from .limits import MOST_TEXT, too_long

_LINK = r"\s*+https?://[^\s#]*+#(?:play|rules|walkthrough|edit)/([\w\s-]*+)"


def pack(text: str) -> str:
    return urlsafe_b64encode(zlib.compress(text.encode(errors="replace"), 9)).decode().rstrip("=")


def unpack(packed: str) -> str:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(urlsafe_b64decode(packed + "=="), MOST_TEXT + 1)
    except (ValueError, zlib.error):
        data = b""
    if len(data) > MOST_TEXT:
        raise too_long()
    if not stream.eof or stream.unused_data:
        raise PuzzleError("this link is damaged or cut short. Copy the whole of it again, and nothing else.")
    return data.decode(errors="replace")


def source_in(text: str) -> str | None:
    """What a link holds, whichever host it names and however it is wrapped. None if the text is no such link."""
    link = re.fullmatch(_LINK, text)
    return unpack("".join(link[1].split())) if link else None
